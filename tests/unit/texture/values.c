/* The way from a source to a choice: what overlaps, what is kept, and which candidate ships. */
#include "core/texture/export.h"
#include "tests/support/made.h"
#include "tests/support/support.h"

typedef struct {
    GCancellable *cancellable;
    MsPlane *loading;
    double last;
    int calls, restarts;
} Watch;

/* Also plays the reader of a picture that is loading. */
static void on_progress(double fraction, gpointer data)
{
    Watch *watch = data;
    watch->restarts += fraction < watch->last;
    watch->last = fraction;
    watch->calls++;
    if (watch->cancellable)
        g_cancellable_cancel(watch->cancellable);
    if (watch->loading)
        ms_plane_publish(watch->loading, ms_plane_rows(watch->loading) + 64);
}

static MsRecipe recipe_for(const char *format, MsQuality quality)
{
    MsRecipe recipe = MS_RECIPE_DEFAULT;
    recipe.encode = (MsEncoding){ms_format_find(format), quality};
    return recipe;
}

static MsContext watched(Watch *watch, MsTimeline *timeline)
{
    return (MsContext){test_cpu()->devices, watch->cancellable, timeline, on_progress, watch};
}

static guint64 bytes_of(MsTimeline *timeline, const char *step)
{
    g_autoptr(GArray) steps = ms_timeline_steps(timeline);
    for (guint i = 0; i < steps->len; i++)
        if (g_str_equal(g_array_index(steps, MsSpan, i).step, step))
            return g_array_index(steps, MsSpan, i).bytes;
    return 0;
}

static void test_follows_the_reader(gconstpointer late_alpha)
{
    g_autoptr(MsImage) source = test_artwork(MS_SAMPLE_U8, 90, 500, FALSE);
    source->channels = MS_RGBA;
    if (late_alpha)
        ms_plane_row(ms_image_plane(source, 0, 0), 480)[3] = 99;
    MsRecipe recipe = recipe_for("auto", MS_QUALITY_FAST);
    recipe.write.container = ms_container_find("ktx");
    g_autoptr(MsTimeline) whole = ms_timeline_new(), loading = ms_timeline_new();
    g_autoptr(Made) expected =
        test_convert(&(MsContext){test_cpu()->devices, .timeline = whole}, (MsSource){source}, recipe, NULL);

    Watch watch = {.loading = ms_image_plane(source, 0, 0)};
    ms_plane_publish(watch.loading, 64);
    MsContext context = watched(&watch, loading);
    g_autoptr(Made) made = test_convert(&context, (MsSource){source}, recipe, NULL);
    test_assert_same(made->encoded, expected->encoded);
    g_assert_cmpstr(made->encoded->shape.format->name, ==, late_alpha ? "etc2a" : "etc2");
    /* Only work on the first rows' guess can have played the reader; a right guess is not worked again. */
    g_assert_cmpint(watch.calls, >=, 7);
    g_assert_cmpuint(bytes_of(loading, "etc2_fast"), >, 0);
    g_assert_cmpuint(bytes_of(loading, late_alpha ? "etc2a_fast" : "etc2_fast"), ==,
                     bytes_of(whole, late_alpha ? "etc2a_fast" : "etc2_fast"));
    g_assert_cmpint(watch.restarts, <=, late_alpha != NULL);
    g_assert_cmpfloat(watch.last, ==, 1);
}

