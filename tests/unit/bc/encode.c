#include "tests/unit/bc/blocks.h"

#include <math.h>

static const EncodeParams uniform = {{1, 1, 1}, .alpha_cutoff = 128};
static const EncodeParams perceptual = {{3, 6, 1}, .alpha_cutoff = 128};
static const EncodeParams by_alpha = {{1, 1, 1}, .alpha_weighted = 1};

static double block_error(const MsImage *a, const MsImage *b, int block, const int *weights)
{
    double sum = 0;
    for (int i = 0; i < 48; i++) {
        int x = 4 * block + i / 3 % 4, y = i / 12, c = i % 3;
        sum += weights[c] * pow(texel_at(a, x, y)[c] - texel_at(b, x, y)[c], 2);
    }
    return sum;
}

/* One row of blocks, each of one colour to which texels add up to `grain`. The first 256 are greys. */
static MsImage *flat_blocks(int count, int grain)
{
    MsImage *image = test_solid(4 * count, 4, 255);
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    for (int block = 0; block < count; block++) {
        for (int c = 0; c < 3; c++) {
            int value = block < 256 ? block : g_rand_int_range(random, 0, 256);
            for (int i = 0; i < 16; i++) {
                int grainy = value + g_rand_int_range(random, 0, grain + 1);
                texel_at(image, 4 * block + i % 4, i / 4)[c] = MIN(grainy, 255);
            }
        }
    }
    return image;
}

/* The least error of any block whose texels all take the entry after the first end, by brute force. */
static double least_flat_error(const MsImage *image, int block, int top, const int *weights)
{
    double total = 0;
    for (int c = 0; c < 3; c++) {
        int bits = c == 1 ? 6 : 5, sum = 0, squares = 0, least = G_MAXINT;
        for (int i = 0; i < 16; i++) {
            int value = texel_at(image, 4 * block + i % 4, i / 4)[c];
            sum += value;
            squares += value * value;
        }
        for (int pair = 0; pair < 1 << 2 * bits; pair++) {
            int value =
                value_between(widen_code(pair >> bits, bits), widen_code(pair % (1 << bits), bits), 1, top);
            least = MIN(least, squares - 2 * sum * value + 16 * value * value);
        }
        total += weights[c] * least;
    }
    return total;
}

static void test_solid_blocks_are_optimal(gconstpointer format)
{
    g_autoptr(MsImage) image = flat_blocks(600, 0);
    for (int i = 0; i < 2 * MS_QUALITY_COUNT; i++) {
        const EncodeParams *params = i % 2 ? &perceptual : &uniform;
        g_autoptr(MsImage) decoded = round_trip(image, format, i / 2, params);
        for (int block = 0; block < 600; block++) {
            double least = least_flat_error(image, block, 3, params->weights);
            if (g_str_has_prefix(format, "bc1"))
                least = fmin(least, least_flat_error(image, block, 2, params->weights));
            g_assert_cmpfloat(block_error(image, decoded, block, params->weights), ==, least);
        }
    }
}

static void test_near_solid_blocks_beat_any_one_colour(void)
{
    g_autoptr(MsImage) image = flat_blocks(1000, 1);
    for (MsQuality quality = MS_QUALITY_NORMAL; quality < MS_QUALITY_COUNT; quality++) {
        g_autoptr(MsImage) decoded = round_trip(image, "bc1", quality, NULL);
        for (int block = 0; block < 1000; block++)
            g_assert_cmpfloat(block_error(image, decoded, block, uniform.weights), <=,
                              fmin(least_flat_error(image, block, 3, uniform.weights),
                                   least_flat_error(image, block, 2, uniform.weights)));
    }
}

/* Black, white and their mean are exact with three colours only. */
static void test_three_colours_are_used(void)
{
    g_autoptr(MsImage) image = test_solid(4, 4, 255);
    for (int i = 0; i < 16; i++)
        memset(texel_at(image, i % 4, i / 4), value_between(0, 255, i % 3, 2), 3);
    for (MsQuality quality = MS_QUALITY_NORMAL; quality < MS_QUALITY_COUNT; quality++) {
        g_autoptr(MsImage) decoded = round_trip(image, "bc1", quality, NULL);
        g_assert_cmpfloat(test_max_difference(image, decoded, MS_RGBA), ==, 0);
    }
}

