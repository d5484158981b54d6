/* The lit material: original, compressed and their difference, laid out as the view's options say. */
#pragma once

#include "ui/material/studio.h"

#include <adwaita.h>

#define MS_TYPE_VIEWPORT (ms_viewport_get_type())
G_DECLARE_FINAL_TYPE(MsViewport, ms_viewport, MS, VIEWPORT, AdwBin)

/* Once, before it is shown. Needs ms_render_works(). */
void ms_viewport_set_up(MsViewport *self, MsStudio *studio);
MsStudio *ms_viewport_get_studio(MsViewport *self);

/* How many pictures lie side by side. A third is the heatmap. */
int ms_viewport_count_cells(const MsViewOptions *options);
/* From the left, in the widget's units; negative if there is none. */
double ms_viewport_get_wipe(MsViewport *self);
