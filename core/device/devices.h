/* The devices that jobs may use: the CPU, and the OpenCL devices that the user's choice allows.
 * One set serves any number of jobs at once, and every call is thread-safe.
 *
 * The device layer's locks are taken in this order, and never two from one line:
 *
 *     MsDevices.lock    MsMirror.lock
 *     MsGpu.mapping
 *     MsGpu.lock        MsProgram.lock
 *     the locks inside planes, spares, pools and timelines
 */
#pragma once

#include "core/base/pool.h"
#include "core/device/gpu.h"

#define MS_MOST_THREADS 1024

typedef struct MsDevices MsDevices;

typedef struct {
    const char *choice; /* "auto" or NULL, "cpu", "gpu", an id, or part of a device's name */
    int threads;        /* 0 for every core */
    gboolean eager;     /* ready the GPUs for work now, not when a job proves long enough */
    MsTransfer transfer;
    gboolean fall_back; /* the CPU takes over from a named device too, if that fails after its start */
    gboolean any_grid;  /* with "auto": a GPU also gets passes that are too small to gain from it */
} MsDevicesParams;

/* "auto" and "cpu" return at once. Any other choice blocks while the device starts, and fails if it
 * does not. Jobs then wait for its kernels, and fail with it unless `fall_back` is set. */
MsDevices *ms_devices_new(const MsDevicesParams *params, GError **error);
MsDevices *ms_devices_ref(MsDevices *devices);
/* The last reference waits for a start or a compilation that is under way. */
void ms_devices_unref(MsDevices *devices);

/* Whether a driver is at work in the background. A process that is done need not wait for it, but
 * must then leave through ms_program_end(), since drivers do not survive their own exit handlers. */
gboolean ms_devices_busy(MsDevices *devices);

MsPool *ms_devices_pool(MsDevices *devices);
MsIsa ms_devices_isa(const MsDevices *devices);
/* Whether an OpenCL device was named, so that kernels wait for it. */
gboolean ms_devices_forced(const MsDevices *devices);
/* Whether passes that are too small to gain from a GPU go to one all the same. */
gboolean ms_devices_take_any_grid(const MsDevices *devices);
/* Whether an OpenCL device has started, and still works. */
gboolean ms_devices_have_gpu(MsDevices *devices);
/* Appends a string for each GPU that has failed since the last call: why, and what is used in its place.
 * That is news about the machine and not about a texture, so it is told once and stored nowhere. */
void ms_devices_take_notices(MsDevices *devices, GPtrArray *notices);

/* The name of the OpenCL device that was given the latest band of a kernel; NULL for the CPU, or before
 * any. Interned. */
const char *ms_devices_latest(MsDevices *devices);

/* Has the kernel loaded from the cache, or compiled, in the background on each GPU as soon as that has
 * started, so that the first job to need it can run there. Kernels that a job needs now go ahead. Returns
 * at once, starts no GPU, and ignores NULL, or a name that is no kernel's. */
void ms_devices_preload(MsDevices *devices, const char *kernel);

/* A plane that reaches a started GPU with no staging copy, for data that streams through it. */
MsPlane *ms_devices_new_plane(MsDevices *devices, int width, int height, int texel_size);

/* For whoever knows how far a job of many runs has come, from 0 to 1. The rest is taken to be like it, which
 * may start the GPUs. A lower fraction than the last is that of another job. */
void ms_devices_note_progress(MsDevices *devices, double fraction);

/* For runs. Reports the seconds that a GPU would have saved on a band, and that it would on the rest of the
 * run, which may start the GPUs. */
void ms_devices_note_gain(MsDevices *devices, double missed, double ahead);
/* While a GPU starts, runs take turns with their bands: one keeps every core busy, and a batch's worth of
 * them would make the start three times as long. Waits for the turn, and gives whether there is one to end.
 */
gboolean ms_devices_take_turn(MsDevices *devices);
void ms_devices_end_turn(MsDevices *devices);
/* Reports who was given a band of a kernel; NULL for the CPU. */
void ms_devices_note_band(MsDevices *devices, const MsGpu *gpu);
/* The working GPU with the fewest runs, or NULL; give it back with ms_devices_release_gpu(). */
MsGpu *ms_devices_claim_gpu(MsDevices *devices);
void ms_devices_release_gpu(MsGpu *gpu);
/* Starts compiling in the background, unless that was asked before. */
void ms_devices_request_kernel(MsDevices *devices, MsGpu *gpu, const MsKernel *kernel);
/* Whether the CPU may run kernels. If not, the error says which device was lost. */
gboolean ms_devices_allow_cpu(MsDevices *devices, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsDevices, ms_devices_unref)
