#include "core/device/known_answer.h"

#include "core/base/error.h"
#include "core/device/copy.h"
#include "core/device/cpu.h"

#define ITEMS 1024

typedef struct {
    guint32 questions[2 * ITEMS];
    guint32 expected[4 * ITEMS];
    guint32 answers[4 * ITEMS];
} Exam;

static gboolean ask_device(MsGpu *gpu, const MsKernel *kernel, MsProgramCall call, Exam *exam, GError **error)
{
    g_autoptr(MsProgram) program = ms_program_new(gpu->context, &gpu->info, kernel, error);
    cl_mem in = program ? ms_gpu_new_buffer(gpu, sizeof exam->questions, error) : NULL;
    cl_mem out = in ? ms_gpu_new_buffer(gpu, sizeof exam->answers, error) : NULL;
    call.buffers[0] = in;
    call.buffers[KERNEL_INPUTS] = out;
    cl_command_queue queue = gpu->compute;
    gboolean ok = out &&
                  ms_cl_ok(clEnqueueWriteBuffer(queue, in, CL_TRUE, 0, sizeof exam->questions,
                                                exam->questions, 0, NULL, NULL),
                           "upload", error) &&
                  ms_program_enqueue(program, queue, &call, NULL, error) &&
                  ms_cl_ok(clEnqueueReadBuffer(queue, out, CL_TRUE, 0, sizeof exam->answers, exam->answers, 0,
                                               NULL, NULL),
                           "download", error);
    g_clear_pointer(&in, clReleaseMemObject);
    g_clear_pointer(&out, clReleaseMemObject);
    return ok;
}

gboolean ms_check_known_answer(MsGpu *gpu, GError **error)
{
    g_autofree Exam *exam = g_new0(Exam, 1);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 2 * ITEMS; i++)
        exam->questions[i] = g_rand_int(random);

    const MsKernel *kernel = ms_kernel_find("lane_check");
    NoParams params = {0};
    Launch launch = {.right = ITEMS, .bottom = 1};
    launch.shapes[0] = (PlaneShape){ITEMS, 1, sizeof exam->questions, 8};
    launch.shapes[KERNEL_INPUTS] = (PlaneShape){ITEMS, 1, sizeof exam->expected, 16};
    guint8 *data[KERNEL_PLANES] = {(guint8 *)exam->questions, [KERNEL_INPUTS] = (guint8 *)exam->expected};
    kernel->native[ms_isa_default()](&launch, data, &params);

    if (!ask_device(gpu, kernel, (MsProgramCall){&launch, MS_PARAMS(params)}, exam, error))
        return FALSE;
    return memcmp(exam->answers, exam->expected, sizeof exam->answers) == 0 ||
           ms_fail(error, MS_ERROR_DEVICE, _("it gave wrong answers in the start-up check"));
}
