/* Runs every kernel through OpenCL at small odd sizes, on whole planes and on bands that hold only the
 * rows that a pass declared. It is meant for Oclgrind, which reports any access outside them, and for
 * other compilers than the one that the kernel tests use.
 *
 * With --driver-may-err, a case passes if the fault was caught and the CPU gave the right result. */
#include "core/codec/codec.h"
#include "core/device/cpu.h"
#include "core/measure/score.h"
#include "core/prepare/range.h"
#include "core/prepare/sky.h"
#include "core/texture/compare.h"
#include "core/texture/origin.h"
#include "core/video/frame.h"
#include "tests/support/made.h"
#include "tests/support/support.h"

static MsContext opencl;
static gboolean driver_may_err, row_by_row;
static int cases, takeovers;

static void check_metrics(MsImage *reference, MsImage *other, MsMeasureParams params)
{
    MsMetrics expected, found;
    g_assert_true(ms_measure(test_cpu(), reference, other, 0, &params, &expected, NULL));
    g_assert_true(ms_measure(&opencl, reference, other, 0, &params, &found, NULL));
    g_assert_cmpmem(&found, sizeof found, &expected, sizeof expected);
}

static MsImage *decode_finely(const MsContext *context, MsImage *blocks)
{
    g_autoptr(MsRun) run = ms_run_new(context);
    MsImage *decoded = ms_decode_for(run, blocks, MS_SAMPLE_U16, NULL);
    ms_run_keep_image(run, decoded);
    g_assert_true(ms_run_finish(run, NULL));
    return decoded;
}

static void check_encoders(const MsFormat *format, MsImage *picture)
{
    /* Every level reads the same rows, so in a simulator the quickest stands for them in bands. */
    gboolean every_level = !row_by_row || g_test_slow();
    MsQuality last = every_level ? MS_QUALITY_BEST : MS_QUALITY_FAST;
    for (MsQuality quality = 0; quality <= last && !(format->flags & MS_FORMAT_READ_ONLY); quality++) {
        g_autoptr(MsImage) expected = test_encode(test_cpu(), picture, format->name, quality, NULL);
        g_autoptr(MsImage) found = test_encode(&opencl, picture, format->name, quality, NULL);
        test_assert_same(found, expected);
        if (ms_format_takes_black(format)) {
            EncodeParams black = {{1, 1, 1}, .black = TRUE};
            g_autoptr(MsImage) expected_black =
                test_encode(test_cpu(), picture, format->name, quality, &black);
            g_autoptr(MsImage) found_black = test_encode(&opencl, picture, format->name, quality, &black);
            test_assert_same(found_black, expected_black);
        }
    }
    /* These have every kernel of RDO between them. Each block takes a pass of its own, so few are enough. */
    static const char *const searched[] = {"bc3", "bc7", "etc2a", "uastc", "astc4x4", NULL};
    if (!g_strv_contains(searched, format->name) || !every_level)
        return;
    EncodeParams strong = {{1, 1, 1}, .alpha_cutoff = 128, .rdo = 80};
    g_autoptr(MsImage) expected = test_encode(test_cpu(), picture, format->name, MS_QUALITY_FAST, &strong);
    g_autoptr(MsImage) found = test_encode(&opencl, picture, format->name, MS_QUALITY_FAST, &strong);
    test_assert_same(found, expected);
}

static void check_format(gconstpointer data, int width, int height)
{
    const MsFormat *format = data;
    g_autoptr(MsImage) picture = test_artwork(format->sample, width, height, TRUE);
    check_encoders(format, picture);
    g_autoptr(MsImage) blocks = test_noise(format->name, width, height, 1);
    g_autoptr(MsImage) expected = test_decode(test_cpu(), blocks);
    g_autoptr(MsImage) found = test_decode(&opencl, blocks);
    test_assert_same(found, expected);
    check_metrics(picture, blocks, (MsMeasureParams){format->channels, format->channels});
    if (!format->codec.fine.decode)
        return;
    g_autoptr(MsImage) deep = test_artwork(MS_SAMPLE_U16, width, height, TRUE);
    check_encoders(format, deep);
    g_autoptr(MsImage) expected_finely = decode_finely(test_cpu(), blocks);
    g_autoptr(MsImage) found_finely = decode_finely(&opencl, blocks);
    test_assert_same(found_finely, expected_finely);
}

