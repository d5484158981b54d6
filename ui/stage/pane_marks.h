#pragma once

#include "ui/stage/pane.h"

/* What lies over the picture: the block grid, the probe, the region, the wipe, the light and captions. */
void ms_pane_draw_marks(MsPane *pane, GtkSnapshot *snapshot, gboolean heat, gboolean named);
