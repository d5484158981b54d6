#pragma once

#include "core/device/devices.h"

/* Has each GPU load, in the background, the kernels that preparing, ranking and mapping the usual kinds of
 * picture will need. */
void ms_preload_for_ranking(MsDevices *devices);
