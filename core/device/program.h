/* One kernel compiled for one OpenCL device, through a cache on disk. */
#pragma once

#include "core/device/list.h"
#include "kernels/table.h"

typedef struct MsProgram MsProgram;

/* Items in a work-group, unless the kernel asks for more columns, or is too large for so many. */
#define MS_GROUP_COLUMNS 32
#define MS_GROUP_ROWS 4

/* Blocks while it compiles. Thread-safe. */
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

/* Does not block. Thread-safe. `done` may be NULL. */
gboolean ms_program_enqueue(MsProgram *program, cl_command_queue queue, const MsProgramCall *call,
                            cl_event *done, GError **error);

/* Makes *slot hold a reference to `event`, which may be NULL. */
void ms_event_set(cl_event *slot, cl_event event);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsProgram, ms_program_free)
