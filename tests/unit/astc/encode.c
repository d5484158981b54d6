/* What the encoder promises beyond the properties of every format. */
#include "core/astc/header.h"
#include "tests/support/mesa.h"
#include "tests/support/support.h"

#include <math.h>

static const EncodeParams by_opacity = {{1, 1, 1}, .alpha_weighted = TRUE};

static guint8 *texel_at(const MsImage *image, int x, int y)
{
    return ms_plane_row(ms_image_plane(image, 0, 0), y) + 4 * x;
}

static MsImage *through_mesa(MsImage *plain, const char *format, MsQuality quality,
                             const EncodeParams *params)
{
    g_autoptr(MsImage) blocks = test_encode(test_cpu(), plain, format, quality, params);
    return test_mesa_decode(blocks);
}

/* Artwork with a band each of noise, grey, and grey with alpha, so that neighbouring lanes differ. */
static MsImage *varied_picture(int width, int height)
{
    MsImage *picture = test_artwork(MS_SAMPLE_U8, width, height, TRUE);
    g_autoptr(GRand) random = test_random("varied");
    for (int i = 0; i < width * height; i++) {
        guint8 *texel = texel_at(picture, i % width, i / width);
        int band = i % width / 24 % 6;
        if (band == 1)
            *(guint32 *)texel = g_rand_int(random);
        if (band == 2 || band == 3)
            texel[0] = texel[2] = texel[1];
        if (band == 3 || band == 4)
            texel[3] = 255;
    }
    return picture;
}

static void test_devices_agree(gconstpointer data)
{
    const MsFormat *format = data;
    g_autoptr(MsImage) picture = varied_picture(19 * format->block_width - 1, 2 * format->block_height + 1);
    for (MsQuality quality = 0; quality < MS_QUALITY_COUNT; quality++) {
        picture->space = quality == MS_QUALITY_NORMAL ? MS_SPACE_SRGB : MS_SPACE_LINEAR;
        test_assert_devices_agree(picture, format->name, quality,
                                  quality == MS_QUALITY_NORMAL ? &(EncodeParams){{3, 6, 1}, TRUE} : NULL);
    }
}

static void test_levels_rise(gconstpointer data)
{
    const MsFormat *format = data;
    g_autoptr(MsImage) picture = test_artwork(MS_SAMPLE_U8, 131, 95, TRUE);
    double before = 15;
    for (MsQuality quality = 0; quality < MS_QUALITY_COUNT; quality++) {
        g_autoptr(MsImage) decoded = through_mesa(picture, format->name, quality, NULL);
        double psnr = test_psnr(picture, decoded, MS_RGBA);
        g_assert_cmpfloat(psnr, >, before);
        before = psnr;
    }
}

static void test_uses_the_whole_format(void)
{
    g_autoptr(MsImage) picture = varied_picture(288, 192);
    g_autoptr(MsImage) image = test_encode(test_cpu(), picture, "astc6x6", MS_QUALITY_NORMAL, NULL);
    const MsPlane *blocks = ms_image_plane(image, 0, 0);
    guint modes = 0, partitions = 0, planes = 0, columns = 0;
    for (int i = 0; i < blocks->width * blocks->height; i++) {
        MsAstcHeader header = ms_astc_read_header(blocks->data + 16 * i, 6, 6);
        g_assert_true(header.kind != MS_ASTC_ILLEGAL && !header.hdr);
        partitions |= 1U << header.partitions;
        columns |= 1U << header.columns;
        planes |= header.kind == MS_ASTC_WEIGHTED ? 1U << (header.second_plane + 1) : 0;
        for (int k = 0; k < header.partitions; k++)
            modes |= 1U << header.endpoint_modes[k];
    }
    g_assert_cmphex(partitions, ==, 0xf);
    g_assert_cmphex(columns, ==, 0x7d);
    g_assert_cmphex(planes, ==, 0x1f);
    g_assert_cmphex(modes | 1 << 5, ==, 0x3771);
}

static void test_hard_alpha(void)
{
    g_autoptr(MsImage) picture = varied_picture(288, 64);
    g_autoptr(GRand) random = test_random("hard-alpha");
    for (int y = 0; y < 64; y++)
        for (int x = 0; x < 288; x++)
            texel_at(picture, x, y)[3] =
                (y < 32 ? g_rand_int_range(random, 0, 32) < y : (x * x + 9 * y * y) / 700 % 2) ? 255 : 0;
    for (int i = 0; i < 4 * MS_QUALITY_COUNT; i++) {
        picture->space = i & 1 ? MS_SPACE_SRGB : MS_SPACE_LINEAR;
        g_autoptr(MsImage) decoded = through_mesa(picture, "astc4x4", i / 4, i & 2 ? &by_opacity : NULL);
        g_assert_cmpfloat(test_max_difference(picture, decoded, MS_ALPHA), ==, 0);
        g_assert_cmpfloat(test_psnr(picture, decoded, MS_RGB), >, 16);
    }
}

