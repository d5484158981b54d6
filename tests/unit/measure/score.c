/* The score, on pictures whose answer is known. */
#include "core/measure/score.h"
#include "core/texture/compare.h"
#include "tests/support/made.h"
#include "tests/support/support.h"

/* Scores are rounded to hundredths. */
#define assert_db(score, mean_square) \
    g_assert_cmpfloat_with_epsilon(score, 10 * log10(255.0 * 255 / (mean_square)), 0.0051)

static guint8 *texel_at(const MsImage *image, int x, int y)
{
    return ms_plane_row(ms_image_plane(image, 0, 0), y) + 4 * x;
}

static double score(MsImage *reference, MsImage *other, MsScoreParams params)
{
    return ms_score(test_cpu(), reference, other, &params, NULL);
}

/* Opaque grain about a brown, in which no cell is flat. */
static MsImage *new_rock(int side, int lighter)
{
    MsImage *rock = test_noise("rgba8", side, side, 7);
    for (int i = 0; i < side * side; i++) {
        guint8 *texel = texel_at(rock, i % side, i / side);
        for (int c = 2; c >= 0; c--)
            texel[c] = (guint8)(120 - 30 * c + texel[0] % 32 + texel[c] % 4 + lighter);
        texel[3] = 255;
    }
    return rock;
}

static MsImage *on_canvas(const MsImage *patch, guint32 rgba)
{
    MsImage *canvas = test_solid(240, 240, rgba);
    for (int y = 0; y < patch->shape.height; y++)
        memcpy(texel_at(canvas, 120, 120 + y), texel_at(patch, 0, y), 4 * (gsize)patch->shape.width);
    return canvas;
}

static void test_canvas_never_helps(void)
{
    g_autoptr(MsImage) rock = new_rock(16, 0), lighter = new_rock(16, 3);
    g_autoptr(MsImage) a = on_canvas(rock, 0x405060ff), b = on_canvas(lighter, 0x415060ff);
    g_autoptr(MsImage) spoilt = on_canvas(rock, 0x4a5a6aff);
    for (int alpha = SIGHT_PLAIN; alpha <= SIGHT_TESTED; alpha++) {
        MsScoreParams params = {MS_RGB, {alpha, 0.5f}};
        assert_db(score(rock, lighter, params), 9);
        assert_db(score(a, b, params), 9);
        assert_db(score(a, spoilt, params), 100 * (1 - 16.0 * 16 / (240 * 240)));
        g_assert_cmpfloat(score(a, a, params), ==, INFINITY);
    }
}

static double score_of(MsImage *source, const char *format, MsPreparing preparing)
{
    preparing.alpha_cutoff = 0.5;
    MsRecipe recipe = {preparing, {ms_format_find(format), MS_QUALITY_FAST}};
    g_autoptr(Made) made = test_convert(test_cpu(), (MsSource){source}, recipe, NULL);
    g_autoptr(Made) shown = test_inspect(test_cpu(), (MsSource){source}, recipe, NULL);
    g_assert_cmpfloat(made->metrics.score, ==, shown->metrics.score);
    return made->metrics.score;
}

static void test_padding(void)
{
    static const char *const formats[] = {"bc7", "bc3", "etc2a", "astc6x6"};
    static const guint32 grounds[] = {0x000000ff, 0x00000000, 0x7b2d43ff};
    g_autoptr(MsImage) rock = new_rock(72, 0);
    for (gsize f = 0; f < G_N_ELEMENTS(formats); f++) {
        double alone = score_of(rock, formats[f], (MsPreparing){MS_ROLE_COLOR, .no_mips = TRUE});
        for (gsize g = 0; g < G_N_ELEMENTS(grounds); g++) {
            g_autoptr(MsImage) canvas = on_canvas(rock, grounds[g]);
            g_assert_cmpfloat_with_epsilon(
                score_of(canvas, formats[f], (MsPreparing){MS_ROLE_COLOR, .no_mips = TRUE}), alone, 0.5);
        }
        g_assert_cmpfloat(
            score_of(rock, formats[f], (MsPreparing){MS_ROLE_COLOR, .pad = MS_FIT_POWER_OF_TWO}), ==, alone);
    }
}

