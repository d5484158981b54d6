/* One kernel compiled for one OpenCL device, through a cache on disk. */
#pragma once

#include "core/device/list.h"
#include "kernels/table.h"

typedef struct MsProgram MsProgram;

MsProgram *ms_program_new(cl_context context, const MsDeviceInfo *device, const MsKernel *kernel,
                          GError **error);
void ms_program_free(MsProgram *program);

typedef struct {
    const Launch *launch;
    cl_mem buffers[KERNEL_PLANES]; /* NULL for unused planes */
    gconstpointer params;
    gsize params_size;
    const cl_event *after;
    cl_uint after_count;
} MsProgramCall;

/* Does not block. Safe from any thread. `done` may be NULL. */
gboolean ms_program_enqueue(MsProgram *program, cl_command_queue queue, const MsProgramCall *call,
                            cl_event *done, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsProgram, ms_program_free)
