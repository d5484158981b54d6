/* The controls above the stage that every texture has. */
#pragma once

#include "ui/panel/panel.h"

#define MS_TYPE_TOOLBAR (ms_toolbar_get_type())
G_DECLARE_FINAL_TYPE(MsToolbar, ms_toolbar, MS, TOOLBAR, MsPanel)
