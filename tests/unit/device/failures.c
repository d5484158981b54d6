/* Devices that do not start, get lost or compute wrongly. */
#include "tests/unit/device/common.h"

static void assert_told_once(MsDevices *devices, const char *words)
{
    g_autoptr(GPtrArray) notices = g_ptr_array_new_with_free_func(g_free);
    ms_devices_take_notices(devices, notices);
    ms_devices_take_notices(devices, notices);
    g_assert_cmpuint(notices->len, ==, 1);
    g_assert_nonnull(strstr(notices->pdata[0], words));
}

/* Under "auto", kernels compile in the background, one job after they were first wanted. That one
 * has another size, or it would leave spare buffers and the next would allocate none. */
static MsDevices *warm_auto(void)
{
    MsDevices *devices = faults_start_auto();
    g_autoptr(MsImage) source = test_artwork(MS_SAMPLE_U8, 221, 181, FALSE);
    made_free(job_try_on(source, devices, NULL, NULL));
    faults_wait_idle(devices);
    return devices;
}

static void test_cpu_takes_over(gconstpointer data)
{
    Fault fault = GPOINTER_TO_INT(data);
    const int graces[] = {0, 1, 4, 11, 7, 9};
    for (gsize i = 0; i < (fault == FAULT_WRONG ? 1 : G_N_ELEMENTS(graces)); i++) {
        /* The last two have no room for the large levels. */
        faults_disguise(i % 2, i < 4 ? 0 : 400000);
        g_autoptr(MsDevices) devices = fault == FAULT_WRONG ? faults_start_auto() : warm_auto();
        faults_set(fault, graces[i]);
        made_free(job_assert_right(devices, NULL));
        if (fault == FAULT_WRONG) {
            faults_wait_idle(devices);
            made_free(job_assert_right(devices, NULL));
        }
        g_assert_cmpint(faults_struck(), >, 0);
        assert_told_once(devices, "the CPU did the work");
        faults_set(FAULT_NONE, 0);
    }
    faults_disguise(FALSE, 0);
}

static MsDevices *auto_with_bc1(void)
{
    MsDevices *devices = faults_start_auto();
    ms_devices_preload(devices, "bc1_fast");
    faults_wait_idle(devices);
    return devices;
}

/* Neither a picture of whole blocks, nor a flat one that hides the fault, vouches for the next. */
static void test_wrong_corner(void)
{
    /* The second is wider than a sample, and takes several bands. */
    const int sizes[][2] = {{37, 21}, {30001, 150}};
    for (gsize i = 0; i < G_N_ELEMENTS(sizes); i++) {
        faults_disguise(TRUE, 0);
        g_autoptr(MsDevices) devices = auto_with_bc1();
        g_autoptr(MsImage) whole = test_noise("rgba8", 64, 64, 1);
        g_autoptr(MsImage) flat = test_solid(sizes[i][0], sizes[i][1], 0x000000ff);
        g_autoptr(MsImage) odd = test_noise("rgba8", sizes[i][0], sizes[i][1], 2);
        assert_encodes_on(devices, whole, TRUE);
        assert_encodes_on(devices, flat, TRUE);
        faults_set(FAULT_WRONG_CORNER, 0);
        assert_encodes_on(devices, odd, FALSE);
        assert_told_once(devices, "bc1_fast differs");
        faults_set(FAULT_NONE, 0);
    }
    faults_disguise(FALSE, 0);
}

static void test_kind_is_verified_once(void)
{
    g_autoptr(MsDevices) devices = start_named(MS_TRANSFER_AUTO);
    for (int side = 37; side < 60; side += 8) {
        g_autoptr(MsImage) source = test_noise("rgba8", side, 21, 1);
        g_autoptr(MsTimeline) timeline = ms_timeline_new();
        g_autoptr(MsImage) encoded =
            test_encode(&(MsContext){devices, .timeline = timeline}, source, "bc1", MS_QUALITY_FAST, NULL);
        g_assert_cmpint(bytes_in(timeline, "download", FALSE) > ms_shape_size(&encoded->shape), ==,
                        side == 37);
    }
}