static void test_cancel(void)
{
    g_autoptr(MsImage) source = test_noise("rgba8", 2048, 2048, 1);
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(GError) error = NULL;
    Watch watch = {cancellable};
    MsContext context = watched(&watch, NULL);
    g_assert_null(test_convert(&context, (MsSource){source}, recipe_for("etc2", MS_QUALITY_BEST), &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    g_assert_cmpfloat(watch.last, <, 0.5);
}

static void test_a_kept_value_is_not_worked_again(void)
{
    g_autoptr(MsImage) source = test_artwork(MS_SAMPLE_U8, 48, 48, TRUE);
    MsRequest request = {recipe_for("bc7", MS_QUALITY_FAST)};
    g_autoptr(Made) afresh = test_convert(test_cpu(), (MsSource){source}, request.recipe, NULL);
    g_autoptr(MsPrepared) prepared = ms_prepared_new(&(MsSource){source}, &request.recipe.prepare);
    g_assert_true(ms_prepared_make(prepared, test_cpu(), NULL));

    g_autoptr(MsTimeline) timeline = ms_timeline_new();
    MsContext context = {test_cpu()->devices, .timeline = timeline};
    g_autoptr(MsChoice) choice = ms_choose(prepared, &request, &context, NULL);
    test_assert_same(choice->texture, afresh->encoded);
    g_assert_cmpuint(bytes_of(timeline, "analyse") + bytes_of(timeline, "mip_quarter"), ==, 0);

    request.recipe.prepare.flip_y = TRUE;
    g_autoptr(MsPrepared) flipped = ms_prepared_vary(prepared, &request.recipe.prepare);
    g_assert_true(ms_prepared_make(flipped, &context, NULL));
    g_assert_cmpuint(bytes_of(timeline, "analyse"), ==, 0);
    g_assert_cmpfloat(test_sample(flipped->picture, 0, 7, 0, 1), ==, test_sample(source, 0, 7, 47, 1));

    request.recipe.prepare.invert = MS_ALPHA;
    g_autoptr(MsPrepared) inverted = ms_prepared_vary(flipped, &request.recipe.prepare);
    g_assert_true(ms_prepared_analyse(inverted, &context, NULL));
    g_assert_cmpuint(bytes_of(timeline, "analyse"), >, 0);
}

static void test_planning_analyses_once(void)
{
    g_autoptr(MsImage) source = test_artwork(MS_SAMPLE_U8, 48, 48, FALSE);
    MsRequest request = {recipe_for("auto", MS_QUALITY_FAST), .min_psnr = 99};
    request.recipe.write.container = ms_container_find("dds");
    g_autoptr(MsTimeline) timeline = ms_timeline_new();
    MsContext context = {test_cpu()->devices, .timeline = timeline};
    g_autoptr(MsPrepared) prepared = ms_prepared_new(&(MsSource){source}, &request.recipe.prepare);
    g_autoptr(MsChoice) choice = ms_choice_new(prepared, &request, &context, NULL);
    g_assert_true(choice->at_most && !choice->candidate);
    g_assert_cmpuint(bytes_of(timeline, "bc1_fast"), ==, 0);
    g_assert_true(ms_choice_decide(choice, NULL, &context, NULL) && choice->falls_short);
    g_assert_cmpstr(choice->texture->shape.format->name, ==, "bc7");
    g_assert_cmpuint(bytes_of(timeline, "bc1_fast"), >, 0);
    g_assert_cmpuint(bytes_of(timeline, "analyse"), ==, 48 * 48 * 4);
}

/* A picture that nobody keeps never exists whole, whoever has a reference. */
static void test_transient_rows_are_given_back(void)
{
    g_autoptr(MsImage) source = test_noise("rgba8", 2300, 2100, 1);
    for (MsEdges edges = MS_EDGES_CLAMP; edges <= MS_EDGES_WRAP; edges++) {
        MsPreparing preparing = {MS_ROLE_DATA, .invert = MS_GREEN, .edges = edges,
                                 .filter = edges == MS_EDGES_WRAP ? MS_FILTER_KAISER : MS_FILTER_BOX};
        g_autoptr(MsPrepared) prepared = ms_prepared_new(&(MsSource){source}, &preparing);
        g_autoptr(MsRun) run = ms_run_new(test_cpu());
        g_autoptr(MsImage) passing = ms_prepared_queue(run, prepared, NULL);
        g_autoptr(MsImage) blocks = ms_run_result(
            run,
            ms_encode(run, passing, ms_format_find("bc1"), MS_QUALITY_FAST, &MS_ENCODE_PARAMS_DEFAULT, NULL),
            NULL);
        /* A filter that wraps reads the first rows last. */
        const MsPlane *top = ms_image_plane(passing, 0, 0);
        if (edges == MS_EDGES_CLAMP)
            g_assert_cmpint(top->first_row, >, top->height / 2);

        g_assert_true(ms_prepared_make(prepared, test_cpu(), NULL));
        g_assert_cmpint(ms_image_plane(prepared->picture, 0, 0)->first_row, ==, 0);
        g_autoptr(MsImage) expected =
            test_encode(test_cpu(), prepared->picture, "bc1", MS_QUALITY_FAST, NULL);
        test_assert_same(blocks, expected);
    }
}

static gboolean same_notices(const GArray *a, const GArray *b)
{
    for (guint i = 0; i < MIN(a->len, b->len); i++)
        if (!g_str_equal(g_array_index(a, MsNotice, i).text, g_array_index(b, MsNotice, i).text))
            return FALSE;
    return a->len == b->len;
}

/* The window exports a candidate that it has, and the command line starts from the source. */
static void test_both_exports_agree(void)
{
    static const char *const cases[][2] = {{"bc7", "x.ppm"},  {"bc1", "x.dds"}, {"etc2a", "x.pkm"},
                                           {"bc1a", "x.ktx"}, {"bc4", "x.png"}, {"astc5x4", "x.astc"}};
    g_autoptr(MsImage) image = test_artwork(MS_SAMPLE_U8, 40, 24, TRUE);
    MsSource source = {image, "glass.png"};
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        MsRecipe recipe = recipe_for(cases[i][0], MS_QUALITY_FAST);
        recipe.prepare.premultiply = i == 2 || i == 5;
        g_autoptr(MsPrepared) prepared = ms_prepared_new(&source, &recipe.prepare);
        g_autoptr(MsChoice) shown = ms_choose(prepared, &(MsRequest){recipe}, test_cpu(), NULL);
        recipe.write.container = ms_container_for_path(cases[i][1]);
        g_autoptr(MsExport) direct =
            ms_export_new(&source, &(MsRequest){recipe}, cases[i][1], test_cpu(), NULL);
        g_autoptr(MsExport) later = ms_export_candidate(&source, shown->candidate, &(MsRequest){recipe},
                                                        cases[i][1], test_cpu(), NULL);
        test_assert_same(later->image, direct->image);
        g_assert_cmpuint(direct->notices->len, >, 0);
        g_assert_true(same_notices(later->notices, direct->notices));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/texture/follows-the-reader", NULL, test_follows_the_reader);
    g_test_add_data_func("/texture/starts-over-after-a-wrong-guess", "late alpha", test_follows_the_reader);
    g_test_add_func("/texture/cancel", test_cancel);
    g_test_add_func("/texture/a-kept-value-is-not-worked-again", test_a_kept_value_is_not_worked_again);
    g_test_add_func("/texture/planning-analyses-once", test_planning_analyses_once);
    g_test_add_func("/texture/transient-rows-are-given-back", test_transient_rows_are_given_back);
    g_test_add_func("/texture/both-exports-agree", test_both_exports_agree);
    return g_test_run();
}
