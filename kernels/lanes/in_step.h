/* For a kernel whose code outgrows a GPU's instruction cache. Work-items that drift apart each fetch it for
 * themselves; kept in step, they share the fetches, and the more so in a wide work-group. That doubles ETC2's
 * speed on an H100. */
#pragma once

#include "kernels/lanes/lanes.h"

/* Waits for the work-group. Call it only where every item of the grid passes. OpenCL's own barrier would wait
 * for those beyond the grid's edge too, so only NVIDIA's is used. */
LANE_FN void keep_in_step(void)
{
#ifdef LANES_PTX
    __asm__ volatile("barrier.sync 0;");
#endif
}
