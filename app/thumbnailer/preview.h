/* A small picture by which a person knows a texture. */
#pragma once

#include "core/device/run.h"

/* RGBA8 with no side above `size`: a cubemap as a cross, an array's first layers side by side, or a
 * volume's middle slice. `name` hints at the role. */
MsImage *ms_preview(MsImage *texture, const char *name, int size, const MsContext *context, GError **error);
