/* Which device starts, when, and what work it gets. */
#include "core/device/gain.h"
#include "tests/unit/device/common.h"

static int compilations_at_start(void)
{
    faults_set(FAULT_NONE, 0);
    ms_devices_unref(start_named(MS_TRANSFER_AUTO));
    return faults_compilations();
}

static void test_program_cache(void)
{
    g_assert_cmpint(compilations_at_start(), ==, 1);
    g_assert_cmpint(compilations_at_start(), ==, 0);

    g_autofree char *folder = g_build_filename(g_get_user_cache_dir(), "mipsmith", "programs", NULL);
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    g_autofree char *path = g_build_filename(folder, g_dir_read_name(dir), NULL);
    g_autofree char *content = NULL;
    gsize size = 0;
    g_assert_true(g_file_get_contents(path, &content, &size, NULL));
    content[size / 2] ^= 1;
    const gsize lengths[] = {size, size / 2, 0};
    for (gsize i = 0; i < G_N_ELEMENTS(lengths); i++) {
        g_assert_true(g_file_set_contents(path, content, (gssize)lengths[i], NULL));
        g_assert_cmpint(compilations_at_start(), ==, 1);
    }
    g_assert_cmpint(compilations_at_start(), ==, 0);
}

static void test_choice(void)
{
    g_autoptr(GArray) list = ms_device_list();
    g_autofree char *part = g_ascii_strup(g_array_index(list, MsDeviceInfo, 0).name + 1, 6);
    g_autoptr(MsDevices) by_name = ms_devices_new(&(MsDevicesParams){part}, NULL);
    g_assert_true(ms_devices_forced(by_name));
    g_autoptr(GError) error = NULL;
    g_assert_null(ms_devices_new(&(MsDevicesParams){"opencl:99"}, &error));
    g_assert_error(error, MS_ERROR, MS_ERROR_DEVICE);
}

typedef struct {
    MsDevices *devices;
    MsPlane *source;
    int bands;
} Feed;

/* Plays a reader that is slower than the GPU's start. */
static void feed_rows(double fraction, gpointer data)
{
    Feed *feed = data;
    if (feed->bands++ == 1)
        ms_devices_note_gain(feed->devices, 0, 100);
    faults_wait_idle(feed->devices);
    ms_plane_publish(feed->source, ms_plane_rows(feed->source) + 20);
}

static void test_handover(void)
{
    g_autoptr(MsImage) source = test_artwork(MS_SAMPLE_U8, 200, 301, FALSE);
    g_autoptr(MsImage) blocks = test_encode(test_cpu(), source, "bc1", MS_QUALITY_FAST, NULL);
    g_autoptr(MsImage) expected = test_decode(test_cpu(), blocks);
    g_autoptr(MsDevices) devices = ms_devices_new(&(MsDevicesParams){.any_grid = TRUE}, NULL);
    g_autoptr(MsTimeline) timeline = ms_timeline_new();
    Feed feed = {devices, ms_image_plane(source, 0, 0)};
    ms_plane_publish(feed.source, 20);

    g_autoptr(MsRun) run = ms_run_new(&(MsContext){devices, NULL, timeline, feed_rows, &feed});
    g_autoptr(MsImage) encoded =
        ms_encode(run, source, blocks->shape.format, MS_QUALITY_FAST, &MS_ENCODE_PARAMS_DEFAULT, NULL);
    g_autoptr(MsImage) decoded = ms_decode(run, encoded, NULL);
    ms_run_keep_image(run, decoded);
    g_assert_true(ms_run_finish(run, NULL));
    test_assert_same(decoded, expected);
    g_assert_cmpuint(bytes_in(timeline, "bc1_fast", TRUE), >, 0);
    g_assert_cmpuint(bytes_in(timeline, "bc1_fast", FALSE), >, 0);
}

static void test_small_job_starts_no_gpu(void)
{
    g_autoptr(MsDevices) devices = ms_devices_new(&(MsDevicesParams){0}, NULL);
    g_autoptr(MsImage) source = test_solid(8, 8, 0x336699ff);
    ms_image_unref(test_encode(&(MsContext){devices}, source, "bc1", MS_QUALITY_FAST, NULL));
    g_assert_false(ms_devices_busy(devices));
    g_assert_null(ms_devices_claim_gpu(devices));
}

static void test_preloaded_kernel_serves_the_first_job(void)
{
    g_autoptr(MsDevices) devices = ms_devices_new(&(MsDevicesParams){.any_grid = TRUE}, NULL);
    ms_devices_preload(devices, "bc1_fast");
    ms_devices_preload(devices, "no_such_kernel");
    g_assert_false(ms_devices_busy(devices));
    ms_devices_note_gain(devices, 0, 100);
    faults_wait_idle(devices);
    g_autoptr(MsImage) source = test_noise("rgba8", 64, 64, 1);
    assert_encodes_on(devices, source, TRUE);
}