/* Read as BC1 with alpha, which old GPUs do even in BC3, no texel may change. */
static void test_blocks_read_the_same_everywhere(gconstpointer format)
{
    g_autoptr(MsImage) art = test_artwork(MS_SAMPLE_U8, 260, 130, TRUE);
    g_autoptr(MsImage) noise = test_noise("rgba8", 64, 64, 1);
    g_autoptr(MsImage) flat = flat_blocks(1000, 2);
    MsImage *images[] = {art, noise, flat};
    for (int i = 0; i < 3 * MS_QUALITY_COUNT; i++) {
        g_autoptr(MsImage) encoded = test_encode(test_cpu(), images[i % 3], format, i / 3, &by_alpha);
        const MsPlane *plane = ms_image_plane(encoded, 0, 0);
        for (int n = 0; n < plane->width * plane->height; n++) {
            ColourBlock block = colour_block_at(encoded, n % plane->width, n / plane->width);
            if (block.ends[0] <= block.ends[1])
                g_assert_cmphex(block.indices & block.indices >> 1 & 0x55555555, ==, 0);
            if (!g_str_equal(format, "bc1"))
                g_assert_cmphex(block.ends[0], >=, block.ends[1]);
        }
    }
}

static void test_any_size_stays_opaque(gconstpointer format)
{
    static const int sizes[][2] = {{1, 1}, {3, 5}, {67, 2}, {2, 67}};
    for (int i = 0; i < 4 * MS_QUALITY_COUNT; i++) {
        g_autoptr(MsImage) image = test_artwork(MS_SAMPLE_U8, sizes[i % 4][0], sizes[i % 4][1], FALSE);
        g_autoptr(MsImage) decoded = round_trip(image, format, i / 4, NULL);
        g_assert_cmpfloat(test_max_difference(image, decoded, MS_ALPHA), ==, 0);
        g_assert_cmpfloat(test_psnr(image, decoded, MS_RGB), >, 25);
    }
}

static void test_levels_rise(gconstpointer format)
{
    g_autoptr(MsImage) image = test_artwork(MS_SAMPLE_U8, 260, 130, FALSE);
    double last = 25;
    for (MsQuality quality = 0; quality < MS_QUALITY_COUNT; quality++) {
        g_autoptr(MsImage) decoded = round_trip(image, format, quality, NULL);
        double psnr = test_psnr(image, decoded, MS_RGB);
        g_assert_cmpfloat(psnr, >, last);
        last = psnr;
    }
}

/* The squared error by channel weights, and by alpha if the parameters say so. */
static double error_as_asked(MsImage *image, const char *format, MsQuality quality, const EncodeParams *given,
                             const EncodeParams *asked)
{
    g_autoptr(MsImage) decoded = round_trip(image, format, quality, given);
    double sum = 0;
    for (int y = 0; y < image->shape.height; y++) {
        for (int x = 0; x < image->shape.width; x++) {
            const guint8 *a = texel_at(image, x, y), *b = texel_at(decoded, x, y);
            for (int c = 0; c < 3; c++)
                sum += (asked->alpha_weighted ? a[3] : 1) * asked->weights[c] * pow(a[c] - b[c], 2);
        }
    }
    return sum;
}

static void assert_lowers_its_error(MsImage *image, const char *format, const EncodeParams *params)
{
    for (MsQuality quality = 0; quality < MS_QUALITY_COUNT; quality++)
        g_assert_cmpfloat(error_as_asked(image, format, quality, params, params), <,
                          0.95 * error_as_asked(image, format, quality, &uniform, params));
}

static void test_weights_are_honoured(gconstpointer format)
{
    g_autoptr(MsImage) image = test_noise("rgba8", 64, 64, 4);
    for (int i = 0; i < 64 * 64; i++)
        texel_at(image, i % 64, i / 64)[3] = 255;
    assert_lowers_its_error(image, format, &perceptual);
}

static void test_clear_texels_count_for_less(gconstpointer format)
{
    g_autoptr(MsImage) image = test_noise("rgba8", 64, 64, 4);
    assert_lowers_its_error(image, format, &by_alpha);
}

