/* The ETC1 and ETC2 colour formats. */
#include "tests/support/mesa.h"
#include "tests/unit/etc/art.h"

static const EncodeParams perceptual = {{3, 6, 1}, .alpha_cutoff = 128};

static void test_random_blocks(gconstpointer format)
{
    g_autoptr(MsImage) blocks = test_noise(format, 254, 255, 1);
    g_autoptr(MsImage) expected = test_mesa_decode(blocks);
    g_autoptr(MsImage) decoded = test_decode(test_cpu(), blocks);
    test_assert_same(decoded, expected);
}

/* Where a difference overflows, an ETC2 decoder sees another mode. */
static void test_etc1_stays_in_range(void)
{
    g_autoptr(MsImage) noise = test_noise("rgba8", 128, 64, 2);
    g_autoptr(MsImage) art = saturated_art(128, 64);
    for (int run = 0; run < 2 * MS_QUALITY_COUNT; run++) {
        g_autoptr(MsImage) encoded = test_encode(test_cpu(), run % 2 ? art : noise, "etc1", run / 2, NULL);
        const MsPlane *blocks = ms_image_plane(encoded, 0, 0);
        int differential = 0;
        for (int i = 0; i < blocks->width * blocks->height; i++) {
            const guint8 *block =
                blocks->data + (gsize)(i / blocks->width) * blocks->pitch + (gsize)(i % blocks->width) * 8;
            for (int c = 0; c < 3 && block[3] & 2; c++, differential++)
                g_assert_cmpuint((guint)((block[c] >> 3) + ((block[c] & 7) ^ 4) - 4), <, 32);
        }
        g_assert_cmpint(differential, >, 0);
        g_autoptr(MsImage) decoded = test_decode(test_cpu(), encoded);
        encoded->shape.format = ms_format_find("etc2");
        g_autoptr(MsImage) expected = test_mesa_decode(encoded);
        test_assert_same(decoded, expected);
    }
}

static void test_levels_rise(gconstpointer format)
{
    g_autoptr(MsImage) art = test_artwork(MS_SAMPLE_U8, 125, 67, FALSE);
    double before = 20;
    for (MsQuality quality = 0; quality < MS_QUALITY_COUNT; quality++) {
        g_autoptr(MsImage) decoded = round_trip(art, format, quality, NULL);
        double psnr = test_psnr(art, decoded, MS_RGB);
        g_assert_cmpfloat(psnr, >, before);
        g_assert_cmpfloat(test_max_difference(art, decoded, MS_ALPHA), ==, 0);
        before = psnr;
    }
}

static void test_small_solids(gconstpointer format)
{
    static const struct {
        guint32 color;
        int tolerance;
    } solids[] = {{0x000000ff, 0}, {0xffffffff, 0}, {0xff0000ff, 2}, {0x3c78b4ff, 5}};
    for (guint i = 0; i < G_N_ELEMENTS(solids); i++) {
        g_autoptr(MsImage) solid = test_solid(1 + 2 * (int)i, 1 + (int)i, solids[i].color);
        for (MsQuality quality = 0; quality < MS_QUALITY_COUNT; quality++) {
            g_autoptr(MsImage) decoded = round_trip(solid, format, quality, NULL);
            g_assert_cmpfloat(test_max_difference(solid, decoded, MS_RGBA), <=, solids[i].tolerance);
        }
    }
}

static void test_weights(gconstpointer format)
{
    g_autoptr(MsImage) art = test_artwork(MS_SAMPLE_U8, 96, 64, FALSE);
    for (MsQuality quality = 0; quality < MS_QUALITY_COUNT; quality++) {
        g_assert_cmpfloat(psnr_of(art, format, quality, &perceptual, MS_GREEN), >,
                          psnr_of(art, format, quality, NULL, MS_GREEN));
        g_assert_cmpfloat(psnr_of(art, format, quality, &perceptual, MS_BLUE), <,
                          psnr_of(art, format, quality, NULL, MS_BLUE));
    }
}

/* Each of these is one block that ETC1 cannot paint well. */
static void test_etc2_modes(void)
{
    static const guint8 t_paints[4][3] = {{221, 34, 51}, {11, 79, 181}, {34, 102, 204}, {57, 125, 227}},
                        h_paints[4][3] = {{188, 35, 52}, {220, 67, 84}, {18, 154, 86}, {50, 186, 118}};
    g_autoptr(MsImage) blocks = test_solid(12, 4, 0x000000ff);
    for (int i = 0; i < 16; i++) {
        int x = i % 4, y = i / 4;
        guint8 ramp[3] = {65 + 13 * x, 201 - 20 * y, 32};
        memcpy(texel_at(blocks, x, y), t_paints[(x + y) % 4], 3);
        memcpy(texel_at(blocks, 4 + x, y), h_paints[(x + y) % 4], 3);
        memcpy(texel_at(blocks, 8 + x, y), ramp, 3);
    }
    for (MsQuality quality = 0; quality < MS_QUALITY_COUNT; quality++) {
        g_assert_cmpfloat(psnr_of(blocks, "etc1", quality, NULL, MS_RGB), <, 20);
        g_assert_cmpfloat(psnr_of(blocks, "etc2", quality, NULL, MS_RGB), >,
                          quality == MS_QUALITY_FAST ? 38 : 50);
    }
}

