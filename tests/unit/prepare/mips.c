#include "tests/unit/prepare/common.h"

#include <math.h>

static void test_sizes(void)
{
    static const int cases[][3] = {{5, 5, 3}, {1, 1, 1}, {256, 1, 9}, {1, 7, 3}, {8, 4, 4}};
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(MsImage) source = test_artwork(MS_SAMPLE_U8, cases[i][0], cases[i][1], FALSE);
        g_autoptr(MsImage) mips = prepare(source, RECIPE());
        g_assert_cmpint(mips->shape.levels, ==, cases[i][2]);
        g_assert_true(ms_image_plane(mips, 0, 0) == ms_image_plane(source, 0, 0));
        for (int level = 0; level < mips->shape.levels; level++) {
            g_assert_cmpint(ms_image_plane(mips, level, 0)->width, ==, MAX(cases[i][0] >> level, 1));
            g_assert_cmpint(ms_image_plane(mips, level, 0)->height, ==, MAX(cases[i][1] >> level, 1));
        }
        g_autoptr(MsImage) single = prepare(source, RECIPE(.no_mips = TRUE));
        test_assert_same(single, source);
    }
}

static void assert_stays_flat(guint32 colour, MsSample sample, MsRole role)
{
    for (int variant = 0; variant < 8; variant++) {
        g_autoptr(MsImage) solid = test_solid(variant & 1 ? 13 : 12, variant & 1 ? 27 : 12, colour);
        g_autoptr(MsImage) source = with_samples(solid, sample);
        g_autoptr(MsImage) mips =
            prepare(source, RECIPE(.role = role, .filter = variant >> 1 & 1, .edges = variant >> 2));
        assert_flat(mips, source);
    }
}

static void test_flat_stays_flat(void)
{
    for (guint32 grey = 0; grey < 256; grey++) {
        assert_stays_flat(grey * 0x01010100 | 255, MS_SAMPLE_U8, MS_ROLE_COLOR);
        assert_stays_flat(grey * 0x01010100 | 255, MS_SAMPLE_U16, MS_ROLE_COLOR);
    }
    assert_stays_flat(0xc8643280, MS_SAMPLE_U8, MS_ROLE_COLOR);
    assert_stays_flat(0xff000000, MS_SAMPLE_U8, MS_ROLE_DATA);
    assert_stays_flat(0xff000000, MS_SAMPLE_U8, MS_ROLE_CUTOUT);
    assert_stays_flat(0x8080ffff, MS_SAMPLE_U8, MS_ROLE_AUTO);
    assert_stays_flat(0x7f7fffff, MS_SAMPLE_U8, MS_ROLE_NORMAL);
    assert_stays_flat(0xffffffff, MS_SAMPLE_F32, MS_ROLE_AUTO);
}

static guint32 checker(int x, int y)
{
    return (x + y) & 1 ? 0xffffffff : 0x000000ff;
}

static void test_checker(void)
{
    for (int side = 6; side <= 8; side += 2) {
        g_autoptr(MsImage) source = paint(side, side, checker);
        g_autoptr(MsImage) colour = prepare(source, RECIPE());
        g_assert_cmphex(colour_at(colour, 1, 1, 1), ==, 0xbcbcbcff);
        g_assert_cmpint(colour->space, ==, MS_SPACE_SRGB);
        g_autoptr(MsImage) data = prepare(source, RECIPE(.role = MS_ROLE_DATA));
        g_assert_cmpfloat_with_epsilon(test_sample(data, 1, 1, 1, 0), 127.5, 0.6);
        g_assert_cmpint(data->space, ==, MS_SPACE_LINEAR);
    }
}

static double to_light(double x)
{
    return x <= 0.04045 ? x / 12.92 : pow((x + 0.055) / 1.055, 2.4);
}

static double from_light(double x)
{
    return x <= 0.0031308 ? x * 12.92 : 1.055 * pow(x, 1 / 2.4) - 0.055;
}

static double overlap(int source, int from, int texel, int to)
{
    return MAX(MIN((source + 1.0) / from, (texel + 1.0) / to) -
                   MAX((double)source / from, (double)texel / to),
               0) *
           to;
}

/* The area under one texel of a level, averaged in double precision straight from the top. */
static double true_average(const MsImage *mips, int level, int x, int y, double full)
{
    const MsPlane *top = ms_image_plane(mips, 0, 0), *plane = ms_image_plane(mips, level, 0);
    double sum = 0;
    for (int row = 0; row < top->height; row++)
        for (int column = 0; column < top->width; column++) {
            double weight =
                overlap(column, top->width, x, plane->width) * overlap(row, top->height, y, plane->height);
            if (weight > 0)
                sum += weight * to_light(test_sample(mips, 0, column, row, 1) / full);
        }
    return from_light(sum) * full;
}

