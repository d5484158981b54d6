/* tests/unit/properties has what holds for every format, and tests/checkers/threejs tries the hints on a real
 * transcoder. */
#include "core/astc/uastc.h"
#include "tests/support/support.h"

static const EncodeParams for_sprites = {{3, 6, 1}, .alpha_weighted = TRUE};

/* The lower half is grey. */
static MsImage *new_artwork(int width, int height, gboolean with_alpha)
{
    MsImage *image = test_artwork(MS_SAMPLE_U8, width, height, with_alpha);
    for (int y = height / 2; y < height; y++) {
        guint8 *texel = ms_plane_row(ms_image_plane(image, 0, 0), y);
        for (int x = 0; x < width; x++, texel += 4)
            texel[0] = texel[2] = texel[1];
    }
    return image;
}

static void test_devices_agree(void)
{
    g_autoptr(MsImage) sprite = new_artwork(75, 22, TRUE), opaque = new_artwork(75, 22, FALSE);
    test_assert_devices_agree(sprite, "uastc", MS_QUALITY_BEST, &for_sprites);
    test_assert_devices_agree(opaque, "uastc", MS_QUALITY_BEST, NULL);
}

/* A picture of random blocks has a use for every mode, and a fault in writing one would spoil its blocks. */
static void test_every_mode_is_written(void)
{
    enum { SOLID = 8, RESERVED = 19 };
    g_autoptr(MsImage) noise = test_noise("uastc", 256, 128, 3), picture = test_decode(test_cpu(), noise);
    /* The top rows become nearly flat. */
    guint8 *samples = ms_image_plane(picture, 0, 0)->data;
    for (int i = 0; i < 4 * 256 * 16; i++)
        samples[i] = i % 4 == 3 ? 255 : 60 + 30 * (i % 4) + samples[i] / 64;
    g_autoptr(MsImage) blocks = test_encode(test_cpu(), picture, "uastc", MS_QUALITY_BEST, NULL);
    g_autoptr(MsImage) decoded = test_decode(test_cpu(), blocks);
    const MsPlane *plane = ms_image_plane(blocks, 0, 0);
    guint used = 0;
    for (int i = 0; i < plane->width * plane->height; i++) {
        const guint8 *block = plane->data + 16 * i;
        MsUastcHeader header = ms_uastc_read_header(block);
        g_assert_cmpint(header.astc.kind, !=, MS_ASTC_ILLEGAL);
        used |= 1U << header.mode;
        if (header.mode == SOLID)
            continue;
        /* Bits that no field takes are zero. */
        int planes = header.astc.second_plane < 0 ? 1 : 2,
            bits = g_bit_nth_lsf((gulong)header.astc.weight_levels, -1);
        for (int at = header.first_index_bit + planes * (16 * bits - header.astc.partitions); at < 128; at++)
            g_assert_cmpint(ms_block_field(block, at, 1), ==, 0);
    }
    g_assert_cmphex(used, ==, (1U << RESERVED) - 1);
    g_assert_cmpfloat(test_psnr(picture, decoded, MS_RGBA), >, 40);
}

static void test_levels_rise(void)
{
    for (int with_alpha = 0; with_alpha < 2; with_alpha++) {
        g_autoptr(MsImage) picture = new_artwork(128, 64, with_alpha);
        g_autoptr(MsImage) rival = test_encode(test_cpu(), picture, "bc7", MS_QUALITY_FAST, NULL);
        g_autoptr(MsImage) rivals = test_decode(test_cpu(), rival);
        double before = test_psnr(picture, rivals, MS_RGBA) - 2.5;
        for (MsQuality quality = 0; quality < MS_QUALITY_COUNT; quality++) {
            g_autoptr(MsImage) blocks = test_encode(test_cpu(), picture, "uastc", quality, NULL);
            g_autoptr(MsImage) decoded = test_decode(test_cpu(), blocks);
            double psnr = test_psnr(picture, decoded, MS_RGBA);
            g_assert_cmpfloat(psnr, >, before);
            before = psnr;
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/uastc/encode/every-mode-is-written", test_every_mode_is_written);
    g_test_add_func("/uastc/encode/levels-rise", test_levels_rise);
    g_test_add_func("/uastc/encode/devices-agree", test_devices_agree);
    return g_test_run();
}
