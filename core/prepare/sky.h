/* Cubemaps from panoramas, and their mips for image-based light. Faces lie as OpenGL, Vulkan and Direct3D
 * sample them. */
#pragma once

#include "core/device/run.h"
#include "kernels/prepare/params.h"

/* Whether it is twice as wide as high, or within 1% of that. */
gboolean ms_is_panorama(const MsShape *shape);
/* The side of faces that keep a panorama's detail. */
int ms_panorama_side(const MsShape *shape);
/* Takes the top level of a plain, upright picture of any size for the whole sphere: its middle is +Z, +X is a
 * quarter to the right of that, and its top is +Y. Each texel is the mean of what it covers. The cubemap has
 * one level, and the picture's samples and meaning. */
MsImage *ms_project_panorama(const MsSource *panorama, int side, const MsContext *context, GError **error);

/* The roughness that a level is filtered for, as glTF counts it: GGX's alpha is its square. */
static inline double ms_prefilter_roughness(int level, int levels)
{
    return levels > 1 ? (double)level / (levels - 1) : 0;
}

/* Queues so many levels for cubemaps of one level, sharing the top. `meaning` has MEANS_ flags. Alpha takes
 * as long again. The recipe's `prefilter` does this within ms_prepare(). */
MsImage *ms_prefilter(MsRun *run, MsImage *top, int levels, int meaning, gboolean has_alpha);
