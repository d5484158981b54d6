/* Whatever a device does, the bytes are those of the CPU. */
#include "core/device/mirror.h"
#include "tests/support/faults.h"
#include "tests/support/hazards.h"
#include "tests/support/made.h"
#include "tests/support/support.h"

static MsImage *new_source(void)
{
    return test_artwork(MS_SAMPLE_U8, 333, 270, FALSE);
}

static Made *try_source(MsImage *source, MsDevices *devices, MsTimeline *timeline, GError **error)
{
    MsRecipe recipe = MS_RECIPE_DEFAULT;
    recipe.encode.format = ms_format_find("bc1");
    recipe.encode.quality = MS_QUALITY_FAST;
    recipe.prepare.filter = MS_FILTER_KAISER;
    recipe.prepare.edges = MS_EDGES_WRAP;
    return test_round_trip(&(MsContext){devices, .timeline = timeline}, (MsSource){source}, recipe, error);
}

static Made *try_job(MsDevices *devices, MsTimeline *timeline, GError **error)
{
    g_autoptr(MsImage) source = new_source();
    return try_source(source, devices, timeline, error);
}

static Made *assert_right(MsDevices *devices, MsTimeline *timeline)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Made) expected = try_job(test_cpu()->devices, NULL, NULL);
    Made *result = try_job(devices, timeline, &error);
    g_assert_no_error(error);
    test_assert_same(result->encoded, expected->encoded);
    test_assert_same(result->decoded, expected->decoded);
    g_assert_cmpfloat(result->metrics.psnr, ==, expected->metrics.psnr);
    /* A batch stores these with the texture. */
    g_assert_cmpuint(result->notices->len, ==, expected->notices->len);
    return result;
}

static guint64 bytes_in(MsTimeline *timeline, const char *step, gboolean on_cpu)
{
    g_autoptr(GArray) steps = ms_timeline_steps(timeline);
    for (guint i = 0; i < steps->len; i++) {
        const MsSpan *span = &g_array_index(steps, MsSpan, i);
        if (g_str_equal(span->step, step) && g_str_equal(span->device, "cpu") == on_cpu)
            return MAX(span->bytes, 1);
    }
    return 0;
}

static MsDevices *forced(MsTransfer transfer)
{
    g_autoptr(GError) error = NULL;
    MsDevices *devices = ms_devices_new(&(MsDevicesParams){"gpu", .transfer = transfer}, &error);
    g_assert_no_error(error);
    return devices;
}

static void assert_told_once(MsDevices *devices, const char *words)
{
    g_autoptr(GPtrArray) notices = g_ptr_array_new_with_free_func(g_free);
    ms_devices_take_notices(devices, notices);
    ms_devices_take_notices(devices, notices);
    g_assert_cmpuint(notices->len, ==, 1);
    g_assert_nonnull(strstr(notices->pdata[0], words));
}

static void test_transfers_and_sizes(void)
{
    /* Room for everything, for the small levels only, and for nothing. */
    const guint64 memories[] = {0, 400000, 1};
    for (MsTransfer transfer = MS_TRANSFER_PLAIN; transfer <= MS_TRANSFER_MAPPED; transfer++) {
        for (gsize i = 0; i < G_N_ELEMENTS(memories); i++) {
            faults_disguise(FALSE, memories[i]);
            g_autoptr(MsTimeline) timeline = ms_timeline_new();
            g_autoptr(MsDevices) devices = forced(transfer);
            made_free(assert_right(devices, timeline));
            const char *steps[] = {"device start", "compile", "upload", "bc1_fast", "bc1_decode", "download"};
            for (gsize s = 0; s < G_N_ELEMENTS(steps); s++)
                g_assert_cmpuint(bytes_in(timeline, steps[s], FALSE), >, 0);
            g_assert_cmpuint(bytes_in(timeline, "bc1_fast", TRUE), ==, 0);
            made_free(assert_right(devices, NULL));
        }
    }
    faults_disguise(FALSE, 0);
}

