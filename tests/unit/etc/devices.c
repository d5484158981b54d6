/* Every device writes the same ETC blocks, and reads them alike. */
#include "tests/unit/etc/art.h"

static void test_devices_agree(gconstpointer format)
{
    g_autoptr(MsImage) art = test_artwork(MS_SAMPLE_U8, 77, 30, TRUE);
    g_autoptr(MsImage) saturated = saturated_art(69, 13);
    const EncodeParams weighted = {{3, 6, 1}, .alpha_weighted = TRUE, .alpha_cutoff = 100};
    for (MsQuality quality = 0; quality < MS_QUALITY_COUNT; quality++) {
        test_assert_devices_agree(art, format, quality, NULL);
        test_assert_devices_agree(saturated, format, quality, &weighted);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/etc1/devices-agree", "etc1", test_devices_agree);
    g_test_add_data_func("/etc2/devices-agree", "etc2", test_devices_agree);
    g_test_add_data_func("/etc2a1/devices-agree", "etc2a1", test_devices_agree);
    g_test_add_data_func("/etc2a/devices-agree", "etc2a", test_devices_agree);
    return g_test_run();
}