/* A smooth picture in which every third texel is clear and holds noise. */
static MsImage *noise_under_holes(guint32 seed)
{
    MsImage *image = test_noise("rgba8", 64, 32, seed);
    for (int y = 0; y < 32; y++) {
        for (int x = 0; x < 64; x++) {
            guint8 smooth[4] = {60 + x + y, 90 + x + y, 40 + x, 255};
            if ((x + y) % 3)
                memcpy(texel_at(image, x, y), smooth, 4);
            else
                texel_at(image, x, y)[3] = 0;
        }
    }
    return image;
}

static double visible_error(MsImage *plain, const char *format, MsQuality quality, const EncodeParams *params)
{
    g_autoptr(MsImage) decoded = round_trip(plain, format, quality, params);
    double sum = 0, count = 0;
    for (int y = 0; y < plain->shape.height; y++) {
        for (int x = 0; x < plain->shape.width; x++) {
            for (int c = 0; c < 3 && texel_at(plain, x, y)[3]; c++, count++) {
                int miss = texel_at(plain, x, y)[c] - texel_at(decoded, x, y)[c];
                sum += miss * miss;
            }
        }
    }
    return sum / count;
}

static void test_alpha_weighting(void)
{
    g_autoptr(MsImage) image = noise_under_holes(3);
    const EncodeParams weighted = {{1, 1, 1}, .alpha_weighted = TRUE};
    for (MsQuality quality = MS_QUALITY_NORMAL; quality < MS_QUALITY_COUNT; quality++) {
        g_assert_cmpfloat(visible_error(image, "etc2a", quality, &weighted), <,
                          visible_error(image, "etc2a", quality, NULL) / 2);
        g_assert_cmpfloat(visible_error(image, "etc2a", quality, NULL), ==,
                          visible_error(image, "etc2", quality, NULL));
    }
}

static void test_clear_color_is_ignored(void)
{
    g_autoptr(MsImage) one = noise_under_holes(3);
    g_autoptr(MsImage) other = noise_under_holes(4);
    for (MsQuality quality = 0; quality < MS_QUALITY_COUNT; quality++) {
        g_autoptr(MsImage) first = test_encode(test_cpu(), one, "etc2a1", quality, NULL);
        g_autoptr(MsImage) second = test_encode(test_cpu(), other, "etc2a1", quality, NULL);
        test_assert_same(first, second);
        g_assert_cmpfloat(visible_error(one, "etc2a1", quality, NULL), <, 8);
    }
}

static void test_cutoff(void)
{
    static const int cutoffs[] = {0, 1, 128, 255, 256};
    g_autoptr(MsImage) art = saturated_art(62, 31);
    for (guint run = 0; run < G_N_ELEMENTS(cutoffs) * MS_QUALITY_COUNT; run++) {
        const EncodeParams params = {{1, 1, 1}, .alpha_cutoff = cutoffs[run / MS_QUALITY_COUNT]};
        g_autoptr(MsImage) decoded = round_trip(art, "etc2a1", run % MS_QUALITY_COUNT, &params);
        for (int y = 0; y < 31; y++) {
            for (int x = 0; x < 62; x++)
                g_assert_cmpint(texel_at(decoded, x, y)[3], ==,
                                texel_at(art, x, y)[3] < params.alpha_cutoff ? 0 : 255);
        }
    }
}

static void add_for(const char *format, const char *name, GTestDataFunc test)
{
    g_autofree char *path = g_strdup_printf("/%s/%s", format, name);
    g_test_add_data_func(path, format, test);
}

int main(int argc, char **argv)
{
    static const char *const formats[] = {"etc1", "etc2", "etc2a1", "etc2a"};
    g_test_init(&argc, &argv, NULL);
    for (guint i = 0; i < G_N_ELEMENTS(formats); i++) {
        /* Most random blocks are not valid ETC1. */
        if (i > 0)
            add_for(formats[i], "random-blocks", test_random_blocks);
        add_for(formats[i], "levels-rise", test_levels_rise);
        add_for(formats[i], "small-solids", test_small_solids);
        add_for(formats[i], "weights", test_weights);
    }
    g_test_add_func("/etc1/stays-in-range", test_etc1_stays_in_range);
    g_test_add_func("/etc2/modes", test_etc2_modes);
    g_test_add_func("/etc2a/alpha-weighting", test_alpha_weighting);
    g_test_add_func("/etc2a1/clear-color-is-ignored", test_clear_color_is_ignored);
    g_test_add_func("/etc2a1/cutoff", test_cutoff);
    return g_test_run();
}
