#include "tests/unit/prepare/common.h"

#include <lcms2.h>

static guint32 places(int x, int y)
{
    return (guint32)x << 24 | (guint32)y << 16 | 0x30c0;
}

static void test_flip_swizzle_invert(void)
{
    g_autoptr(MsImage) bytes = paint(21, 5, places);
    for (MsSample sample = MS_SAMPLE_U8; sample <= MS_SAMPLE_F32; sample++) {
        g_autoptr(MsImage) source = with_samples(bytes, sample);
        g_autoptr(MsImage) changed =
            prepare(source, RECIPE(.flip_y = TRUE, .swizzle = "gar1", .invert = MS_GREEN));
        g_autoptr(MsImage) result = with_samples(changed, MS_SAMPLE_U8);
        g_assert_cmphex(colour_at(result, 0, 20, 1), ==, 0x033f14ff);
        g_assert_cmpint(changed->channels, ==, MS_RGB);
    }
    bytes->channels = MS_RGB;
    g_assert_cmpint(analyse(bytes, NULL, RECIPE(.swizzle = "111r")).alpha, ==, MS_ALPHA_SOFT);
    g_assert_cmpint(analyse(bytes, NULL, RECIPE(.swizzle = "ggg1", .role = MS_ROLE_DATA)).needed, ==, MS_RED);
}

static MsImage *unpack(MsImage *image)
{
    g_autoptr(MsRun) run = ms_run_new(test_cpu());
    return finish(run, ms_unpack(run, image, NULL));
}

static void test_premultiply(void)
{
    g_autoptr(MsImage) source = test_solid(4, 4, 0xff800080);
    g_autoptr(MsImage) data = prepare(source, RECIPE(.role = MS_ROLE_DATA, .premultiply = TRUE));
    g_assert_cmphex(colour_at(data, 2, 0, 0), ==, 0x80400080);
    g_autoptr(MsImage) colour = prepare(source, RECIPE(.premultiply = TRUE));
    g_assert_cmphex(colour_at(colour, 0, 0, 0), ==, 0xbc5d0080);
    g_assert_true(colour->premultiplied);
    g_autoptr(MsImage) straight = unpack(colour);
    g_assert_false(straight->premultiplied);
    g_assert_cmpfloat(test_max_difference(straight, source, MS_RGBA), <=, 1);
}

static void test_unpack(void)
{
    g_autoptr(MsImage) source = paint(3, 5, places);
    g_autoptr(MsImage) same = unpack(source);
    g_assert_true(same == source);
    source->bottom_up = TRUE;
    g_strlcpy(source->swizzle, "ag01", sizeof source->swizzle);
    g_autoptr(MsImage) upright = unpack(source);
    g_assert_cmphex(colour_at(upright, 0, 2, 0), ==, 0xc00400ff);
    g_assert_true(!upright->bottom_up && !upright->swizzle[0]);
}

static void test_rebuild_z(void)
{
    g_autoptr(MsImage) source = test_solid(4, 4, 0xcc8000ff);
    g_autoptr(MsRun) run = ms_run_new(test_cpu());
    g_autoptr(MsImage) rebuilt =
        finish(run, ms_as_meant(run, source, &(MsAnalysis){MS_ROLE_NORMAL, .lacks_z = TRUE}, NULL));
    g_assert_cmphex(colour_at(rebuilt, 0, 3, 3) | 0x300, ==, 0xcc80e7ff);
    g_autoptr(MsImage) mips = prepare(source, RECIPE(.role = MS_ROLE_NORMAL));
    g_assert_cmphex(colour_at(mips, 2, 0, 0) | 0x300, ==, 0xcc80e7ff);
}

