/* Built once for each FORMAT, as compiling all their kernels for OpenCL takes long. */
#include "tests/support/support.h"

/* The artwork mixes solid, clear and busy blocks within a vector, so lanes take every branch together. */
static void test_devices_agree(gconstpointer format)
{
    static const EncodeParams weighted = {{3, 6, 1}, .alpha_weighted = 1, .alpha_cutoff = 100};
    g_autoptr(MsImage) art = test_artwork(MS_SAMPLE_U8, 131, 77, TRUE);
    g_autoptr(MsImage) noise = test_noise("rgba8", 64, 32, 1);
    for (MsQuality quality = 0; quality < MS_QUALITY_COUNT; quality++) {
        test_assert_devices_agree(art, format, quality, NULL);
        test_assert_devices_agree(art, format, quality, &weighted);
        test_assert_devices_agree(noise, format, quality, &weighted);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/bc/devices/" FORMAT, FORMAT, test_devices_agree);
    return g_test_run();
}
