/* Pictures as they reach the screen. Both calls take the top level of a plain image, with all its slices. */
#pragma once

#include "core/device/run.h"
#include "kernels/measure/score_params.h"

/* How a GPU samples a texture. */
typedef struct {
    gboolean srgb; /* integers hold sRGB colour, which is blended as light */
    gboolean wrap;
    double across,
        down; /* the share of the texture that the picture fills, the rest being padding; 0 for all */
} MsSampler;

/* Queues bilinear filtering to a size that is no smaller. An image that has it already comes back itself. */
MsImage *ms_enlarge(MsRun *run, MsImage *plain, int width, int height, const MsSampler *sampler,
                    GError **error);

/* Queues colour times alpha, after the alpha test if there is one. The image comes back itself if its alpha
 * does nothing to its colour. */
MsImage *ms_as_seen(MsRun *run, MsImage *plain, Sight sight, GError **error);
