/* One run's commands that a GPU has yet to finish, and the transfers among them. Uploads, kernels
 * and downloads go to separate queues, so they overlap. */
#pragma once

#include "core/base/pool.h"
#include "core/device/gpu.h"
#include "core/device/pass.h"

typedef struct {
    MsGpu *gpu;
    MsPool *pool;
    MsTimeline *timeline;
    GQueue commands;
    int transfers;          /* among the commands */
    double expected;        /* seconds that its kernels should take */
    double cost;            /* of its kernels, in the units of MsPass */
    const MsPass *on_trial; /* its results land unpublished, since they may be wrong; or NULL */
} MsFlight;

/* Rows of a plane and where they lie in a buffer. */
typedef struct {
    MsPlane *plane;
    MsRows rows;
    cl_mem buffer;
    int first_row; /* the plane's row at the buffer's start */
} MsExtent;

/* The extent's rows may wrap around the plane. *done is replaced with the last command's event. */
gboolean ms_flight_upload(MsFlight *flight, MsExtent extent, cl_event *done, GError **error);
/* The rows are published in the plane when their commands land. */
gboolean ms_flight_download(MsFlight *flight, MsExtent extent, cl_event after, GError **error);
/* Takes over the event of a kernel that was just enqueued. */
void ms_flight_add_kernel(MsFlight *flight, cl_event event, MsGpuKernel *state, const MsPass *pass,
                          MsRows band);

/* Lands what is finished, and waits until the rest is little enough for a prompt cancel. */
gboolean ms_flight_make_room(MsFlight *flight, GError **error);
gboolean ms_flight_land_all(MsFlight *flight, GError **error);
/* Waits for the commands, and discards their results. */
void ms_flight_abandon(MsFlight *flight);
