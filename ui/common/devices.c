#include "ui/common/devices.h"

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
