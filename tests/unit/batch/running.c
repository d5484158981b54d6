/* What happens to a batch while it runs. */
#include "core/base/lock.h"
#include "core/report/report.h"
#include "tests/cli/batch_common.h"
#include "tests/support/faults.h"

#include <glib/gstdio.h>

#define COUNT 6

typedef struct {
    char *folder;
    MsBatch *batch;
    GCancellable *cancellable;
    int settled, most_at_once;
    double fraction;
    GMutex lock;
} Scene;

static MsBatch *plan(const char *folder, const char *output_name, MsBatch *earlier)
{
    g_autofree char *art = g_build_filename(folder, "art", NULL),
                    *output = g_build_filename(folder, output_name, NULL);
    g_autoptr(MsPreset) preset = ms_preset_new();
    ms_rule_set(preset->rules->pdata[0], "format", "bc1", NULL);
    ms_rule_set(preset->rules->pdata[0], "quality", "fast", NULL);
    return ms_batch_new(&(MsBatchParams){(char *[]){art, NULL}, .output = output, preset, earlier}, NULL,
                        NULL);
}

static Scene new_scene(int side)
{
    char *folder = new_library(COUNT, side);
    return (Scene){folder, plan(folder, "out", NULL), g_cancellable_new()};
}

static void scene_clear(Scene *scene)
{
    g_free(scene->folder);
    ms_batch_unref(scene->batch);
    g_object_unref(scene->cancellable);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Scene, scene_clear)

/* On `threads` of the CPU, if there are no `devices`. */
static MsTotals run(Scene *scene, MsBatchRun options, MsDevices *devices, int threads)
{
    g_autoptr(MsDevices) used =
        devices ? ms_devices_ref(devices) : ms_devices_new(&(MsDevicesParams){"cpu", threads}, NULL);
    gboolean finished = ms_batch_run(scene->batch, &options,
                                     &(MsContext){used, scene->cancellable, .user_data = scene}, NULL);
    g_assert_true(finished == !g_cancellable_is_cancelled(scene->cancellable));
    MsTotals totals = {0};
    g_array_unref(ms_report_rows(scene->batch, &totals));
    return totals;
}

static void remove_last_source(const MsItem *item, gpointer data)
{
    const MsItem *last = ms_batch_items(((Scene *)data)->batch)->pdata[COUNT - 1];
    g_unlink(last->input->path);
}

static void test_file_vanishes(void)
{
    g_auto(Scene) scene = new_scene(16);
    run(&scene, (MsBatchRun){0}, NULL, 1);
    g_autoptr(GBytes) before = test_read(scene.folder, "out/sub/5.dds");
    paint(scene.folder, "art/0.png", 16, 16, 20);
    paint(scene.folder, "art/sub/5.png", 16, 16, 21);
    MsTotals totals = run(&scene, (MsBatchRun){.settled = remove_last_source}, NULL, 1);
    g_autoptr(GBytes) after = test_read(scene.folder, "out/sub/5.dds");
    g_assert_cmpuint(totals.states[MS_ITEM_FAILED], ==, 1);
    g_assert_cmpuint(totals.states[MS_ITEM_WRITTEN], ==, 1);
    g_assert_true(g_bytes_equal(before, after));
}

static void write_by_hand(const MsItem *item, gpointer data)
{
    if (item->index == 0 && ms_batch_item_progress(((Scene *)data)->batch, item) > 0)
        test_write("", item->outputs->path, "made by hand", -1);
}

static void test_output_appears_while_encoding(void)
{
    g_auto(Scene) scene = new_scene(16);
    g_assert_cmpuint(run(&scene, (MsBatchRun){.progressed = write_by_hand}, NULL, 1).states[MS_ITEM_KEPT], ==,
                     1);
    g_autoptr(GBytes) kept = test_read(scene.folder, "out/0.dds");
    g_assert_cmpstr(g_bytes_get_data(kept, NULL), ==, "made by hand");
}

