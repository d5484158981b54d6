/* Lays out the headers, pictures and heatmaps. */
#pragma once

#include "ui/panel/panel.h"

#define MS_TYPE_STAGE (ms_stage_get_type())
G_DECLARE_FINAL_TYPE(MsStage, ms_stage, MS, STAGE, MsPanel)

/* The invitation to drop a texture's source, while it is shown; otherwise NULL. */
GtkWidget *ms_stage_get_invitation(MsStage *self);
/* The stage as it looks now. */
GdkTexture *ms_stage_capture(MsStage *self);
/* With the focus on a picture, the arrows pan and Space shows the original. FALSE if there is none. */
gboolean ms_stage_take_focus(MsStage *self);