static void check_preparing(gconstpointer unused, int width, int height)
{
    static const MsPreparing recipes[] = {
        {.role = MS_ROLE_COLOR},
        {.role = MS_ROLE_COLOR, .premultiply = TRUE, .filter = MS_FILTER_KAISER, .edges = MS_EDGES_WRAP},
        {.role = MS_ROLE_CUTOUT, .alpha_cutoff = 0.5, .flip_y = TRUE, .pad = MS_FIT_FOUR},
        {.role = MS_ROLE_NORMAL, .swizzle = "ag01", .resize = MS_FIT_POWER_OF_TWO},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(recipes) + 2; i++) {
        MsSample sample = i < G_N_ELEMENTS(recipes) ? MS_SAMPLE_U8 : i % 2 ? MS_SAMPLE_U16 : MS_SAMPLE_F32;
        /* Kaiser halves even sides with a kernel of its own, from texels and then from sums. */
        gboolean halves = i == 1 && width * height > 1;
        g_autoptr(MsImage) picture = test_artwork(sample, halves ? 36 : width, halves ? 28 : height, TRUE);
        MsRecipe recipe = {recipes[i % G_N_ELEMENTS(recipes)], {ms_format_find("rgba8")}};
        g_autoptr(Made) expected = test_convert(test_cpu(), (MsSource){picture}, recipe, NULL);
        g_autoptr(Made) found = test_convert(&opencl, (MsSource){picture}, recipe, NULL);
        test_assert_same(found->encoded, expected->encoded);
    }
}

static MsImage *gathered(const MsContext *context, MsGathering gathering, int width, int height)
{
    g_autoptr(MsImage) first = test_artwork(MS_SAMPLE_F32, 2 * height, height, TRUE);
    g_autoptr(MsImage) second = test_artwork(MS_SAMPLE_U8, width, height, FALSE);
    g_autoptr(MsOrigin) origin = ms_origin_parse(
        gathering, (char *[]){"a", gathering == MS_GATHER_PACK ? "b:g:invert" : NULL, "0", NULL}, NULL);
    /* Faces of five texels are the least whose grids of cells share a plane. */
    g_autoptr(MsImage) image = ms_origin_gather(
        origin, (MsImage *[]){first, second}, &(MsPreparing){.max_size = height == 3 ? 5 : 3}, context, NULL);
    g_autoptr(MsRun) run = ms_run_new(context);
    return gathering == MS_GATHER_PACK ? g_steal_pointer(&image)
                                       : ms_run_result(run, ms_prefilter(run, image, 2, 0, height > 3), NULL);
}

static void check_gathering(gconstpointer gathering, int width, int height)
{
    g_autoptr(MsImage) expected = gathered(test_cpu(), GPOINTER_TO_INT(gathering), width, height);
    g_autoptr(MsImage) found = gathered(&opencl, GPOINTER_TO_INT(gathering), width, height);
    test_assert_same(found, expected);
}

static void check_signs(gconstpointer unused, int width, int height)
{
    g_autoptr(MsImage) picture = test_artwork(MS_SAMPLE_F32, width, height, FALSE);
    MsRecipe recipe = {{MS_ROLE_DATA, .no_mips = TRUE}, {ms_format_find("bc4s")}};
    g_autoptr(Made) expected = test_convert(test_cpu(), (MsSource){picture}, recipe, NULL);
    g_autoptr(Made) found = test_convert(&opencl, (MsSource){picture}, recipe, NULL);
    test_assert_same(found->encoded, expected->encoded);
    g_assert_cmpfloat(found->metrics.psnr, ==, expected->metrics.psnr);
}

