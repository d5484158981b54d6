#include "core/device/mirror.h"
#include "core/measure/coverage.h"
#include "core/measure/heatmap.h"
#include "core/measure/worst.h"
#include "tests/support/support.h"

static MsMetrics measured(MsImage *a, MsImage *b, MsMeasureParams params)
{
    MsMetrics first, other;
    g_assert_true(ms_measure(test_cpu(), a, b, 0, &params, &first, NULL));
    for (const MsContext *const *context = test_every_device(); *context; context++) {
        g_assert_true(ms_measure(*context, a, b, 0, &params, &other, NULL));
        g_assert_cmpmem(&first, sizeof first, &other, sizeof other);
    }
    return first;
}

static MsMap *mapped(MsImage *a, MsImage *b, MsMapParams params)
{
    MsMap *first = NULL;
    for (const MsContext *const *context = test_every_device(); *context; context++) {
        g_autoptr(MsRun) run = ms_run_new(*context);
        g_autoptr(MsMap) map = ms_map_new(run, a, b, &params, NULL);
        ms_run_keep(run, map->values);
        g_assert_true(ms_run_finish(run, NULL));
        if (first)
            g_assert_cmpmem(map->values->data, ms_plane_size(map->values), first->values->data,
                            ms_plane_size(first->values));
        else
            first = g_steal_pointer(&map);
    }
    return first;
}

static guint8 *texel(MsImage *image, int x, int y)
{
    return ms_plane_row(ms_image_plane(image, 0, 0), y) + 4 * x;
}

static void test_known_psnr(void)
{
    g_autoptr(MsImage) a = test_solid(37, 70, 0x64646464);
    g_autoptr(MsImage) b = test_solid(37, 70, 0x65666400);
    MsMetrics metrics = measured(a, b, (MsMeasureParams){MS_RGBA, MS_RGBA});
    g_assert_cmpfloat_with_epsilon(metrics.psnr, 10 * log10(255.0 * 255 * 3 / 5), 1e-9);
    g_assert_cmpfloat_with_epsilon(metrics.channel_psnr[0], 48.1308, 1e-4);
    g_assert_cmpfloat_with_epsilon(metrics.channel_psnr[1], 42.1102, 1e-4);
    g_assert_true(isinf(metrics.channel_psnr[2]));
    g_assert_cmpfloat_with_epsilon(metrics.channel_psnr[3], 20 * log10(2.55), 1e-9);
    g_assert_cmpfloat_with_epsilon(ms_metrics_psnr_over(&metrics, MS_RGBA),
                                   10 * log10(255.0 * 255 * 4 / 10005), 1e-9);
    g_assert_cmpfloat(metrics.max_error, ==, 2);

    g_autoptr(MsImage) black = test_solid(64, 64, 0);
    g_autoptr(MsImage) white = test_solid(64, 64, 0xffffffff);
    metrics = measured(black, white, (MsMeasureParams){MS_RGBA});
    g_assert_cmpfloat(metrics.psnr, ==, 0);
    g_assert_cmpfloat(metrics.max_error, ==, 255);
}

static void test_blocks_measure_as_their_texels(void)
{
    const char *formats[] = {"bc1", "eac-rg", "astc5x4"};
    g_autoptr(MsImage) art = test_artwork(MS_SAMPLE_U8, 83, 41, FALSE);
    for (gsize i = 0; i < G_N_ELEMENTS(formats); i++) {
        g_autoptr(MsImage) blocks = test_encode(test_cpu(), art, formats[i], MS_QUALITY_FAST, NULL);
        g_autoptr(MsImage) texels = test_decode(test_cpu(), blocks);
        MsChannels channels = blocks->shape.format->channels & MS_RGB;
        MsMetrics metrics = measured(art, blocks, (MsMeasureParams){channels});
        g_assert_cmpfloat_with_epsilon(metrics.psnr, test_psnr(art, texels, channels), 1e-4);
        g_assert_cmpfloat_with_epsilon(metrics.max_error, test_max_difference(art, texels, channels), 1e-4);
    }
}