static void set_alpha(MsImage *image, int left, int right)
{
    for (int y = 0; y < image->shape.height; y++)
        for (int x = 0; x < image->shape.width; x++)
            texel_at(image, x, y)[3] = (guint8)(x < image->shape.width / 2 ? left : right);
}

static void test_colour_counts_as_it_shows(void)
{
    g_autoptr(MsImage) a = new_rock(16, 0), b = new_rock(16, 10);
    set_alpha(a, 0, 51);
    set_alpha(b, 0, 51);
    assert_db(score(a, b, (MsScoreParams){MS_RGBA, {SIGHT_BLENDED}}), 2 * 2);
    assert_db(score(a, b, (MsScoreParams){MS_RGBA, {SIGHT_PLAIN}}), 100 * 3 / 4.0);

    /* Black that covers more is wrong on white alone. */
    g_autoptr(MsImage) shadow = test_solid(8, 8, 0x00000040), darker = test_solid(8, 8, 0x00000044);
    assert_db(score(shadow, darker, (MsScoreParams){MS_RGBA, {SIGHT_BLENDED}}), 4 * 4 / 2.0);
}

static MsComparison *compare_cutouts(MsImage *a, MsImage *b)
{
    MsCompareParams params = {.role = MS_ROLE_CUTOUT,
                              .part = MS_PART_ALL,
                              .worst = 1,
                              .alpha_cutoff = 0.5,
                              .keep_map = TRUE,
                              .map = MS_MAP_COUNT};
    return ms_compare(a, b, &params, test_cpu(), NULL);
}

static void test_cutout_after_its_test(void)
{
    g_autoptr(MsImage) soft = new_rock(16, 0), hard = new_rock(16, 0);
    set_alpha(soft, 127, 128);
    set_alpha(hard, 0, 255);
    memset(texel_at(hard, 0, 0), 0, 4);
    g_autoptr(MsComparison) alike = compare_cutouts(soft, hard);
    g_autoptr(MsRun) run = ms_run_new(test_cpu());
    g_autoptr(GArray) blazing = ms_map_worst(run, alike->map, 1, NULL);
    g_assert_cmpfloat(alike->metrics.score, ==, MS_UNSEEN_DB);
    g_assert_cmpuint(blazing->len + alike->worst_blocks->len, ==, 0);
    g_assert_cmpfloat(alike->metrics.channel_psnr[3], <, 7);

    texel_at(hard, 12, 5)[3] = 127;
    g_autoptr(MsComparison) holed = compare_cutouts(soft, hard);
    g_assert_cmpfloat(holed->metrics.score, <, 30);
    g_assert_cmpfloat_with_epsilon(ms_map_value(holed->map, 12, 5), 255, 0.01);
}

static void test_enlarging(void)
{
    g_autoptr(MsImage) small = test_solid(2, 1, 0x000000ff);
    memset(texel_at(small, 1, 0), 200, 3);
    const struct {
        MsSampler sampler;
        int expected[4];
    } cases[] = {{{FALSE}, {0, 50, 150, 200}},
                 {{.wrap = TRUE}, {50, 50, 150, 150}},
                 {{.srgb = TRUE}, {0, 100, 173, 200}},
                 {{.across = 0.5}, {0, 0, 25, 75}}};
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(MsRun) run = ms_run_new(test_cpu());
        g_autoptr(MsImage) large =
            ms_run_result(run, ms_enlarge(run, small, 4, 2, &cases[i].sampler, NULL), NULL);
        for (int x = 0; x < 4; x++)
            g_assert_cmpint(texel_at(large, x, 1)[0], ==, cases[i].expected[x]);
    }
}

