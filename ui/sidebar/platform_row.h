/* Heads one platform's formats in the list: its name, why the star is where it is, and what to know. */
#pragma once

#include "ui/panel/panel.h"

#define MS_TYPE_PLATFORM_ROW (ms_platform_row_get_type())
G_DECLARE_FINAL_TYPE(MsPlatformRow, ms_platform_row, MS, PLATFORM_ROW, GtkListBoxRow)

/* NULL for the formats that have no platform. */
void ms_platform_row_show(MsPlatformRow *self, const MsPlatform *platform);
