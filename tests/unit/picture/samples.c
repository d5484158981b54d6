/* Files that other programs wrote, against their expected pictures or else ImageMagick's reading. */
#include "tests/unit/picture/files.h"

typedef struct {
    const char *pattern;
    double tolerance;
    const char *options; /* for ImageMagick */
    MsChannels channels;
    const char *source; /* what ImageMagick reads in place of the file or its expected picture */
} Rule;

/* The first that matches holds. */
static const Rule rules[] = {
    {"*/jpeg/progressive_*", 4},
    {"*cmyk*", 1, "-colorspace sRGB"},
    {"*/bmp/pal8*", 1},
    {"*/bmp/rgb16*", 1},
    {"*/tga/b5-attrib.tga", 1, .channels = MS_RGB}, /* the expected picture leaves out its alpha bit */
    {"*/tga/utc16.tga", 0, "-alpha off"},
    {"*/tga/ccm8.tga", 0, "-alpha off"},
    {"*/psd/4x4_8bit_rgba.psd", .channels = MS_RGB}, /* ImageMagick leaves out a saved channel */
    {"*/psd/4x4_8bit_index_color.psd", 1, .source = "formats/psd/4x4_8bit_rgb.psd"},
    {"*/psd/4x4_32bit_rgb.psd", 0.01},
    {"*/psd/transparentbg-gimp.psd", 0.01},
    /* Their expected pictures are cut to 8 bits. */
    {"*/tiff/tiff_16bit_RGB.tiff", 1},
    {"*/tiff/tiff_16bit_RGBa.tiff", 0.01, .source = "formats/tiff/tiff_16bit_RGBa.tiff"},
    {"*"},
};

static void check_file(const char *path)
{
    g_test_message("%s", path);
    if (g_str_has_suffix(path, "_lab.psd")) {
        assert_refused(load_file(path), MS_ERROR_UNSUPPORTED, "Lab");
        return;
    }
    g_assert_true(ms_file_is_image(path));
    g_autoptr(MsImage) image = read_picture(load_file(path));
    const Rule *rule = rules;
    while (!g_pattern_match_simple(rule->pattern, path))
        rule++;
    g_autofree char *source = rule->source ? test_sample_path(rule->source) : NULL;
    g_autofree char *stem = g_strndup(path, strrchr(path, '.') - path);
    g_autofree char *expected_path = g_strconcat(stem, ".expected.png", NULL);
    g_autoptr(MsImage) expected =
        !source && g_file_test(expected_path, G_FILE_TEST_EXISTS)
            ? read_picture(load_file(expected_path))
            : magick_read(source ? source : path, rule->options ? rule->options : "");
    assert_close(image, expected, rule->channels ? rule->channels : MS_RGBA, rule->tolerance);
}

static void test_folder_reads(gconstpointer folder)
{
    g_autoptr(GPtrArray) paths = test_sample_files(folder);
    for (guint i = 0; i < paths->len; i++)
        if (!strstr(paths->pdata[i], ".expected.") && !g_str_has_suffix(paths->pdata[i], ".pfm"))
            check_file(paths->pdata[i]);
}

/* It holds values of 0 to 255, which ImageMagick would clip, from the picture beside it. */
static void test_pfm(void)
{
    g_autofree char *floats_path = test_sample_path("formats/pnm/hopper.pfm");
    g_autofree char *bytes_path = test_sample_path("formats/pnm/hopper_8bit.pgm");
    if (!floats_path)
        return;
    g_autoptr(MsImage) floats = read_picture(load_file(floats_path));
    g_autoptr(MsImage) bytes = read_picture(load_file(bytes_path));
    MsPlane *plane = ms_image_plane(floats, 0, 0);
    for (gsize i = 0; i < ms_plane_size(plane) / sizeof(float); i++)
        ((float *)plane->data)[i] /= 255;
    g_assert_cmpfloat(test_psnr(floats, bytes, MS_RGB), >, 45);
}

static void test_radiance(void)
{
    g_autofree char *path = test_sample_path("corpus/hdr/beach_1k.hdr");
    if (!path)
        return;
    g_autoptr(MsImage) image = read_picture(load_file(path));
    g_autoptr(MsImage) expected = magick_read(path, "");
    /* ImageMagick clips at 1. */
    MsPlane *plane = ms_image_plane(image, 0, 0);
    float *samples = (float *)plane->data, brightest = 0;
    for (gsize i = 0; i < ms_plane_size(plane) / sizeof *samples; i++) {
        brightest = MAX(brightest, samples[i]);
        samples[i] = MIN(samples[i], 1);
    }
    g_assert_cmpfloat(brightest, >, 2);
    assert_close(image, expected, MS_RGBA, 0.01);
}

static void test_exr(void)
{
    g_autofree char *path = test_sample_path("corpus/hdr/arboretum.exr");
    if (!path)
        return;
    g_autoptr(MsImage) image = read_picture(load_file(path));
    g_autoptr(MsImage) expected = exr_reference_read(path);
    test_assert_same(image, expected);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    static const char *const folders[] = {"formats/bmp", "formats/jpeg", "formats/png",  "formats/pnm",
                                          "formats/psd", "formats/tga",  "formats/tiff", "formats/webp"};
    for (gsize i = 0; i < G_N_ELEMENTS(folders); i++) {
        g_autofree char *name = g_strconcat("/picture/", folders[i], NULL);
        g_test_add_data_func(name, folders[i], test_folder_reads);
    }
    g_test_add_func("/picture/samples/pfm", test_pfm);
    g_test_add_func("/picture/samples/radiance", test_radiance);
    g_test_add_func("/picture/samples/exr", test_exr);
    return g_test_run();
}
