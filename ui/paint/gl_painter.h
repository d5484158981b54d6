/* Draws with OpenGL. Only the tiles in view are uploaded, so a picture may be of any size. */
#pragma once

#include "ui/paint/patch.h"

gboolean ms_gl_painter_works(void);
/* Into the current framebuffer of ms_gl_context(), which ends clear where no patch lies. */
void ms_gl_paint(const MsPatch *patches, int count, int height);
