/* The sky, the sun and the exposure. */
#pragma once

#include "ui/material/studio.h"

#define MS_TYPE_LIGHT_POPOVER (ms_light_popover_get_type())
G_DECLARE_FINAL_TYPE(MsLightPopover, ms_light_popover, MS, LIGHT_POPOVER, GtkPopover)

void ms_light_popover_set_up(MsLightPopover *self, MsStudio *studio);
