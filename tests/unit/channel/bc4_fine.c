/* BC4 and BC5 with signs, and from sources of more than 8 bits. */
#include "tests/support/mesa.h"
#include "tests/support/support.h"

#include <math.h>

static MsImage *decode_fine(const MsContext *context, MsImage *blocks)
{
    g_autoptr(MsRun) run = ms_run_new(context);
    MsImage *decoded = ms_decode_for(run, blocks, MS_SAMPLE_U16, NULL);
    ms_run_keep_image(run, decoded);
    g_assert_true(ms_run_finish(run, NULL));
    return decoded;
}

static MsImage *round_trip(MsImage *plain, const char *name, MsQuality quality)
{
    g_autoptr(MsImage) blocks = test_encode(test_cpu(), plain, name, quality, NULL);
    return decode_fine(test_cpu(), blocks);
}

/* From 0 to 1, by the formulas of the Khronos Data Format Specification, "RGTC". */
static double specified_value(const guint8 *block, int texel, gboolean is_signed)
{
    int raw[2] = {is_signed ? (gint8)block[0] : block[0], is_signed ? (gint8)block[1] : block[1]};
    double ends[2];
    for (int i = 0; i < 2; i++)
        ends[i] = is_signed ? (MAX(raw[i], -127) + 127) / 254.0 : raw[i] / 255.0;
    guint64 bits = 0;
    memcpy(&bits, block + 2, 6);
    int code = (int)(bits >> 3 * texel & 7), steps = raw[0] > raw[1] ? 7 : 5;
    if (code < 2 || code > steps)
        return code < 2 ? ends[code] : code - 6;
    return ends[0] + (ends[1] - ends[0]) * (code - 1) / steps;
}

static void test_decodes_as_specified(gconstpointer name)
{
    const MsFormat *format = ms_format_find(name);
    g_autoptr(MsImage) blocks = test_noise(name, 254, 127, 1);
    g_autoptr(MsImage) fine = decode_fine(test_cpu(), blocks);
    for (int i = 0; i < 254 * 127; i++) {
        int x = i % 254, y = i / 254;
        const guint8 *block =
            ms_plane_row(ms_image_plane(blocks, 0, 0), y / 4) + (gsize)(x / 4) * format->block_size;
        for (int c = 0; c < format->block_size / 8; c++, block += 8)
            g_assert_cmpfloat_with_epsilon(
                test_sample(fine, 0, x, y, c),
                65535 * specified_value(block, y % 4 * 4 + x % 4, format->flags & MS_FORMAT_SIGNED), 0.53);
    }
    g_autoptr(MsImage) coarse = test_decode(test_cpu(), blocks);
    g_assert_cmpfloat(test_max_difference(fine, coarse, MS_RGBA), <, 0.51);
}

/* Slopes of up to `steepest` 8-bit steps a texel, another in each block, which often run into a limit. */
static MsImage *slopes(double steepest)
{
    MsImage *image = ms_image_new((MsShape){ms_format_plain(MS_SAMPLE_U16), 128, 64}, NULL);
    guint16 *samples = (guint16 *)ms_image_plane(image, 0, 0)->data;
    g_autoptr(GRand) random = test_random("slopes");
    for (int line = 0; line < 4 * 32 * 16; line++) {
        double start =
            line / 4 % 3 ? g_rand_double_range(random, 0, 255) : g_rand_int_range(random, 0, 2) * 255;
        double across = g_rand_double_range(random, -steepest, steepest),
               down = g_rand_double_range(random, -steepest, steepest);
        for (int i = 0; i < 16; i++) {
            int x = i % 4, y = i / 4, texel = (line / 128 * 4 + y) * 128 + line / 4 % 32 * 4 + x;
            samples[4 * texel + line % 4] =
                (guint16)lround(257 * CLAMP(start + across * x + down * y, 0, 255));
        }
    }
    return image;
}

/* Rounding to 8 bits alone would leave errors of half a step, and 58.9 dB. */
static void test_keeps_fractions(gconstpointer name)
{
    MsChannels channels = ms_format_find(name)->channels;
    g_autoptr(MsImage) plain = slopes(0.15);
    for (MsQuality quality = 0; quality < MS_QUALITY_COUNT; quality++) {
        g_autoptr(MsImage) decoded = round_trip(plain, name, quality);
        g_test_message("%.2f dB", test_psnr(plain, decoded, channels));
        g_assert_cmpfloat(test_max_difference(plain, decoded, channels), <, 0.35);
        g_assert_cmpfloat(test_psnr(plain, decoded, channels), >, 72);
    }
}

