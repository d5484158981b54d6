/* Runs every kernel through OpenCL at small odd sizes, on whole planes and on bands that hold only the
 * rows that a pass declared. It is meant for Oclgrind, which reports any access outside them. */
#include "core/device/cpu.h"
#include "core/job/compare.h"
#include "core/job/job.h"
#include "core/job/range.h"
#include "core/video/frame.h"
#include "tests/support/support.h"

static MsContext opencl;

static void check_metrics(MsImage *reference, MsImage *other, MsMeasureParams params)
{
    MsMetrics expected, found;
    g_assert_true(ms_measure(test_cpu(), reference, other, 0, &params, &expected, NULL));
    g_assert_true(ms_measure(&opencl, reference, other, 0, &params, &found, NULL));
    g_assert_cmpmem(&found, sizeof found, &expected, sizeof expected);
}

static void check_format(gconstpointer data, int width, int height)
{
    const MsFormat *format = data;
    g_autoptr(MsImage) picture = test_artwork(format->sample, width, height, TRUE);
    for (MsQuality quality = 0; quality < MS_QUALITY_COUNT && !(format->flags & MS_FORMAT_READ_ONLY);
         quality++) {
        g_autoptr(MsImage) expected = test_encode(test_cpu(), picture, format->name, quality, NULL);
        g_autoptr(MsImage) found = test_encode(&opencl, picture, format->name, quality, NULL);
        test_assert_same(found, expected);
    }
    g_autoptr(MsImage) blocks = test_noise(format->name, width, height, 1);
    g_autoptr(MsImage) expected = test_decode(test_cpu(), blocks);
    g_autoptr(MsImage) found = test_decode(&opencl, blocks);
    test_assert_same(found, expected);
    check_metrics(picture, blocks, (MsMeasureParams){format->channels, format->channels});
}

static void check_preparing(gconstpointer unused, int width, int height)
{
    static const MsRecipe recipes[] = {
        {.role = MS_ROLE_COLOR},
        {.role = MS_ROLE_COLOR, .premultiply = TRUE, .filter = MS_FILTER_KAISER, .edges = MS_EDGES_WRAP},
        {.role = MS_ROLE_CUTOUT, .alpha_cutoff = 0.5, .flip_y = TRUE, .pad = MS_FIT_FOUR},
        {.role = MS_ROLE_NORMAL, .swizzle = "ag01", .resize = MS_FIT_POWER_OF_TWO},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(recipes) + 2; i++) {
        MsSample sample = i < G_N_ELEMENTS(recipes) ? MS_SAMPLE_U8 : i % 2 ? MS_SAMPLE_U16 : MS_SAMPLE_F32;
        g_autoptr(MsImage) picture = test_artwork(sample, width, height, TRUE);
        MsJob job = {picture, NULL, recipes[i % G_N_ELEMENTS(recipes)]};
        job.recipe.format = ms_format_find("rgba8");
        g_autoptr(MsResult) expected = ms_job_run(&job, test_cpu(), NULL);
        g_autoptr(MsResult) found = ms_job_run(&job, &opencl, NULL);
        test_assert_same(found->encoded, expected->encoded);
    }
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

static void check_frames(gconstpointer unused, int width, int height)
{
    for (const MsLayout *layout = ms_layouts; layout->name; layout++) {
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

static gboolean row_by_row;

/* Kernels that seem to take minutes get bands of one row. */
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the names vary by version
cl_int clGetEventProfilingInfo(cl_event event, cl_profiling_info what, size_t size, void *value,
                               size_t *written)
{
    *(cl_ulong *)value = row_by_row && what == CL_PROFILING_COMMAND_END ? (cl_ulong)1e12 : 0;
    return CL_SUCCESS;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

static void set_banded(gboolean banded)
{
    MsGpu *gpu = ms_devices_claim_gpu(opencl.devices);
    row_by_row = banded;
    gpu->info.max_buffer = banded ? 0 : G_MAXUINT32;
    g_mutex_lock(&gpu->lock);
    for (const MsKernel *kernel = ms_kernels; kernel->name; kernel++)
        ms_gpu_kernel(gpu, kernel)->item_seconds = banded;
    g_mutex_unlock(&gpu->lock);
    ms_devices_release_gpu(gpu);
}

static void test_case(gconstpointer data)
{
    static const struct {
        int width, height;
        gboolean banded;
    } sizes[] = {{5, 3}, {7, 13, TRUE}, {1, 1}, {1, 9, TRUE}, {16, 8}, {35, 18, TRUE}, {21, 30}};
    const Case *given = data;
    for (gsize i = 0; i < (g_test_slow() ? G_N_ELEMENTS(sizes) : 2); i++) {
        set_banded(sizes[i].banded);
        given->check(given->data, sizes[i].width, sizes[i].height);
    }
}

static void test_none_was_left_out(void)
{
    MsGpu *gpu = ms_devices_claim_gpu(opencl.devices);
    for (const MsKernel *kernel = ms_kernels; kernel->name; kernel++)
        if (!ms_gpu_kernel(gpu, kernel)->checked && !g_str_equal(kernel->name, "lane_check"))
            g_test_fail_printf("nothing ran %s", kernel->name);
    ms_devices_release_gpu(gpu);
}

/* Oclgrind crashes if it compiles on several threads at once, as a run would have it do. */
static void compile_one_by_one(void)
{
    MsGpu *gpu = ms_devices_claim_gpu(opencl.devices);
    for (const MsKernel *kernel = ms_kernels; kernel->name; kernel++) {
        ms_gpu_compile(gpu, kernel);
        ms_gpu_kernel(gpu, kernel)->requested = TRUE;
    }
    ms_devices_release_gpu(gpu);
}

static void add_case(const char *name, Case given)
{
    g_autofree char *path = g_strconcat("/every-kernel/", name, NULL);
    g_test_add_data_func_full(path, g_memdup2(&given, sizeof given), test_case, g_free);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_autoptr(GError) error = NULL;
    opencl.devices = ms_devices_new(&(MsDevicesParams){"opencl:0", .transfer = MS_TRANSFER_PLAIN}, &error);
    g_assert_no_error(error);
    compile_one_by_one();
    for (const MsFormat *format = ms_formats; format->name; format++)
        if (format->family != MS_FAMILY_ASTC)
            add_case(format->name, (Case){check_format, format});
    add_case("preparing", (Case){check_preparing});
    add_case("measures", (Case){check_measures});
    add_case("frames", (Case){check_frames});
    g_test_add_func("/every-kernel/none-was-left-out", test_none_was_left_out);
    return g_test_run();
}
