/* The settings that change what is exported. */
#pragma once

#include "ui/panel/panel.h"

#define MS_TYPE_RECIPE_PANEL (ms_recipe_panel_get_type())
G_DECLARE_FINAL_TYPE(MsRecipePanel, ms_recipe_panel, MS, RECIPE_PANEL, MsPanel)
