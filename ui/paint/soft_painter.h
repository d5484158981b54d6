/* Draws without OpenGL. */
#pragma once

#include "ui/paint/patch.h"

/* An ARGB32 surface, clear where no patch lies. */
cairo_surface_t *ms_soft_paint(const MsPatch *patches, int count, int width, int height);
/* One texel as that painter would show it, as 0xAARRGGBB. */
guint32 ms_soft_shade(const Look *look, const float rgba[4]);
