#include "core/device/known_answer.h"

#include "core/base/error.h"
#include "core/device/cpu.h"

#define ITEMS 1024

typedef struct {
    guint32 inputs[2 * ITEMS];
    guint32 expected[4 * ITEMS];
    guint32 outputs[4 * ITEMS];
} Vectors;

static gboolean run_on_device(MsGpu *gpu, const MsKernel *kernel, MsProgramCall call, Vectors *vectors,
                              GError **error)
{
    g_autoptr(MsProgram) program = ms_program_new(gpu->context, &gpu->info, kernel, error);
    cl_mem in = program ? ms_gpu_take_buffer(gpu, sizeof vectors->inputs, error) : NULL;
    cl_mem out = in ? ms_gpu_take_buffer(gpu, sizeof vectors->outputs, error) : NULL;
    call.buffers[0] = in;
    call.buffers[KERNEL_INPUTS] = out;
    cl_command_queue queue = gpu->compute;
    gboolean ok = out &&
                  ms_cl_ok(clEnqueueWriteBuffer(queue, in, CL_TRUE, 0, sizeof vectors->inputs,
                                                vectors->inputs, 0, NULL, NULL),
                           "upload", error) &&
                  ms_program_enqueue(program, queue, &call, NULL, error) &&
                  ms_cl_ok(clEnqueueReadBuffer(queue, out, CL_TRUE, 0, sizeof vectors->outputs,
                                               vectors->outputs, 0, NULL, NULL),
                           "download", error);
    g_clear_pointer(&in, clReleaseMemObject);
    g_clear_pointer(&out, clReleaseMemObject);
    return ok;
}

gboolean ms_check_known_answer(MsGpu *gpu, GError **error)
{
    g_autofree Vectors *vectors = g_new0(Vectors, 1);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 2 * ITEMS; i++)
        vectors->inputs[i] = g_rand_int(random);

    const MsKernel *kernel = ms_kernel_find("lane_check");
    NoParams params = {0};
    Launch launch = {.right = ITEMS, .bottom = 1};
    launch.shapes[0] = (PlaneShape){ITEMS, 1, sizeof vectors->inputs, 8};
    launch.shapes[KERNEL_INPUTS] = (PlaneShape){ITEMS, 1, sizeof vectors->expected, 16};
    guint8 *data[KERNEL_PLANES] = {(guint8 *)vectors->inputs, [KERNEL_INPUTS] = (guint8 *)vectors->expected};
    kernel->native[ms_isa_default()](&launch, data, &params);

    if (!run_on_device(gpu, kernel, (MsProgramCall){&launch, MS_PARAMS(params)}, vectors, error))
        return FALSE;
    return memcmp(vectors->outputs, vectors->expected, sizeof vectors->outputs) == 0 ||
           ms_fail(error, MS_ERROR_DEVICE, _("it gave wrong answers in the start-up check"));
}
