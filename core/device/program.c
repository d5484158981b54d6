#undef G_LOG_DOMAIN
#define G_LOG_DOMAIN "mipsmith-opencl"
#include "core/device/program.h"

#include "core/base/error.h"
#include "core/base/lock.h"

#define DIGEST_LENGTH 64
/* From the cl_nv_device_attribute_query extension. */
#define COMPUTE_CAPABILITY_MAJOR 0x4000

struct MsProgram {
    cl_program program;
    cl_kernel kernel;
    size_t group[2];
    GMutex lock; /* arguments belong to the kernel object until it is enqueued */
};

static gboolean device_says(cl_device_id device, cl_device_info what, const char *words)
{
    size_t size = 0;
    clGetDeviceInfo(device, what, 0, NULL, &size);
    g_autofree char *text = g_malloc0(size + 1);
    clGetDeviceInfo(device, what, size, text, NULL);
    return strstr(text, words) != NULL;
}

static char *build_options(const MsDeviceInfo *device, const MsKernel *kernel)
{
    cl_uint generation = 0;
    if (strstr(device->platform, "NVIDIA"))
        clGetDeviceInfo(device->handle, COMPUTE_CAPABILITY_MAJOR, sizeof generation, &generation, NULL);
    if (generation >= 7 && kernel->most_registers)
        return g_strdup_printf("-cl-std=CL1.2 -w -DLANES_PTX -cl-nv-maxrregcount=%d", kernel->most_registers);
    if (generation >= 7)
        return g_strdup("-cl-std=CL1.2 -w -DLANES_PTX");
    /* Compilers declare the extension's functions only in OpenCL C 3.0, and some define its macros without
     * it. */
    gboolean dots = device_says(device->handle, CL_DEVICE_VERSION, "OpenCL 3.") &&
                    device_says(device->handle, CL_DEVICE_EXTENSIONS, "cl_khr_integer_dot_product");
    /* CPU runtimes take six times as long to compile unrolled code, and native lanes beat them anyway. */
    cl_device_type type = 0;
    clGetDeviceInfo(device->handle, CL_DEVICE_TYPE, sizeof type, &type, NULL);
    /* PoCL 6's optimiser aborts the process on some kernels, which no check could catch. */
    gboolean aborts =
        strstr(device->platform, "Portable Computing") && g_str_has_prefix(device->driver, "6.");
    return g_strconcat(dots ? "-cl-std=CL3.0 -w -DLANES_DOT_EXTENSION" : "-cl-std=CL1.2 -w",
                       type & CL_DEVICE_TYPE_CPU ? " -DLANES_ROLLED" : "", aborts ? " -cl-opt-disable" : "",
                       NULL);
}

static char *whole_source(const MsKernel *kernel)
{
    g_autofree char *files = g_strjoinv("", (char **)kernel->sources);
    return g_strdup_printf("%sENTRY(%s, %s)\n", files, kernel->name, kernel->params_type);
}

static char *cache_path(const MsDeviceInfo *device, const char *source, const char *options)
{
    g_autofree char *key =
        g_strjoin("\n", device->platform, device->name, device->driver, options, source, NULL);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, key, -1);
    return g_build_filename(g_get_user_cache_dir(), "mipsmith", "programs", digest, NULL);
}

/* A cached binary follows its own digest, because drivers crash on damaged ones. */
static cl_program load_cached(cl_context context, cl_device_id device, const char *path, const char *options)
{
    g_autofree char *file = NULL;
    gsize size = 0;
    if (!g_file_get_contents(path, &file, &size, NULL) || size <= DIGEST_LENGTH)
        return NULL;
    const guchar *binary = (const guchar *)file + DIGEST_LENGTH;
    size -= DIGEST_LENGTH;
    g_autofree char *digest = g_compute_checksum_for_data(G_CHECKSUM_SHA256, binary, size);
    if (memcmp(digest, file, DIGEST_LENGTH) != 0)
        return NULL;
    cl_program program = clCreateProgramWithBinary(context, 1, &device, &size, &binary, NULL, NULL);
    if (program && clBuildProgram(program, 1, &device, options, NULL, NULL) != CL_SUCCESS)
        g_clear_pointer(&program, clReleaseProgram);
    return program;
}