static void test_device_is_lost(void)
{
    if (test_skip_without_opencl())
        return;
    g_auto(Scene) scene = new_scene(128);
    g_autoptr(MsDevices) devices = faults_start_auto();
    g_autoptr(MsBatch) reference = plan(scene.folder, "cpu", NULL),
                       warming = plan(scene.folder, "warm", NULL);
    g_assert_true(ms_batch_run(reference, &(MsBatchRun){0}, test_cpu(), NULL));
    /* The GPU joins in once its kernels are compiled. */
    g_assert_true(ms_batch_run(warming, &(MsBatchRun){0}, &(MsContext){devices}, NULL));
    faults_wait_idle(devices);
    faults_set(FAULT_LOST_LAUNCH, 2);
    g_assert_cmpuint(run(&scene, (MsBatchRun){0}, devices, 0).states[MS_ITEM_WRITTEN], ==, COUNT);
    g_assert_cmpint(faults_struck(), >, 0);
    faults_wait_idle(devices);
    faults_set(FAULT_NONE, 0);
    for (int i = 0; i < COUNT; i++) {
        g_autofree char *output = nth_name("out/", i, ".dds"), *expected = nth_name("cpu/", i, ".dds");
        test_assert_same_file(scene.folder, output, expected);
    }
}

static void cancel_in_second(const MsItem *item, gpointer data)
{
    Scene *scene = data;
    double fraction = ms_batch_progress(scene->batch).fraction;
    g_assert_cmpfloat(fraction, >=, scene->fraction);
    scene->fraction = fraction;
    if (item->index == 1)
        g_cancellable_cancel(scene->cancellable);
}

static void test_cancel_and_resume(void)
{
    g_auto(Scene) scene = new_scene(16);
    MsTotals totals = run(&scene, (MsBatchRun){.progressed = cancel_in_second}, NULL, 1);
    g_assert_cmpuint(totals.states[MS_ITEM_WAITING], ==, COUNT - 1);
    g_assert_cmpint(count_files(scene.folder, "out"), ==, 1 + 1);
    g_cancellable_reset(scene.cancellable);
    g_autoptr(GHashTable) last = g_hash_table_new(NULL, NULL);
    g_hash_table_add(last, ms_batch_items(scene.batch)->pdata[COUNT - 1]);
    g_assert_cmpuint(run(&scene, (MsBatchRun){.only = last}, NULL, 1).states[MS_ITEM_WRITTEN], ==, 2);
    g_assert_cmpuint(run(&scene, (MsBatchRun){0}, NULL, 1).states[MS_ITEM_UNCHANGED], ==, 2);
    g_assert_cmpfloat_with_epsilon(ms_batch_progress(scene.batch).fraction, 1, 1e-9);
}

static void count_at_once(const MsItem *item, gpointer data)
{
    Scene *scene = data;
    MS_HOLD(&scene->lock);
    int encoding = 0;
    for (int i = 0; i < COUNT; i++)
        encoding += ms_batch_item_progress(scene->batch, ms_batch_items(scene->batch)->pdata[i]) > 0;
    scene->most_at_once = MAX(scene->most_at_once, encoding);
    g_usleep(2000);
}

static void test_pictures_past_the_allowance_go_alone(void)
{
    g_auto(Scene) scene = new_scene(256);
    MsTotals totals = run(&scene, (MsBatchRun){.memory = 1 << 20, .progressed = count_at_once}, NULL, 4);
    g_assert_cmpuint(totals.states[MS_ITEM_WRITTEN], ==, COUNT);
    g_assert_cmpint(scene.most_at_once, ==, 1);
}

static void test_new_plan_reads_only_what_changed(void)
{
    g_auto(Scene) scene = new_scene(16);
    g_usleep(50 * G_TIME_SPAN_MILLISECOND);
    run(&scene, (MsBatchRun){.dry = TRUE}, NULL, 1);
    paint(scene.folder, "art/0.png", 32, 32, 0);
    g_autoptr(MsBatch) earlier = scene.batch;
    scene.batch = plan(scene.folder, "out", earlier);
    g_assert_cmpuint(run(&scene, (MsBatchRun){.dry = TRUE}, NULL, 1).states[MS_ITEM_PLANNED], ==, COUNT);
    g_assert_cmpuint(ms_batch_progress(scene.batch).count, ==, 1);
}

int main(int argc, char **argv)
{
    g_setenv("MIPSMITH_ANY_OPENCL_IS_GPU", "1", TRUE);
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/batch/file-vanishes", test_file_vanishes);
    g_test_add_func("/batch/output-appears-while-encoding", test_output_appears_while_encoding);
    g_test_add_func("/batch/device-is-lost", test_device_is_lost);
    g_test_add_func("/batch/cancel-and-resume", test_cancel_and_resume);
    g_test_add_func("/batch/pictures-past-the-allowance-go-alone", test_pictures_past_the_allowance_go_alone);
    g_test_add_func("/batch/new-plan-reads-only-what-changed", test_new_plan_reads_only_what_changed);
    return g_test_run();
}
