/* Finds uses of an OpenCL buffer that the specification leaves undefined: a command that writes it, and one
 * on another queue that uses it, with no event or wait to order the two. faults.c reports each command. */
#pragma once

#include "core/base/opencl.h"
#include "kernels/launch.h"

typedef struct {
    cl_command_queue queue;
    cl_uint after_count;
    const cl_event *after;
    const cl_event *done; /* or NULL */
    gboolean blocks;
    cl_mem reads[KERNEL_INPUTS], writes[KERNEL_OUTPUTS];
} HazardCommand;

void hazards_note_command(HazardCommand command);
void hazards_note_wait(cl_event event);
/* Call for a new buffer, whose handle may have been another's. */
void hazards_forget(cl_mem buffer);
int hazards_found(void);