static void test_large_picture_goes_in_bands(void)
{
    g_autoptr(MsImage) source = test_noise("rgba8", 2051, 3001, 1);
    g_autoptr(MsImage) expected = test_encode(test_cpu(), source, "bc1", MS_QUALITY_FAST, NULL);
    for (guint64 memory = 0; memory <= 1; memory++) {
        faults_disguise(TRUE, memory);
        g_autoptr(MsDevices) devices = forced(MS_TRANSFER_AUTO);
        faults_set(FAULT_NONE, 0);
        g_autoptr(MsImage) encoded = test_encode(&(MsContext){devices}, source, "bc1", MS_QUALITY_FAST, NULL);
        test_assert_same(encoded, expected);
        g_assert_cmpint(faults_launches(), >=, 2);
    }
    faults_disguise(FALSE, 0);
}

/* Frames are sent whole, since each further command costs a stream several percent. */
static void test_pinned_plane_goes_in_one_band(void)
{
    faults_disguise(TRUE, 0);
    g_autoptr(MsDevices) devices = forced(MS_TRANSFER_AUTO);
    g_autoptr(MsImage) noise = test_noise("rgba8", 2048, 1100, 1);
    g_autoptr(MsImage) expected = test_encode(test_cpu(), noise, "bc1", MS_QUALITY_FAST, NULL);
    g_autoptr(MsPlane) pinned = ms_devices_new_plane(devices, 2048, 1100, 4);
    g_autoptr(MsImage) source = ms_image_new_for_planes(noise->shape, &pinned);
    memcpy(pinned->data, ms_image_plane(noise, 0, 0)->data, ms_plane_size(pinned));
    for (int frame = 0; frame < 2; frame++) {
        ms_mirrors_invalidate(pinned);
        faults_set(FAULT_NONE, 0);
        g_autoptr(MsRun) run = ms_run_new(&(MsContext){devices});
        g_autoptr(MsImage) encoded =
            ms_encode(run, source, expected->shape.format, MS_QUALITY_FAST, &MS_ENCODE_PARAMS_DEFAULT, NULL);
        ms_run_keep_image(run, encoded);
        g_assert_true(ms_run_finish(run, NULL));
        test_assert_same(encoded, expected);
        /* The driver's speed sizes the second frame's bands. */
        g_assert_true(frame > 0 || faults_launches() == 1);
    }
    faults_disguise(FALSE, 0);
}

static void test_source_is_uploaded_once(void)
{
    g_autoptr(MsDevices) devices = forced(MS_TRANSFER_AUTO);
    g_autoptr(MsImage) source = test_artwork(MS_SAMPLE_U8, 128, 96, FALSE);
    g_autoptr(MsTimeline) timeline = ms_timeline_new();
    for (int round = 0; round < 3; round++)
        ms_image_unref(
            test_encode(&(MsContext){devices, .timeline = timeline}, source, "bc1", MS_QUALITY_FAST, NULL));
    g_assert_cmpuint(bytes_in(timeline, "upload", FALSE), ==, 128 * 96 * 4);
}

