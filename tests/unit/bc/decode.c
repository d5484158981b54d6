#include "tests/support/mesa.h"
#include "tests/support/support.h"

static void test_random_blocks_match_mesa(gconstpointer format)
{
    g_autoptr(MsImage) blocks = test_noise(format, 250, 127, 1);
    g_autoptr(MsImage) ours = test_decode(test_cpu(), blocks);
    g_autoptr(MsImage) theirs = test_mesa_decode(blocks);
    g_assert_cmpfloat(test_max_difference(ours, theirs, MS_RGBA), <=, 1);
    for (const MsContext *const *device = test_every_device(); *device; device++) {
        g_autoptr(MsImage) again = test_decode(*device, blocks);
        test_assert_same(again, ours);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/bc/mesa/bc1", "bc1", test_random_blocks_match_mesa);
    g_test_add_data_func("/bc/mesa/bc1a", "bc1a", test_random_blocks_match_mesa);
    g_test_add_data_func("/bc/mesa/bc2", "bc2", test_random_blocks_match_mesa);
    return g_test_run();
}
