/* The commands that one run has enqueued on a GPU and not yet retired. They belong to the run's thread.
 *
 * Uploads, kernels and downloads have a queue each, so that they overlap. OpenCL (appendix A) leaves it
 * undefined what happens when one queue writes a buffer while another uses it, even in other rows. So a
 * transfer queue never touches a buffer that is contended. A small transfer then goes on the compute queue;
 * a large one goes to or from a bounce buffer, which the compute queue copies. */
#pragma once

#include "core/base/pool.h"
#include "core/device/gpu.h"
#include "core/device/pass.h"

typedef struct {
    MsGpu *gpu;
    MsPool *pool;
    MsTimeline *timeline;
    GQueue pending;         /* oldest first */
    cl_event latest_kernel; /* of the newest kernel among them, which owns it; or NULL */
    int transfers, staged;  /* among them, and those that hold a staging buffer */
    double expected;        /* seconds that their kernels should take */
    double cost;            /* of their kernels, in the units of MsPass */
} MsCommands;

/* Rows of a plane and where they lie in a buffer. */
typedef struct {
    MsPlane *plane;
    MsRows rows; /* may wrap around the plane */
    cl_mem buffer;
    int first_row;      /* the plane's row at the buffer's start */
    gboolean contended; /* the buffer is still being filled, so kernels may be at work on other rows */
    gboolean is_sample; /* a download that is waited for at once, and whose rows are not published */
} MsExtent;

/* A contended upload is in order with the compute queue. Any other sets *ready, for kernels to wait for. */
gboolean ms_commands_upload(MsCommands *commands, MsExtent extent, cl_event *ready, GError **error);
/* Follows the kernels that the run has enqueued. */
gboolean ms_commands_download(MsCommands *commands, MsExtent extent, GError **error);
gboolean ms_commands_launch(MsCommands *commands, MsGpuKernel *kernel, const MsPass *pass,
                            const MsProgramCall *call, GError **error);
/* Once the commands so far are complete. The plane is the run's alone, and must outlive them. */
void ms_commands_drop_mirror(MsCommands *commands, MsPlane *plane);

/* Retires what is complete, and waits until the rest is little enough for a prompt cancel. */
gboolean ms_commands_throttle(MsCommands *commands, GError **error);
/* Waits for them all, and retires them. */
gboolean ms_commands_finish(MsCommands *commands, GError **error);
/* Waits for them all, and drops their results. The only call that may follow an error. */
void ms_commands_discard(MsCommands *commands);
