/* A plane's data in a GPU's memory. It stays there as long as the plane lives, so a source is uploaded
 * once however many formats are tried. Like the plane, it fills from the top. Its buffer is then used
 * again, so whoever enqueues a command on it holds the plane until that is complete. */
#pragma once

#include "core/device/gpu.h"

typedef struct {
    MsGpu *gpu;
    cl_mem buffer;
    gsize size;
    GMutex lock;       /* guards the rest */
    int rows;          /* that hold data for whatever enters the compute queue from now on, and waits for: */
    cl_event uploaded; /* of an upload of the whole plane at once; or NULL */
} MsMirror;

/* Both are thread-safe, and the plane owns what they return. The first makes the mirror if there is
 * none, and gives NULL if the device has no room for it. */
MsMirror *ms_mirror_ensure(MsGpu *gpu, MsPlane *plane);
MsMirror *ms_mirror_find(MsGpu *gpu, MsPlane *plane);

/* Call after changing a plane's data, while no run uses it. Device memory is kept for the new data. */
void ms_mirrors_invalidate(MsPlane *plane);
/* For a plane that no run, and no command that is enqueued, needs on this device. */
void ms_mirror_drop(MsGpu *gpu, MsPlane *plane);
