/* The ETC1 and ETC2 colour formats. */
#include "tests/support/mesa.h"
#include "tests/support/support.h"

static void test_random_blocks(gconstpointer format)
{
    g_autoptr(MsImage) blocks = test_noise(format, 254, 255, 1);
    g_autoptr(MsImage) expected = test_mesa_decode(blocks);
    for (const MsContext *const *device = test_every_device(); *device; device++) {
        g_autoptr(MsImage) decoded = test_decode(*device, blocks);
        test_assert_same(decoded, expected);
    }
}

static void test_artwork_survives(void)
{
    g_autoptr(MsImage) art = test_artwork(MS_SAMPLE_U8, 61, 35, FALSE);
    g_autoptr(MsImage) encoded = test_encode(test_cpu(), art, "etc1", MS_QUALITY_FAST, NULL);
    g_autoptr(MsImage) decoded = test_decode(test_cpu(), encoded);
    g_assert_cmpfloat(test_psnr(art, decoded, MS_RGB), >, 18);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/etc2/random-blocks", "etc2", test_random_blocks);
    g_test_add_data_func("/etc2a1/random-blocks", "etc2a1", test_random_blocks);
    g_test_add_func("/etc1/artwork", test_artwork_survives);
    return g_test_run();
}
