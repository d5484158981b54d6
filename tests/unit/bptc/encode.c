#include "tests/support/support.h"

static const EncodeParams perceptual = {{3, 6, 1}};
static const EncodeParams by_alpha = {{1, 1, 1}, .alpha_weighted = TRUE};

static guint8 *bytes_of(const MsImage *image)
{
    return ms_image_plane(image, 0, 0)->data;
}

static gsize size_of(const MsImage *image)
{
    return ms_plane_size(ms_image_plane(image, 0, 0));
}

static MsImage *round_trip(MsImage *plain, MsQuality quality, const EncodeParams *params)
{
    g_autoptr(MsImage) blocks = test_encode(test_cpu(), plain, "bc7", quality, params);
    return test_decode(test_cpu(), blocks);
}

/* Bands of artwork, of noise and of faint grain; its blocks are opaque, clear or translucent by turns. */
static MsImage *patchwork(int width, int height)
{
    MsImage *image = test_artwork(MS_SAMPLE_U8, width, height, TRUE);
    g_autoptr(MsImage) noise = test_noise("rgba8", width, height, 3);
    for (gsize i = 0; i < size_of(image); i++) {
        int x = (int)(i / 4 % width) / 4, y = (int)(i / 4 / width) / 4;
        guint8 *sample = bytes_of(image) + i;
        if (y % 4 == 1)
            *sample = bytes_of(noise)[i];
        if (y % 4 == 2)
            *sample = (guint8)(x * (37 + 50 * (i % 4)) % 251 + bytes_of(noise)[i] % 5);
        /* The first rows have no translucent blocks, so that some vectors have none. */
        int kind = (x + y) % (y < 4 ? 2 : 3);
        if (i % 4 == 3 && kind < 2)
            *sample = kind ? 0 : 255;
    }
    return image;
}

static void test_solid_blocks_are_exact(gconstpointer level)
{
    g_autoptr(MsImage) plain = test_solid(4 * 257, 4, 0);
    for (gsize i = 0; i < size_of(plain); i++)
        bytes_of(plain)[i] = (guint8)(i / 16 % 257 * (1 + 6 * (i % 4)) + 50 * (i % 4));
    g_autoptr(MsImage) decoded = round_trip(plain, GPOINTER_TO_INT(level), NULL);
    g_assert_cmpfloat(test_max_difference(plain, decoded, MS_RGBA), ==, 0);
}

static void test_opaque_and_clear_blocks_stay_so(gconstpointer level)
{
    g_autoptr(MsImage) plain = patchwork(256, 96);
    const EncodeParams *const choices[] = {NULL, &perceptual, &by_alpha};
    for (guint choice = 0; choice < G_N_ELEMENTS(choices); choice++) {
        g_autoptr(MsImage) decoded = round_trip(plain, GPOINTER_TO_INT(level), choices[choice]);
        for (int y = 0; y < 96; y++)
            for (int x = 0; x < 256; x++)
                if (y < 16 || (x / 4 + y / 4) % 3 < 2)
                    g_assert_cmpfloat(test_sample(decoded, 0, x, y, 3), ==, test_sample(plain, 0, x, y, 3));
    }
}

/* The patchwork with alpha of only 0 and 255: `step` is from one block's pattern to the next one's. Half
 * the rows of blocks are black where it is clear, as sprites often are. */
static MsImage *stencils(int width, int height, int step)
{
    MsImage *image = patchwork(width, height);
    for (int i = 0; i < width * height; i++) {
        int x = i % width, y = i / width;
        guint8 *texel = bytes_of(image) + (gsize)4 * i;
        texel[3] = (y / 4 * (width / 4) + x / 4) * step >> (y % 4 * 4 + x % 4) & 1 ? 255 : 0;
        if (texel[3] == 0 && y / 4 % 8 < 4)
            memset(texel, 0, 3);
    }
    return image;
}

static void test_stencils_are_exact(gconstpointer level)
{
    /* The fast level has time for all 65536. */
    gboolean all = GPOINTER_TO_INT(level) == MS_QUALITY_FAST || g_test_slow();
    g_autoptr(MsImage) plain = all ? stencils(1024, 1024, 1) : stencils(256, 256, 17);
    const EncodeParams *const choices[] = {NULL, &perceptual, &by_alpha};
    for (guint choice = 0; choice < G_N_ELEMENTS(choices); choice++) {
        g_autoptr(MsImage) decoded = round_trip(plain, GPOINTER_TO_INT(level), choices[choice]);
        g_assert_cmpfloat(test_max_difference(plain, decoded, MS_ALPHA), ==, 0);
    }
}

static void test_odd_sizes(gconstpointer level)
{
    static const int sizes[][2] = {{1, 1}, {2, 7}, {5, 3}, {67, 9}};
    for (guint i = 0; i < G_N_ELEMENTS(sizes); i++) {
        g_autoptr(MsImage) plain = test_solid(sizes[i][0], sizes[i][1], 0);
        for (gsize at = 0; at < size_of(plain); at++)
            bytes_of(plain)[at] = (guint8)(30 * (at % 4) + 2 * (at / 4 % sizes[i][0]) + at / 4 / sizes[i][0]);
        g_autoptr(MsImage) decoded = round_trip(plain, GPOINTER_TO_INT(level), NULL);
        g_assert_cmpfloat(test_max_difference(plain, decoded, MS_RGBA), <=, 2);
    }
}