static void test_true_averages(void)
{
    static const int sizes[][2] = {{64, 32}, {37, 19}, {18, 31}};
    for (int i = 0; i < 6; i++) {
        MsSample sample = i % 2 ? MS_SAMPLE_U16 : MS_SAMPLE_U8;
        g_autoptr(MsImage) source = test_artwork(sample, sizes[i / 2][0], sizes[i / 2][1], FALSE);
        g_autoptr(MsImage) mips = prepare(source, RECIPE(.role = MS_ROLE_COLOR));
        for (int level = 1; level < mips->shape.levels; level++) {
            /* Where sizes do not divide, a box of boxes is a little wider than one box. */
            if (i >= 2 && level > 2 && level < mips->shape.levels - 1)
                continue;
            const MsPlane *plane = ms_image_plane(mips, level, 0);
            for (int y = 0; y < plane->height; y++)
                for (int x = 0; x < plane->width; x++)
                    g_assert_cmpfloat_with_epsilon(test_sample(mips, level, x, y, 1),
                                                   true_average(mips, level, x, y, i % 2 ? 65535 : 255),
                                                   0.55);
        }
    }
}

static guint32 waves(int x, int y)
{
    return (guint32)lround(127.5 + 100 * cos((x - 0.5) * G_PI / 4)) * 0x01010100 | 255;
}

static void test_kaiser_is_sharper(void)
{
    g_autoptr(MsImage) source = paint(64, 8, waves);
    g_autoptr(MsImage) box = prepare(source, RECIPE(.role = MS_ROLE_DATA));
    g_autoptr(MsImage) kaiser = prepare(source, RECIPE(.role = MS_ROLE_DATA, .filter = MS_FILTER_KAISER));
    g_assert_cmpfloat_with_epsilon(test_sample(box, 1, 16, 2, 0), 127.5 + 100 * cos(G_PI / 8), 1);
    g_assert_cmpfloat_with_epsilon(test_sample(kaiser, 1, 16, 2, 0), 227.5, 2);
}

static guint32 pattern(int x, int y)
{
    return (guint32)((x % 32) * 7 + (y % 32) * (x % 32 % 3)) % 256 * 0x01010100 | 255;
}

static void test_wrap(void)
{
    g_autoptr(MsImage) tile = paint(32, 32, pattern);
    g_autoptr(MsImage) tiled = paint(256, 256, pattern);
    g_autoptr(MsImage) wrapped = prepare(tile, RECIPE(.filter = MS_FILTER_KAISER, .edges = MS_EDGES_WRAP));
    g_autoptr(MsImage) middle = prepare(tiled, RECIPE(.filter = MS_FILTER_KAISER));
    for (int level = 1; level <= 4; level++)
        for (int i = 0, side = 32 >> level; i < side * side; i++)
            g_assert_cmpfloat_with_epsilon(
                test_sample(wrapped, level, i % side, i / side, 0),
                test_sample(middle, level, 4 * side + i % side, 4 * side + i / side, 0), 1.1);
    g_assert_cmpfloat(fabs(test_sample(wrapped, 1, 0, 0, 0) - test_sample(middle, 1, 0, 0, 0)), >, 5);
}

/* 8-bit pictures of even sides have a kernel of their own. */
static void test_halving_is_kaiser(void)
{
    for (int variant = 0; variant < 4; variant++) {
        g_autoptr(MsImage) bytes = test_artwork(MS_SAMPLE_U8, 150, 76, FALSE);
        g_autoptr(MsImage) shorts = with_samples(bytes, MS_SAMPLE_U16);
        const MsPreparing *recipe = RECIPE(.role = variant & 1 ? MS_ROLE_COLOR : MS_ROLE_DATA,
                                           .filter = MS_FILTER_KAISER, .edges = variant >> 1);
        g_autoptr(MsImage) halved = prepare(bytes, recipe), general = prepare(shorts, recipe);
        for (int i = 0; i < 75 * 38 * 4; i++)
            g_assert_cmpfloat_with_epsilon(test_sample(halved, 1, i / 4 % 75, i / 4 / 75, i % 4),
                                           test_sample(general, 1, i / 4 % 75, i / 4 / 75, i % 4) / 257,
                                           0.55);
    }
}

static guint32 ridges(int x, int y)
{
    return x & 1 ? 0xcc80e6ff : 0x33b3d5ff;
}

static guint32 opposed(int x, int y)
{
    return x & 1 ? 0xff8080ff : 0x007f7fff;
}

