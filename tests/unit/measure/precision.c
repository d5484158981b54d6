/* Precision and range survive a job, or its figures and notices tell of the loss. */
#include "core/texture/compare.h"
#include "tests/support/made.h"
#include "tests/support/support.h"

#define WIDTH 41
#define HEIGHT 30

typedef float (*Painter)(int x, int y, int channel);

static MsImage *paint(MsSample sample, MsChannels channels, int height, Painter painter)
{
    MsImage *image = ms_image_new((MsShape){ms_format_plain(sample), WIDTH, height}, NULL);
    image->channels = channels;
    image->space = sample == MS_SAMPLE_F32 ? MS_SPACE_LINEAR : MS_SPACE_UNKNOWN;
    guint8 *data = ms_image_plane(image, 0, 0)->data;
    for (int i = 0; i < 4 * WIDTH * height; i++) {
        float value = i % 4 == 3 && !(channels & MS_ALPHA)
                          ? 1
                          : painter(i / 4 % WIDTH, i / 4 / WIDTH, channels == MS_RED ? 0 : i % 4);
        if (sample == MS_SAMPLE_F32)
            ((float *)data)[i] = value;
        else if (sample == MS_SAMPLE_U16)
            ((guint16 *)data)[i] = (guint16)lroundf(value * 65535);
        else
            data[i] = (guint8)lroundf(value * 255);
    }
    return image;
}

static float slope(int x, int y, int channel)
{
    return (float)(30000 + y * WIDTH + x) / 65535;
}

static float waves(int x, int y, int channel)
{
    return 0.4f * sinf(0.11f * (float)(x * (channel + 1)) + 0.07f * (float)y);
}

static float sun(int x, int y, int channel)
{
    return 200000;
}

/* Every half float holds these. */
static float eighths(int x, int y, int channel)
{
    return (float)((x + y + channel) % 9) / 8;
}

static Made *try_convert(MsImage *source, const char *name, const char *options, GError **error)
{
    MsRecipe recipe = MS_RECIPE_DEFAULT;
    g_auto(GStrv) words = g_strsplit(options, " ", -1);
    for (char **word = words; *word; word += 2)
        g_assert_true(ms_recipe_set(&recipe, word[0], word[1], NULL));
    return test_convert(test_cpu(), (MsSource){source, name}, recipe, error);
}

static Made *convert(MsImage *source, const char *name, const char *options)
{
    g_autoptr(GError) error = NULL;
    Made *result = try_convert(source, name, options, &error);
    g_assert_no_error(error);
    return result;
}

static gboolean tells(const Made *result, const char *words)
{
    for (guint i = 0; i < result->notices->len; i++)
        if (strstr(result->notices->pdata[i], words))
            return TRUE;
    return FALSE;
}

static void assert_compares_alike(MsImage *source, const char *name, const Made *result)
{
    MsCompareParams params = {name, .part = {-1, -1, -1}, .worst = 1};
    result->encoded->type = "DDS";
    g_autoptr(MsComparison) comparison = ms_compare(source, result->encoded, &params, test_cpu(), NULL);
    g_assert_cmpfloat(comparison->metrics.psnr, ==, result->metrics.psnr);
}

static void test_heights(void)
{
    g_autoptr(MsImage) source = paint(MS_SAMPLE_U16, MS_RED, HEIGHT, slope);
    g_autoptr(Made) kept = convert(source, "terrain_height.png", "");
    g_autoptr(MsImage) back = test_decode(test_cpu(), kept->encoded);
    g_assert_cmpstr(kept->encoded->shape.format->name, ==, "r16");
    g_assert_cmpfloat(test_max_difference(source, back, MS_RED), ==, 0);
    g_assert_true(isinf(kept->metrics.psnr) && kept->notices->len == 0);

    g_autoptr(Made) other = convert(source, "rock_roughness.png", "");
    g_assert_cmpstr(other->encoded->shape.format->name, ==, "bc4");
    for (const char *const *options = (const char *[]){"format bc4", "format r8", "format bc7", NULL};
         *options; options++) {
        g_autoptr(Made) rounded = convert(source, "terrain_height.png", *options);
        g_assert_true(isfinite(rounded->metrics.psnr) && tells(rounded, "r16"));
        assert_compares_alike(source, "terrain_height.png", rounded);
    }
}

