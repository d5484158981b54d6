/* The role, the quality, and what each format that suits them costs and keeps. */
#pragma once

#include "ui/panel/panel.h"

#define MS_TYPE_FORMATS_PANEL (ms_formats_panel_get_type())
G_DECLARE_FINAL_TYPE(MsFormatsPanel, ms_formats_panel, MS, FORMATS_PANEL, MsPanel)