static void test_table_is_no_part_of_a_kind(void)
{
    g_autoptr(MsDevices) devices = start_named(MS_TRANSFER_AUTO);
    g_autoptr(MsImage) table = test_noise("rgba8", 1000, 1, 1);
    for (int side = 64; side >= 32; side /= 2) {
        g_autoptr(MsImage) source = test_noise("rgba8", side, side, 1);
        g_autoptr(MsPlane) copy = ms_plane_new(side, side, 4);
        g_autoptr(MsTimeline) timeline = ms_timeline_new();
        g_autoptr(MsRun) run = ms_run_new(&(MsContext){devices, .timeline = timeline});
        ms_run_add(run,
                   &(MsPass){"convert_samples",
                             {{ms_image_plane(source, 0, 0)}, {ms_image_plane(table, 0, 0), .whole = TRUE}},
                             {{copy}}});
        g_assert_true(ms_run_finish(run, NULL));
        g_assert_cmpint(bytes_in(timeline, "download", FALSE) > 0, ==, side == 64);
    }
}

static void test_other_gpu_stands_in(void)
{
    faults_double_devices(TRUE);
    faults_set(FAULT_ONE_START, 0);
    g_autoptr(MsDevices) devices = auto_with_bc1();
    g_autoptr(MsImage) source = test_noise("rgba8", 64, 64, 1);
    assert_encodes_on(devices, source, TRUE);
    assert_told_once(devices, "is used in place of a GPU that failed");
    faults_set(FAULT_NONE, 0);
    faults_double_devices(FALSE);
}

static void assert_unpublished(gpointer plane)
{
    g_assert_cmpint(ms_plane_rows(plane), ==, 0);
}

/* The window draws rows as soon as they are published, and never looks at them again. */
static void test_wrong_rows_are_never_published(void)
{
    g_autoptr(MsDevices) devices = start_named(MS_TRANSFER_AUTO);
    g_autoptr(MsImage) source = test_artwork(MS_SAMPLE_U8, 40, 40, FALSE);
    g_autoptr(MsRun) run = ms_run_new(&(MsContext){devices});
    g_autoptr(MsImage) encoded =
        ms_encode(run, source, ms_format_find("bc1"), MS_QUALITY_FAST, &MS_ENCODE_PARAMS_DEFAULT, NULL);
    ms_run_keep_image(run, encoded);
    faults_set(FAULT_WRONG, 0);
    faults_watch(assert_unpublished, ms_image_plane(encoded, 0, 0));
    g_assert_false(ms_run_finish(run, NULL));
    g_assert_cmpint(faults_struck(), ==, 1);
    faults_watch(NULL, NULL);
    faults_set(FAULT_NONE, 0);
}

typedef struct {
    MsDevices *devices;
    MsImage *source;
    const Made *expected;
} Crowd;

static gpointer work_in_crowd(gpointer data)
{
    const Crowd *crowd = data;
    for (int round = 0; round < 3; round++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(Made) result = job_try_on(crowd->source, crowd->devices, NULL, &error);
        g_assert_no_error(error);
        test_assert_same(result->decoded, crowd->expected->decoded);
    }
    return NULL;
}

/* They share the source's copy, the kernels and the staging buffers, and then lose them all. */
static void test_jobs_share_a_device(void)
{
    g_autoptr(Made) expected = job_try(test_cpu()->devices, NULL, NULL);
    for (int discrete = 0; discrete < 2; discrete++) {
        faults_disguise(discrete, 0);
        g_autoptr(MsDevices) devices = warm_auto();
        g_autoptr(MsImage) source = job_source();
        Crowd crowd = {devices, source, expected};
        GThread *threads[4];
        faults_set(FAULT_LOST_WAIT, 20);
        for (gsize i = 0; i < G_N_ELEMENTS(threads); i++)
            threads[i] = g_thread_new("job", work_in_crowd, &crowd);
        for (gsize i = 0; i < G_N_ELEMENTS(threads); i++)
            g_thread_join(threads[i]);
        g_assert_cmpint(faults_struck(), >, 0);
        faults_set(FAULT_NONE, 0);
    }
    faults_disguise(FALSE, 0);
}

