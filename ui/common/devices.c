#include "ui/common/devices.h"

#include "core/texture/preload.h"

MsDevices *ms_window_devices_new(const char *choice, GError **error)
{
    MsDevices *devices = ms_devices_new(&(MsDevicesParams){choice, .eager = TRUE, .fall_back = TRUE}, error);
    if (devices)
        ms_preload_for_ranking(devices);
    return devices;
}

static gpointer let_go(gpointer devices)
{
    ms_devices_unref(devices);
    return NULL;
}

void ms_set_devices(MsDevices **slot, MsDevices *devices)
{
    MsDevices *before = *slot;
    *slot = devices ? ms_devices_ref(devices) : NULL;
    if (before)
        g_thread_unref(g_thread_new("devices", let_go, before));
}