static void test_sizes(void)
{
    static const struct {
        int width, height, max_size;
        MsFit resize, pad;
        int new_width, new_height;
    } cases[] = {
        {100, 50, 200, MS_FIT_NONE, MS_FIT_NONE, 100, 50},
        {100, 50, 30, MS_FIT_NONE, MS_FIT_NONE, 30, 15},
        {3, 900, 10, MS_FIT_NONE, MS_FIT_NONE, 1, 10},
        {101, 1, 0, MS_FIT_FOUR, MS_FIT_NONE, 100, 4},
        {100, 70, 0, MS_FIT_POWER_OF_TWO, MS_FIT_NONE, 128, 64},
        {101, 4, 0, MS_FIT_NONE, MS_FIT_FOUR, 104, 4},
        {65, 1, 0, MS_FIT_NONE, MS_FIT_POWER_OF_TWO, 128, 1},
        {200, 90, 100, MS_FIT_NONE, MS_FIT_POWER_OF_TWO, 64, 32},
        {100, 100, 120, MS_FIT_POWER_OF_TWO, MS_FIT_NONE, 64, 64},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        MsPreparing recipe = {.max_size = cases[i].max_size, .resize = cases[i].resize, .pad = cases[i].pad};
        int width = cases[i].width, height = cases[i].height;
        g_autoptr(MsImage) source = test_solid(width, height, 0x4080c0ff);
        g_autoptr(MsImage) sized = prepare(source, &recipe);
        MsShape shape = ms_prepared_shape(&recipe, &source->shape, NULL);
        width = shape.width;
        height = shape.height;
        g_assert_cmpint(width, ==, cases[i].new_width);
        g_assert_cmpint(height, ==, cases[i].new_height);
        g_assert_true(sized->shape.width == width && sized->shape.height == height);
        assert_flat(sized, source);
    }
}

static void test_pad_and_resize(void)
{
    g_autoptr(MsImage) source = paint(21, 13, places);
    g_autoptr(MsImage) padded = prepare(source, RECIPE(.pad = MS_FIT_POWER_OF_TWO));
    g_assert_cmphex(colour_at(padded, 0, 7, 3), ==, places(7, 3));
    g_assert_cmphex(colour_at(padded, 0, 31, 15), ==, places(20, 12));

    g_autoptr(MsImage) ramp = paint(100, 72, places);
    g_autoptr(MsImage) resized = prepare(ramp, RECIPE(.role = MS_ROLE_DATA, .resize = MS_FIT_POWER_OF_TWO));
    for (int i = 4; i < 60; i++) {
        g_assert_cmpfloat_with_epsilon(test_sample(resized, 0, i, i, 0), (i + 0.5) * 100 / 128 - 0.5, 0.6);
        g_assert_cmpfloat_with_epsilon(test_sample(resized, 0, i, i, 1), (i + 0.5) * 72 / 64 - 0.5, 0.6);
    }
}

static GBytes *bytes_of(cmsHPROFILE profile)
{
    cmsUInt32Number size = 0;
    cmsSaveProfileToMem(profile, NULL, &size);
    gpointer data = g_malloc(size);
    cmsSaveProfileToMem(profile, data, &size);
    cmsCloseProfile(profile);
    return g_bytes_new_take(data, size);
}

static GBytes *linear_profile(gboolean grey)
{
    const cmsCIExyY white = {0.3127, 0.329, 1};
    const cmsCIExyYTRIPLE primaries = {{0.64, 0.33, 1}, {0.3, 0.6, 1}, {0.15, 0.06, 1}};
    cmsToneCurve *line = cmsBuildGamma(NULL, 1);
    GBytes *bytes =
        bytes_of(grey ? cmsCreateGrayProfile(&white, line)
                      : cmsCreateRGBProfile(&white, &primaries, (cmsToneCurve *[]){line, line, line}));
    cmsFreeToneCurve(line);
    return bytes;
}

