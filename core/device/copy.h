/* A plane's copy on a GPU. It stays there as long as the plane lives, so a source is uploaded once
 * however many formats are tried. Like the plane, it fills from the top. */
#pragma once

#include "core/device/gpu.h"

typedef struct {
    MsGpu *gpu;
    cl_mem buffer;
    gsize size;
    GMutex lock;       /* guards the rest */
    int rows;          /* that hold data once the events below are complete */
    cl_event uploaded; /* the latest of each; or NULL */
    cl_event computed;
} MsCopy;

/* Finds or makes the copy, which the plane owns. NULL if the device has no room for it. */
MsCopy *ms_copy_obtain(MsGpu *gpu, MsPlane *plane);
MsCopy *ms_copy_find(MsGpu *gpu, MsPlane *plane);
/* Call after changing a plane's data, while no run uses it. Device memory is kept for the new data. */
void ms_copies_invalidate(MsPlane *plane);

cl_mem ms_gpu_new_buffer(MsGpu *gpu, gsize size, GError **error);
/* Makes *slot hold a reference to `event`. */
void ms_event_set(cl_event *slot, cl_event event);
