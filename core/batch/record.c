/* The file is a journal: lines are only appended, under a lock, and each carries its own checksum. */
#include "core/batch/record.h"

#include "core/base/digest.h"
#include "core/base/error.h"
#include "core/base/journal.h"
#include "core/base/lock.h"

#define VERSION 1
#define SIGNATURE "mipsmith-record "
#define HEADER SIGNATURE G_STRINGIFY(VERSION) "\n"
#define HEX "%016" G_GINT64_MODIFIER "x\t"
#define HEX_LENGTH 17
/* Starts the last field. No escaped text starts so. */
#define SOURCE_MARK "\t\\:source="
/* Enough for the file in place and for writes that several runs have under way. */
#define ENTRIES_A_NAME 4

struct MsRecord {
    char *folder;
    MsJournal *journal;
    GMutex lock;
    GHashTable *names; /* name -> GArray of MsEntry, newest first */
    guint entries, lines;
    gboolean damaged;
    gboolean newer;
    gboolean was_damaged;
};

void ms_entry_clear(MsEntry *entry)
{
    g_clear_pointer(&entry->figures, g_free);
    g_clear_pointer(&entry->source_path, g_free);
}

MsRecord *ms_record_new(const char *folder)
{
    MsRecord *record = g_new0(MsRecord, 1);
    g_autofree char *path = ms_path_join(folder, MS_RECORD_NAME);
    record->folder = ms_absolute_path(folder, NULL);
    record->journal = ms_journal_new(path);
    record->names = g_hash_table_new_full(ms_path_hash, ms_path_equal, g_free, (GDestroyNotify)g_array_unref);
    return record;
}

