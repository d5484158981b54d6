#pragma once

#include "core/device/devices.h"

/* Like g_set_object(). The old set is let go on another thread, since that may wait for a driver. */
void ms_set_devices(MsDevices **slot, MsDevices *devices);
