/* An opened OpenCL device: its queues, compiled kernels and staging memory. Shared by all runs. */
#pragma once

#include "core/base/timeline.h"
#include "core/device/program.h"
#include "core/image/plane.h"

typedef enum {
    MS_TRANSFER_AUTO,   /* mapped where memory is shared with the host, else pinned */
    MS_TRANSFER_PLAIN,  /* straight from pageable memory */
    MS_TRANSFER_PINNED, /* through page-locked staging buffers */
    MS_TRANSFER_MAPPED, /* by mapping the device's buffer */
} MsTransfer;

/* A kernel's state on one device. Guarded by the device's lock. */
typedef struct {
    gboolean requested;
    MsProgram *program;  /* NULL until compiled */
    MsSpan compile;      /* cleared once a timeline has it */
    gboolean checked;    /* has agreed with the CPU on real data */
    double item_seconds; /* as last measured; 0 before that */
} MsGpuKernel;

/* Page-locked host memory. */
typedef struct MsPinned MsPinned;

typedef struct {
    MsDeviceInfo info;
    MsTransfer transfer;
    cl_context context;
    cl_command_queue upload, compute, download;
    GQuark copy_key; /* names this device's copy of a plane */

    GMutex lock;
    GCond changed; /* a kernel was compiled, or the device failed */
    GHashTable *kernels;
    GError *failure; /* once set, the device is not used again */
    MsSpan start;    /* cleared once a timeline has it */
    int runs;
    guint64 resident; /* bytes in copies of planes */
    GSList *spare_staging;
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
/* Gives a copy of the failure, if there was one. */
gboolean ms_gpu_has_failed(MsGpu *gpu, GError **error);

/* The entry lives as long as the device. Call with the lock held. */
MsGpuKernel *ms_gpu_kernel(MsGpu *gpu, const MsKernel *kernel);
/* Blocks while it compiles. A kernel that does not compile fails the device. */
void ms_gpu_compile(MsGpu *gpu, const MsKernel *kernel);

/* Staging buffers of MS_STAGING_SIZE are reused, since pinning memory takes milliseconds. */
MsPinned *ms_gpu_take_staging(MsGpu *gpu, GError **error);
void ms_gpu_return_staging(MsPinned *staging);
/* A plane that transfers with no staging; NULL if memory cannot be pinned. */
MsPlane *ms_gpu_new_pinned_plane(MsGpu *gpu, int width, int height, int texel_size);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsGpu, ms_gpu_unref)