static void test_weights_favour_green(gconstpointer level)
{
    g_autoptr(MsImage) plain = test_artwork(MS_SAMPLE_U8, 96, 64, FALSE);
    g_autoptr(MsImage) even = round_trip(plain, GPOINTER_TO_INT(level), NULL);
    g_autoptr(MsImage) weighted = round_trip(plain, GPOINTER_TO_INT(level), &perceptual);
    g_assert_cmpfloat(test_psnr(plain, weighted, MS_GREEN), >, test_psnr(plain, even, MS_GREEN) + 1);
    g_assert_cmpfloat(test_psnr(plain, weighted, MS_BLUE), <, test_psnr(plain, even, MS_BLUE));
}

static double visible_error(MsImage *plain, MsQuality quality, const EncodeParams *params)
{
    g_autoptr(MsImage) decoded = round_trip(plain, quality, params);
    double sum = 0;
    for (gsize i = 0; i < size_of(plain); i++) {
        int miss = bytes_of(plain)[i] - bytes_of(decoded)[i];
        sum += bytes_of(plain)[i | 3] ? miss * miss : 0;
    }
    return sum;
}

static void test_hidden_colour_counts_less(gconstpointer level)
{
    g_autoptr(MsImage) plain = test_artwork(MS_SAMPLE_U8, 96, 64, FALSE);
    g_autoptr(MsImage) noise = test_noise("rgba8", 96, 64, 5);
    for (gsize i = 0; i < size_of(plain); i++)
        if (bytes_of(noise)[i | 3] < 80)
            bytes_of(plain)[i] = i % 4 == 3 ? 0 : bytes_of(noise)[i];
    g_assert_cmpfloat(visible_error(plain, GPOINTER_TO_INT(level), &by_alpha), <,
                      0.75 * visible_error(plain, GPOINTER_TO_INT(level), NULL));
}

static void test_devices_agree(gconstpointer level)
{
    static const EncodeParams both = {{3, 6, 1}, .alpha_weighted = TRUE};
    g_autoptr(MsImage) plain = patchwork(131, 45);
    test_assert_devices_agree(plain, "bc7", GPOINTER_TO_INT(level), NULL);
    test_assert_devices_agree(plain, "bc7", GPOINTER_TO_INT(level), &both);
    g_autoptr(MsImage) sprites = stencils(131, 45, 255);
    test_assert_devices_agree(sprites, "bc7", GPOINTER_TO_INT(level), NULL);
    test_assert_devices_agree(sprites, "bc7", GPOINTER_TO_INT(level), &both);
}

static void test_levels_rise(void)
{
    for (int with_alpha = 0; with_alpha < 2; with_alpha++) {
        g_autoptr(MsImage) plain = test_artwork(MS_SAMPLE_U8, 128, 96, with_alpha);
        double floor = with_alpha ? 32 : 38;
        for (MsQuality quality = 0; quality < MS_QUALITY_COUNT; quality++) {
            g_autoptr(MsImage) decoded = round_trip(plain, quality, NULL);
            double psnr = test_psnr(plain, decoded, MS_RGBA);
            g_test_message("%s: %.2f dB", ms_quality_name(quality), psnr);
            g_assert_cmpfloat(psnr, >, floor);
            floor = psnr;
        }
    }
}

/* A mistake in a prediction could quietly lose a mode. */
static void test_every_mode_is_used(void)
{
    g_autoptr(MsImage) plain = patchwork(256, 96);
    g_autoptr(MsImage) blocks = test_encode(test_cpu(), plain, "bc7", MS_QUALITY_NORMAL, NULL);
    guint modes = 0;
    for (gsize i = 0; i < size_of(blocks); i += 16)
        modes |= 1U << g_bit_nth_lsf(bytes_of(blocks)[i] | 256, -1);
    g_assert_cmphex(modes, ==, 255);
}

static void add_for_each_level(const char *name, GTestDataFunc test)
{
    for (MsQuality quality = 0; quality < MS_QUALITY_COUNT; quality++) {
        g_autofree char *path = g_strdup_printf("/bc7/%s/%s", ms_quality_name(quality), name);
        g_test_add_data_func(path, GINT_TO_POINTER(quality), test);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_for_each_level("solid-blocks-are-exact", test_solid_blocks_are_exact);
    add_for_each_level("opaque-and-clear-blocks-stay-so", test_opaque_and_clear_blocks_stay_so);
    add_for_each_level("stencils-are-exact", test_stencils_are_exact);
    add_for_each_level("odd-sizes", test_odd_sizes);
    add_for_each_level("weights-favour-green", test_weights_favour_green);
    add_for_each_level("hidden-colour-counts-less", test_hidden_colour_counts_less);
    add_for_each_level("devices-agree", test_devices_agree);
    g_test_add_func("/bc7/levels-rise", test_levels_rise);
    g_test_add_func("/bc7/every-mode-is-used", test_every_mode_is_used);
    return g_test_run();
}
