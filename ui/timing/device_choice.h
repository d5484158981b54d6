/* The devices that the whole window works on, and the menu and action that choose them. */
#pragma once

#include "core/device/devices.h"
#include "ui/common/text.h"

#include <gtk/gtk.h>

#define MS_TYPE_DEVICE_CHOICE (ms_device_choice_get_type())
G_DECLARE_FINAL_TYPE(MsDeviceChoice, ms_device_choice, MS, DEVICE_CHOICE, GObject)

/* Anyone may read it. Emits "changed" with new devices, and "failed" with a message when a choice does not
 * start. */
struct _MsDeviceChoice {
    GObject parent_instance;
    MsDevices *devices;
    GSimpleAction *action;
    GMenu *menu; /* expects to find the action as "win.device" */

    /*< private >*/
    GHashTable *labels; /* by id; both static or interned */
    GCancellable *starting;
};

/* The choice and, where that leaves it open, the device that worked last. */
MsText ms_device_choice_describe(MsDeviceChoice *self);