static void test_bad_start(gconstpointer data)
{
    faults_set(GPOINTER_TO_INT(data), 0);
    g_autoptr(MsDevices) devices = faults_start_auto();
    made_free(job_assert_right(devices, NULL));
    assert_told_once(devices, "the CPU did the work");
    g_autoptr(GError) error = NULL;
    g_assert_null(ms_devices_new(&(MsDevicesParams){"gpu"}, &error));
    g_assert_error(error, MS_ERROR, MS_ERROR_DEVICE);
    faults_set(FAULT_NONE, 0);
}

static void test_kernel_does_not_compile(void)
{
    g_autoptr(MsDevices) devices = faults_start_auto();
    faults_set(FAULT_BUILD, 0);
    made_free(job_assert_right(devices, NULL));
    faults_wait_idle(devices);
    made_free(job_assert_right(devices, NULL));
    assert_told_once(devices, "clBuildProgram");
    faults_set(FAULT_NONE, 0);
}

static void test_named_device_does_not_fall_back(void)
{
    g_autoptr(MsDevices) devices = start_named(MS_TRANSFER_AUTO);
    faults_set(FAULT_LOST_LAUNCH, 2);
    for (int attempt = 0; attempt < 2; attempt++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(job_try(devices, NULL, &error));
        g_assert_error(error, MS_ERROR, MS_ERROR_DEVICE);
    }
    faults_wait_idle(devices);
    faults_set(FAULT_NONE, 0);
}

static void test_named_device_falls_back_if_asked(void)
{
    const Fault faults[] = {FAULT_BUILD, FAULT_LOST_LAUNCH, FAULT_WRONG};
    for (gsize i = 0; i < G_N_ELEMENTS(faults); i++) {
        g_autoptr(MsDevices) devices = ms_devices_new(&(MsDevicesParams){"gpu", .fall_back = TRUE}, NULL);
        faults_set(faults[i], 0);
        made_free(job_assert_right(devices, NULL));
        made_free(job_assert_right(devices, NULL));
        assert_told_once(devices, "the CPU did the work");
        faults_wait_idle(devices);
        faults_set(FAULT_NONE, 0);
    }
}

int main(int argc, char **argv)
{
    device_tests_init(&argc, &argv);
    g_test_add_func("/devices/kind-is-verified-once", test_kind_is_verified_once);
    g_test_add_func("/devices/table-is-no-part-of-a-kind", test_table_is_no_part_of_a_kind);
    g_test_add_data_func("/devices/takeover/allocation", GINT_TO_POINTER(FAULT_ALLOCATION),
                         test_cpu_takes_over);
    g_test_add_data_func("/devices/takeover/lost-launch", GINT_TO_POINTER(FAULT_LOST_LAUNCH),
                         test_cpu_takes_over);
    g_test_add_data_func("/devices/takeover/lost-wait", GINT_TO_POINTER(FAULT_LOST_WAIT),
                         test_cpu_takes_over);
    g_test_add_data_func("/devices/takeover/wrong-answers", GINT_TO_POINTER(FAULT_WRONG),
                         test_cpu_takes_over);
    g_test_add_data_func("/devices/takeover/lost-transfer", GINT_TO_POINTER(FAULT_LOST_TRANSFER),
                         test_cpu_takes_over);
    g_test_add_func("/devices/takeover/wrong-corner", test_wrong_corner);
    g_test_add_func("/devices/takeover/shared-device", test_jobs_share_a_device);
    g_test_add_func("/devices/takeover/wrong-rows-are-never-published", test_wrong_rows_are_never_published);
    g_test_add_func("/devices/takeover/build", test_kernel_does_not_compile);
    g_test_add_data_func("/devices/bad-start/build", GINT_TO_POINTER(FAULT_BUILD), test_bad_start);
    g_test_add_data_func("/devices/bad-start/allocation", GINT_TO_POINTER(FAULT_ALLOCATION), test_bad_start);
    g_test_add_data_func("/devices/bad-start/wrong-answers", GINT_TO_POINTER(FAULT_WRONG), test_bad_start);
    g_test_add_func("/devices/bad-start/other-gpu-stands-in", test_other_gpu_stands_in);
    g_test_add_func("/devices/named-device-does-not-fall-back", test_named_device_does_not_fall_back);
    g_test_add_func("/devices/named-device-falls-back-if-asked", test_named_device_falls_back_if_asked);
    return device_tests_run();
}
