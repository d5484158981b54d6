#include "core/picture/write.h"
#include "tests/unit/picture/files.h"

#include <math.h>

/* Artwork that has no more in it than those channels. */
static MsImage *make_source(MsSample sample, int width, int height, MsChannels channels)
{
    MsImage *image = test_artwork(sample, width, height, channels & MS_ALPHA);
    image->channels = channels;
    MsPlane *plane = ms_image_plane(image, 0, 0);
    gsize size = (gsize)plane->texel_size / 4;
    for (gsize i = 0; !(channels & MS_GREEN) && i < ms_plane_size(plane); i += 4 * size) {
        memcpy(plane->data + i + size, plane->data + i, size);
        memcpy(plane->data + i + 2 * size, plane->data + i, size);
    }
    return image;
}

static void check_round_trip(const char *name, const MsImage *source)
{
    g_autoptr(GBytes) file = write_picture(source, name);
    g_autoptr(MsImage) ours = read_picture(g_bytes_ref(file));
    g_assert_cmpint(ours->channels & MS_ALPHA, ==, source->channels & MS_ALPHA);
    const char *model = fact(ours, "color_model");
    g_assert_cmpint(g_str_equal(model, "RGBA") || g_str_equal(model, "grey with alpha"), ==,
                    (source->channels & MS_ALPHA) != 0);
    if (source->shape.format->sample == MS_SAMPLE_F32) {
        /* EXR holds colour multiplied by alpha, unless that is 0. */
        for (int i = 0; i < 4 * source->shape.width * source->shape.height; i++) {
            const float *from = (const float *)ms_image_plane(source, 0, 0)->data;
            float alpha = i % 4 < 3 && from[i | 3] > 0 ? from[i | 3] : 1;
            g_assert_cmpfloat(((const float *)ms_image_plane(ours, 0, 0)->data)[i], ==, from[i] * alpha);
        }
        return;
    }
    test_assert_same(ours, source);
    g_autofree char *path = store_file(name, file);
    g_autoptr(MsImage) theirs = magick_read(path, "");
    assert_close(theirs, source, MS_RGBA, 0);
}

static void test_round_trips(gconstpointer name)
{
    static const MsChannels sets[] = {MS_RED, MS_RGB, MS_RED | MS_ALPHA, MS_RGBA};
    const MsPictureType *type = ms_picture_type_for_path(name);
    for (MsSample sample = MS_SAMPLE_U8; sample <= MS_SAMPLE_F32; sample++) {
        for (int set = 0; ms_picture_type_sample(type, sample) == sample && set < (type->alpha ? 4 : 2);
             set++) {
            g_autoptr(MsImage) texel = make_source(sample, 1, 1, sets[set]);
            check_round_trip(name, texel);
            g_autoptr(MsImage) source = make_source(sample, 37, 29, sets[set]);
            check_round_trip(name, source);
        }
    }
}

/* Several bands, which must join into one stream even where they do not compress. */
static void test_png_bands(void)
{
    g_autoptr(MsImage) noise = test_noise("rgba8", 601, 500, 1);
    check_round_trip("a.png", noise);
    g_autoptr(MsImage) clear = test_solid(601, 500, 0);
    check_round_trip("a.png", clear);
    g_autoptr(MsImage) artwork = make_source(MS_SAMPLE_U16, 601, 400, MS_RGB);
    check_round_trip("a.png", artwork);
}

static void test_png_keeps_meaning(void)
{
    g_autoptr(MsImage) source = make_source(MS_SAMPLE_U8, 3, 20, MS_RED);
    source->space = MS_SPACE_SRGB;
    source->bottom_up = TRUE;
    g_autoptr(MsImage) image = read_picture(write_picture(source, "a.png"));
    g_assert_cmpint(image->space, ==, MS_SPACE_SRGB);
    g_assert_cmpint(image->channels, ==, MS_RED);
    for (int y = 0; y < 20; y++)
        g_assert_cmpfloat(test_sample(image, 0, 1, y, 0), ==, test_sample(source, 0, 1, 19 - y, 0));
}

static void test_exr_precision(void)
{
    g_autoptr(MsImage) source = make_source(MS_SAMPLE_F32, 9, 20, MS_RGB);
    g_autoptr(GBytes) file = write_picture(source, "a.exr");
    g_autoptr(MsImage) floats = read_picture(g_bytes_ref(file));
    test_assert_same(floats, source);

    g_autofree char *path = store_file("a.exr", file);
    g_autoptr(MsImage) rounded = exr_reference_read(path);
    assert_close(rounded, source, MS_RGBA, 1);
    g_autoptr(MsImage) halves = read_picture(write_picture(rounded, "a.exr"));
    test_assert_same(halves, rounded);
    g_assert_cmpstr(fact(halves, "bit_depth"), ==, "16");
}

/* Chunks that shrink and chunks that do not, with a float that only the last one needs. */
static void test_exr_chunks(void)
{
    static const MsChannels sets[] = {MS_RED, MS_RGB, MS_RED | MS_ALPHA, MS_RGBA};
    for (gsize set = 0; set < G_N_ELEMENTS(sets); set++) {
        g_autoptr(MsImage) source = make_source(MS_SAMPLE_F32, 51, 70, sets[set]);
        source->associated = TRUE;
        float *samples = (float *)ms_image_plane(source, 0, 0)->data;
        for (int i = 0; i < 4 * 51 * 70; i++) {
            float noise = ldexpf((float)g_test_rand_int_range(-2047, 2048), g_test_rand_int_range(-24, 5));
            samples[i] = sets[set] >> i % 4 & 1 ? (i < 4 * 51 * 32 ? noise : 0.5f)
                         : i % 4 == 3           ? 1
                                                : samples[i & ~3];
        }
        g_autoptr(GBytes) file = write_picture(source, "a.exr");
        g_autofree char *path = store_file("a.exr", file);
        g_autoptr(MsImage) theirs = exr_reference_read(path), halves = read_picture(g_bytes_ref(file));
        test_assert_same(theirs, source);
        test_assert_same(halves, source);
        g_assert_cmpstr(fact(halves, "bit_depth"), ==, "16");

        for (int c = 0; c < 3; c++)
            samples[4 * (51 * 70 - 1) + c] = 0.1f;
        g_autoptr(MsImage) floats = read_picture(write_picture(source, "a.exr"));
        test_assert_same(floats, source);
    }
}

static void test_extensions(void)
{
    g_assert_true(ms_picture_type_for_path("a b/É.PnG") == ms_picture_type_for_path("a.png"));
    g_assert_null(ms_picture_type_for_path("a.png/b"));
    g_assert_null(ms_picture_type_for_path("png"));
    g_assert_null(ms_picture_type_for_path("a.dds"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/picture/write/png", "a.png", test_round_trips);
    g_test_add_data_func("/picture/write/tga", "a.tga", test_round_trips);
    g_test_add_data_func("/picture/write/ppm", "a.ppm", test_round_trips);
    g_test_add_data_func("/picture/write/exr", "a.exr", test_round_trips);
    g_test_add_func("/picture/write/png-bands", test_png_bands);
    g_test_add_func("/picture/write/png-keeps-meaning", test_png_keeps_meaning);
    g_test_add_func("/picture/write/exr-precision", test_exr_precision);
    g_test_add_func("/picture/write/exr-chunks", test_exr_chunks);
    g_test_add_func("/picture/write/extensions", test_extensions);
    return g_test_run();
}