static void test_region(void)
{
    g_autoptr(MsImage) a = test_solid(90, 80, 0x808080ff);
    g_autoptr(MsImage) b = test_solid(90, 80, 0x808080ff);
    texel(b, 41, 37)[0] += 10;
    g_assert_true(isinf(measured(a, b, (MsMeasureParams){MS_RGB, .region = {42, 0, 99, 99}}).psnr));
    g_assert_true(isinf(measured(a, b, (MsMeasureParams){MS_RGB, .region = {0, 0, 90, 37}}).psnr));
    MsMetrics metrics = measured(a, b, (MsMeasureParams){MS_RED, .region = {41, 33, 2, 5}});
    g_assert_cmpfloat_with_epsilon(metrics.psnr, 10 * log10(255.0 * 255 / 10), 1e-9);
    g_autoptr(GError) error = NULL;
    g_assert_false(ms_measure(test_cpu(), a, b, 0, &(MsMeasureParams){MS_RGB, .region = {90, 0, 5, 5}},
                              &metrics, &error));
    g_assert_error(error, MS_ERROR, MS_ERROR_USAGE);
}

static void test_ssim(void)
{
    g_autoptr(MsImage) a = test_artwork(MS_SAMPLE_U8, 75, 71, FALSE);
    g_autoptr(MsImage) blocks = test_encode(test_cpu(), a, "etc1", MS_QUALITY_FAST, NULL);
    g_autoptr(MsImage) b = test_decode(test_cpu(), blocks);
    g_autoptr(MsMap) map = mapped(a, b, (MsMapParams){MS_MAP_SSIM, MS_RGB});
    double sum = 0;
    for (int y = 5; y < 66; y++) {
        for (int x = 5; x < 70; x++) {
            double expected =
                (test_ssim_at(a, b, x, y, 0) + test_ssim_at(a, b, x, y, 1) + test_ssim_at(a, b, x, y, 2)) / 3;
            g_assert_cmpfloat_with_epsilon(1 - ms_map_value(map, x, y), expected, 2e-4);
            sum += expected;
        }
    }
    g_assert_cmpfloat_with_epsilon(measured(a, b, (MsMeasureParams){MS_RGB, .ssim = TRUE}).ssim,
                                   sum / (61 * 65), 1e-5);
    g_assert_cmpfloat(measured(a, a, (MsMeasureParams){MS_RGB, .ssim = TRUE}).ssim, ==, 1);

    g_autoptr(MsImage) dark = test_solid(1, 1, 0x646464ff);
    g_autoptr(MsImage) light = test_solid(1, 1, 0xc8c8c8ff);
    g_assert_cmpfloat_with_epsilon(measured(dark, light, (MsMeasureParams){MS_RGB, .ssim = TRUE}).ssim,
                                   40006.5 / 50006.5, 1e-4);
}

static MsImage *tilted(const double *degrees, int count)
{
    MsImage *image = test_noise("rgba32f", count, 1, 0);
    float *values = (float *)ms_image_plane(image, 0, 0)->data;
    for (int x = 0; x < count; x++) {
        double angle = degrees[x] * G_PI / 180;
        memcpy(values + 4 * x,
               (float[]){(float)(0.5 + sin(angle) / 2), 0.5f, (float)(0.5 + cos(angle) / 2), 1}, 16);
    }
    return image;
}

static void test_angles(void)
{
    double flat[200] = {0}, turned[200], sum = 0;
    for (int x = 0; x < 200; x++)
        sum += turned[x] = 0.9 * x;
    g_autoptr(MsImage) a = tilted(flat, 200);
    g_autoptr(MsImage) b = tilted(turned, 200);
    MsMetrics metrics = measured(a, b, (MsMeasureParams){MS_RGB, .angles = TRUE});
    g_assert_cmpfloat_with_epsilon(metrics.angle_mean, sum / 200, 0.005);
    g_assert_cmpfloat_with_epsilon(metrics.angle_p99, 0.9 * 197, 0.011);
    g_assert_cmpfloat_with_epsilon(metrics.angle_max, 0.9 * 199, 0.011);
    g_assert_cmpfloat(measured(b, b, (MsMeasureParams){MS_RGB, .angles = TRUE}).angle_max, ==, 0);
}

