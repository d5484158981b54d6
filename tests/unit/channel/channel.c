/* BC4, BC5 and EAC. */
#include "tests/support/mesa.h"
#include "tests/support/support.h"

static void test_decodes_as_mesa(gconstpointer name)
{
    const MsFormat *format = ms_format_find(name);
    g_autoptr(MsImage) blocks = test_noise(name, 254, 127, 1);
    g_autoptr(MsImage) theirs = test_mesa_decode(blocks);
    /* Mesa truncates BC ramps, and its signed floats lie up to one 16-bit step off our mid-scale. */
    double allowed = format->family == MS_FAMILY_BC ? 1 : format->flags & MS_FORMAT_SIGNED ? 1.01 / 257 : 0;
    MsChannels channels = g_str_equal(name, "eac-rgs") ? MS_RG | MS_ALPHA : MS_RGBA;
    for (const MsContext *const *context = test_every_device(); *context; context++) {
        g_autoptr(MsImage) ours = test_decode(*context, blocks);
        g_assert_cmpfloat(test_max_difference(ours, theirs, channels), <=, allowed);
    }
}

typedef int (*Painter)(int x, int y);

/* Red is the painter's, and green its complement. */
static MsImage *paint(MsSample sample, int width, int height, Painter painter)
{
    MsImage *image = ms_image_new((MsShape){ms_format_plain(sample), width, height}, NULL);
    guint8 *data = ms_image_plane(image, 0, 0)->data;
    for (int i = 0; i < 4 * width * height; i++) {
        int value = painter(i / 4 % width, i / 4 / width) ^ (i % 2 ? 0xffff : 0);
        if (sample == MS_SAMPLE_U8)
            data[i] = (guint8)(value >> 8);
        else
            ((guint16 *)data)[i] = (guint16)value;
    }
    return image;
}

static MsImage *round_trip(MsImage *plain, const MsFormat *format, MsQuality quality)
{
    g_autoptr(MsImage) blocks = test_encode(test_cpu(), plain, format->name, quality, NULL);
    return test_decode(test_cpu(), blocks);
}

/* On a scale of 255, at every quality. */
static void assert_within(const char *name, Painter painter, double allowed)
{
    const MsFormat *format = ms_format_find(name);
    g_autoptr(MsImage) plain = paint(format->sample, 256, 128, painter);
    for (MsQuality quality = 0; quality < MS_QUALITY_COUNT; quality++) {
        g_autoptr(MsImage) decoded = round_trip(plain, format, quality);
        g_assert_cmpfloat(test_max_difference(plain, decoded, format->channels), <=, allowed);
    }
}

static int block_number(int x, int y)
{
    return y / 4 * 64 + x / 4;
}

static int every_constant(int x, int y)
{
    int eleven_bits = block_number(x, y);
    return eleven_bits << 5 | eleven_bits >> 6;
}

static int stencil(int x, int y)
{
    return (block_number(x, y) * 40503 >> (y % 4 * 4 + x % 4) & 1) * 0xffff;
}

/* Within a block, it rises by less than one 8-bit step. */
static int gentle_slope(int x, int y)
{
    return 20000 + 23 * x + 9 * y;
}

static int eight_neighbours(int x, int y)
{
    return (block_number(x, y) % 249 + (x + 4 * y) % 8) * 257;
}

static int limits_and_a_grey(int x, int y)
{
    return x % 4 == 0 ? 0 : x % 4 == 1 && y % 8 < 4 ? 0xffff : block_number(x, y) % 256 * 257;
}

static void test_constants_are_exact(gconstpointer name)
{
    assert_within(name, every_constant, 0);
}

static void test_stencils_are_exact(gconstpointer name)
{
    assert_within(name, stencil, 0);
}

static void test_eac_keeps_eleven_bits(void)
{
    assert_within("eac-rg", gentle_slope, 0.2);
}

static void test_bc4_is_exact_where_it_can_be(void)
{
    assert_within("bc5", eight_neighbours, 0);
    assert_within("bc5", limits_and_a_grey, 0);
}

static void test_levels_rise(gconstpointer name)
{
    const MsFormat *format = ms_format_find(name);
    g_autoptr(MsImage) plain = test_artwork(format->sample, 128, 96, FALSE);
    double before = 36;
    for (MsQuality quality = 0; quality < MS_QUALITY_COUNT; quality++) {
        g_autoptr(MsImage) decoded = round_trip(plain, format, quality);
        double psnr = test_psnr(plain, decoded, format->channels);
        g_assert_cmpfloat(psnr, >, before);
        before = psnr;
    }
}

static void test_odd_sizes(gconstpointer name)
{
    static const int sizes[][2] = {{1, 1}, {1, 7}, {2, 3}, {67, 5}};
    const MsFormat *format = ms_format_find(name);
    for (gsize i = 0; i < G_N_ELEMENTS(sizes); i++) {
        g_autoptr(MsImage) plain = paint(format->sample, sizes[i][0], sizes[i][1], stencil);
        g_autoptr(MsImage) decoded = round_trip(plain, format, MS_QUALITY_NORMAL);
        g_assert_cmpfloat(test_max_difference(plain, decoded, format->channels), ==, 0);
    }
}

static void test_devices_agree(gconstpointer name)
{
    MsSample sample = ms_format_find(name)->sample;
    g_autoptr(MsImage) artwork = test_artwork(sample, 133, 26, FALSE);
    g_autoptr(MsImage) noise = test_noise(ms_format_plain(sample)->name, 67, 14, 2);
    for (MsQuality quality = 0; quality < MS_QUALITY_COUNT; quality++) {
        test_assert_devices_agree(artwork, name, quality, NULL);
        test_assert_devices_agree(noise, name, quality, NULL);
    }
}

static void add_for_each(const char *test, const char *const *formats, GTestDataFunc function)
{
    for (; *formats; formats++) {
        g_autofree char *path = g_strdup_printf("/%s/%s", *formats, test);
        g_test_add_data_func(path, *formats, function);
    }
}

int main(int argc, char **argv)
{
    static const char *const written[] = {"bc4", "bc4s", "bc5", "bc5s", "eac-r", "eac-rg", NULL};
    static const char *const read_only[] = {"eac-rs", "eac-rgs", NULL};
    g_test_init(&argc, &argv, NULL);
    add_for_each("decodes-as-mesa", written, test_decodes_as_mesa);
    add_for_each("decodes-as-mesa", read_only, test_decodes_as_mesa);
    add_for_each("constants-are-exact", written, test_constants_are_exact);
    add_for_each("stencils-are-exact", written, test_stencils_are_exact);
    add_for_each("levels-rise", written, test_levels_rise);
    add_for_each("odd-sizes", written, test_odd_sizes);
    add_for_each("devices-agree", written, test_devices_agree);
    g_test_add_func("/eac-rg/keeps-eleven-bits", test_eac_keeps_eleven_bits);
    g_test_add_func("/bc5/exact-where-it-can-be", test_bc4_is_exact_where_it_can_be);
    return g_test_run();
}
