/* BC4, BC5 and EAC. */
#include "tests/support/mesa.h"
#include "tests/support/support.h"

static void test_decodes_as_mesa(gconstpointer name)
{
    const MsFormat *format = ms_format_find(name);
    g_autoptr(MsImage) blocks = test_noise(name, 254, 127, 1);
    g_autoptr(MsImage) theirs = test_mesa_decode(blocks);
    /* Mesa truncates BC ramps, and its signed floats lie up to one 16-bit step off our mid-scale. */
    double allowed = format->family == MS_FAMILY_BC ? 1 : format->flags & MS_FORMAT_SIGNED ? 1.01 / 257 : 0;
    MsChannels channels = g_str_equal(name, "eac-rgs") ? MS_RG | MS_ALPHA : MS_RGBA;
    for (const MsContext *const *context = test_every_device(); *context; context++) {
        g_autoptr(MsImage) ours = test_decode(*context, blocks);
        g_assert_cmpfloat(test_max_difference(ours, theirs, channels), <=, allowed);
    }
}

static void add_for_each(const char *test, const char *const *formats, GTestDataFunc function)
{
    for (; *formats; formats++) {
        g_autofree char *path = g_strdup_printf("/%s/%s", *formats, test);
        g_test_add_data_func(path, *formats, function);
    }
}

int main(int argc, char **argv)
{
    static const char *const written[] = {"bc4", "bc5", "eac-r", "eac-rg", NULL};
    static const char *const read_only[] = {"bc4s", "bc5s", "eac-rs", "eac-rgs", NULL};
    g_test_init(&argc, &argv, NULL);
    add_for_each("decodes-as-mesa", written, test_decodes_as_mesa);
    add_for_each("decodes-as-mesa", read_only, test_decodes_as_mesa);
    return g_test_run();
}
