/* BC6H. */
#include "tests/support/mesa.h"
#include "tests/support/support.h"

/* Random bits reach every mode, the reserved ones too. */
static void test_decodes_as_mesa(gconstpointer name)
{
    g_autoptr(MsImage) blocks = test_noise(name, 510, 255, 1);
    g_autoptr(MsImage) theirs = test_mesa_decode(blocks);
    for (const MsContext *const *context = test_every_device(); *context; context++) {
        g_autoptr(MsImage) ours = test_decode(*context, blocks);
        test_assert_same(ours, theirs);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/bc6h/decodes-as-mesa", "bc6h", test_decodes_as_mesa);
    g_test_add_data_func("/bc6hs/decodes-as-mesa", "bc6hs", test_decodes_as_mesa);
    return g_test_run();
}
