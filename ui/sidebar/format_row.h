/* One format's figures in the list. */
#pragma once

#include "ui/panel/panel.h"

#define MS_TYPE_FORMAT_ROW (ms_format_row_get_type())
G_DECLARE_FINAL_TYPE(MsFormatRow, ms_format_row, MS, FORMAT_ROW, GtkListBoxRow)

void ms_format_row_show(MsFormatRow *self, const MsScene *scene, guint position, const MsFormat *recommended);