static void test_small_pass_stays_on_the_cpu(void)
{
    g_autoptr(MsDevices) devices = ms_devices_new(&(MsDevicesParams){.threads = 2, .eager = TRUE}, NULL);
    ms_devices_preload(devices, "bc1_fast");
    faults_wait_idle(devices);
    g_autoptr(MsImage) small = test_noise("rgba8", 64, 64, 1), large = test_noise("rgba8", 2048, 1024, 1);
    g_autoptr(MsTimeline) timeline = ms_timeline_new();
    ms_image_unref(
        test_encode(&(MsContext){devices, .timeline = timeline}, small, "bc1", MS_QUALITY_FAST, NULL));
    g_assert_cmpuint(bytes_in(timeline, "bc1_fast", FALSE), ==, 0);
    assert_encodes_on(devices, large, TRUE);
}

static void test_transfers_count_against_a_gain(void)
{
    g_autoptr(MsPlane) texels = ms_plane_new(2048, 2048, 4), blocks = ms_plane_new(512, 512, 8);
    MsPass pass = {"bc1_fast", {{texels, .span = 4}}, {{blocks}}, 512, 512};
    g_assert_cmpfloat(ms_gain_on_band(&pass, (MsRows){0, 512}, 0.01, 16), ==, 0);
    g_assert_cmpfloat_with_epsilon(ms_gain_on_band(&pass, (MsRows){0, 512}, 1.6, 16), 0.1, 0.01);
}

/* Reports a job in ten steps, and gives the number of the one that started the GPU, or 0. */
static int step_that_starts(double gain, gboolean tells_progress)
{
    g_autoptr(MsDevices) devices = ms_devices_new(&(MsDevicesParams){0}, NULL);
    for (int step = 0; step <= 10; step++) {
        ms_devices_note_gain(devices, step > 0 ? gain / 10 : 0, 0);
        if (tells_progress)
            ms_devices_note_progress(devices, step / 10.0);
        faults_wait_idle(devices);
        if (ms_devices_have_gpu(devices))
            return step;
    }
    return 0;
}

static void test_gain_ahead_starts_the_gpu(void)
{
    g_assert_cmpint(step_that_starts(1.05 * MS_WORTH_A_GPU, TRUE), ==, 0);
    g_assert_cmpint(step_that_starts(3 * MS_WORTH_A_GPU, TRUE), ==, 1);
    g_assert_cmpint(step_that_starts(3 * MS_WORTH_A_GPU, FALSE), ==, 4);
}

static void test_long_run_starts_the_gpu_before_any_band(void)
{
    g_autoptr(MsDevices) devices = ms_devices_new(&(MsDevicesParams){.threads = 2}, NULL);
    g_autoptr(MsPlane) source = ms_plane_new(64, 64, 4), copy = ms_plane_new(64, 64, 4);
    g_autoptr(GCancellable) cancelled = g_cancellable_new();
    g_cancellable_cancel(cancelled);
    ms_plane_publish(source, 0);
    g_autoptr(MsRun) run = ms_run_new(&(MsContext){devices, cancelled});
    ms_run_add(run, &(MsPass){"convert_samples", {{source}}, {{copy}}, .cost = 1e7});
    g_assert_false(ms_run_finish(run, NULL));
    faults_wait_idle(devices);
    g_assert_true(ms_devices_have_gpu(devices));
    g_assert_false(ms_devices_take_turn(devices));
}

int main(int argc, char **argv)
{
    device_tests_init(&argc, &argv);
    g_test_add_func("/devices/program-cache", test_program_cache);
    g_test_add_func("/devices/choice", test_choice);
    g_test_add_func("/devices/handover", test_handover);
    g_test_add_func("/devices/preloaded-kernel-serves-the-first-job",
                    test_preloaded_kernel_serves_the_first_job);
    g_test_add_func("/devices/small-job-starts-no-gpu", test_small_job_starts_no_gpu);
    g_test_add_func("/devices/small-pass-stays-on-the-cpu", test_small_pass_stays_on_the_cpu);
    g_test_add_func("/devices/transfers-count-against-a-gain", test_transfers_count_against_a_gain);
    g_test_add_func("/devices/gain-ahead-starts-the-gpu", test_gain_ahead_starts_the_gpu);
    g_test_add_func("/devices/long-run-starts-the-gpu-before-any-band",
                    test_long_run_starts_the_gpu_before_any_band);
    return device_tests_run();
}
