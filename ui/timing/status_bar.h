/* The probed values, the timeline and the device chooser, along the foot of the page. */
#pragma once

#include "ui/common/panel.h"

#define MS_TYPE_STATUS_BAR (ms_status_bar_get_type())
G_DECLARE_FINAL_TYPE(MsStatusBar, ms_status_bar, MS, STATUS_BAR, MsPanel)

GtkMenuButton *ms_status_bar_get_device_button(MsStatusBar *self);
