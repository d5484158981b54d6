#include "core/base/path.h"

#include "core/base/os.h"

const char *ms_path_of(GFile *file)
{
    char *path = g_object_get_data(G_OBJECT(file), "ms-path");
    if (!path && (path = g_file_get_path(file)))
        g_object_set_data_full(G_OBJECT(file), "ms-path", ms_path_with_slashes(path), g_free);
    return path;
}

char *ms_path_join(const char *folder, const char *name)
{
    return ms_path_with_slashes(g_build_filename(folder, name, NULL));
}

guint ms_path_hash(gconstpointer path)
{
    guint hash = 0;
    for (const char *at = path; *at;)
        hash = hash * 33 + ms_os_next_in_name(&at);
    return hash;
}

/* NULL unless the path starts so. */
static const char *after_start(const char *path, const char *start)
{
    while (*start)
        if (ms_os_next_in_name(&path) != ms_os_next_in_name(&start))
            return NULL;
    return path;
}

gboolean ms_path_equal(gconstpointer a, gconstpointer b)
{
    const char *rest = after_start(a, b);
    return rest && !*rest;
}

const char *ms_path_within(const char *path, const char *folder)
{
    const char *rest = path && folder ? after_start(path, folder) : NULL;
    if (!rest || !*rest || g_str_has_suffix(folder, "/"))
        return rest;
    return *rest == '/' ? rest + 1 : NULL;
}

char *ms_path_from(const char *folder, const char *path)
{
    g_autoptr(GString) way = g_string_new(NULL);
    g_autofree char *common = g_strdup(folder);
    while (!ms_path_within(path, common)) {
        if (!*g_path_skip_root(common))
            return g_strdup(path);
        char *above = ms_absolute_path("..", common);
        g_free(common);
        common = above;
        g_string_append(way, "../");
    }
    return g_strconcat(way->str, ms_path_within(path, common), NULL);
}
