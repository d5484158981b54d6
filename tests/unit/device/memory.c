/* Where planes live, and how they get there. */
#include "core/device/mirror.h"
#include "tests/support/hazards.h"
#include "tests/unit/device/common.h"

static void test_transfers_and_sizes(void)
{
    /* Room for everything, for the small levels only, and for nothing. */
    const guint64 memories[] = {0, 400000, 1};
    for (MsTransfer transfer = MS_TRANSFER_PLAIN; transfer <= MS_TRANSFER_MAPPED; transfer++) {
        for (gsize i = 0; i < G_N_ELEMENTS(memories); i++) {
            faults_disguise(FALSE, memories[i]);
            g_autoptr(MsTimeline) timeline = ms_timeline_new();
            g_autoptr(MsDevices) devices = start_named(transfer);
            made_free(job_assert_right(devices, timeline));
            const char *steps[] = {"device start", "compile", "upload", "bc1_fast", "bc1_decode", "download"};
            for (gsize s = 0; s < G_N_ELEMENTS(steps); s++)
                g_assert_cmpuint(bytes_in(timeline, steps[s], FALSE), >, 0);
            g_assert_cmpuint(bytes_in(timeline, "bc1_fast", TRUE), ==, 0);
            made_free(job_assert_right(devices, NULL));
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
        g_autoptr(MsDevices) devices = start_named(MS_TRANSFER_AUTO);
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
    g_autoptr(MsDevices) devices = start_named(MS_TRANSFER_AUTO);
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
    g_autoptr(MsDevices) devices = start_named(MS_TRANSFER_AUTO);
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
    g_autoptr(MsDevices) devices = start_named(MS_TRANSFER_AUTO);
    g_autoptr(MsTimeline) timeline = ms_timeline_new();
    g_autofree gpointer texels = g_malloc0(SIZE);
    g_autoptr(MsPlane) plane = ms_plane_new_for_data(SIDE, SIDE, 4, PITCH, texels, NULL, NULL);
    g_autoptr(MsImage) source =
        ms_image_new_for_planes((MsShape){ms_format_find("rgba8"), SIDE, SIDE, 1, 1, 1, 1}, &plane);
    ms_image_unref(
        test_encode(&(MsContext){devices, .timeline = timeline}, source, "bc1", MS_QUALITY_FAST, NULL));
    g_assert_cmpuint(bytes_in(timeline, "upload", FALSE), ==, SIZE);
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

static void test_freed_buffer_is_used_again(void)
{
    faults_disguise(TRUE, 16 << 20);
    g_autoptr(MsDevices) devices = start_named(MS_TRANSFER_AUTO);
    MsGpu *gpu = ms_devices_claim_gpu(devices);
    /* There is room for two such spares. */
    enum { WIDTH = 512, HEIGHT = 256, SIZE = 4 * WIDTH * HEIGHT, COUNT = 3 };
    MsPlane *planes[COUNT];
    cl_mem buffers[COUNT];
    for (int i = 0; i < COUNT; i++) {
        planes[i] = ms_plane_new(WIDTH, HEIGHT, 4);
        buffers[i] = ms_mirror_ensure(gpu, planes[i])->buffer;
    }
    for (int i = 0; i < COUNT; i++)
        ms_plane_unref(planes[i]);
    g_assert_null(ms_spares_take(gpu->spares, SIZE - 4));
    for (int i = COUNT - 1; i > 0; i--) {
        planes[i] = ms_plane_new(WIDTH, HEIGHT, 4);
        g_assert_true(ms_mirror_ensure(gpu, planes[i])->buffer == buffers[i]);
    }
    g_assert_null(ms_spares_take(gpu->spares, SIZE));
    for (int i = 1; i < COUNT; i++)
        ms_plane_unref(planes[i]);
    ms_devices_release_gpu(gpu);
    faults_disguise(FALSE, 0);
}

/* An upload has a queue of its own, and would overwrite what a kernel has yet to read. */
static void test_scratch_waits_for_its_reader(void)
{
    faults_disguise(TRUE, 0);
    g_autoptr(MsDevices) devices = start_named(MS_TRANSFER_AUTO);
    g_autoptr(MsRun) run = ms_run_new(&(MsContext){devices});
    enum { COUNT = 4 };
    MsPlane *originals[COUNT], *copies[COUNT];
    for (int i = 0; i < COUNT; i++) {
        g_autoptr(MsImage) source = test_noise("rgba8", 512, 512, i);
        originals[i] = ms_plane_ref(ms_image_plane(source, 0, 0));
        g_autoptr(MsPlane) scratch = ms_plane_new(512, 512, 4);
        ms_run_add(run, &(MsPass){"convert_samples", {{originals[i]}}, {{scratch, .scratch = TRUE}}});
        copies[i] = queue_copy(run, scratch);
        ms_run_keep(run, copies[i]);
    }
    g_assert_true(ms_run_finish(run, NULL));
    for (int i = 0; i < COUNT; i++) {
        g_assert_cmpmem(copies[i]->data, ms_plane_size(copies[i]), originals[i]->data,
                        ms_plane_size(originals[i]));
        ms_plane_unref(copies[i]);
        ms_plane_unref(originals[i]);
    }
    g_assert_cmpint(hazards_found(), ==, 0);
    faults_disguise(FALSE, 0);
}

int main(int argc, char **argv)
{
    device_tests_init(&argc, &argv);
    g_test_add_func("/devices/lifetimes", test_lifetimes);
    g_test_add_func("/devices/transfers-and-sizes", test_transfers_and_sizes);
    g_test_add_func("/devices/large-picture-goes-in-bands", test_large_picture_goes_in_bands);
    g_test_add_func("/devices/pinned-plane-goes-in-one-band", test_pinned_plane_goes_in_one_band);
    g_test_add_func("/devices/source-is-uploaded-once", test_source_is_uploaded_once);
    g_test_add_func("/devices/last-row-has-no-padding", test_last_row_has_no_padding);
    g_test_add_func("/devices/freed-buffer-is-used-again", test_freed_buffer_is_used_again);
    g_test_add_func("/devices/scratch-waits-for-its-reader", test_scratch_waits_for_its_reader);
    return device_tests_run();
}
