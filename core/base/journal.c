#include "core/base/journal.h"

#include "core/base/output.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

struct MsJournal {
    char *path;
    int fd; /* while it is locked */
    ino_t inode;
    off_t offset;  /* up to which that file has been read */
    gboolean torn; /* its last line has no end */
};

MsJournal *ms_journal_new(const char *path)
{
    return g_memdup2(&(MsJournal){g_strdup(path), -1}, sizeof(MsJournal));
}

void ms_journal_free(MsJournal *journal)
{
    g_free(journal->path);
    g_free(journal);
}

static gboolean fail_for(int cause, GError **error)
{
    g_set_error_literal(error, G_IO_ERROR, g_io_error_from_errno(cause), g_strerror(cause));
    return FALSE;
}

/* Locks the file that has the name now, since another process may replace it at any time. */
static gboolean open_locked(MsJournal *journal, gboolean to_write, struct stat *held, GError **error)
{
    int flags = (to_write ? O_RDWR | O_APPEND | O_CREAT : O_RDONLY) | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC;
    for (; (journal->fd = open(journal->path, flags, 0666)) >= 0; close(journal->fd)) {
        struct stat named;
        TEMP_FAILURE_RETRY(flock(journal->fd, to_write ? LOCK_EX : LOCK_SH));
        if (fstat(journal->fd, held) != 0 || !S_ISREG(held->st_mode)) {
            ms_journal_unlock(journal);
            return fail_for(EINVAL, error);
        }
        if (stat(journal->path, &named) == 0 && named.st_ino == held->st_ino)
            return TRUE;
    }
    return fail_for(errno, error);
}

/* An inode's number may be used again, but then a line is unlikely to end where the last did. */
static gboolean is_continued(const MsJournal *journal, const struct stat *held)
{
    char last = 0;
    return journal->offset > 0 && held->st_ino == journal->inode &&
           pread(journal->fd, &last, 1, journal->offset - 1) == 1 && (last == '\n') != journal->torn;
}

GBytes *ms_journal_lock(MsJournal *journal, gboolean to_write, gboolean *from_start, GError **error)
{
    struct stat held = {0};
    if (!open_locked(journal, to_write, &held, error))
        return NULL;
    *from_start = !is_continued(journal, &held);
    if (*from_start)
        *journal = (MsJournal){journal->path, journal->fd, held.st_ino};
    gsize size = (gsize)MAX(held.st_size - journal->offset, 0), done = 0;
    char *text = g_try_malloc(size + 1);
    if (!text) {
        ms_journal_unlock(journal);
        fail_for(ENOMEM, error);
        return NULL;
    }
    for (ssize_t got = 0; done < size; done += (gsize)got, journal->offset += got)
        if ((got = TEMP_FAILURE_RETRY(pread(journal->fd, text + done, size - done, journal->offset))) <= 0)
            break;
    if (done > 0)
        journal->torn = text[done - 1] != '\n';
    return g_bytes_new_take(text, done);
}

void ms_journal_unlock(MsJournal *journal)
{
    close(journal->fd);
    journal->fd = -1;
}

gboolean ms_journal_append(MsJournal *journal, const char *header, const char *lines, GError **error)
{
    g_autofree char *text = g_strconcat(journal->offset == 0 ? header
                                        : journal->torn      ? "\n"
                                                             : "",
                                        lines, NULL);
    gsize size = strlen(text);
    for (gsize done = 0; done < size;) {
        ssize_t written = TEMP_FAILURE_RETRY(write(journal->fd, text + done, size - done));
        if (written < 0) {
            int cause = errno;
            /* Should this fail too, the next reading finds a torn line. */
            return fail_for(ftruncate(journal->fd, journal->offset) == 0 ? cause : errno, error);
        }
        done += (gsize)written;
    }
    journal->offset += (off_t)size;
    journal->torn = FALSE;
    return TRUE;
}

gboolean ms_journal_replace(MsJournal *journal, GBytes *text)
{
    g_autoptr(GPtrArray) chunks = ms_chunks_new();
    g_ptr_array_add(chunks, g_bytes_ref(text));
    if (!ms_write_file(journal->path, chunks, NULL, NULL))
        return FALSE;
    journal->offset = 0;
    return TRUE;
}
