#include "core/base/folder.h"

#include "core/base/error.h"
#include "core/base/os.h"

gboolean ms_make_folder(const char *folder, GError **error)
{
    return (ms_os_make_folder(folder) && ms_os_may_add_to(folder)) ||
           ms_fail_with_errno(error, _("the folder cannot be written: %s; choose another"));
}

gboolean ms_make_folder_for(const char *path, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    return ms_os_make_folder(folder) || ms_fail_with_errno(error, _("its folder cannot be made: %s"));
}

void ms_sweep_folder(const char *folder)
{
    g_autoptr(GPtrArray) names = ms_os_list(folder);
    for (guint i = 0; names && i < names->len; i++) {
        const char *name = names->pdata[i];
        if (name[0] != '.' || !g_pattern_match_simple(".mipsmith-????????????????.tmp", name))
            continue;
        g_autofree char *path = ms_path_join(folder, name);
        ms_os_delete(path);
    }
}
