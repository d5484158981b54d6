/* The controls that only some textures call for: alpha, normals, HDR, faces and layers. */
#pragma once

#include "ui/panel/panel.h"

#define MS_TYPE_ROLE_BAR (ms_role_bar_get_type())
G_DECLARE_FINAL_TYPE(MsRoleBar, ms_role_bar, MS, ROLE_BAR, MsPanel)

gboolean ms_role_bar_is_needed(const MsScene *scene);
