/* One map of the material: its job, its format and figures, and the switch to its original. */
#pragma once

#include "ui/material/studio.h"

#include <gtk/gtk.h>

#define MS_TYPE_MAP_ROW (ms_map_row_get_type())
G_DECLARE_FINAL_TYPE(MsMapRow, ms_map_row, MS, MAP_ROW, GtkListBoxRow)

/* It shows whichever map has its index in the list. */
GtkWidget *ms_map_row_new(MsStudio *studio, GSettings *settings);
void ms_map_row_refresh(MsMapRow *self);
