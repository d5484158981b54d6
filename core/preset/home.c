#include "core/preset/home.h"

#include "core/base/file.h"

char *ms_preset_within(char *const *inputs)
{
    return inputs && inputs[0] && !inputs[1] && ms_is_folder(inputs[0])
               ? ms_path_join(inputs[0], MS_LIBRARY_PRESET)
               : NULL;
}

char *ms_preset_home(char *const *inputs)
{
    g_autofree char *within = ms_preset_within(inputs);
    if (within && (ms_file_exists(within) || !ms_file_is_read_only(inputs[0])))
        return g_steal_pointer(&within);
    /* A sum, so that the order of the inputs does not count. */
    guint64 sum = 0;
    for (; *inputs; inputs++) {
        g_autofree char *whole = ms_absolute_path(*inputs, NULL);
        g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA1, whole, -1);
        sum += g_ascii_strtoull(digest + strlen(digest) - 2 * sizeof sum, NULL, 16);
    }
    g_autofree char *name = g_strdup_printf("%016" G_GINT64_MODIFIER "x.mipsmith", sum);
    return g_build_filename(g_get_user_data_dir(), "mipsmith", "libraries", name, NULL);
}