/* Rounding evenly spread values leaves an error of a step over the root of 12. */
static void test_rounding_is_counted(void)
{
    for (MsSample sample = MS_SAMPLE_U16; sample <= MS_SAMPLE_F32; sample++) {
        g_autoptr(MsImage) source = paint(sample, MS_RED, 257, slope);
        g_autoptr(Made) result = convert(source, NULL, "role data format r8");
        g_assert_cmpfloat_with_epsilon(result->metrics.psnr, 20 * log10(255 * sqrt(12)), 0.01);
    }
    g_autoptr(MsImage) bytes = test_artwork(MS_SAMPLE_U8, WIDTH, HEIGHT, FALSE);
    g_autoptr(MsImage) widened = test_encode(test_cpu(), bytes, "rgba16", MS_QUALITY_FAST, NULL);
    g_autoptr(Made) exact = convert(widened, NULL, "role data format rgba8");
    g_assert_true(isinf(exact->metrics.psnr));
}

static void test_every_exposure_counts(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    g_autoptr(MsImage) a = test_noise("rgba32f", 4, 1, 1), b = test_noise("rgba32f", 4, 1, 2);
    float *first = (float *)ms_image_plane(a, 0, 0)->data, *second = (float *)ms_image_plane(b, 0, 0)->data;
    for (int trial = 0; trial < 300; trial++) {
        double squares = 0, apart = trial % 2 ? 0.2 : 9;
        for (int i = 0; i < 16; i += 4) {
            first[i] = (float)exp2(trial % 26 - 14 + g_rand_double(random));
            second[i] = first[i] * (float)exp2(g_rand_double_range(random, -apart, apart));
            double x = pow(first[i], 1 / 2.2), y = pow(second[i], 1 / 2.2);
            for (int stop = -10; stop <= 10; stop++) {
                double exposure = MIN(exp2(stop / 2.2), stop == -10 ? 1 / MAX(x, y) : INFINITY);
                squares += pow(MIN(x * exposure, 1) - MIN(y * exposure, 1), 2);
            }
        }
        MsMetrics metrics;
        g_assert_true(ms_measure(test_cpu(), a, b, 0, &(MsMeasureParams){MS_RED}, &metrics, NULL));
        g_assert_cmpfloat_with_epsilon(metrics.psnr, 10 * log10(4 * 21 / squares), 0.01);
    }
}

static void test_sun(void)
{
    g_autoptr(MsImage) source = paint(MS_SAMPLE_F32, MS_RGB, HEIGHT, sun);
    /* Only the darkest of 21 exposures shows the difference. */
    double expected = 10 * log10(21 / pow(1 - pow(65504 / 2e5, 1 / 2.2), 2));
    for (const char *const *options =
             (const char *[]){"", "format rgba16f", "format rgb9e5", "format astc4x4", NULL};
         *options; options++) {
        g_autoptr(Made) result = convert(source, "sun.exr", *options);
        g_assert_cmpfloat_with_epsilon(result->metrics.psnr, expected, 0.1);
        g_assert_true(tells(result, "200000"));
        assert_compares_alike(source, "sun.exr", result);
    }
    g_autoptr(Made) clipped = convert(source, "sun.exr", "format rgba8");
    g_assert_cmpfloat_with_epsilon(clipped->metrics.psnr, 0, 1e-6);
    g_assert_true(tells(clipped, "brighter than white"));
    assert_compares_alike(source, "sun.exr", clipped);
}

static void test_only_equal_is_lossless(void)
{
    for (const char *const *options =
             (const char *[]){"role color format rgba16f", "role data format rgba16f", NULL};
         *options; options++) {
        const float changes[] = {0.5f, nextafterf(0.5f, 1), 1e-20f, NAN, INFINITY};
        for (gsize i = 0; i < G_N_ELEMENTS(changes); i++) {
            g_autoptr(MsImage) source = paint(MS_SAMPLE_F32, MS_RGB, HEIGHT, eighths);
            ((float *)ms_plane_row(ms_image_plane(source, 0, 0), HEIGHT - 1))[4 * WIDTH - 2] = changes[i];
            g_autoptr(Made) result = convert(source, NULL, *options);
            g_assert_cmpint(isinf(result->metrics.psnr) != 0, ==, i == 0);
        }
    }
    g_autoptr(MsImage) colour = test_solid(8, 8, 0xFF0000FF), faint = test_solid(8, 8, 0xFFFFFF80);
    g_autoptr(Made) red = convert(colour, NULL, "format r8"), opaque = convert(faint, NULL, "format bc1");
    g_assert_true(isfinite(red->metrics.psnr) && isfinite(opaque->metrics.psnr));
}