/* The two decodes differ by up to a step, most in the darks and the lights. */
static void test_suits_the_decode(void)
{
    g_autoptr(MsImage) picture = test_solid(128, 64, 0x000000ff);
    for (int y = 0; y < 64; y++)
        for (int x = 0; x < 128; x++)
            for (int c = 0; c < 3; c++)
                texel_at(picture, x, y)[c] = (guint8)lround(25 + 20 * sin(x * 0.09 + c) * cos(y * 0.13));
    const MsSpace spaces[] = {MS_SPACE_LINEAR, MS_SPACE_SRGB};
    double psnr[2][2];
    for (int i = 0; i < 4; i++) {
        picture->space = spaces[i / 2];
        g_autoptr(MsImage) blocks = test_encode(test_cpu(), picture, "astc6x6", MS_QUALITY_NORMAL, NULL);
        blocks->space = spaces[i % 2];
        g_autoptr(MsImage) decoded = test_mesa_decode(blocks);
        psnr[i / 2][i % 2] = test_psnr(picture, decoded, MS_RGB);
    }
    g_assert_cmpfloat(psnr[0][0], >, psnr[1][0] + 1);
    g_assert_cmpfloat(psnr[1][1], >, psnr[0][1] + 1);
}

static void test_channel_weights(void)
{
    g_autoptr(MsImage) picture = test_noise("rgba8", 96, 96, 3);
    for (MsQuality quality = 0; quality < MS_QUALITY_COUNT; quality++) {
        g_autoptr(MsImage) even = through_mesa(picture, "astc5x5", quality, NULL);
        g_autoptr(MsImage) weighted = through_mesa(picture, "astc5x5", quality, &(EncodeParams){{3, 6, 1}});
        g_assert_cmpfloat(test_psnr(picture, weighted, MS_GREEN), >, test_psnr(picture, even, MS_GREEN) + 2);
        g_assert_cmpfloat(test_psnr(picture, weighted, MS_BLUE), <, test_psnr(picture, even, MS_BLUE));
    }
}

static double colour_error_where(const MsImage *a, const MsImage *b, int alpha)
{
    double sum = 0, count = 0;
    for (int y = 0; y < a->shape.height; y++)
        for (int x = 0; x < a->shape.width; x++)
            for (int c = 0; c < 3 && texel_at(a, x, y)[3] == alpha; c++, count++)
                sum += pow(texel_at(a, x, y)[c] - texel_at(b, x, y)[c], 2);
    return sqrt(sum / count);
}

static void test_colour_under_clear_texels(void)
{
    g_autoptr(MsImage) picture = test_artwork(MS_SAMPLE_U8, 120, 96, FALSE);
    g_autoptr(MsImage) cluttered = test_noise("rgba8", 120, 96, 5);
    for (int i = 0; i < 120 * 96; i++) {
        guint8 *texel = texel_at(cluttered, i % 120, i / 120);
        texel[3] = texel_at(picture, i % 120, i / 120)[3] = 0;
        if ((i % 120 + i / 120 / 3) % 9 < 5)
            *(guint32 *)texel = *(guint32 *)texel_at(picture, i % 120, i / 120) | 0xff000000;
    }
    for (int i = 0; i < 2 * MS_QUALITY_COUNT; i++) {
        const char *format = i % 2 ? "astc4x4" : "astc6x6";
        g_autoptr(MsImage) even = through_mesa(cluttered, format, i / 2, NULL);
        g_autoptr(MsImage) weighted = through_mesa(cluttered, format, i / 2, &by_opacity);
        g_assert_cmpfloat(colour_error_where(cluttered, weighted, 255), <,
                          0.8 * colour_error_where(cluttered, even, 255));
        g_assert_cmpfloat(test_psnr(cluttered, weighted, MS_ALPHA), >=, test_psnr(cluttered, even, MS_ALPHA));
        /* Filtering still shows the colour of a wholly clear block. */
        g_autoptr(MsImage) clear = through_mesa(picture, format, i / 2, &by_opacity);
        g_autoptr(MsImage) plain = through_mesa(picture, format, i / 2, NULL);
        g_assert_cmpfloat(test_psnr(picture, clear, MS_RGB), >, test_psnr(picture, plain, MS_RGB) - 4);
        g_assert_cmpfloat(test_max_difference(picture, clear, MS_ALPHA), ==, 0);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (const MsFormat *format = ms_formats; format->name; format++) {
        if (format->family != MS_FAMILY_ASTC || format->sample != MS_SAMPLE_U8)
            continue;
        g_autofree char *agree = g_strconcat("/astc/devices-agree/", format->name, NULL);
        g_autofree char *rise = g_strconcat("/astc/levels-rise/", format->name, NULL);
        g_test_add_data_func(agree, format, test_devices_agree);
        g_test_add_data_func(rise, format, test_levels_rise);
    }
    g_test_add_func("/astc/uses-the-whole-format", test_uses_the_whole_format);
    g_test_add_func("/astc/hard-alpha", test_hard_alpha);
    g_test_add_func("/astc/suits-the-decode", test_suits_the_decode);
    g_test_add_func("/astc/channel-weights", test_channel_weights);
    g_test_add_func("/astc/colour-under-clear-texels", test_colour_under_clear_texels);
    return g_test_run();
}
