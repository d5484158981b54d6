/* One texel's values, the insides of its block, and every figure of the dragged region or the whole picture.
 */
#pragma once

#include "ui/panel/panel.h"

#define MS_TYPE_PROBE_PANEL (ms_probe_panel_get_type())
G_DECLARE_FINAL_TYPE(MsProbePanel, ms_probe_panel, MS, PROBE_PANEL, MsPanel)
