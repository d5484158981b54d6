#include "tests/support/mesa.h"
#include "tests/unit/bc/blocks.h"

#include <math.h>

static MsImage *decode_everywhere(MsImage *blocks)
{
    MsImage *texels = test_decode(test_cpu(), blocks);
    for (const MsContext *const *device = test_every_device(); *device; device++) {
        g_autoptr(MsImage) again = test_decode(*device, blocks);
        test_assert_same(again, texels);
    }
    return texels;
}

static void test_random_blocks_match_mesa(gconstpointer format)
{
    g_autoptr(MsImage) blocks = test_noise(format, 250, 127, 1);
    g_autoptr(MsImage) ours = decode_everywhere(blocks);
    g_autoptr(MsImage) theirs = test_mesa_decode(blocks);
    g_assert_cmpfloat(test_max_difference(ours, theirs, MS_RGBA), <=, 1);
}

static int reference_sample(ColourBlock block, int texel, int channel)
{
    static const int shifts[] = {11, 5, 0}, widths[] = {5, 6, 5};
    int ends[2], index = block.indices >> 2 * texel & 3;
    for (int i = 0; i < 2; i++)
        ends[i] =
            widen_code(block.ends[i] >> shifts[channel] & ((1 << widths[channel]) - 1), widths[channel]);
    if (index < 2)
        return ends[index];
    if (block.ends[0] > block.ends[1])
        return value_between(ends[0], ends[1], index - 1, 3);
    return index == 2 ? value_between(ends[0], ends[1], 1, 2) : 0;
}

static void test_interpolation_rounds_to_nearest(void)
{
    g_autoptr(MsImage) blocks = test_noise("bc1", 512, 512, 2);
    g_autoptr(MsImage) texels = test_decode(test_cpu(), blocks);
    for (int y = 0; y < 512; y++)
        for (int x = 0; x < 512; x++)
            for (int c = 0; c < 3; c++)
                g_assert_cmpint(
                    texel_at(texels, x, y)[c], ==,
                    reference_sample(colour_block_at(blocks, x / 4, y / 4), y % 4 * 4 + x % 4, c));
}

/* The same blocks read as BC3, and then put through the published shader. */
static void test_ycocg_follows_the_shader(void)
{
    g_autoptr(MsImage) blocks = test_noise("ycocg", 250, 127, 3);
    g_autoptr(MsImage) as_bc3 = test_noise("bc3", 250, 127, 3);
    g_autoptr(MsImage) rgb = decode_everywhere(blocks);
    g_autoptr(MsImage) stored = test_decode(test_cpu(), as_bc3);
    for (int i = 0; i < 250 * 127; i++) {
        const guint8 *in = texel_at(stored, i % 250, i / 250), *out = texel_at(rgb, i % 250, i / 250);
        double scale = in[2] / 8.0 + 1, co = (in[0] - 128) / scale, cg = (in[1] - 128) / scale;
        double expected[4] = {in[3] + co - cg, in[3] + cg, in[3] - co - cg, 255};
        for (int c = 0; c < 4; c++)
            g_assert_cmpfloat(fabs(out[c] - CLAMP(expected[c], 0, 255)), <, 0.5001);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/bc/mesa/bc1", "bc1", test_random_blocks_match_mesa);
    g_test_add_data_func("/bc/mesa/bc1a", "bc1a", test_random_blocks_match_mesa);
    g_test_add_data_func("/bc/mesa/bc2", "bc2", test_random_blocks_match_mesa);
    g_test_add_data_func("/bc/mesa/bc3", "bc3", test_random_blocks_match_mesa);
    g_test_add_func("/bc/rounding", test_interpolation_rounds_to_nearest);
    g_test_add_func("/bc/ycocg-shader", test_ycocg_follows_the_shader);
    return g_test_run();
}
