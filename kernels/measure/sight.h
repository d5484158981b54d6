#pragma once

#include "kernels/measure/light.h"
#include "kernels/measure/score_params.h"
#include "kernels/plain/samples.h"

/* What a texel adds to a black screen, and how much it covers of what lies behind. */
LANE_FN Texel as_seen(Texel texel, Sight sight)
{
    if (sight.alpha == SIGHT_TESTED)
        texel.c[3] = pick(texel.c[3] >= sight.cutoff, 1, 0);
    if (sight.alpha == SIGHT_BLENDED || sight.alpha == SIGHT_TESTED) {
        UNROLL
        for (int c = 0; c < 3; c++)
            texel.c[c] *= texel.c[3];
    }
    return texel;
}

/* Floats may hold anything. */
LANE_FN Texel finite_texel(Texel texel)
{
    UNROLL
    for (int c = 0; c < 4; c++)
        texel.c[c] = finite_value(texel.c[c]);
    return texel;
}
