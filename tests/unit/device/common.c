#include "tests/unit/device/common.h"

#include "tests/support/hazards.h"

MsImage *job_source(void)
{
    return test_artwork(MS_SAMPLE_U8, 333, 270, FALSE);
}

Made *job_try_on(MsImage *source, MsDevices *devices, MsTimeline *timeline, GError **error)
{
    MsRecipe recipe = MS_RECIPE_DEFAULT;
    recipe.encode.format = ms_format_find("bc1");
    recipe.encode.quality = MS_QUALITY_FAST;
    recipe.prepare.filter = MS_FILTER_KAISER;
    recipe.prepare.edges = MS_EDGES_WRAP;
    return test_round_trip(&(MsContext){devices, .timeline = timeline}, (MsSource){source}, recipe, error);
}

Made *job_try(MsDevices *devices, MsTimeline *timeline, GError **error)
{
    g_autoptr(MsImage) source = job_source();
    return job_try_on(source, devices, timeline, error);
}

Made *job_assert_right(MsDevices *devices, MsTimeline *timeline)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Made) expected = job_try(test_cpu()->devices, NULL, NULL);
    Made *result = job_try(devices, timeline, &error);
    g_assert_no_error(error);
    test_assert_same(result->encoded, expected->encoded);
    test_assert_same(result->decoded, expected->decoded);
    g_assert_cmpfloat(result->metrics.psnr, ==, expected->metrics.psnr);
    /* A batch stores these with the texture. */
    g_assert_cmpuint(result->notices->len, ==, expected->notices->len);
    return result;
}

guint64 bytes_in(MsTimeline *timeline, const char *step, gboolean on_cpu)
{
    g_autoptr(GArray) steps = ms_timeline_steps(timeline);
    for (guint i = 0; i < steps->len; i++) {
        const MsSpan *span = &g_array_index(steps, MsSpan, i);
        if (g_str_equal(span->step, step) && g_str_equal(span->device, "cpu") == on_cpu)
            return MAX(span->bytes, 1);
    }
    return 0;
}

MsDevices *start_named(MsTransfer transfer)
{
    g_autoptr(GError) error = NULL;
    MsDevices *devices = ms_devices_new(&(MsDevicesParams){"gpu", .transfer = transfer}, &error);
    g_assert_no_error(error);
    return devices;
}

void assert_encodes_on(MsDevices *devices, MsImage *source, gboolean only_on_gpu)
{
    g_autoptr(MsTimeline) timeline = ms_timeline_new();
    g_autoptr(MsImage) expected = test_encode(test_cpu(), source, "bc1", MS_QUALITY_FAST, NULL);
    g_autoptr(MsImage) encoded =
        test_encode(&(MsContext){devices, .timeline = timeline}, source, "bc1", MS_QUALITY_FAST, NULL);
    test_assert_same(encoded, expected);
    g_assert_cmpuint(bytes_in(timeline, "bc1_fast", FALSE), >, 0);
    g_assert_cmpint(bytes_in(timeline, "bc1_fast", TRUE) == 0, ==, only_on_gpu);
}

void device_tests_init(int *argc, char ***argv)
{
    /* The driver keeps its own cache where it was; ours starts empty. */
    g_autofree char *driver_cache = g_build_filename(
        g_getenv("XDG_CACHE_HOME") ? g_getenv("XDG_CACHE_HOME") : g_get_tmp_dir(), "pocl", NULL);
    g_autofree char *cache = test_folder();
    g_setenv("POCL_CACHE_DIR", driver_cache, TRUE);
    g_setenv("XDG_CACHE_HOME", cache, TRUE);
    g_setenv("MIPSMITH_ANY_OPENCL_IS_GPU", "1", TRUE);
    g_test_init(argc, argv, NULL);
    if (!test_opencl_device())
        exit(g_test_run());
}

static void test_no_queue_raced(void)
{
    g_assert_cmpint(hazards_found(), ==, 0);
}

static void test_all_was_released(void)
{
    g_assert_cmpint(faults_references(), ==, 0);
}

int device_tests_run(void)
{
    g_test_add_func("/devices/afterwards/no-queue-raced", test_no_queue_raced);
    g_test_add_func("/devices/afterwards/all-was-released", test_all_was_released);
    return g_test_run();
}