static void assert_values(const Made *result, double tolerance)
{
    const MsFormat *format = result->encoded->shape.format;
    g_autoptr(MsImage) back = test_decode(test_cpu(), result->encoded);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        double value = test_sample(back, 0, i % WIDTH, i / WIDTH, 1);
        g_assert_cmpfloat_with_epsilon(format->sample == MS_SAMPLE_U8 ? value / 127.5 - 1 : value,
                                       waves(i % WIDTH, i / WIDTH, 1), tolerance);
    }
}

static void test_signed_floats(void)
{
    static const char *const cases[][2] = {
        {"", "bc6hs"}, {"container ktx", "rgba16f"}, {"format bc5s", "bc5s"}};
    static const char name[] = "ear_vector_displacement.exr";
    g_autoptr(MsImage) source = paint(MS_SAMPLE_F32, MS_RGB, HEIGHT, waves);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Made) result = convert(source, name, cases[i][0]);
        g_assert_cmpstr(result->encoded->shape.format->name, ==, cases[i][1]);
        g_assert_cmpfloat(result->metrics.psnr, >, 25);
        g_assert_false(tells(result, "clipped"));
        assert_values(result, i == 0 ? 0.2 : 0.04);
        assert_compares_alike(source, name, result);
    }
    g_autoptr(Made) clipped = convert(source, name, "format rgb9e5");
    g_assert_true(clipped->metrics.psnr < 15 && tells(clipped, "ends at 0"));
    g_autoptr(GError) error = NULL;
    g_assert_null(try_convert(source, name, "container astc", &error));
    g_assert_error(error, MS_ERROR, MS_ERROR_REFUSED);
}

static void test_signed_textures(void)
{
    static const char *const cases[][2] = {{"new-mips true", "bc5s"},
                                           {"new-mips true container ktx", "rgba16f"}};
    g_autoptr(MsImage) floats = paint(MS_SAMPLE_F32, MS_RGB, HEIGHT, waves);
    g_autoptr(Made) first = convert(floats, NULL, "role data format bc5s no-mips true");
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Made) again = convert(first->encoded, NULL, cases[i][0]);
        g_assert_cmpstr(again->encoded->shape.format->name, ==, cases[i][1]);
        g_assert_cmpfloat(again->metrics.psnr, >, 45);
        assert_values(again, 0.04);
    }
    g_autoptr(MsImage) flat = test_noise("bc4s", 4, 4, 0);
    memcpy(ms_image_plane(flat, 0, 0)->data, (guint8[8]){0xC0, 0xC0}, 8);
    g_autoptr(Made) same = convert(flat, NULL, "role data new-mips true");
    g_assert_true(isinf(same->metrics.psnr));
    assert_compares_alike(flat, NULL, same);
    g_autoptr(Made) values = convert(same->encoded, NULL, "role data format rgba16f");
    g_autoptr(MsImage) back = test_decode(test_cpu(), values->encoded);
    g_assert_cmpfloat_with_epsilon(test_sample(back, 0, 1, 1, 0), -64.0 / 127, 3e-4);

    g_autoptr(Made) moved = convert(first->encoded, NULL, "format bc5");
    g_assert_true(tells(moved, "no sign"));
}

static void test_auto_for_floats(void)
{
    static const struct {
        MsChannels channels;
        const char *name, *options, *format;
    } cases[] = {{MS_RED, "floor_rough.exr", "container ktx", "eac-r"},
                 {MS_RED, "floor_rough.exr", "", "bc4"},
                 {MS_RGB, "sky.exr", "container ktx", "rgb9e5"},
                 {MS_RGBA, "sky.exr", "container dds", "rgba16f"}};
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(MsImage) source = paint(MS_SAMPLE_F32, cases[i].channels, HEIGHT, eighths);
        g_autoptr(Made) result = convert(source, cases[i].name, cases[i].options);
        g_assert_cmpstr(result->encoded->shape.format->name, ==, cases[i].format);
    }
}

