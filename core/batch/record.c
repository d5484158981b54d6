/* The file is a journal: lines are only appended, under a lock, and each carries its own checksum. */
#include "core/batch/record.h"

#include "core/base/error.h"
#include "core/base/lock.h"
#include "core/base/output.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#define VERSION 1
#define SIGNATURE "mipsmith-record "
#define HEADER SIGNATURE G_STRINGIFY(VERSION) "\n"
#define HEX "%016" G_GINT64_MODIFIER "x\t"
#define HEX_LENGTH 17
/* Enough for the file in place and for writes that several runs have under way. */
#define ENTRIES_A_NAME 4

struct MsRecord {
    char *path;
    GMutex lock;
    GHashTable *names; /* escaped name -> GArray of MsEntry, newest first */
    guint entries, lines;
    ino_t inode;
    off_t offset;  /* up to which that file has been read */
    gboolean torn; /* its last line has no end */
    gboolean damaged;
    gboolean newer;
    gboolean was_damaged;
};

void ms_entry_clear(MsEntry *entry)
{
    g_clear_pointer(&entry->figures, g_free);
}

MsRecord *ms_record_new(const char *folder)
{
    MsRecord *record = g_new0(MsRecord, 1);
    record->path = g_build_filename(folder, MS_RECORD_NAME, NULL);
    record->names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    return record;
}

void ms_record_free(MsRecord *record)
{
    g_free(record->path);
    g_mutex_clear(&record->lock);
    g_hash_table_unref(record->names);
    g_free(record);
}

static MsEntry *entry_at(GArray *entries, guint index)
{
    return &g_array_index(entries, MsEntry, index);
}

/* The same bytes' older entry; else, if room is needed, the oldest but for the last one seen in place. */
static int entry_to_drop(GArray *entries, const MsEntry *entry)
{
    int oldest = -1;
    gboolean spared = FALSE;
    for (guint i = 0; i < entries->len; i++) {
        if (entry_at(entries, i)->output.digest == entry->output.digest)
            return (int)i;
        if (spared || !entry_at(entries, i)->output.stamp)
            oldest = (int)i;
        else
            spared = TRUE;
    }
    return entries->len < ENTRIES_A_NAME ? -1 : oldest;
}

static void remember(MsRecord *record, const char *key, MsEntry entry)
{
    GArray *entries = g_hash_table_lookup(record->names, key);
    if (!entries) {
        entries = g_array_new(FALSE, FALSE, sizeof(MsEntry));
        g_array_set_clear_func(entries, (GDestroyNotify)ms_entry_clear);
        g_hash_table_insert(record->names, g_strdup(key), entries);
    }
    int dropped = entry_to_drop(entries, &entry);
    if (dropped >= 0)
        g_array_remove_index(entries, (guint)dropped);
    else
        record->entries++;
    entry.figures = g_strdup(entry.figures);
    g_array_prepend_val(entries, entry);
    record->lines++;
}

static void append_line(GString *text, const char *key, const MsEntry *entry)
{
    g_autofree char *body =
        g_strdup_printf(HEX HEX HEX HEX HEX "%s\t%s", entry->output.digest, entry->output.stamp,
                        entry->source.digest, entry->source.stamp, entry->recipe, key, entry->figures);
    g_string_append_printf(text, HEX "%s\n", ms_digest(0, body, strlen(body)), body);
}

static gboolean parse_line(MsRecord *record, char *line)
{
    guint64 numbers[6];
    gsize length = strlen(line);
    if (length < G_N_ELEMENTS(numbers) * HEX_LENGTH)
        return FALSE;
    for (gsize i = 0; i < G_N_ELEMENTS(numbers); i++)
        numbers[i] = g_ascii_strtoull(line + i * HEX_LENGTH, NULL, 16);
    char *key = line + G_N_ELEMENTS(numbers) * HEX_LENGTH, *figures = strchr(key, '\t');
    if (!figures || numbers[0] != ms_digest(0, line + HEX_LENGTH, length - HEX_LENGTH))
        return FALSE;
    *figures++ = 0;
    remember(record, key, (MsEntry){{numbers[1], numbers[2]}, {numbers[3], numbers[4]}, numbers[5], figures});
    return TRUE;
}

void ms_record_read(MsRecord *record, FILE *file)
{
    g_autofree char *line = NULL;
    size_t room = 0;
    for (ssize_t length = 0; !record->newer && (length = getline(&line, &room, file)) > 0;) {
        gboolean first = record->offset == 0;
        record->offset += length;
        record->torn = line[length - 1] != '\n';
        line[strcspn(line, "\r\n")] = 0;
        if (first && g_str_has_prefix(line, SIGNATURE))
            record->newer = g_ascii_strtoull(line + strlen(SIGNATURE), NULL, 10) > VERSION;
        else if (!parse_line(record, line) || first)
            record->damaged = record->was_damaged = TRUE;
    }
}

/* Opens and locks the file that has the name now, since another run may replace it at any time, and
 * catches up with it. Closing it unlocks it. */
