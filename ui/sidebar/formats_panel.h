/* What the texture is, what is good enough, and what each platform's formats cost and keep. */
#pragma once

#include "ui/panel/panel.h"

#define MS_TYPE_FORMATS_PANEL (ms_formats_panel_get_type())
G_DECLARE_FINAL_TYPE(MsFormatsPanel, ms_formats_panel, MS, FORMATS_PANEL, MsPanel)
