/* Times a stream from packed frames in host memory to blocks in host memory. */
#pragma once

#include "core/video/frame.h"

/* Frames show the RGBA8 picture, tiled, or ramps if it is NULL. The recipe is settled. */
gboolean ms_bench_stream(const MsFrameSpec *spec, const MsImage *picture, const MsRecipe *recipe,
                         const MsContext *context, double *mpix_per_s, GError **error);
