/* The probed values, the timeline and the device chooser, along the foot of the page. */
#pragma once

#include "ui/panel/panel.h"
#include "ui/timing/device_choice.h"

#define MS_TYPE_STATUS_BAR (ms_status_bar_get_type())
G_DECLARE_FINAL_TYPE(MsStatusBar, ms_status_bar, MS, STATUS_BAR, MsPanel)

/* Names the device that is working, and tells of any that has failed. Call it as work goes on. */
void ms_status_bar_show_device(MsStatusBar *self, MsDeviceChoice *choice);