static void test_profiles(void)
{
    g_autoptr(MsImage) grey = test_solid(40, 3, 0x808080c0);
    for (int i = 0; i < 4; i++) {
        g_autoptr(MsImage) source = with_samples(grey, i & 1 ? MS_SAMPLE_U16 : MS_SAMPLE_U8);
        g_clear_pointer(&source->profile, g_bytes_unref);
        source->profile = linear_profile(i >> 1);
        g_autoptr(MsImage) colour = prepare(source, RECIPE(.role = MS_ROLE_COLOR));
        g_autoptr(MsImage) bytes = with_samples(colour, MS_SAMPLE_U8);
        g_assert_cmphex(colour_at(bytes, 0, 39, 2), ==, 0xbcbcbcc0);
        g_assert_null(colour->profile);
        for (MsRole role = MS_ROLE_NORMAL; role <= MS_ROLE_DATA; role++) {
            g_autoptr(MsImage) stored = prepare(source, RECIPE(.role = role));
            g_assert_true(ms_image_plane(stored, 0, 0) == ms_image_plane(source, 0, 0));
        }
    }
    GBytes *harmless[] = {bytes_of(cmsCreate_sRGBProfile()), bytes_of(cmsCreateLab4Profile(NULL)),
                          g_bytes_new_static("not a profile", 13)};
    for (gsize i = 0; i < G_N_ELEMENTS(harmless); i++) {
        g_bytes_unref(grey->profile);
        grey->profile = harmless[i];
        g_autoptr(MsImage) untouched = prepare(grey, RECIPE(.role = MS_ROLE_COLOR));
        g_assert_true(ms_image_plane(untouched, 0, 0) == ms_image_plane(grey, 0, 0));
    }
}

static void test_float_profiles(void)
{
    g_autoptr(MsImage) source = test_noise("rgba32f", 2, 1, 0);
    const float texels[] = {0.5f, 0.5f, 0.5f, 1, 40, 40, 40, 1};
    memcpy(ms_image_plane(source, 0, 0)->data, texels, sizeof texels);
    source->profile = linear_profile(FALSE);
    g_autoptr(MsImage) untouched = prepare(source, RECIPE());
    g_assert_cmpmem(ms_image_plane(untouched, 0, 0)->data, sizeof texels, texels, sizeof texels);

    g_bytes_unref(source->profile);
    source->profile = bytes_of(cmsCreate_sRGBProfile());
    g_autoptr(MsImage) light = prepare(source, RECIPE());
    g_assert_cmpfloat_with_epsilon(test_sample(light, 0, 0, 0, 1), 0.214, 0.001);
    g_assert_cmpfloat_with_epsilon(test_sample(light, 0, 1, 0, 1), 40, 0.1);
}

static void test_normal_ignores_tags(void)
{
    const guint16 flat[4] = {32768, 32768, 65535, 65535};
    g_autoptr(MsImage) source = test_noise("rgba16", 10, 10, 0);
    for (gsize i = 0; i < 100; i++)
        memcpy(ms_image_plane(source, 0, 0)->data + i * sizeof flat, flat, sizeof flat);
    for (MsSpace space = MS_SPACE_UNKNOWN; space <= MS_SPACE_LINEAR; space++) {
        source->space = space;
        if (space == MS_SPACE_SRGB)
            source->profile = linear_profile(FALSE);
        g_autoptr(MsImage) mips = prepare(source, RECIPE());
        assert_flat(mips, source);
        g_assert_cmpint(mips->space, ==, MS_SPACE_LINEAR);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/options/flip-swizzle-invert", test_flip_swizzle_invert);
    g_test_add_func("/options/premultiply", test_premultiply);
    g_test_add_func("/options/unpack", test_unpack);
    g_test_add_func("/options/rebuild-z", test_rebuild_z);
    g_test_add_func("/options/sizes", test_sizes);
    g_test_add_func("/options/pad-and-resize", test_pad_and_resize);
    g_test_add_func("/options/profiles", test_profiles);
    g_test_add_func("/options/float-profiles", test_float_profiles);
    g_test_add_func("/options/normal-ignores-tags", test_normal_ignores_tags);
    return g_test_run();
}