static void check_measures(gconstpointer unused, int width, int height)
{
    /* The pitch check refuses anything narrower. */
    width = MAX(width, 5);
    g_autoptr(MsImage) other = test_noise("rgba8", width, height, 2);
    for (MsMapKind kind = 0; kind < MS_MAP_COUNT; kind++) {
        MsSample sample = kind == MS_MAP_LOG ? MS_SAMPLE_F32 : MS_SAMPLE_U8;
        g_autoptr(MsImage) picture = test_artwork(sample, width, height, TRUE);
        MsCompareParams params = {.role = kind == MS_MAP_ANGLE ? MS_ROLE_NORMAL : MS_ROLE_CUTOUT,
                                  .worst = 1,
                                  .pitch = 1.5,
                                  .alpha_cutoff = 0.5,
                                  .keep_map = TRUE,
                                  .map = kind};
        g_autoptr(MsComparison) expected = ms_compare(picture, other, &params, test_cpu(), NULL);
        g_autoptr(MsComparison) found = ms_compare(picture, other, &params, &opencl, NULL);
        g_assert_cmpmem(found->map->values->data, ms_plane_size(found->map->values),
                        expected->map->values->data, ms_plane_size(expected->map->values));
    }
}

static void check_scores(gconstpointer unused, int width, int height)
{
    for (MsSample sample = MS_SAMPLE_U8; sample <= MS_SAMPLE_F32; sample++) {
        g_autoptr(MsImage) picture = test_artwork(sample, width, height, TRUE);
        g_autoptr(MsImage) half = test_artwork(sample, (width + 1) / 2, (height + 1) / 2, TRUE);
        MsScoreParams params = {MS_RGBA, {SIGHT_BLENDED}, .sampler = {TRUE, .wrap = sample == MS_SAMPLE_U16}};
        g_assert_cmpfloat(ms_score(&opencl, picture, half, &params, NULL), ==,
                          ms_score(test_cpu(), picture, half, &params, NULL));
    }
}

static void check_frames(gconstpointer unused, int width, int height)
{
    for (const MsFrameLayout *layout = ms_frame_layouts; layout->name; layout++) {
        MsImage *pictures[2];
        g_auto(MsFrame) frame = {{layout, width, height, .bottom_up = layout->yuv}};
        g_auto(MsFrame) twin = {frame.spec};
        for (int side = 0; side < 2; side++) {
            MsFrame *filled = side ? &twin : &frame;
            g_assert_true(ms_frame_begin(filled, test_cpu()->devices, NULL));
            for (int i = 0; i < ms_frame_planes(&frame.spec); i++)
                memset(filled->packed[i]->data, 70 * i + 50, ms_plane_size(filled->packed[i]));
            pictures[side] = ms_frame_picture(filled, side ? &opencl : test_cpu(), NULL);
        }
        test_assert_same(pictures[0], pictures[1]);
        ms_image_unref(pictures[0]);
        ms_image_unref(pictures[1]);
    }
}

typedef struct {
    void (*check)(gconstpointer data, int width, int height);
    gconstpointer data;
} Case;

/* Kernels that seem to take minutes get bands of one row. */
static cl_int tell_time(cl_event event, cl_profiling_info what, size_t size, void *value, size_t *written)
{
    *(cl_ulong *)value = row_by_row && what == CL_PROFILING_COMMAND_END ? (cl_ulong)1e12 : 0;
    return CL_SUCCESS;
}

static void wait_until_idle(void)
{
    while (ms_devices_busy(opencl.devices))
        g_usleep(1000);
}

/* Under "auto", so that the CPU can take over. Oclgrind crashes if it compiles on several threads at once. */
static void start_device(void)
{
    opencl.devices = ms_devices_new(
        &(MsDevicesParams){.eager = TRUE, .any_grid = TRUE, .transfer = MS_TRANSFER_PLAIN}, NULL);
    wait_until_idle();
    for (const MsKernel *kernel = ms_kernels; kernel->name; kernel++) {
        ms_devices_preload(opencl.devices, kernel->name);
        if (!driver_may_err)
            wait_until_idle();
    }
    wait_until_idle();
}

