/* What the open files say about themselves, what is wrong with them, and their alpha coverage. */
#pragma once

#include "ui/panel/panel.h"

#define MS_TYPE_FILE_PANEL (ms_file_panel_get_type())
G_DECLARE_FINAL_TYPE(MsFilePanel, ms_file_panel, MS, FILE_PANEL, MsPanel)
