#pragma once

#include "core/device/devices.h"

/* As ms_devices_new(), but GPUs start at once, and load the kernels that opening a picture calls for. */
MsDevices *ms_window_devices_new(const char *choice, GError **error);

/* Like g_set_object(). The old set is let go on another thread, since that may wait for a driver. */
void ms_set_devices(MsDevices **slot, MsDevices *devices);
