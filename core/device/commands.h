/* The commands that one run has enqueued on a GPU and not yet retired. They belong to the run's thread.
 *
 * Uploads, kernels and downloads have a queue each, so that they overlap. OpenCL (appendix A) leaves it
 * undefined what happens when one queue writes a buffer while another uses it, even in other rows. So a
 * transfer queue never touches a buffer that is contended: it moves the rows to or from a bounce buffer,
 * and the compute queue copies between that and the real one. */
#pragma once

#include "core/base/pool.h"
#include "core/device/gpu.h"
#include "core/device/pass.h"

typedef struct {
    MsGpu *gpu;
    MsPool *pool;
    MsTimeline *timeline;
    GQueue pending;  /* oldest first */
    int transfers;   /* among them */
    double expected; /* seconds that their kernels should take */
    double cost;     /* of their kernels, in the units of MsPass */
} MsCommands;

/* Rows of a plane and where they lie in a buffer. */
typedef struct {
    MsPlane *plane;
    MsRows rows; /* may wrap around the plane */
    cl_mem buffer;
    int first_row;        /* the plane's row at the buffer's start */
    gboolean contended;   /* kernels may use the buffer during an upload, or write it during a download */
    gboolean unpublished; /* for a download whose rows are not to be published when it retires */
} MsExtent;

/* Each transfer takes effect in order with the kernels on the compute queue. */
gboolean ms_commands_upload(MsCommands *commands, MsExtent extent, GError **error);
gboolean ms_commands_download(MsCommands *commands, MsExtent extent, GError **error);
gboolean ms_commands_launch(MsCommands *commands, MsGpuKernel *kernel, const MsPass *pass,
                            const MsProgramCall *call, GError **error);

/* Retires what is complete, and waits until the rest is little enough for a prompt cancel. */
gboolean ms_commands_throttle(MsCommands *commands, GError **error);
/* Waits for them all, and retires them. */
gboolean ms_commands_finish(MsCommands *commands, GError **error);
/* Waits for them all, and drops their results. The only call that may follow an error. */
void ms_commands_discard(MsCommands *commands);