static void set_banded(MsGpu *gpu, gboolean banded)
{
    row_by_row = banded;
    gpu->info.max_buffer = banded ? 0 : G_MAXUINT32;
    for (const MsKernel *kernel = ms_kernels; kernel->name; kernel++)
        ms_gpu_kernel(gpu, kernel)->pace = banded;
}

/* Gives a device that the CPU took over from another chance, for the kernels that remain. */
static void forgive(MsGpu *gpu)
{
    g_autoptr(GError) error = NULL;
    if (!ms_gpu_has_failed(gpu, &error))
        return;
    g_test_message("the CPU took over: %s", error->message);
    g_assert_true(driver_may_err);
    g_clear_error(&gpu->failure);
    takeovers++;
}

static void test_case(gconstpointer data)
{
    static const struct {
        int width, height;
        gboolean banded;
    } sizes[] = {{5, 3},       {7, 13, TRUE}, {64, 64},       {37, 21}, {1, 1},
                 {1, 9, TRUE}, {16, 8},       {35, 18, TRUE}, {21, 30}};
    const Case *given = data;
    MsGpu *gpu = ms_devices_claim_gpu(opencl.devices);
    g_assert_nonnull(gpu);
    for (gsize i = 0; i < (g_test_slow() ? G_N_ELEMENTS(sizes) : 2); i++) {
        set_banded(gpu, sizes[i].banded);
        given->check(given->data, sizes[i].width, sizes[i].height);
        forgive(gpu);
        cases++;
    }
    ms_devices_release_gpu(gpu);
}

static void test_none_was_left_out(void)
{
    g_autoptr(GArray) steps = ms_timeline_steps(opencl.timeline);
    for (const MsKernel *kernel = ms_kernels; kernel->name; kernel++) {
        gboolean ran = g_str_equal(kernel->name, "lane_check");
        for (guint i = 0; i < steps->len; i++) {
            const MsSpan *step = &g_array_index(steps, MsSpan, i);
            ran |= g_str_equal(step->step, kernel->name) && !g_str_equal(step->device, "cpu");
        }
        if (!ran)
            g_test_fail_printf("the device never ran %s", kernel->name);
    }
    /* Any more would point to our own code rather than the driver's. */
    g_assert_cmpint(takeovers, <=, cases / 4);
}

static void add_case(const char *name, Case given)
{
    g_autofree char *path = g_strconcat("/every-kernel/", name, NULL);
    g_test_add_data_func_full(path, g_memdup2(&given, sizeof given), test_case, g_free);
}

int main(int argc, char **argv)
{
    g_setenv("MIPSMITH_ANY_OPENCL_IS_GPU", "1", TRUE);
    g_test_init(&argc, &argv, NULL);
    g_assert_true(ms_opencl_load());
    clGetEventProfilingInfo = tell_time;
    driver_may_err = g_strv_contains((const char *const *)argv, "--driver-may-err");
    /* One kernel serves every size. These have the least and the most texels, and an odd number. */
    static const char *const astc_sizes[] = {"astc4x4", "astc5x5", "astc12x12", NULL};
    opencl.timeline = ms_timeline_new();
    start_device();
    /* ETC1S runs no kernel that it does not run with alpha, or that ETC1 does not. */
    for (const MsFormat *format = ms_formats; format->name; format++)
        if (format->family == MS_FAMILY_ASTC ? g_strv_contains(astc_sizes, format->name)
                                             : !ms_format_alpha_twin(format))
            add_case(format->name, (Case){check_format, format});
    add_case("preparing", (Case){check_preparing});
    add_case("pack", (Case){check_gathering, GINT_TO_POINTER(MS_GATHER_PACK)});
    add_case("sky", (Case){check_gathering, GINT_TO_POINTER(MS_GATHER_CUBEMAP)});
    add_case("signs", (Case){check_signs});
    add_case("measures", (Case){check_measures});
    add_case("scores", (Case){check_scores});
    add_case("frames", (Case){check_frames});
    g_test_add_func("/every-kernel/none-was-left-out", test_none_was_left_out);
    return g_test_run();
}
