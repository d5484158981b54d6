#include "core/base/os.h"

#include <stdlib.h>

char *ms_path_with_slashes(char *path)
{
    return path;
}

char *ms_absolute_path(const char *path, const char *folder)
{
    return g_canonicalize_filename(path, folder);
}

char *ms_real_path(const char *path)
{
    return realpath(path, NULL);
}

guint32 ms_os_next_in_name(const char **at)
{
    return (guint8) * (*at)++;
}

GStrv ms_expand_wildcards(GStrv paths)
{
    return paths;
}

char *ms_shell_quote(const char *word)
{
    return g_shell_quote(word);
}