static void test_levels(void)
{
    g_autoptr(MsImage) source = test_artwork(MS_SAMPLE_U8, WIDTH, HEIGHT, TRUE);
    g_autoptr(Made) full = convert(source, NULL, "format bc3 levels 99");
    g_assert_cmpint(full->encoded->shape.levels, ==, 6);
    g_autoptr(Made) made = convert(source, NULL, "format bc3 levels 3");
    g_autoptr(Made) copied = convert(full->encoded, NULL, "format bc3 levels 3");
    g_autoptr(Made) carried = convert(full->encoded, NULL, "format bc2 levels 3");
    g_assert_true(copied->copied);
    test_assert_same(made->encoded, copied->encoded);
    g_assert_cmpint(made->encoded->shape.levels, ==, 3);
    g_assert_cmpint(carried->encoded->shape.levels, ==, 3);
}

static float atlas(int x, int y, int channel)
{
    float across = waves(x, y, 0), down = waves(x, y, 1);
    const float normal[] = {across, down, sqrtf(1 - across * across - down * down)};
    return y < 64 ? 0 : normal[channel];
}

static gpointer publish_late(gpointer plane)
{
    g_usleep(G_USEC_PER_SEC / 5);
    ms_plane_publish(plane, G_MAXINT);
    return NULL;
}

static void test_first_rows_refuse_nothing(void)
{
    g_autoptr(MsImage) whole = paint(MS_SAMPLE_F32, MS_RGB, 512, atlas);
    g_autoptr(MsImage) start = paint(MS_SAMPLE_F32, MS_RGB, 64, atlas);
    g_assert_null(try_convert(start, "atlas_n.exr", "container pkm", NULL));
    g_autoptr(Made) loaded = convert(whole, "atlas_n.exr", "container pkm");

    ms_plane_publish(ms_image_plane(whole, 0, 0), 64);
    GThread *reader = g_thread_new("reader", publish_late, ms_image_plane(whole, 0, 0));
    g_autoptr(Made) loading = convert(whole, "atlas_n.exr", "container pkm");
    g_thread_join(reader);
    test_assert_same(loading->encoded, loaded->encoded);
}

static void test_devices_agree(void)
{
    g_autoptr(MsImage) source = paint(MS_SAMPLE_F32, MS_RGB, HEIGHT, waves);
    g_autoptr(Made) bytes = convert(source, NULL, "role data format bc5s");
    for (int i = 0; i < 3; i++) {
        MsSource from = {i == 2 ? bytes->encoded : source};
        MsRecipe recipe = {{MS_ROLE_DATA, .no_mips = TRUE}, {ms_format_find(i == 0 ? "bc5s" : "rgba16f")}};
        g_autoptr(Made) expected = test_convert(test_cpu(), from, recipe, NULL);
        for (const MsContext *const *context = test_every_device(); *context; context++) {
            g_autoptr(Made) found = test_convert(*context, from, recipe, NULL);
            test_assert_same(found->encoded, expected->encoded);
            g_assert_cmpfloat(found->metrics.psnr, ==, expected->metrics.psnr);
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/precision/heights", test_heights);
    g_test_add_func("/precision/rounding-is-counted", test_rounding_is_counted);
    g_test_add_func("/precision/every-exposure-counts", test_every_exposure_counts);
    g_test_add_func("/precision/sun", test_sun);
    g_test_add_func("/precision/only-equal-is-lossless", test_only_equal_is_lossless);
    g_test_add_func("/precision/signed-floats", test_signed_floats);
    g_test_add_func("/precision/signed-textures", test_signed_textures);
    g_test_add_func("/precision/auto-for-floats", test_auto_for_floats);
    g_test_add_func("/precision/levels", test_levels);
    g_test_add_func("/precision/first-rows-refuse-nothing", test_first_rows_refuse_nothing);
    g_test_add_func("/precision/devices-agree", test_devices_agree);
    return g_test_run();
}