void ms_record_free(MsRecord *record)
{
    g_free(record->folder);
    ms_journal_free(record->journal);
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

static void remember(MsRecord *record, const char *name, MsEntry entry)
{
    GArray *entries = g_hash_table_lookup(record->names, name);
    if (entries) {
        g_array_ref(entries);
    } else {
        entries = g_array_new(FALSE, FALSE, sizeof(MsEntry));
        g_array_set_clear_func(entries, (GDestroyNotify)ms_entry_clear);
    }
    /* Where letter case does not count, the file has the latest spelling. */
    g_hash_table_replace(record->names, g_strdup(name), entries);
    int dropped = entry_to_drop(entries, &entry);
    if (dropped >= 0)
        g_array_remove_index(entries, (guint)dropped);
    else
        record->entries++;
    entry.figures = g_strdup(entry.figures);
    entry.source_path = g_strdup(entry.source_path);
    g_array_prepend_val(entries, entry);
    record->lines++;
}

static void append_line(GString *text, const char *name, const MsEntry *entry)
{
    g_autofree char *key = g_strescape(name, NULL);
    g_autofree char *source_path = entry->source_path ? g_strescape(entry->source_path, NULL) : NULL;
    g_autofree char *body =
        g_strdup_printf(HEX HEX HEX HEX HEX "%s\t%s%s%s", entry->output.digest, entry->output.stamp,
                        entry->source.digest, entry->source.stamp, entry->recipe, key, entry->figures,
                        source_path ? SOURCE_MARK : "", source_path ? source_path : "");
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
    if (g_str_has_suffix(key, "\\"))
        return FALSE;
    g_autofree char *name = g_strcompress(key);
    char *last = strrchr(figures, '\t');
    g_autofree char *source_path = NULL;
    if (last && g_str_has_prefix(last, SOURCE_MARK) && !g_str_has_suffix(last, "\\")) {
        source_path = g_strcompress(last + strlen(SOURCE_MARK));
        *last = 0;
    }
    remember(record, name,
             (MsEntry){{numbers[1], numbers[2]}, {numbers[3], numbers[4]}, numbers[5], figures, source_path});
    return TRUE;
}

void ms_record_read(MsRecord *record, GBytes *text, gboolean from_start)
{
    gsize size = 0;
    const char *data = g_bytes_get_data(text, &size);
    if (from_start)
        record->lines = 0;
    for (gsize at = 0, length = 0; at < size && !record->newer; at += length + 1) {
        const char *end = memchr(data + at, '\n', size - at);
        length = end ? (gsize)(end - data) - at : size - at;
        g_autofree char *line = g_strndup(data + at, length);
        line[strcspn(line, "\r")] = 0;
        gboolean first = from_start && at == 0;
        if (first && g_str_has_prefix(line, SIGNATURE))
            record->newer = g_ascii_strtoull(line + strlen(SIGNATURE), NULL, 10) > VERSION;
        else if (!parse_line(record, line) || first)
            record->damaged = record->was_damaged = TRUE;
    }
}

static gboolean lock_and_catch_up(MsRecord *record, gboolean to_write, GError **error)
{
    gboolean from_start = FALSE;
    g_autoptr(GBytes) news = ms_journal_lock(record->journal, to_write, &from_start, error);
    if (news)
        ms_record_read(record, news, from_start);
    return news != NULL;
}

void ms_record_catch_up(MsRecord *record)
{
    MS_HOLD(&record->lock);
    if (lock_and_catch_up(record, FALSE, NULL))
        ms_journal_unlock(record->journal);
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

gboolean ms_record_knows(MsRecord *record, const char *name)
{
    MS_HOLD(&record->lock);
    return g_hash_table_lookup(record->names, name) != NULL;
}

gboolean ms_record_is_pending(MsRecord *record, const char *name)
{
    MS_HOLD(&record->lock);
    GArray *entries = g_hash_table_lookup(record->names, name);
    return entries && !entry_at(entries, 0)->output.stamp;
}

gboolean ms_record_find(MsRecord *record, const char *name, MsFingerprint output, MsEntry *entry)
{
    MS_HOLD(&record->lock);
    GArray *entries = g_hash_table_lookup(record->names, name);
    for (guint i = 0; entries && i < entries->len; i++) {
        const MsEntry *known = entry_at(entries, i);
        if (output.stamp ? known->output.stamp == output.stamp : known->output.digest == output.digest) {
            *entry = *known;
            entry->figures = g_strdup(known->figures);
            entry->source_path = g_strdup(known->source_path);
            return TRUE;
        }
    }
    return FALSE;
}

char *ms_record_source(MsRecord *record, const char *name)
{
    MS_HOLD(&record->lock);
    GArray *entries = g_hash_table_lookup(record->names, name);
    const char *source_path = entries ? entry_at(entries, 0)->source_path : NULL;
    return source_path ? ms_absolute_path(source_path, record->folder) : NULL;
}

gboolean ms_record_add(MsRecord *record, const char *name, const MsEntry *entry, GError **error)
{
    MS_HOLD(&record->lock);
    g_autoptr(GString) line = g_string_new(NULL);
    append_line(line, name, entry);
    g_autoptr(GError) failure = NULL;
    if (lock_and_catch_up(record, TRUE, &failure)) {
        if (!record->newer)
            ms_journal_append(record->journal, HEADER, line->str, &failure);
        ms_journal_unlock(record->journal);
    }
    if (failure)
        g_set_error(error, failure->domain, failure->code, _("cannot be noted in %s: %s"), MS_RECORD_NAME,
                    failure->message);
    else
        remember(record, name, *entry);
    return !failure;
}

static GBytes *whole_text(MsRecord *record)
{
    GString *text = g_string_new(HEADER);
    GHashTableIter names;
    g_hash_table_iter_init(&names, record->names);
    for (gpointer name = NULL, entries = NULL; g_hash_table_iter_next(&names, &name, &entries);)
        for (guint i = ((GArray *)entries)->len; i-- > 0;)
            append_line(text, name, entry_at(entries, i));
    return g_string_free_to_bytes(text);
}

void ms_record_tidy(MsRecord *record)
{
    MS_HOLD(&record->lock);
    if (!record->damaged && record->lines <= record->entries + record->entries / 2)
        return;
    if (!lock_and_catch_up(record, TRUE, NULL))
        return;
    g_autoptr(GBytes) text = whole_text(record);
    if (!record->newer && ms_journal_replace(record->journal, text)) {
        record->damaged = FALSE;
        record->lines = 0;
    }
    ms_journal_unlock(record->journal);
}
