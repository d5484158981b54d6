#include "app/cli/target.h"

#include "core/base/error.h"
#include "core/base/output.h"
#include "core/container/container.h"

gboolean cli_may_write(const char *path, char *const *inputs, gboolean overwrite, GError **error)
{
    for (; *inputs; inputs++)
        if (ms_same_file(path, *inputs))
            return ms_fail(error, MS_ERROR_REFUSED,
                           _("is an input, and inputs are never overwritten; choose another name"));
    if (!overwrite && !ms_container_for_path(path) && g_file_test(path, G_FILE_TEST_EXISTS))
        return ms_fail(error, MS_ERROR_REFUSED,
                       _("exists, and may be somebody’s master; add --overwrite to replace it"));
    g_autofree char *folder = g_path_get_dirname(path);
    return g_file_test(folder, G_FILE_TEST_IS_DIR) ||
           ms_fail(error, MS_ERROR_REFUSED, _("its folder does not exist; create it first"));
}
