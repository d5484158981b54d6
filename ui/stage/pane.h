/* One view of the sheet: a column's picture, or its heatmap. The original's pane also wipes and flips. */
#pragma once

#include "ui/panel/panel.h"

#define MS_TYPE_PANE (ms_pane_get_type())
G_DECLARE_FINAL_TYPE(MsPane, ms_pane, MS, PANE, MsPanel)

MsPane *ms_pane_new(int column, gboolean heat);
/* Whose picture lies at this distance from the left, in device pixels. */
int ms_pane_column_at(MsPane *self, double x);
/* Where the wipe is, likewise; negative if the pane has none. */
double ms_pane_get_wipe(MsPane *self);