static void test_cutout_clears_and_ignores(void)
{
    for (int i = 0; i < 3 * MS_QUALITY_COUNT; i++) {
        EncodeParams params = {{1, 1, 1}, .alpha_cutoff = 1 + i % 3 * 127};
        g_autoptr(MsImage) image = test_artwork(MS_SAMPLE_U8, 131, 77, TRUE);
        g_autoptr(MsImage) decoded = round_trip(image, "bc1a", i / 3, &params);
        for (int n = 0; n < 131 * 77; n++) {
            guint8 *texel = texel_at(image, n % 131, n / 131);
            texel[3] = texel[3] < params.alpha_cutoff ? 0 : 255;
            if (!texel[3])
                memset(texel, 0, 3);
        }
        g_assert_cmpfloat(test_max_difference(image, decoded, MS_ALPHA), ==, 0);
        g_autoptr(MsImage) opaque = round_trip(image, "bc1", i / 3, NULL);
        g_assert_cmpfloat(test_psnr(image, decoded, MS_RGB), >, test_psnr(image, opaque, MS_RGB) - 0.2);
        g_autoptr(MsImage) from_black = round_trip(image, "bc1a", i / 3, &params);
        test_assert_same(from_black, decoded);
    }
}

/* The artwork under a net of nearly black lines. */
static MsImage *outlined_artwork(void)
{
    MsImage *image = test_artwork(MS_SAMPLE_U8, 132, 40, FALSE);
    for (int n = 0; n < 132 * 40; n++)
        if ((n % 132 + 2 * (n / 132)) % 11 == 0)
            memset(texel_at(image, n % 132, n / 132), n % 3, 3);
    return image;
}

static void test_black_serves_outlines(void)
{
    g_autoptr(MsImage) image = outlined_artwork();
    for (int i = 0; i < 2 * MS_QUALITY_COUNT; i++) {
        EncodeParams params = i % 2 ? perceptual : uniform;
        g_autoptr(MsImage) without = round_trip(image, "bc1", i / 2, &params);
        params.black = TRUE;
        g_autoptr(MsImage) with = round_trip(image, "bc1", i / 2, &params);
        g_assert_cmpfloat(test_max_difference(image, with, MS_ALPHA), ==, 0);
        g_assert_cmpfloat(test_psnr(image, with, MS_RGB), >, test_psnr(image, without, MS_RGB) + 3);
        for (int block = 0; block < 33; block++)
            g_assert_cmpfloat(block_error(image, with, block, params.weights), <=,
                              block_error(image, without, block, params.weights));
    }
}

static void test_black_outlasts_rdo(void)
{
    g_autoptr(MsImage) image = outlined_artwork();
    EncodeParams params = {{1, 1, 1}, .black = TRUE};
    g_autoptr(MsImage) plain = round_trip(image, "bc1", MS_QUALITY_NORMAL, &params);
    params.rdo = 25;
    g_autoptr(MsImage) shrunk = round_trip(image, "bc1", MS_QUALITY_NORMAL, &params);
    g_assert_cmpfloat(test_psnr(image, shrunk, MS_RGB), >, test_psnr(image, plain, MS_RGB) - 0.5);
}

static void test_bc2_alpha_is_nearest(void)
{
    g_autoptr(MsImage) image = test_noise("rgba8", 64, 64, 6);
    g_autoptr(MsImage) decoded = round_trip(image, "bc2", MS_QUALITY_FAST, NULL);
    g_assert_cmpfloat(test_max_difference(image, decoded, MS_ALPHA), ==, 8);
}

static void add_for(const char *name, const char *formats, GTestDataFunc test)
{
    g_auto(GStrv) names = g_strsplit(formats, " ", 0);
    for (char **format = names; *format; format++) {
        g_autofree char *path = g_strdup_printf("/bc/%s/%s", name, *format);
        g_test_add_data_func(path, ms_format_find(*format)->name, test);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_for("solid", "bc1 bc1a bc3", test_solid_blocks_are_optimal);
    g_test_add_func("/bc/near-solid", test_near_solid_blocks_beat_any_one_colour);
    g_test_add_func("/bc/three-colours", test_three_colours_are_used);
    add_for("order", "bc1 bc2 bc3 ycocg", test_blocks_read_the_same_everywhere);
    add_for("levels", "bc1 bc1a bc2 bc3 ycocg", test_levels_rise);
    add_for("sizes", "bc1 bc1a bc2 bc3 ycocg", test_any_size_stays_opaque);
    add_for("weights", "bc1 bc1a bc2 bc3 ycocg", test_weights_are_honoured);
    add_for("alpha-weighted", "bc2 bc3", test_clear_texels_count_for_less);
    g_test_add_func("/bc/cutout", test_cutout_clears_and_ignores);
    g_test_add_func("/bc/black/outlines", test_black_serves_outlines);
    g_test_add_func("/bc/black/rdo", test_black_outlasts_rdo);
    g_test_add_func("/bc/bc2-alpha", test_bc2_alpha_is_nearest);
    return g_test_run();
}
