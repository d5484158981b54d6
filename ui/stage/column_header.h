/* A column's name, its choice of format, and its figures. */
#pragma once

#include "ui/panel/panel.h"

#define MS_TYPE_COLUMN_HEADER (ms_column_header_get_type())
G_DECLARE_FINAL_TYPE(MsColumnHeader, ms_column_header, MS, COLUMN_HEADER, MsPanel)

GtkWidget *ms_column_header_new(int column);
