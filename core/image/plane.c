#include "core/image/plane.h"

#include "core/base/lock.h"
#include "core/base/memory.h"

#include <string.h>

#define CANCEL_POLL (10 * G_TIME_SPAN_MILLISECOND)

MsPlane *ms_plane_new(int width, int height, int texel_size)
{
    gsize pitch = ((gsize)width * (gsize)texel_size + 3) / 4 * 4;
    gpointer data = ms_memory_new(pitch * (gsize)height);
    return ms_plane_new_for_data(width, height, texel_size, pitch, data, ms_memory_free, data);
}

MsPlane *ms_plane_new_for_data(int width, int height, int texel_size, gsize pitch, gpointer data,
                               GDestroyNotify release, gpointer owner)
{
    MsPlane *plane = g_new(MsPlane, 1);
    *plane =
        (MsPlane){width,          height,        texel_size, pitch, data, .references = 1, .release = release,
                  .owner = owner, .rows = height};
    return plane;
}

MsPlane *ms_plane_ref(MsPlane *plane)
{
    g_atomic_int_inc(&plane->references);
    return plane;
}

void ms_plane_unref(MsPlane *plane)
{
    if (!g_atomic_int_dec_and_test(&plane->references))
        return;
    g_datalist_clear(&plane->mirrors);
    if (plane->release)
        plane->release(plane->owner);
    g_clear_error(&plane->error);
    g_cond_clear(&plane->changed);
    g_mutex_clear(&plane->lock);
    g_free(plane);
}

void ms_plane_slide(MsPlane *plane, int first)
{
    if (plane->release != ms_memory_free)
        return;
    memmove(plane->data, ms_plane_row(plane, first), (gsize)(ms_plane_rows(plane) - first) * plane->pitch);
    plane->first_row = first;
}

void ms_plane_discard_all(MsPlane *plane)
{
    if (plane->release == ms_memory_free)
        ms_memory_discard_all(plane->data, ms_plane_size(plane));
}

GBytes *ms_plane_bytes(MsPlane *plane)
{
    return g_bytes_new_with_free_func(plane->data, ms_plane_size(plane), (GDestroyNotify)ms_plane_unref,
                                      ms_plane_ref(plane));
}

void ms_plane_publish(MsPlane *plane, int rows)
{
    MS_HOLD(&plane->lock);
    plane->rows = MIN(rows, plane->height);
    g_cond_broadcast(&plane->changed);
}

void ms_plane_fail(MsPlane *plane, const GError *error)
{
    MS_HOLD(&plane->lock);
    if (!plane->error)
        plane->error = g_error_copy(error);
    g_cond_broadcast(&plane->changed);
}

int ms_plane_rows(MsPlane *plane)
{
    MS_HOLD(&plane->lock);
    return plane->rows;
}

gboolean ms_plane_wait(MsPlane *plane, int rows, GCancellable *cancellable, GError **error)
{
    MS_HOLD(&plane->lock);
    while (!plane->error && plane->rows < MIN(rows, plane->height)) {
        if (g_cancellable_set_error_if_cancelled(cancellable, error))
            return FALSE;
        g_cond_wait_until(&plane->changed, &plane->lock, g_get_monotonic_time() + CANCEL_POLL);
    }
    if (plane->error)
        g_propagate_error(error, g_error_copy(plane->error));
    return !plane->error;
}
