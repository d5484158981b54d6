/* A small picture by which a person knows a texture. */
#pragma once

#include "core/texture/source.h"

/* RGBA8 with no side above `size`: a cubemap as a cross, an array's first layers side by side, or a
 * volume's middle slice. Only the role, the swizzle and the inversion count of the preparing. */
MsImage *ms_thumbnail(const MsSource *source, const MsPreparing *preparing, int size,
                      const MsContext *context, GError **error);