static FILE *open_locked(MsRecord *record, gboolean to_write)
{
    int flags = (to_write ? O_RDWR | O_APPEND | O_CREAT : O_RDONLY) | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC;
    for (int fd = -1; (fd = open(record->path, flags, 0666)) >= 0; close(fd)) {
        struct stat held, named;
        TEMP_FAILURE_RETRY(flock(fd, to_write ? LOCK_EX : LOCK_SH));
        if (fstat(fd, &held) != 0 || !S_ISREG(held.st_mode)) {
            close(fd);
            errno = EINVAL;
            return NULL;
        }
        if (stat(record->path, &named) != 0 || named.st_ino != held.st_ino)
            continue;
        FILE *file = fdopen(fd, "r");
        /* An inode's number may be used again, but then a line is unlikely to end where the last did. */
        if (held.st_ino != record->inode || held.st_size < record->offset || record->offset == 0 ||
            fseeko(file, record->offset - 1, SEEK_SET) != 0 || (getc(file) == '\n') == record->torn) {
            rewind(file);
            record->inode = held.st_ino;
            record->offset = record->lines = 0;
            record->torn = FALSE;
        }
        ms_record_read(record, file);
        return file;
    }
    return NULL;
}

void ms_record_catch_up(MsRecord *record)
{
    MS_HOLD(&record->lock);
    FILE *file = open_locked(record, FALSE);
    if (file)
        fclose(file);
}

const char *ms_record_trouble(MsRecord *record)
{
    MS_HOLD(&record->lock);
    if (record->newer)
        return _("a newer Mipsmith keeps this folder’s record, so it is left alone and nothing is skipped");
    return record->was_damaged
               ? _("part of this folder’s record was damaged, so some files may be converted again")
               : NULL;
}

static GArray *entries_of(MsRecord *record, const char *name)
{
    g_autofree char *key = g_strescape(name, NULL);
    return g_hash_table_lookup(record->names, key);
}

gboolean ms_record_knows(MsRecord *record, const char *name)
{
    MS_HOLD(&record->lock);
    return entries_of(record, name) != NULL;
}

gboolean ms_record_is_pending(MsRecord *record, const char *name)
{
    MS_HOLD(&record->lock);
    GArray *entries = entries_of(record, name);
    return entries && !entry_at(entries, 0)->output.stamp;
}

gboolean ms_record_find(MsRecord *record, const char *name, MsFingerprint output, MsEntry *entry)
{
    MS_HOLD(&record->lock);
    GArray *entries = entries_of(record, name);
    for (guint i = 0; entries && i < entries->len; i++) {
        const MsEntry *known = entry_at(entries, i);
        if (output.stamp ? known->output.stamp == output.stamp : known->output.digest == output.digest) {
            *entry = *known;
            entry->figures = g_strdup(known->figures);
            return TRUE;
        }
    }
    return FALSE;
}

/* Returns 0, or the errno. */
static int append(MsRecord *record, FILE *file, const char *key, const MsEntry *entry)
{
    g_autoptr(GString) text = g_string_new(record->offset == 0 ? HEADER : record->torn ? "\n" : "");
    append_line(text, key, entry);
    for (gsize done = 0; done < text->len;) {
        ssize_t written = TEMP_FAILURE_RETRY(write(fileno(file), text->str + done, text->len - done));
        if (written < 0) {
            int cause = errno;
            record->damaged |= ftruncate(fileno(file), record->offset) != 0;
            return cause;
        }
        done += (gsize)written;
    }
    record->offset += (off_t)text->len;
    record->torn = FALSE;
    return 0;
}

gboolean ms_record_add(MsRecord *record, const char *name, const MsEntry *entry, GError **error)
{
    MS_HOLD(&record->lock);
    g_autofree char *key = g_strescape(name, NULL);
    FILE *file = open_locked(record, TRUE);
    int cause = !file ? errno : record->newer ? 0 : append(record, file, key, entry);
    if (file)
        fclose(file);
    if (cause)
        g_set_error(error, G_IO_ERROR, g_io_error_from_errno(cause), _("cannot be noted in %s: %s"),
                    MS_RECORD_NAME, g_strerror(cause));
    else
        remember(record, key, *entry);
    return !cause;
}

static GBytes *whole_text(MsRecord *record)
{
    GString *text = g_string_new(HEADER);
    GHashTableIter names;
    g_hash_table_iter_init(&names, record->names);
    for (gpointer key = NULL, entries = NULL; g_hash_table_iter_next(&names, &key, &entries);)
        for (guint i = ((GArray *)entries)->len; i-- > 0;)
            append_line(text, key, entry_at(entries, i));
    return g_string_free_to_bytes(text);
}

void ms_record_tidy(MsRecord *record)
{
    MS_HOLD(&record->lock);
    if (!record->damaged && record->lines <= record->entries + record->entries / 2)
        return;
    FILE *file = open_locked(record, TRUE);
    if (!file)
        return;
    g_autoptr(GPtrArray) parts = ms_parts_new();
    g_ptr_array_add(parts, whole_text(record));
    if (!record->newer && ms_write_file(record->path, parts, NULL, NULL)) {
        record->damaged = FALSE;
        record->offset = record->lines = 0;
    }
    fclose(file);
}