static void test_hdr(void)
{
    g_autoptr(MsImage) a = test_noise("rgba32f", 9, 9, 0);
    g_autoptr(MsImage) b = test_noise("rgba32f", 9, 9, 0);
    /* Arbitrary bits, NaN among them, still compare as equal. */
    g_assert_true(isinf(measured(a, b, (MsMeasureParams){MS_RGB}).psnr));
    for (int i = 0; i < 9 * 9 * 4; i++) {
        ((float *)ms_image_plane(a, 0, 0)->data)[i] = 8;
        ((float *)ms_image_plane(b, 0, 0)->data)[i] = 16;
    }
    ms_mirrors_invalidate(ms_image_plane(a, 0, 0));
    ms_mirrors_invalidate(ms_image_plane(b, 0, 0));
    double squares = 0;
    for (int stop = -10; stop <= 10; stop++)
        squares +=
            pow(255 * (fmin(pow(ldexp(8, stop), 1 / 2.2), 1) - fmin(pow(ldexp(16, stop), 1 / 2.2), 1)), 2);
    MsMetrics metrics = measured(a, b, (MsMeasureParams){MS_RGB});
    g_assert_cmpfloat_with_epsilon(metrics.psnr, 10 * log10(255.0 * 255 * 21 / squares), 0.002);
    g_assert_cmpfloat_with_epsilon(metrics.log_rmse, 1, 0.001);
    g_autoptr(MsMap) map = mapped(a, b, (MsMapParams){MS_MAP_LOG, MS_RGB});
    g_assert_cmpfloat_with_epsilon(ms_map_value(map, 8, 8), 1, 0.001);
}

/* The region crosses the strips in which angles are counted. */
static void test_angles_in_a_region(void)
{
    g_autoptr(MsImage) flat = test_solid(40, 400, 0x8080ffff), bent = test_solid(40, 400, 0x8080ffff);
    for (int y = 0; y < 400; y++)
        memcpy(texel(bent, 5, y), (guint8[]){255, 128, 128, 255}, 4);
    MsMetrics metrics =
        measured(flat, bent, (MsMeasureParams){MS_RGB, .region = {4, 100, 10, 200}, .angles = TRUE});
    g_assert_cmpfloat_with_epsilon(metrics.angle_max, 89.55, 0.02);
    g_assert_cmpfloat_with_epsilon(metrics.angle_mean, metrics.angle_max / 10, 1e-4);
    g_assert_cmpfloat_with_epsilon(metrics.angle_p99, metrics.angle_max, 0.006);
    metrics = measured(flat, bent, (MsMeasureParams){MS_RGB, .region = {6, 100, 10, 200}, .angles = TRUE});
    g_assert_cmpfloat(metrics.angle_max, ==, 0);
}

static GArray *worst_of(const MsMap *map, int count)
{
    g_autoptr(MsRun) run = ms_run_new(test_cpu());
    return ms_map_worst(run, map, count, NULL);
}

static int by_value(gconstpointer a, gconstpointer b)
{
    return (int)(((const MsMapCell *)b)->value - ((const MsMapCell *)a)->value);
}