static MsImage *in_8_bits(MsImage *plain)
{
    return test_encode(test_cpu(), plain, "rgba8", MS_QUALITY_FAST, NULL);
}

static void test_beats_rounding_first(gconstpointer name)
{
    MsChannels channels = ms_format_find(name)->channels;
    for (int steepest = 1; steepest <= 4; steepest *= 2) {
        g_autoptr(MsImage) plain = slopes(steepest);
        g_autoptr(MsImage) rounded = in_8_bits(plain);
        double before = 0;
        for (MsQuality quality = 0; quality < MS_QUALITY_COUNT; quality++) {
            g_autoptr(MsImage) fine = round_trip(plain, name, quality);
            g_autoptr(MsImage) coarse = round_trip(rounded, name, quality);
            double psnr = test_psnr(plain, fine, channels);
            g_test_message("%.2f dB for %.2f", psnr, test_psnr(plain, coarse, channels));
            g_assert_cmpfloat(psnr, >, MAX(before, test_psnr(plain, coarse, channels)));
            before = psnr;
        }
    }
}

static void test_mesa_reads_it(gconstpointer name)
{
    for (MsSample sample = MS_SAMPLE_U8; sample <= MS_SAMPLE_U16; sample++) {
        g_autoptr(MsImage) plain = test_artwork(sample, 128, 96, FALSE);
        for (MsQuality quality = 0; quality < MS_QUALITY_COUNT; quality++) {
            g_autoptr(MsImage) blocks = test_encode(test_cpu(), plain, name, quality, NULL);
            g_autoptr(MsImage) theirs = test_mesa_decode(blocks);
            g_assert_cmpfloat(test_psnr(plain, theirs, blocks->channels), >, 36);
        }
    }
}

static void test_signed_zero_and_limits_are_exact(void)
{
    static const guint16 values[] = {0, 0x8000, 0xffff};
    g_autoptr(MsImage) plain = ms_image_new((MsShape){ms_format_plain(MS_SAMPLE_U16), 64, 16}, NULL);
    g_autoptr(MsImage) flat_normals = test_solid(64, 16, 0x8080ffff);
    g_autoptr(GRand) random = test_random("limits");
    for (int i = 0; i < 4 * 64 * 16; i++)
        ((guint16 *)ms_image_plane(plain, 0, 0)->data)[i] =
            values[i < 4 * 64 * 4 ? 1 : g_rand_int_range(random, 0, 3)];
    for (MsQuality quality = 0; quality < MS_QUALITY_COUNT; quality++) {
        g_autoptr(MsImage) decoded = round_trip(plain, "bc5s", quality);
        g_assert_cmpfloat(test_max_difference(plain, decoded, MS_RG), ==, 0);
        g_autoptr(MsImage) upright = round_trip(flat_normals, "bc5s", quality);
        for (int c = 0; c < 2; c++)
            g_assert_cmpfloat(test_sample(upright, 0, 5, 5, c), ==, 0x8000);
    }
}

static void test_devices_agree(gconstpointer name)
{
    g_autoptr(MsImage) artwork = test_artwork(MS_SAMPLE_U16, 133, 26, FALSE);
    g_autoptr(MsImage) gentle = slopes(1);
    for (MsQuality quality = 0; quality < MS_QUALITY_COUNT; quality++) {
        test_assert_devices_agree(artwork, name, quality, NULL);
        test_assert_devices_agree(gentle, name, quality, NULL);
    }
    g_autoptr(MsImage) blocks = test_noise(name, 133, 26, 2);
    g_autoptr(MsImage) expected = decode_fine(test_cpu(), blocks);
    for (const MsContext *const *context = test_every_device(); *context; context++) {
        g_autoptr(MsImage) decoded = decode_fine(*context, blocks);
        test_assert_same(decoded, expected);
    }
}

static void add_for_each(const char *test, GTestDataFunc function)
{
    for (const MsFormat *format = ms_formats; format->name; format++) {
        g_autofree char *path = g_strdup_printf("/%s/fine/%s", format->name, test);
        if (format->codec.fine.decode)
            g_test_add_data_func(path, format->name, function);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_for_each("decodes-as-specified", test_decodes_as_specified);
    add_for_each("keeps-fractions", test_keeps_fractions);
    add_for_each("beats-rounding-first", test_beats_rounding_first);
    add_for_each("mesa-reads-it", test_mesa_reads_it);
    add_for_each("devices-agree", test_devices_agree);
    g_test_add_func("/bc5s/zero-and-limits-are-exact", test_signed_zero_and_limits_are_exact);
    return g_test_run();
}