static void test_last_row_has_no_padding(void)
{
    enum { SIDE = 8, PITCH = 4096, SIZE = (SIDE - 1) * PITCH + 4 * SIDE };
    g_autoptr(MsDevices) devices = forced(MS_TRANSFER_AUTO);
    g_autoptr(MsTimeline) timeline = ms_timeline_new();
    g_autofree gpointer texels = g_malloc0(SIZE);
    g_autoptr(MsPlane) plane = ms_plane_new_for_data(SIDE, SIDE, 4, PITCH, texels, NULL, NULL);
    g_autoptr(MsImage) source =
        ms_image_new_for_planes((MsShape){ms_format_find("rgba8"), SIDE, SIDE, 1, 1, 1, 1}, &plane);
    ms_image_unref(
        test_encode(&(MsContext){devices, .timeline = timeline}, source, "bc1", MS_QUALITY_FAST, NULL));
    g_assert_cmpuint(bytes_in(timeline, "upload", FALSE), ==, SIZE);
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
    g_autoptr(MsDevices) devices = ms_devices_new(&(MsDevicesParams){0}, NULL);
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

/* Under "auto", kernels compile in the background, one job after they were first wanted. */
static MsDevices *warm_auto(void)
{
    MsDevices *devices = faults_start_auto();
    made_free(assert_right(devices, NULL));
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
        made_free(assert_right(devices, NULL));
        if (fault == FAULT_WRONG) {
            faults_wait_idle(devices);
            made_free(assert_right(devices, NULL));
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

static void assert_encodes_on(MsDevices *devices, MsImage *source, gboolean only_on_gpu)
{
    g_autoptr(MsTimeline) timeline = ms_timeline_new();
    g_autoptr(MsImage) expected = test_encode(test_cpu(), source, "bc1", MS_QUALITY_FAST, NULL);
    g_autoptr(MsImage) encoded =
        test_encode(&(MsContext){devices, .timeline = timeline}, source, "bc1", MS_QUALITY_FAST, NULL);
    test_assert_same(encoded, expected);
    g_assert_cmpuint(bytes_in(timeline, "bc1_fast", FALSE), >, 0);
    g_assert_cmpint(bytes_in(timeline, "bc1_fast", TRUE) == 0, ==, only_on_gpu);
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
    g_autoptr(MsDevices) devices = forced(MS_TRANSFER_AUTO);
    for (int side = 37; side < 60; side += 8) {
        g_autoptr(MsImage) source = test_noise("rgba8", side, 21, 1);
        g_autoptr(MsTimeline) timeline = ms_timeline_new();
        g_autoptr(MsImage) encoded =
            test_encode(&(MsContext){devices, .timeline = timeline}, source, "bc1", MS_QUALITY_FAST, NULL);
        g_assert_cmpint(bytes_in(timeline, "download", FALSE) > ms_shape_size(&encoded->shape), ==,
                        side == 37);
    }
}

static void test_preloaded_kernel_serves_the_first_job(void)
{
    g_autoptr(MsDevices) devices = ms_devices_new(&(MsDevicesParams){0}, NULL);
    ms_devices_preload(devices, "bc1_fast");
    ms_devices_preload(devices, "no_such_kernel");
    g_assert_false(ms_devices_busy(devices));
    ms_devices_note_gain(devices, 0, 100);
    faults_wait_idle(devices);
    g_autoptr(MsImage) source = test_noise("rgba8", 64, 64, 1);
    assert_encodes_on(devices, source, TRUE);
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
    g_autoptr(MsDevices) devices = forced(MS_TRANSFER_AUTO);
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
        g_autoptr(Made) result = try_source(crowd->source, crowd->devices, NULL, &error);
        g_assert_no_error(error);
        test_assert_same(result->decoded, crowd->expected->decoded);
    }
    return NULL;
}

/* They share the source's copy, the kernels and the staging buffers, and then lose them all. */
static void test_jobs_share_a_device(void)
{
    g_autoptr(Made) expected = try_job(test_cpu()->devices, NULL, NULL);
    for (int discrete = 0; discrete < 2; discrete++) {
        faults_disguise(discrete, 0);
        g_autoptr(MsDevices) devices = warm_auto();
        g_autoptr(MsImage) source = new_source();
        Crowd crowd = {devices, source, expected};
        GThread *threads[4];
        faults_set(FAULT_LOST_WAIT, 200);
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
    made_free(assert_right(devices, NULL));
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
    made_free(assert_right(devices, NULL));
    faults_wait_idle(devices);
    made_free(assert_right(devices, NULL));
    assert_told_once(devices, "clBuildProgram");
    faults_set(FAULT_NONE, 0);
}

static void test_named_device_does_not_fall_back(void)
{
    g_autoptr(MsDevices) devices = forced(MS_TRANSFER_AUTO);
    faults_set(FAULT_LOST_LAUNCH, 2);
    for (int attempt = 0; attempt < 2; attempt++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(try_job(devices, NULL, &error));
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
        made_free(assert_right(devices, NULL));
        made_free(assert_right(devices, NULL));
        assert_told_once(devices, "the CPU did the work");
        faults_wait_idle(devices);
        faults_set(FAULT_NONE, 0);
    }
}

static int compilations_at_start(void)
{
    faults_set(FAULT_NONE, 0);
    ms_devices_unref(forced(MS_TRANSFER_AUTO));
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

static MsPlane *queue_copy(MsRun *run, MsPlane *plane)
{
    MsPlane *copy = ms_plane_new(plane->width, plane->height, plane->texel_size);
    ms_run_add(run, &(MsPass){"convert_samples", {{plane}}, {{copy}}});
    return copy;
}

/* Only what the run was told decides, though the test has a reference to every plane. */
static void test_lifetimes(void)
{
    g_autoptr(MsImage) source = test_noise("rgba8", 2048, 1536, 1);
    MsPlane *original = ms_image_plane(source, 0, 0);
    g_autoptr(MsRun) run = ms_run_new(test_cpu());
    g_autoptr(MsPlane) transient = queue_copy(run, original), held = queue_copy(run, transient);
    ms_plane_unref(queue_copy(run, held));
    g_autoptr(MsImage) held_image = ms_image_new_for_planes(source->shape, &held);
    ms_run_hold_image(run, held_image);
    g_assert_true(ms_run_finish(run, NULL));
    g_assert_cmpint(transient->first_row, >, 0);
    g_assert_cmpint(held->first_row, ==, 0);

    g_autoptr(MsPlane) second = queue_copy(run, held);
    ms_run_keep(run, second);
    g_assert_true(ms_run_finish(run, NULL));
    g_assert_cmpmem(second->data, ms_plane_size(second), original->data, ms_plane_size(original));

    g_test_expect_message(NULL, G_LOG_LEVEL_CRITICAL, "*neither kept nor held*");
    ms_plane_unref(queue_copy(run, transient));
    g_test_assert_expected_messages();
    g_assert_false(ms_run_finish(run, NULL));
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

static void test_no_queue_raced(void)
{
    g_assert_cmpint(hazards_found(), ==, 0);
}

static void test_all_was_released(void)
{
    g_assert_cmpint(faults_references(), ==, 0);
}

int main(int argc, char **argv)
{
    /* The driver keeps its own cache where it was; ours starts empty. */
    g_autofree char *driver_cache = g_build_filename(
        g_getenv("XDG_CACHE_HOME") ? g_getenv("XDG_CACHE_HOME") : g_get_tmp_dir(), "pocl", NULL);
    g_autofree char *cache = test_folder();
    g_setenv("POCL_CACHE_DIR", driver_cache, TRUE);
    g_setenv("XDG_CACHE_HOME", cache, TRUE);
    g_setenv("MIPSMITH_ANY_OPENCL_IS_GPU", "1", TRUE);
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/devices/program-cache", test_program_cache);
    g_test_add_func("/devices/choice", test_choice);
    g_test_add_func("/devices/lifetimes", test_lifetimes);
    g_test_add_func("/devices/transfers-and-sizes", test_transfers_and_sizes);
    g_test_add_func("/devices/large-picture-goes-in-bands", test_large_picture_goes_in_bands);
    g_test_add_func("/devices/pinned-plane-goes-in-one-band", test_pinned_plane_goes_in_one_band);
    g_test_add_func("/devices/source-is-uploaded-once", test_source_is_uploaded_once);
    g_test_add_func("/devices/last-row-has-no-padding", test_last_row_has_no_padding);
    g_test_add_func("/devices/handover", test_handover);
    g_test_add_func("/devices/kind-is-verified-once", test_kind_is_verified_once);
    g_test_add_func("/devices/preloaded-kernel-serves-the-first-job",
                    test_preloaded_kernel_serves_the_first_job);
    g_test_add_func("/devices/small-job-starts-no-gpu", test_small_job_starts_no_gpu);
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
    g_test_add_func("/devices/afterwards/no-queue-raced", test_no_queue_raced);
    g_test_add_func("/devices/afterwards/all-was-released", test_all_was_released);
    return g_test_run();
}