/* The map is large enough that the run never has all of it, and full of ties. */
static void test_worst_of_a_passing_map(void)
{
    enum { WIDTH = 1500, HEIGHT = 1411 };
    g_autoptr(MsImage) a = test_solid(WIDTH, HEIGHT, 0x000000ff), b = test_solid(WIDTH, HEIGHT, 0x000000ff);
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(MsMapCell));
    for (int i = g_test_rand_int_range(0, 99); i < WIDTH * HEIGHT; i += g_test_rand_int_range(1, 99)) {
        MsMapCell cell = {i % WIDTH, i / WIDTH, (float)g_test_rand_int_range(1, 256)};
        texel(b, cell.x, cell.y)[0] = (guint8)cell.value;
        g_array_append_val(all, cell);
    }
    g_array_sort(all, by_value);
    const guint counts[] = {0, 1, 500, 1000000};
    for (const MsContext *const *context = test_every_device(); *context; context++) {
        for (gsize i = 0; i < G_N_ELEMENTS(counts); i++) {
            g_autoptr(MsRun) run = ms_run_new(*context);
            g_autoptr(MsMap) map = ms_map_new(run, a, b, &(MsMapParams){MS_MAP_ERROR, MS_RED}, NULL);
            g_autoptr(GArray) worst = ms_map_worst(run, map, (int)counts[i], NULL);
            g_assert_cmpuint(worst->len, ==, MIN(counts[i], all->len));
            for (guint k = 0; k < worst->len; k++)
                g_assert_cmpmem(&g_array_index(worst, MsMapCell, k), 2 * sizeof(int),
                                &g_array_index(all, MsMapCell, k), 2 * sizeof(int));
        }
    }
}

static void test_worst_blocks(void)
{
    g_autoptr(MsImage) a = test_solid(70, 41, 0x404040ff);
    g_autoptr(MsImage) b = test_solid(70, 41, 0x404040ff);
    texel(b, 9, 5)[1] += 40;
    texel(b, 69, 40)[1] += 20;
    texel(b, 30, 30)[1] += 4;
    g_autoptr(MsMap) blocks = mapped(a, b, (MsMapParams){MS_MAP_BLOCK, MS_GREEN});
    g_autoptr(GArray) worst = worst_of(blocks, 5);
    /* The corner block has two texels, and the padding does not count. */
    const MsMapCell expected[] = {{68, 40, 14.1421f}, {8, 4, 10}, {28, 28, 1}};
    g_assert_cmpuint(worst->len, ==, 3);
    for (guint i = 0; i < 3; i++) {
        g_assert_cmpint(g_array_index(worst, MsMapCell, i).x, ==, expected[i].x);
        g_assert_cmpint(g_array_index(worst, MsMapCell, i).y, ==, expected[i].y);
        g_assert_cmpfloat_with_epsilon(g_array_index(worst, MsMapCell, i).value, expected[i].value, 0.001);
    }
    g_autoptr(MsMap) errors = mapped(a, b, (MsMapParams){MS_MAP_ERROR, MS_RGB});
    g_assert_cmpfloat_with_epsilon(ms_map_value(errors, 9, 5), 40, 1e-3);
    g_assert_cmpfloat(ms_map_value(errors, 10, 5), ==, 0);
}

static void test_pitch(void)
{
    g_autoptr(MsImage) wall = test_solid(120, 9, 0x000000ff);
    for (int i = 0; i < 120 * 9; i++)
        texel(wall, i % 120, i / 120)[0] = (guint8)(i % 120 % 12 * 17);
    g_autoptr(MsMap) sound = mapped(NULL, wall, (MsMapParams){MS_MAP_PITCH, MS_RGB, .pitch = 12});
    g_autoptr(GArray) none = worst_of(sound, 3);
    g_assert_cmpuint(none->len, ==, 0);

    texel(wall, 60, 4)[0] += 50;
    ms_mirrors_invalidate(ms_image_plane(wall, 0, 0));
    g_autoptr(MsMap) damaged =
        mapped(NULL, wall, (MsMapParams){MS_MAP_PITCH, MS_RGB, .pitch = 12, .region = {40, 0, 70, 9}});
    g_autoptr(GArray) peaks = worst_of(damaged, 5);
    g_assert_cmpuint(peaks->len, ==, 2);
    g_assert_cmpint(g_array_index(peaks, MsMapCell, 0).x, ==, 60);
    g_assert_cmpfloat_with_epsilon(ms_map_value(damaged, 60, 4), 50, 1e-3);
    g_assert_cmpfloat_with_epsilon(ms_map_value(damaged, 72, 4), 25, 1e-3);

    /* A quarter of the way from 12 to 13, each neighbour takes in a quarter of the next texel. */
    g_autoptr(MsMap) between = mapped(NULL, wall, (MsMapParams){MS_MAP_PITCH, MS_RGB, .pitch = 12.25});
    g_assert_cmpfloat_with_epsilon(ms_map_value(between, 36, 0), (187 + 17) * 0.25 / 2, 1e-3);
    g_assert_cmpfloat_with_epsilon(ms_map_value(between, 41, 0), 0, 1e-3);
}

