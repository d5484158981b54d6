#include "core/device/mirror.h"

#include "core/base/lock.h"

/* The rest is left for bands of planes that did not fit, and for the desktop. */
#define RESIDENT_SHARE 0.5

static void free_mirror(gpointer data)
{
    MsMirror *mirror = data;
    ms_event_set(&mirror->uploaded, NULL);
    ms_spares_add(mirror->gpu->spares, mirror->buffer, mirror->size);
    g_mutex_lock(&mirror->gpu->lock);
    mirror->gpu->resident -= mirror->size;
    g_mutex_unlock(&mirror->gpu->lock);
    ms_gpu_unref(mirror->gpu);
    g_mutex_clear(&mirror->lock);
    g_free(mirror);
}

MsMirror *ms_mirror_find(MsGpu *gpu, MsPlane *plane)
{
    return g_datalist_id_get_data(&plane->mirrors, gpu->mirror_key);
}

MsMirror *ms_mirror_ensure(MsGpu *gpu, MsPlane *plane)
{
    MS_HOLD(&gpu->lock);
    MsMirror *mirror = ms_mirror_find(gpu, plane);
    gsize size = ms_plane_size(plane);
    if (mirror || size > gpu->info.max_buffer ||
        (double)(gpu->resident + size) > (double)gpu->info.memory * RESIDENT_SHARE)
        return mirror;
    cl_mem buffer = ms_gpu_take_buffer(gpu, size, NULL);
    if (!buffer)
        return NULL;
    gpu->resident += size;
    mirror = g_new0(MsMirror, 1);
    *mirror = (MsMirror){ms_gpu_ref(gpu), buffer, size};
    g_datalist_id_set_data_full(&plane->mirrors, gpu->mirror_key, mirror, free_mirror);
    return mirror;
}

void ms_mirror_drop(MsGpu *gpu, MsPlane *plane)
{
    g_datalist_id_remove_data(&plane->mirrors, gpu->mirror_key);
}

static void invalidate(GQuark key, gpointer mirror, gpointer unused)
{
    ((MsMirror *)mirror)->rows = 0;
    ms_event_set(&((MsMirror *)mirror)->uploaded, NULL);
}

void ms_mirrors_invalidate(MsPlane *plane)
{
    g_datalist_foreach(&plane->mirrors, invalidate, NULL);
}
