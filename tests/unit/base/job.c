#include "core/job/job.h"
#include "core/base/output.h"
#include "core/job/save.h"
#include "tests/support/files.h"
#include "tests/support/support.h"

#include <sys/resource.h>
#include <sys/stat.h>

typedef struct {
    GCancellable *cancellable;
    MsPlane *loading;
    double last;
    int calls, starts;
} Watch;

/* Also plays the reader of a picture that is loading. */
static void on_progress(double fraction, gpointer data)
{
    Watch *watch = data;
    g_assert_cmpfloat(fraction, >=, watch->last);
    watch->last = fraction;
    watch->calls++;
    if (watch->cancellable)
        g_cancellable_cancel(watch->cancellable);
    if (watch->loading)
        ms_plane_publish(watch->loading, ms_plane_rows(watch->loading) + 64);
}

static void on_started(const MsResult *result, gpointer data)
{
    Watch *watch = data;
    watch->starts++;
    watch->last = 0;
}

static MsJob job_for(MsImage *source, const char *format)
{
    MsJob job = {source, NULL, MS_RECIPE_DEFAULT, .started = on_started};
    g_assert_true(ms_recipe_set(&job.recipe, "format", format, NULL));
    return job;
}

static MsResult *run_watched(const MsJob *job, Watch *watch, MsTimeline *timeline, GError **error)
{
    return ms_job_run(
        job, &(MsContext){test_cpu()->devices, watch->cancellable, timeline, on_progress, watch}, error);
}

static void test_follows_the_reader(gconstpointer late_alpha)
{
    g_autoptr(MsImage) source = test_artwork(MS_SAMPLE_U8, 90, 500, FALSE);
    source->channels = MS_RGBA;
    if (late_alpha)
        ms_plane_row(ms_image_plane(source, 0, 0), 480)[3] = 99;
    MsJob job = job_for(source, "auto");
    job.recipe.container = ms_container_find("ktx");
    job.recipe.quality = MS_QUALITY_FAST;
    g_autoptr(MsResult) expected = run_watched(&job, &(Watch){0}, NULL, NULL);

    Watch watch = {.loading = ms_image_plane(source, 0, 0)};
    ms_plane_publish(watch.loading, 64);
    g_autoptr(MsResult) result = run_watched(&job, &watch, NULL, NULL);
    test_assert_same(result->encoded, expected->encoded);
    g_assert_cmpstr(result->recipe.format->name, ==, late_alpha ? "etc2a" : "etc2");
    g_assert_cmpint(watch.starts, ==, late_alpha ? 2 : 1);
    g_assert_cmpint(watch.calls, >=, 7);
    g_assert_cmpfloat(watch.last, ==, 1);
}

