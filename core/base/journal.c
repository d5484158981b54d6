#include "core/base/journal.h"

#include "core/base/os.h"
#include "core/base/output.h"

#include <errno.h>

struct MsJournal {
    char *path;
    MsOsLock lock;
    MsFileId id;
    guint64 offset; /* up to which that file has been read */
    gboolean torn;  /* its last line has no end */
};

MsJournal *ms_journal_new(const char *path)
{
    return g_memdup2(&(MsJournal){g_strdup(path)}, sizeof(MsJournal));
}

void ms_journal_free(MsJournal *journal)
{
    g_free(journal->path);
    g_free(journal);
}

static gboolean fail_for(int cause, GError **error)
{
    g_set_error_literal(error, G_IO_ERROR, g_io_error_from_errno(cause), ms_os_error_text(cause));
    return FALSE;
}

/* Locks the file that has the name now, since another process may replace it at any time. */
static gboolean open_locked(MsJournal *journal, gboolean to_write, MsFileStatus *held, GError **error)
{
    for (; ms_os_lock(&journal->lock, journal->path, to_write); ms_journal_unlock(journal)) {
        if (!ms_os_status(journal->lock.file, held) || held->kind != MS_FILE_ORDINARY) {
            ms_journal_unlock(journal);
            return fail_for(EINVAL, error);
        }
        if (ms_file_id_equal(ms_file_status(journal->path, NULL).id, held->id))
            return TRUE;
    }
    return fail_for(errno, error);
}

/* A file's id may be used again, but then a line is unlikely to end where the last did. */
static gboolean is_continued(const MsJournal *journal, const MsFileStatus *held)
{
    char last = 0;
    return journal->offset > 0 && ms_file_id_equal(held->id, journal->id) &&
           ms_os_read_at(journal->lock.file, &last, 1, journal->offset - 1) == 1 &&
           (last == '\n') != journal->torn;
}

GBytes *ms_journal_lock(MsJournal *journal, gboolean to_write, gboolean *from_start, GError **error)
{
    MsFileStatus held = {0};
    if (!open_locked(journal, to_write, &held, error))
        return NULL;
    *from_start = !is_continued(journal, &held);
    if (*from_start)
        *journal = (MsJournal){journal->path, journal->lock, held.id};
    gsize size = MAX(held.size, journal->offset) - journal->offset, done = 0;
    char *text = g_try_malloc(size + 1);
    if (!text) {
        ms_journal_unlock(journal);
        fail_for(ENOMEM, error);
        return NULL;
    }
    for (gssize got = 0; done < size; done += (gsize)got, journal->offset += (gsize)got)
        if ((got = ms_os_read_at(journal->lock.file, text + done, size - done, journal->offset)) <= 0)
            break;
    if (done > 0)
        journal->torn = text[done - 1] != '\n';
    return g_bytes_new_take(text, done);
}

void ms_journal_unlock(MsJournal *journal)
{
    ms_os_unlock(&journal->lock);
}

gboolean ms_journal_append(MsJournal *journal, const char *header, const char *lines, GError **error)
{
    g_autofree char *text = g_strconcat(journal->offset == 0 ? header
                                        : journal->torn      ? "\n"
                                                             : "",
                                        lines, NULL);
    gsize size = strlen(text);
    for (gsize done = 0; done < size;) {
        gssize written = ms_os_write_at(journal->lock.file, text + done, size - done, journal->offset + done);
        if (written < 0) {
            int cause = errno;
            /* Should this fail too, the next reading finds a torn line. */
            return fail_for(ms_os_truncate(journal->lock.file, journal->offset) ? cause : errno, error);
        }
        done += (gsize)written;
    }
    journal->offset += size;
    journal->torn = FALSE;
    return TRUE;
}

gboolean ms_journal_replace(MsJournal *journal, GBytes *text)
{
    g_autoptr(GPtrArray) chunks = ms_chunks_new();
    g_ptr_array_add(chunks, g_bytes_ref(text));
    ms_os_allow_replacing(&journal->lock);
    if (!ms_write_file(journal->path, chunks, NULL, NULL))
        return FALSE;
    journal->offset = 0;
    return TRUE;
}
