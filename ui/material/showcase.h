/* The viewport with its toolbar, headers and legend; or, without OpenGL, the words that say so. */
#pragma once

#include "ui/material/studio.h"

#include <adwaita.h>

#define MS_TYPE_SHOWCASE (ms_showcase_get_type())
G_DECLARE_FINAL_TYPE(MsShowcase, ms_showcase, MS, SHOWCASE, AdwBin)

void ms_showcase_set_up(MsShowcase *self, MsStudio *studio);
/* For the picture; FALSE if that is not on screen. */
gboolean ms_showcase_take_focus(MsShowcase *self);
