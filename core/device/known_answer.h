/* Tells a working OpenCL device from one that computes wrongly. */
#pragma once

#include "core/device/gpu.h"

/* Runs every lane operation on the device, and compares the answers with the CPU's. Blocks; thread-safe. */
gboolean ms_check_known_answer(MsGpu *gpu, GError **error);
