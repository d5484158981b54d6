/* A driver can miscompile one kernel and no other, or only the branch of it that partial blocks take. So
 * the CPU repeats the corners, edges and middle of a pass, until the kernel has agreed with it on a pass of
 * the same kind: with equal parameters, and with blocks and work-groups that end in the same way. */
#pragma once

#include "core/device/node.h"

/* Call on the run's thread once the band is enqueued on `extents`, before any of its rows are published.
 * Fails if the device computed it wrongly. Waits for the device only if there is something to compare. */
gboolean ms_verify_band(MsNode *node, MsRows band, const MsExtent *extents, MsCommands *commands,
                        MsGpuKernel *kernel, MsIsa isa, GError **error);