static void test_smaller_size(void)
{
    g_autoptr(MsImage) source = test_artwork(MS_SAMPLE_U8, 96, 40, FALSE);
    MsRecipe recipe = {{MS_ROLE_COLOR, .max_size = 48}, {ms_format_find("rgba8")}};
    g_autoptr(Made) half = test_convert(test_cpu(), (MsSource){source}, recipe, NULL);
    g_assert_cmpfloat(half->metrics.psnr, ==, INFINITY);
    g_assert_cmpfloat(half->metrics.score, <, 40);
    MsCompareParams params = {.role = MS_ROLE_COLOR, .part = MS_PART_ALL};
    g_autoptr(MsComparison) comparison = ms_compare(source, half->encoded, &params, test_cpu(), NULL);
    g_autoptr(MsComparison) reversed = ms_compare(half->encoded, source, &params, test_cpu(), NULL);
    g_assert_cmpfloat(comparison->metrics.score, ==, half->metrics.score);
    g_assert_cmpfloat(reversed->metrics.psnr, ==, comparison->metrics.psnr);
    g_autoptr(MsImage) square = test_solid(48, 48, 0xff);
    g_assert_null(ms_compare(source, square, &params, test_cpu(), NULL));

    MsPreparing shrunk = {MS_ROLE_COLOR, .max_size = 32}, padded = shrunk;
    padded.pad = MS_FIT_POWER_OF_TWO;
    g_assert_cmpfloat(score_of(source, "rgba8", shrunk), <, half->metrics.score);
    g_assert_cmpfloat_with_epsilon(score_of(source, "rgba8", padded), score_of(source, "rgba8", shrunk),
                                   0.02);
}

/* With no canvas and no alpha, it is the plain figure on every scale. */
static void test_deep_samples(void)
{
    for (MsSample sample = MS_SAMPLE_U16; sample <= MS_SAMPLE_F32; sample++) {
        g_autoptr(MsImage) rock = new_rock(20, 0), lighter = new_rock(20, 2);
        g_autoptr(MsRun) run = ms_run_new(test_cpu());
        g_autoptr(MsImage) a = ms_run_result(run, ms_convert_samples(run, rock, sample, NULL), NULL);
        g_autoptr(MsImage) b = ms_run_result(run, ms_convert_samples(run, lighter, sample, NULL), NULL);
        for (MsScale scale = MS_SCALE_LIGHT; scale <= MS_SCALE_SIGNED; scale++) {
            MsMetrics plain;
            g_assert_true(
                ms_measure(test_cpu(), a, b, 0, &(MsMeasureParams){MS_RGB, .scale = scale}, &plain, NULL));
            g_assert_cmpfloat_with_epsilon(score(a, b, (MsScoreParams){MS_RGB, .scale = scale}), plain.psnr,
                                           0.006);
        }
        assert_db(score(a, lighter, (MsScoreParams){MS_RG}), 4);
    }
}

static void test_devices_agree(void)
{
    static const char *const formats[] = {"rgba8", "rgba16", "rgba32f"};
    for (gsize f = 0; f < G_N_ELEMENTS(formats); f++) {
        g_autoptr(MsImage) a = test_artwork((MsSample)f, 131, 70, TRUE),
                           b = test_noise(formats[f], 67, 35, 3);
        for (int alpha = SIGHT_PLAIN; alpha <= SIGHT_TESTED; alpha++) {
            MsScoreParams params = {MS_RGBA, {alpha, 0.4f}, alpha % 3, {3, 5, 120, 61}, {TRUE, alpha % 2}};
            double expected = score(a, b, params);
            g_assert_true(isfinite(expected));
            for (const MsContext *const *context = test_every_device(); *context; context++)
                g_assert_cmpfloat(ms_score(*context, a, b, &params, NULL), ==, expected);
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/score/canvas-never-helps", test_canvas_never_helps);
    g_test_add_func("/score/padding", test_padding);
    g_test_add_func("/score/colour-counts-as-it-shows", test_colour_counts_as_it_shows);
    g_test_add_func("/score/cutout-after-its-test", test_cutout_after_its_test);
    g_test_add_func("/score/enlarging", test_enlarging);
    g_test_add_func("/score/smaller-size", test_smaller_size);
    g_test_add_func("/score/deep-samples", test_deep_samples);
    g_test_add_func("/score/devices-agree", test_devices_agree);
    return g_test_run();
}