static void test_coverage(void)
{
    g_autoptr(MsImage) leaf = test_solid(40, 50, 0xffffff7f);
    for (int i = 0; i < 10 * 50; i++)
        texel(leaf, i % 10, i / 10)[3] = 128;
    for (const MsContext *const *context = test_every_device(); *context; context++) {
        g_autoptr(MsRun) run = ms_run_new(*context);
        double whole = 0, part = 0;
        g_assert_true(ms_alpha_coverage(run, leaf, 0.5, (MsRegion){0}, &whole, NULL));
        g_assert_true(ms_alpha_coverage(run, leaf, 0.5, (MsRegion){5, 3, 10, 40}, &part, NULL));
        g_assert_cmpfloat(whole, ==, 0.25);
        g_assert_cmpfloat(part, ==, 0.5);
    }
}

static double lightness(const guint8 *colour)
{
    const double weights[] = {0.2126, 0.7152, 0.0722};
    double luminance = 0;
    for (int c = 0; c < 3; c++)
        luminance += weights[c] *
                     (colour[c] <= 10 ? colour[c] / 3294.6 : pow((colour[c] / 255.0 + 0.055) / 1.055, 2.4));
    return cbrt(luminance);
}

static void test_heatmap(void)
{
    const guint8 *colours = ms_heat_colors();
    for (int step = 32; step < MS_HEAT_STEPS; step += 32)
        g_assert_cmpfloat_with_epsilon(lightness(colours + 4 * step) - lightness(colours + 4 * (step - 32)),
                                       0.107, 0.02);

    g_autoptr(MsImage) a = test_solid(300, 8, 0x000000ff);
    g_autoptr(MsImage) b = test_solid(300, 8, 0x000000ff);
    texel(b, 1, 0)[2] = 200;
    g_autoptr(MsMap) map = mapped(a, b, (MsMapParams){MS_MAP_ERROR, MS_RGB});
    g_autoptr(MsImage) picture = ms_heatmap_render(map, 1, NULL);
    g_assert_cmpmem(texel(picture, 0, 0), 4, colours, 4);
    g_assert_cmpmem(texel(picture, 1, 0), 4, colours + 4 * (MS_HEAT_STEPS - 1), 4);
    g_assert_cmpint(picture->shape.height, >, 8);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/measure/known-psnr", test_known_psnr);
    g_test_add_func("/measure/blocks-measure-as-their-texels", test_blocks_measure_as_their_texels);
    g_test_add_func("/measure/region", test_region);
    g_test_add_func("/measure/ssim", test_ssim);
    g_test_add_func("/measure/angles", test_angles);
    g_test_add_func("/measure/angles-in-a-region", test_angles_in_a_region);
    g_test_add_func("/measure/worst-of-a-passing-map", test_worst_of_a_passing_map);
    g_test_add_func("/measure/hdr", test_hdr);
    g_test_add_func("/measure/worst-blocks", test_worst_blocks);
    g_test_add_func("/measure/pitch", test_pitch);
    g_test_add_func("/measure/coverage", test_coverage);
    g_test_add_func("/measure/heatmap", test_heatmap);
    return g_test_run();
}