static void test_normals(void)
{
    g_autoptr(MsImage) source = paint(16, 10, ridges);
    g_autoptr(MsImage) mips = prepare(source, RECIPE(.role = MS_ROLE_NORMAL));
    for (int level = 1; level < mips->shape.levels; level++) {
        double square = 0;
        for (int c = 0; c < 3; c++)
            square += pow(test_sample(mips, level, 0, 0, c) / 127.5 - 1, 2);
        g_assert_cmpfloat_with_epsilon(sqrt(square), 1, 0.007);
    }
    g_autoptr(MsImage) cancelling = paint(4, 4, opposed);
    g_autoptr(MsImage) up = prepare(cancelling, RECIPE(.role = MS_ROLE_NORMAL));
    g_assert_cmphex(colour_at(up, 1, 0, 0), ==, 0x8080ffff);
}

static MsImage *numbered_slices(MsShape shape)
{
    MsImage *image = ms_image_new(shape, NULL);
    for (guint i = 0; i < image->planes->len; i++) {
        const MsPlane *plane = image->planes->pdata[i];
        memset(plane->data, 10 * (int)i, ms_plane_size(plane));
    }
    return image;
}

static void test_slices(void)
{
    const MsFormat *format = ms_format_plain(MS_SAMPLE_U8);
    g_autoptr(MsImage) cubes = numbered_slices((MsShape){format, 8, 8, .faces = 6, .layers = 2});
    g_autoptr(MsImage) mips = prepare(cubes, RECIPE(.role = MS_ROLE_DATA));
    for (int level = 0; level < 4; level++)
        for (int slice = 0; slice < 12; slice++)
            g_assert_cmpint(ms_image_plane(mips, level, slice)->data[0], ==, 10 * slice);

    g_autoptr(MsImage) volume = numbered_slices((MsShape){format, 2, 4, .depth = 9});
    g_autoptr(MsImage) halved = prepare(volume, RECIPE(.role = MS_ROLE_DATA));
    g_assert_cmpint(halved->shape.levels, ==, 4);
    g_assert_cmpint(ms_image_plane(halved, 1, 0)->data[0], ==, 7);
    g_assert_cmpint(ms_image_plane(halved, 1, 3)->data[0], ==, 73);
    g_assert_cmpint(ms_image_plane(halved, 2, 1)->data[0], ==, 62);
    g_assert_cmpint(ms_image_plane(halved, 3, 0)->data[0], ==, 40);
}

static void test_hdr(void)
{
    g_autoptr(MsImage) source = test_artwork(MS_SAMPLE_F32, 2, 2, FALSE);
    g_autoptr(MsImage) clean = prepare(source, RECIPE());
    g_assert_true(ms_image_plane(clean, 0, 0) == ms_image_plane(source, 0, 0));
    g_assert_cmpint(clean->space, ==, MS_SPACE_LINEAR);

    const float texels[16] = {-1, -2, 100, 1, INFINITY, 8, 200, 1, NAN, -0.f, 300, 1, -INFINITY, 0, 400, 1};
    memcpy(ms_image_plane(source, 0, 0)->data, texels, sizeof texels);
    MsAnalysis analysis = analyse(source, "sky.exr", RECIPE());
    g_assert_true(analysis.hdr && analysis.role == MS_ROLE_COLOR);
    g_assert_true(analysis.negative == 1 && analysis.infinite == 2 && analysis.not_a_number == 1);
    g_autoptr(MsImage) mips = prepare(source, RECIPE());
    g_assert_cmpfloat(test_sample(mips, 0, 0, 1, 0), ==, 0);
    g_assert_cmpfloat(test_sample(mips, 1, 0, 0, 0), ==, 65504 / 4.0);
    g_assert_cmpfloat(test_sample(mips, 1, 0, 0, 1), ==, 2);
    g_assert_cmpfloat(test_sample(mips, 1, 0, 0, 2), ==, 250);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/mips/sizes", test_sizes);
    g_test_add_func("/mips/flat-stays-flat", test_flat_stays_flat);
    g_test_add_func("/mips/checker", test_checker);
    g_test_add_func("/mips/true-averages", test_true_averages);
    g_test_add_func("/mips/kaiser-is-sharper", test_kaiser_is_sharper);
    g_test_add_func("/mips/wrap", test_wrap);
    g_test_add_func("/mips/halving-is-kaiser", test_halving_is_kaiser);
    g_test_add_func("/mips/normals", test_normals);
    g_test_add_func("/mips/slices", test_slices);
    g_test_add_func("/mips/hdr", test_hdr);
    return g_test_run();
}