/* The cache only saves time, so a failure here is not worth a word. */
static void store_cached(cl_program program, const char *path)
{
    size_t size = 0;
    if (clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL) != CL_SUCCESS ||
        size == 0)
        return;
    g_autofree guchar *file = g_malloc(DIGEST_LENGTH + size);
    guchar *binary = file + DIGEST_LENGTH;
    if (clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL) != CL_SUCCESS)
        return;
    g_autofree char *digest = g_compute_checksum_for_data(G_CHECKSUM_SHA256, binary, size);
    memcpy(file, digest, DIGEST_LENGTH);
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0700);
    g_file_set_contents(path, (const char *)file, (gssize)(DIGEST_LENGTH + size), NULL);
}

static cl_program compile(cl_context context, cl_device_id device, const char *source, const char *options,
                          GError **error)
{
    cl_int status = CL_SUCCESS;
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &status);
    if (!ms_cl_ok(status, "clCreateProgramWithSource", error))
        return NULL;
    if (ms_cl_ok(clBuildProgram(program, 1, &device, options, NULL, NULL), "clBuildProgram", error))
        return program;
    size_t size = 0;
    clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    g_autofree char *log = g_malloc0(size + 1);
    clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, size, log, NULL);
    g_debug("%s", log);
    clReleaseProgram(program);
    return NULL;
}

MsProgram *ms_program_new(cl_context context, const MsDeviceInfo *device, const MsKernel *kernel,
                          GError **error)
{
    g_autofree char *options = build_options(device, kernel);
    g_autofree char *source = whole_source(kernel);
    g_autofree char *path = cache_path(device, source, options);

    g_autoptr(MsProgram) program = g_new0(MsProgram, 1);
    program->program = load_cached(context, device->handle, path, options);
    if (!program->program) {
        program->program = compile(context, device->handle, source, options, error);
        if (!program->program)
            return NULL;
        store_cached(program->program, path);
    }
    cl_int status = CL_SUCCESS;
    program->kernel = clCreateKernel(program->program, "entry", &status);
    if (!ms_cl_ok(status, "clCreateKernel", error))
        return NULL;

    size_t most = 1;
    clGetKernelWorkGroupInfo(program->kernel, device->handle, CL_KERNEL_WORK_GROUP_SIZE, sizeof most, &most,
                             NULL);
    size_t columns = kernel->group_columns ? (size_t)kernel->group_columns : MS_GROUP_COLUMNS;
    program->group[0] = MIN(most, columns);
    program->group[1] = CLAMP(most / columns, 1, MS_GROUP_ROWS);
    return g_steal_pointer(&program);
}

void ms_program_free(MsProgram *program)
{
    g_clear_pointer(&program->kernel, clReleaseKernel);
    g_clear_pointer(&program->program, clReleaseProgram);
    g_mutex_clear(&program->lock);
    g_free(program);
}

void ms_event_set(cl_event *slot, cl_event event)
{
    if (event)
        clRetainEvent(event);
    if (*slot)
        clReleaseEvent(*slot);
    *slot = event;
}

static size_t round_up(int count, size_t multiple)
{
    return ((size_t)count + multiple - 1) / multiple * multiple;
}

gboolean ms_program_enqueue(MsProgram *program, cl_command_queue queue, const MsProgramCall *call,
                            cl_event *done, GError **error)
{
    const Launch *launch = call->launch;
    MS_HOLD(&program->lock);
    cl_int status = clSetKernelArg(program->kernel, KERNEL_PLANES, sizeof *launch, launch);
    if (status == CL_SUCCESS)
        status = clSetKernelArg(program->kernel, KERNEL_PLANES + 1, call->params_size, call->params);
    for (cl_uint i = 0; i < KERNEL_PLANES && status == CL_SUCCESS; i++)
        status = clSetKernelArg(program->kernel, i, sizeof(cl_mem), &call->buffers[i]);
    if (!ms_cl_ok(status, "clSetKernelArg", error))
        return FALSE;
    size_t grid[2] = {round_up(launch->right - launch->left, program->group[0]),
                      round_up(launch->bottom - launch->top, program->group[1])};
    status = clEnqueueNDRangeKernel(queue, program->kernel, 2, NULL, grid, program->group, call->after_count,
                                    call->after_count ? call->after : NULL, done);
    return ms_cl_ok(status, "clEnqueueNDRangeKernel", error);
}
