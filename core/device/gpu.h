/* An opened OpenCL device: its queues, compiled kernels and staging memory. All runs share it, and every
 * call is thread-safe. devices.h gives the order of the locks. */
#pragma once

#include "core/base/timeline.h"
#include "core/device/program.h"
#include "core/device/spares.h"
#include "core/image/plane.h"

typedef enum {
    MS_TRANSFER_AUTO,   /* mapped where memory is shared with the host, else pinned */
    MS_TRANSFER_PLAIN,  /* straight from pageable memory */
    MS_TRANSFER_PINNED, /* through page-locked staging buffers */
    MS_TRANSFER_MAPPED, /* by mapping the device's buffer */
} MsTransfer;

typedef enum { MS_DEMAND_NONE, MS_DEMAND_PRELOAD, MS_DEMAND_NEEDED, MS_DEMAND_TAKEN } MsDemand;

/* A kernel's state on one device. Guarded by the device's lock. */
typedef struct {
    MsDemand demand;      /* for its compilation; guarded by the lock of MsDevices instead */
    MsProgram *program;   /* NULL until compiled, and constant from then on */
    MsSpan compile;       /* cleared once a timeline has it */
    GHashTable *verified; /* the kinds of pass on which it has agreed with the CPU */
    double pace;          /* seconds for each unit of a pass's cost, as last measured; 0 before that */
} MsGpuKernel;

/* Page-locked host memory. */
typedef struct MsPinned MsPinned;

typedef struct {
    MsDeviceInfo info;
    MsTransfer transfer;
    cl_context context;
    cl_command_queue upload, compute, download;
    MsSpares *spares;
    GQuark mirror_key; /* names this device's mirror of a plane */
    int runs;          /* atomic */
    GMutex mapping;    /* held while a buffer is mapped for writing, when no kernel may be enqueued */

    GMutex lock;   /* guards the rest */
    GCond changed; /* a kernel was compiled, or the device failed */
    GHashTable *kernels;
    GError *failure;  /* set once, atomically; the device is then not used again */
    MsSpan start;     /* cleared once a timeline has it */
    guint64 resident; /* bytes in mirrors */
    GSList *spare_staging;
    int staging_count; /* in use or spare */
} MsGpu;

struct MsPinned {
    MsGpu *gpu;
    cl_mem buffer;
    guint8 *data;
};

#define MS_STAGING_SIZE ((gsize)8 << 20)

/* What MS_TRANSFER_AUTO means on this device. */
MsTransfer ms_transfer_for(const MsDeviceInfo *info);

MsGpu *ms_gpu_open(const MsDeviceInfo *info, MsTransfer transfer, GError **error);
MsGpu *ms_gpu_ref(MsGpu *gpu);
void ms_gpu_unref(MsGpu *gpu);

void ms_gpu_fail(MsGpu *gpu, const GError *error);
/* Gives a copy of the failure, if there was one. Never waits. */
gboolean ms_gpu_has_failed(MsGpu *gpu, GError **error);

/* The entry lives as long as the device. */
MsGpuKernel *ms_gpu_kernel(MsGpu *gpu, const MsKernel *kernel);
double ms_gpu_pace(MsGpu *gpu, const MsGpuKernel *kernel);
/* Blocks while it compiles. A kernel that does not compile fails the device. */
void ms_gpu_compile(MsGpu *gpu, const MsKernel *kernel);

/* One of the spares, or else a new one. Its contents are undefined. Release it, or add it to the spares. */
cl_mem ms_gpu_take_buffer(MsGpu *gpu, gsize size, GError **error);

/* Of MS_STAGING_SIZE. Recycle it once no command needs it. */
MsPinned *ms_gpu_take_staging(MsGpu *gpu, GError **error);
void ms_gpu_recycle_staging(MsGpu *gpu, MsPinned *staging);
/* Whether the usual number of staging buffers are all in use, so that waiting for one beats pinning more. */
gboolean ms_gpu_is_short_of_staging(MsGpu *gpu);
/* Pins that number ahead of the first job. Blocks. */
void ms_gpu_stock_staging(MsGpu *gpu);
/* A plane that transfers with no staging; NULL if memory cannot be pinned. */
MsPlane *ms_gpu_new_pinned_plane(MsGpu *gpu, int width, int height, int texel_size);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsGpu, ms_gpu_unref)
