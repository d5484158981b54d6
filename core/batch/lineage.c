#include "core/batch/lineage.h"

struct MsLineage {
    GHashTable *records; /* by folder; NULL for one that has none */
    GPtrArray *owned;    /* of those */
    GHashTable *stems;   /* the sources' paths without their extensions */
};

MsLineage *ms_lineage_new(const char *output, MsRecord *record)
{
    MsLineage lineage = {g_hash_table_new_full(ms_path_hash, ms_path_equal, g_free, NULL),
                         g_ptr_array_new_with_free_func((GDestroyNotify)ms_record_free),
                         g_hash_table_new_full(ms_path_hash, ms_path_equal, g_free, NULL)};
    if (output)
        g_hash_table_insert(lineage.records, g_strdup(output), record);
    return g_memdup2(&lineage, sizeof lineage);
}

void ms_lineage_free(MsLineage *lineage)
{
    g_hash_table_unref(lineage->records);
    g_ptr_array_unref(lineage->owned);
    g_hash_table_unref(lineage->stems);
    g_free(lineage);
}

static MsRecord *read_record(MsLineage *lineage, const char *folder)
{
    g_autofree char *path = ms_path_join(folder, MS_RECORD_NAME);
    if (!ms_is_ordinary_file(path))
        return NULL;
    MsRecord *record = ms_record_new(folder);
    ms_record_catch_up(record);
    g_ptr_array_add(lineage->owned, record);
    return record;
}

const char *ms_lineage_folder(MsLineage *lineage, const char *path)
{
    g_autofree char *above = g_strdup(path);
    for (char *slash = NULL; (slash = strrchr(above, '/')) && slash > above;) {
        *slash = 0;
        gpointer folder = NULL, record = NULL;
        if (!g_hash_table_lookup_extended(lineage->records, above, &folder, &record))
            g_hash_table_insert(lineage->records, folder = g_strdup(above),
                                record = read_record(lineage, above));
        if (record && ms_record_knows(record, ms_path_within(path, folder)))
            return folder;
    }
    return NULL;
}

static char *stem_of(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && !strchr(dot, '/') ? g_strndup(path, (gsize)(dot - path)) : g_strdup(path);
}

void ms_lineage_add_source(MsLineage *lineage, const char *path)
{
    g_hash_table_add(lineage->stems, stem_of(path));
}

static gboolean has_stem(const MsLineage *lineage, const char *path)
{
    g_autofree char *stem = path ? stem_of(path) : NULL;
    return stem && g_hash_table_contains(lineage->stems, stem);
}

gboolean ms_lineage_has_source(MsLineage *lineage, const char *path)
{
    const char *folder = ms_lineage_folder(lineage, path);
    if (!folder)
        return FALSE;
    const char *name = ms_path_within(path, folder), *after_target = strchr(name, '/');
    g_autofree char *source = ms_record_source(g_hash_table_lookup(lineage->records, folder), name);
    /* Where the record names no source, one lies beside its output, or above the target's subfolder. */
    if (!source && after_target)
        source = ms_path_join(folder, after_target);
    return has_stem(lineage, source) || has_stem(lineage, path);
}
