#include "core/preset/home.h"

#include "core/base/file.h"

char *ms_preset_within(char *const *inputs)
{
    return inputs && inputs[0] && !inputs[1] && g_file_test(inputs[0], G_FILE_TEST_IS_DIR)
               ? g_build_filename(inputs[0], MS_LIBRARY_PRESET, NULL)
               : NULL;
}

char *ms_preset_home(char *const *inputs)
{
    g_autofree char *within = ms_preset_within(inputs);
    if (within && (g_file_test(within, G_FILE_TEST_EXISTS) || !ms_file_is_read_only(inputs[0])))
        return g_steal_pointer(&within);
    /* A sum, so that the order of the inputs does not count. */
    guint64 sum = 0;
    for (; *inputs; inputs++) {
        g_autofree char *whole = g_canonicalize_filename(*inputs, NULL);
        g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA1, whole, -1);
        sum += g_ascii_strtoull(digest + strlen(digest) - 2 * sizeof sum, NULL, 16);
    }
    g_autofree char *name = g_strdup_printf("%016" G_GINT64_MODIFIER "x.mipsmith", sum);
    return g_build_filename(g_get_user_data_dir(), "mipsmith", "libraries", name, NULL);
}
