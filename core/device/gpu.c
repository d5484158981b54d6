#include "core/device/gpu.h"

#include "core/base/error.h"
#include "core/base/lock.h"

/* Pinning one takes 5 ms on an H100, in which no other thread can use the driver. */
#define USUAL_STAGING 12
/* Of a device's own memory, for buffers that nothing uses. */
#define SPARE_SHARE 16
#define MOST_SPARE_BYTES ((guint64)1 << 30)

static void free_kernel(gpointer data)
{
    MsGpuKernel *kernel = data;
    g_clear_pointer(&kernel->program, ms_program_free);
    g_hash_table_unref(kernel->verified);
    g_free(kernel);
}

static MsPinned *pin(MsGpu *gpu, gsize size, GError **error)
{
    cl_int status = CL_SUCCESS;
    MsPinned pinned = {gpu, clCreateBuffer(gpu->context, CL_MEM_ALLOC_HOST_PTR, size, NULL, &status)};
    if (!ms_cl_ok(status, "clCreateBuffer", error))
        return NULL;
    pinned.data = clEnqueueMapBuffer(gpu->upload, pinned.buffer, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, size,
                                     0, NULL, NULL, &status);
    if (!ms_cl_ok(status, "clEnqueueMapBuffer", error)) {
        clReleaseMemObject(pinned.buffer);
        return NULL;
    }
    return g_memdup2(&pinned, sizeof pinned);
}

static void unpin(gpointer data)
{
    MsPinned *pinned = data;
    clEnqueueUnmapMemObject(pinned->gpu->upload, pinned->buffer, pinned->data, 0, NULL, NULL);
    clReleaseMemObject(pinned->buffer);
    g_free(pinned);
}

MsTransfer ms_transfer_for(const MsDeviceInfo *info)
{
    return info->unified ? MS_TRANSFER_MAPPED : MS_TRANSFER_PINNED;
}

MsGpu *ms_gpu_open(const MsDeviceInfo *info, MsTransfer transfer, GError **error)
{
    static int opened;
    g_autofree char *key = g_strdup_printf("mipsmith-gpu-%d", g_atomic_int_add(&opened, 1));
    g_autoptr(MsGpu) gpu = g_atomic_rc_box_new0(MsGpu);
    gpu->info = *info;
    gpu->transfer = transfer == MS_TRANSFER_AUTO ? ms_transfer_for(info) : transfer;
    gpu->spares = ms_spares_new(info->unified ? 0 : MIN(info->memory / SPARE_SHARE, MOST_SPARE_BYTES));
    gpu->mirror_key = g_quark_from_string(key);
    gpu->kernels = g_hash_table_new_full(NULL, NULL, NULL, free_kernel);

    cl_int status = CL_SUCCESS;
    gpu->context = clCreateContext(NULL, 1, &info->handle, NULL, NULL, &status);
    if (!ms_cl_ok(status, "clCreateContext", error))
        return NULL;
    cl_command_queue *queues[] = {&gpu->upload, &gpu->compute, &gpu->download};
    for (gsize i = 0; i < G_N_ELEMENTS(queues); i++) {
        *queues[i] = clCreateCommandQueue(gpu->context, info->handle, CL_QUEUE_PROFILING_ENABLE, &status);
        if (!ms_cl_ok(status, "clCreateCommandQueue", error))
            return NULL;
    }
    return g_steal_pointer(&gpu);
}

MsGpu *ms_gpu_ref(MsGpu *gpu)
{
    return g_atomic_rc_box_acquire(gpu);
}

static void close_queue(cl_command_queue queue)
{
    clFinish(queue);
    clReleaseCommandQueue(queue);
}

static void clear(gpointer data)
{
    MsGpu *gpu = data;
    g_slist_free_full(gpu->spare_staging, unpin);
    ms_spares_free(gpu->spares);
    g_clear_pointer(&gpu->upload, close_queue);
    g_clear_pointer(&gpu->compute, close_queue);
    g_clear_pointer(&gpu->download, close_queue);
    g_hash_table_unref(gpu->kernels);
    g_clear_pointer(&gpu->context, clReleaseContext);
    g_clear_error(&gpu->failure);
    g_cond_clear(&gpu->changed);
    g_mutex_clear(&gpu->mapping);
    g_mutex_clear(&gpu->lock);
}

void ms_gpu_unref(MsGpu *gpu)
{
    g_atomic_rc_box_release_full(gpu, clear);
}

