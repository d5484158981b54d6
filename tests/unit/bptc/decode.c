#include "tests/support/mesa.h"
#include "tests/support/support.h"

/* Random blocks, in each of the eight modes and the reserved one by turns. */
static MsImage *blocks_of_every_mode(void)
{
    MsImage *blocks = test_noise("bc7", 508, 256, 7);
    MsPlane *plane = ms_image_plane(blocks, 0, 0);
    for (gsize i = 0; i < ms_plane_size(plane) / 16; i++)
        plane->data[16 * i] = (guint8)((plane->data[16 * i] | 1) << i % 9);
    return blocks;
}

static void test_decodes_as_mesa(void)
{
    g_autoptr(MsImage) blocks = blocks_of_every_mode();
    g_autoptr(MsImage) expected = test_mesa_decode(blocks);
    for (const MsContext *const *device = test_every_device(); *device; device++) {
        g_autoptr(MsImage) decoded = test_decode(*device, blocks);
        test_assert_same(decoded, expected);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/bc7/decodes-as-mesa", test_decodes_as_mesa);
    return g_test_run();
}
