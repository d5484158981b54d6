#include "core/codec/describe.h"
#include "tests/support/support.h"

#include <math.h>

static MsBlockInsides describe(const MsFormat *format, const guint8 *block)
{
    MsBlockInsides insides;
    g_autoptr(MsRun) run = ms_run_new(test_cpu());
    g_assert_true(ms_describe_block(run, format, block, &insides, NULL));
    return insides;
}

static guint32 packed(const float *rgba)
{
    return (guint32)(lroundf(rgba[0] * 255) << 16 | lroundf(rgba[1] * 255) << 8 | lroundf(rgba[2] * 255));
}

static void test_known_blocks(void)
{
    MsBlockInsides bc1 =
        describe(ms_format_find("bc1"), (guint8[]){0x00, 0xf8, 0x1f, 0x00, 0xaa, 0xaa, 0xaa, 0xaa});
    g_assert_cmpstr(bc1.mode, ==, "Four colours on a line");
    g_assert_cmpint(bc1.endpoints.count, ==, 2);
    g_assert_cmphex(packed(bc1.endpoints.rgba[0]), ==, 0xff0000);
    g_assert_cmphex(packed(bc1.endpoints.rgba[1]), ==, 0x0000ff);
    g_assert_cmpint(bc1.palette.count, ==, 4);
    g_assert_cmphex(packed(bc1.palette.rgba[1]), ==, 0xaa0055);

    MsBlockInsides etc1 = describe(ms_format_find("etc1"), (guint8[]){0x84, 0x84, 0x84, 0x04, 0, 0, 0, 0});
    g_assert_cmpstr(etc1.mode, ==,
                    "Individual mode\nLeft: base 136 136 136, table 0\nRight: base 68 68 68, table 1");
    static const int greys[] = {128, 134, 138, 144, 51, 63, 73, 85};
    g_assert_cmpint(etc1.palette.count, ==, 8);
    for (int i = 0; i < 8; i++)
        g_assert_cmphex(packed(etc1.palette.rgba[i]), ==, 0x010101U * greys[i]);

    g_assert_true(g_str_has_prefix(describe(ms_format_find("bc7"), (guint8[16]){0x16}).mode,
                                   "Mode 1: 2 subsets, partition 5"));
    g_assert_true(
        g_str_has_prefix(describe(ms_format_find("etc2"), (guint8[8]){0x04, 0, 0, 2}).mode, "T mode"));
}

static gboolean holds(const MsColors *colors, int channel, double value, gboolean between)
{
    for (int i = 0; i < colors->count; i += 1 + between) {
        double from = colors->rgba[i][channel], to = colors->rgba[i + between][channel];
        if (value >= MIN(from, to) - 1e-4 && value <= MAX(from, to) + 1e-4)
            return TRUE;
    }
    return FALSE;
}

/* Every texel is in its block's palette and, where that is a ramp, between a pair of endpoints. */
static void test_encoded_blocks(gconstpointer name)
{
    const MsFormat *format = ms_format_find(name);
    g_autoptr(MsImage) artwork = test_artwork(format->sample, 48, 48, format->channels & MS_ALPHA);
    g_autoptr(MsImage) encoded = test_encode(test_cpu(), artwork, name, MS_QUALITY_NORMAL, NULL);
    g_autoptr(MsImage) decoded = test_decode(test_cpu(), encoded);
    const MsPlane *blocks = ms_image_plane(encoded, 0, 0);
    double full = format->sample == MS_SAMPLE_U8 ? 255 : format->sample == MS_SAMPLE_U16 ? 65535 : 1;
    for (int i = 0; i < blocks->width * blocks->height; i++) {
        MsBlockInsides insides = describe(format, blocks->data + i * format->block_size);
        g_assert_null(strstr(insides.mode, "reserved"));
        for (int texel = 0; texel < format->block_width * format->block_height; texel++) {
            double green =
                test_sample(decoded, 0, i % blocks->width * format->block_width + texel % format->block_width,
                            i / blocks->width * format->block_height + texel / format->block_width, 1) /
                full;
            g_assert_true(holds(&insides.palette, 1, green, FALSE));
            g_assert_true(insides.whole_palette || insides.endpoints.count == 0 ||
                          holds(&insides.endpoints, 1, green, TRUE));
        }
    }
}

static void test_any_bytes(void)
{
    for (const MsFormat *format = ms_formats; format->name; format++) {
        g_autoptr(MsImage) noise = test_noise(format->name, 60 * format->block_width, 1, 7);
        for (int i = 0; i < 60; i++) {
            MsBlockInsides insides =
                describe(format, ms_image_plane(noise, 0, 0)->data + i * format->block_size);
            g_assert_true(*insides.mode && insides.palette.count > 0);
        }
    }
}

int main(int argc, char **argv)
{
    static const char *const formats[] = {"bc1",     "bc3",   "bc4",   "bc5",        "bc6h",   "bc7",
                                          "etc1",    "etc2",  "etc2a", "eac-r",      "eac-rg", "astc4x4",
                                          "astc8x6", "uastc", "etc1s", "etc1s-alpha"};
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/describe/known-blocks", test_known_blocks);
    g_test_add_func("/describe/any-bytes", test_any_bytes);
    for (gsize i = 0; i < G_N_ELEMENTS(formats); i++) {
        g_autofree char *path = g_strconcat("/describe/encoded/", formats[i], NULL);
        g_test_add_data_func(path, formats[i], test_encoded_blocks);
    }
    return g_test_run();
}