void ms_gpu_fail(MsGpu *gpu, const GError *error)
{
    MS_HOLD(&gpu->lock);
    if (!gpu->failure)
        g_atomic_pointer_set(
            &gpu->failure, g_error_new(MS_ERROR, MS_ERROR_DEVICE, "%s: %s", gpu->info.name, error->message));
    g_cond_broadcast(&gpu->changed);
}

gboolean ms_gpu_has_failed(MsGpu *gpu, GError **error)
{
    const GError *failure = g_atomic_pointer_get(&gpu->failure);
    if (failure)
        g_propagate_error(error, g_error_copy(failure));
    return failure != NULL;
}

MsGpuKernel *ms_gpu_kernel(MsGpu *gpu, const MsKernel *kernel)
{
    MS_HOLD(&gpu->lock);
    MsGpuKernel *state = g_hash_table_lookup(gpu->kernels, kernel);
    if (!state) {
        state = g_new0(MsGpuKernel, 1);
        state->verified =
            g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
        g_hash_table_insert(gpu->kernels, (gpointer)kernel, state);
    }
    return state;
}

double ms_gpu_pace(MsGpu *gpu, const MsGpuKernel *kernel)
{
    MS_HOLD(&gpu->lock);
    return kernel->pace;
}

void ms_gpu_compile(MsGpu *gpu, const MsKernel *kernel)
{
    g_autoptr(GError) error = NULL;
    double start = ms_now();
    MsProgram *program = ms_program_new(gpu->context, &gpu->info, kernel, &error);
    if (!program) {
        ms_gpu_fail(gpu, error);
        return;
    }
    MsGpuKernel *state = ms_gpu_kernel(gpu, kernel);
    MS_HOLD(&gpu->lock);
    state->program = program;
    state->compile = (MsSpan){"compile", gpu->info.id, start, ms_now() - start};
    g_cond_broadcast(&gpu->changed);
}

cl_mem ms_gpu_take_buffer(MsGpu *gpu, gsize size, GError **error)
{
    cl_mem spare = ms_spares_take(gpu->spares, size);
    if (spare)
        return spare;
    cl_mem_flags flags = gpu->transfer == MS_TRANSFER_MAPPED ? CL_MEM_ALLOC_HOST_PTR : CL_MEM_READ_WRITE;
    cl_int status = CL_SUCCESS;
    cl_mem buffer = clCreateBuffer(gpu->context, flags, size, NULL, &status);
    return ms_cl_ok(status, "clCreateBuffer", error) ? buffer : NULL;
}

/* Or NULL, and then counts the one that the caller is to pin. */
static MsPinned *take_spare_staging(MsGpu *gpu)
{
    MS_HOLD(&gpu->lock);
    MsPinned *spare = gpu->spare_staging ? gpu->spare_staging->data : NULL;
    gpu->spare_staging = g_slist_remove(gpu->spare_staging, spare);
    gpu->staging_count += !spare;
    return spare;
}

MsPinned *ms_gpu_take_staging(MsGpu *gpu, GError **error)
{
    MsPinned *spare = take_spare_staging(gpu);
    return spare ? spare : pin(gpu, MS_STAGING_SIZE, error);
}

void ms_gpu_recycle_staging(MsGpu *gpu, MsPinned *staging)
{
    MS_HOLD(&gpu->lock);
    gpu->spare_staging = g_slist_prepend(gpu->spare_staging, staging);
}

gboolean ms_gpu_is_short_of_staging(MsGpu *gpu)
{
    MS_HOLD(&gpu->lock);
    return !gpu->spare_staging && gpu->staging_count >= USUAL_STAGING;
}

void ms_gpu_stock_staging(MsGpu *gpu)
{
    MsPinned *stock[USUAL_STAGING];
    int count = 0;
    while (gpu->transfer == MS_TRANSFER_PINNED && count < USUAL_STAGING &&
           (stock[count] = ms_gpu_take_staging(gpu, NULL)))
        count++;
    while (count > 0)
        ms_gpu_recycle_staging(gpu, stock[--count]);
}

static void release_plane_memory(gpointer data)
{
    MsGpu *gpu = ((MsPinned *)data)->gpu;
    unpin(data);
    ms_gpu_unref(gpu);
}

MsPlane *ms_gpu_new_pinned_plane(MsGpu *gpu, int width, int height, int texel_size)
{
    gsize pitch = (gsize)width * (gsize)texel_size;
    MsPinned *pinned = pin(gpu, pitch * (gsize)height, NULL);
    if (!pinned)
        return NULL;
    ms_gpu_ref(gpu);
    MsPlane *plane =
        ms_plane_new_for_data(width, height, texel_size, pitch, pinned->data, release_plane_memory, pinned);
    plane->pinned = TRUE;
    return plane;
}
