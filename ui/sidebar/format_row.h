/* One variant's figures in the list. */
#pragma once

#include "ui/panel/panel.h"

#define MS_TYPE_FORMAT_ROW (ms_format_row_get_type())
G_DECLARE_FINAL_TYPE(MsFormatRow, ms_format_row, MS, FORMAT_ROW, GtkListBoxRow)

/* Memory, download and score. */
#define MS_FIGURE_COUNT 3

/* Each figure is as wide as the others in its group. */
MsFormatRow *ms_format_row_new(GtkSizeGroup *const widths[MS_FIGURE_COUNT]);
/* `position` counts the listing's rows. */
void ms_format_row_show(MsFormatRow *self, const MsScene *scene, guint position);
guint ms_format_row_get_position(MsFormatRow *self);
