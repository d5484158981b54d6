#include "core/device/copy.h"

#include "core/base/lock.h"

/* The rest is left for bands of planes that did not fit, and for the desktop. */
#define RESIDENT_SHARE 0.5

void ms_event_set(cl_event *slot, cl_event event)
{
    if (event)
        clRetainEvent(event);
    if (*slot)
        clReleaseEvent(*slot);
    *slot = event;
}

cl_mem ms_gpu_new_buffer(MsGpu *gpu, gsize size, GError **error)
{
    cl_mem_flags flags = gpu->transfer == MS_TRANSFER_MAPPED ? CL_MEM_ALLOC_HOST_PTR : CL_MEM_READ_WRITE;
    cl_int status = CL_SUCCESS;
    cl_mem buffer = clCreateBuffer(gpu->context, flags, size, NULL, &status);
    return ms_cl_ok(status, "clCreateBuffer", error) ? buffer : NULL;
}

static void free_copy(gpointer data)
{
    MsCopy *copy = data;
    ms_event_set(&copy->uploaded, NULL);
    ms_event_set(&copy->computed, NULL);
    clReleaseMemObject(copy->buffer);
    g_mutex_lock(&copy->gpu->lock);
    copy->gpu->resident -= copy->size;
    g_mutex_unlock(&copy->gpu->lock);
    ms_gpu_unref(copy->gpu);
    g_mutex_clear(&copy->lock);
    g_free(copy);
}

MsCopy *ms_copy_find(MsGpu *gpu, MsPlane *plane)
{
    return g_datalist_id_get_data(&plane->copies, gpu->copy_key);
}

MsCopy *ms_copy_obtain(MsGpu *gpu, MsPlane *plane)
{
    MS_HOLD(&gpu->lock);
    MsCopy *copy = ms_copy_find(gpu, plane);
    gsize size = ms_plane_size(plane);
    if (copy || size > gpu->info.max_buffer ||
        (double)(gpu->resident + size) > (double)gpu->info.memory * RESIDENT_SHARE)
        return copy;
    cl_mem buffer = ms_gpu_new_buffer(gpu, size, NULL);
    if (!buffer)
        return NULL;
    gpu->resident += size;
    copy = g_new0(MsCopy, 1);
    *copy = (MsCopy){ms_gpu_ref(gpu), buffer, size};
    g_datalist_id_set_data_full(&plane->copies, gpu->copy_key, copy, free_copy);
    return copy;
}

static void invalidate(GQuark key, gpointer copy, gpointer unused)
{
    ((MsCopy *)copy)->rows = 0;
}

void ms_copies_invalidate(MsPlane *plane)
{
    g_datalist_foreach(&plane->copies, invalidate, NULL);
}