static void test_cancel(void)
{
    g_autoptr(MsImage) source = test_noise("rgba8", 2048, 2048, 1);
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(GError) error = NULL;
    Watch watch = {cancellable};
    MsJob job = job_for(source, "etc2");
    job.recipe.quality = MS_QUALITY_BEST;
    g_assert_null(run_watched(&job, &watch, NULL, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    g_assert_cmpfloat(watch.last, <, 0.5);
}

static void test_prepared_picture_is_reused(void)
{
    g_autoptr(MsImage) source = test_artwork(MS_SAMPLE_U8, 50, 50, TRUE);
    MsJob job = job_for(source, "bc3");
    job.keep_prepared = TRUE;
    g_autoptr(MsResult) first = run_watched(&job, &(Watch){0}, NULL, NULL);
    job.recipe.format = ms_format_find("bc7");
    g_autoptr(MsResult) afresh = run_watched(&job, &(Watch){0}, NULL, NULL);
    job.earlier = first;
    g_autoptr(MsResult) again = run_watched(&job, &(Watch){0}, NULL, NULL);
    g_assert_true(again->prepared == first->prepared);
    test_assert_same(again->encoded, afresh->encoded);
    job.recipe.flip_y = TRUE;
    g_autoptr(MsResult) flipped = run_watched(&job, &(Watch){0}, NULL, NULL);
    g_assert_true(flipped->prepared != first->prepared);
}

/* Planes of this size are discarded behind their readers unless somebody keeps them. */
static void test_passing_planes_give_the_same_bytes(void)
{
    g_autoptr(MsImage) source = test_noise("rgba8", 2300, 2100, 1);
    for (MsEdges edges = MS_EDGES_CLAMP; edges <= MS_EDGES_WRAP; edges++) {
        MsJob job = job_for(source, "bc1");
        job.recipe.quality = MS_QUALITY_FAST;
        job.recipe.role = MS_ROLE_DATA;
        job.recipe.invert = MS_GREEN;
        job.recipe.edges = edges;
        job.recipe.filter = edges == MS_EDGES_WRAP ? MS_FILTER_KAISER : MS_FILTER_BOX;
        g_autoptr(MsResult) passing = run_watched(&job, &(Watch){0}, NULL, NULL);
        job.keep_prepared = TRUE;
        g_autoptr(MsResult) kept = run_watched(&job, &(Watch){0}, NULL, NULL);
        test_assert_same(passing->encoded, kept->encoded);
        g_assert_cmpfloat(passing->metrics.psnr, ==, kept->metrics.psnr);
    }
}

static void test_recipe_round_trips(void)
{
    const char *values[] = {"etc2a", "best",   "normal",     "ktx2",          "perceptual", "true", "3",
                            "true",  "kaiser", "wrap",       "0.3",           "true",       "ag01", "gb",
                            "true",  "512",    "power-of-2", "multiple-of-4", "true",       "true"};
    MsRecipe recipe = MS_RECIPE_DEFAULT;
    for (int i = 0; ms_recipe_key(i); i++) {
        MsRecipe before = recipe;
        g_assert_cmpint(i, <, G_N_ELEMENTS(values));
        g_assert_false(ms_recipe_set(&recipe, ms_recipe_key(i)->name, "nonsense", NULL));
        g_assert_true(ms_recipe_equal(&recipe, &before));
        g_assert_true(ms_recipe_set(&recipe, ms_recipe_key(i)->name, values[i], NULL));
        g_autofree char *value = ms_recipe_get(&recipe, ms_recipe_key(i)->name);
        g_assert_cmpstr(value, ==, values[i]);
        g_assert_false(ms_recipe_equal(&recipe, &before));
    }
}

static void test_command_is_quoted(void)
{
    MsRecipe recipe = MS_RECIPE_DEFAULT;
    recipe.format = ms_format_find("bc1");
    recipe.flip_y = TRUE;
    g_autofree char *command = ms_command_for("-it's $(x) `y`.png", "a b.dds", &recipe);
    g_auto(GStrv) words = NULL;
    g_assert_true(g_shell_parse_argv(command, NULL, &words, NULL));
    const char *expected[] = {"mipsmith-cli", "convert", "./-it's $(x) `y`.png", "-o", "a b.dds", "-f", "bc1",
                              "--flip-y",     NULL};
    g_assert_cmpstrv(words, expected);
}

static void test_failed_write_keeps_the_old_file(void)
{
    g_autofree char *folder = test_folder();
    g_autofree char *path = g_build_filename(folder, "x", NULL);
    test_write(folder, "x", "old", -1);
    chmod(path, 0640);
    g_autoptr(GPtrArray) parts = ms_parts_new();
    g_ptr_array_add(parts, g_bytes_new_take(g_malloc0(2 << 20), 2 << 20));

    struct rlimit usual, small;
    getrlimit(RLIMIT_FSIZE, &usual);
    small = (struct rlimit){1 << 20, usual.rlim_max};
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &small);
    gboolean written = ms_write_file(path, parts, NULL, NULL);
    setrlimit(RLIMIT_FSIZE, &usual);
    g_assert_false(written);
    g_autoptr(GBytes) kept = test_read(folder, "x");
    g_assert_cmpuint(g_bytes_get_size(kept), ==, 3);
    g_assert_cmpint(test_count_entries(folder), ==, 1);

    struct stat status;
    g_assert_true(ms_write_file(path, parts, NULL, NULL) && stat(path, &status) == 0);
    g_assert_cmpint(status.st_size, ==, 2 << 20);
    g_assert_cmpint(status.st_mode & 0777, ==, 0640);
    g_assert_cmpint(test_count_entries(folder), ==, 1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/job/follows-the-reader", NULL, test_follows_the_reader);
    g_test_add_data_func("/job/starts-over-after-a-wrong-guess", "late alpha", test_follows_the_reader);
    g_test_add_func("/job/cancel", test_cancel);
    g_test_add_func("/job/prepared-picture-is-reused", test_prepared_picture_is_reused);
    g_test_add_func("/job/passing-planes-give-the-same-bytes", test_passing_planes_give_the_same_bytes);
    g_test_add_func("/recipe/round-trips", test_recipe_round_trips);
    g_test_add_func("/recipe/command-is-quoted", test_command_is_quoted);
    g_test_add_func("/output/failed-write-keeps-the-old-file", test_failed_write_keeps_the_old_file);
    return g_test_run();
}
