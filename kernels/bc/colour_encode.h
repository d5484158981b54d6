/* Encodes the colour block that BC1, BC2 and BC3 share.
 *
 * The texels are projected on their principal axis. Those that all fall together take optimal ends from a
 * table. For the rest, `fast` gives each texel a place by its position and fits the ends once
 * (colour_fast.h); the other levels try many ways to place the texels, and keep the one with the least
 * decoded error (colour_search.h).
 *
 * Pairs of figures in dB are changes on photographs / game art, measured as docs/architecture.md says. */
#pragma once

#include "kernels/bc/colour_decode.h"
#include "kernels/bc/colour_fast.h"
#include "kernels/bc/colour_search.h"
#include "kernels/bc/colour_shares.h"

/* `kind` tells how the block will be decoded; see colour_decode.h. */
LANE_FN Encoding colour_fit(const vu *texels, int channels, int kind, int quality, const EncodeParams *params)
{
    Patch patch;
    patch.channels = channels;
    UNROLL
    for (int c = 0; c < 3; c++)
        patch.weights[c] = (float)params->weights[c];
    patch_load(&patch, texels);
    Patch outline = patch;
    vi has_clear = isplat(0);
    if (kind == COLOUR_OR_CLEAR)
        has_clear = share_by_cutoff(&patch, params->alpha_cutoff, &outline);
    if (kind == COLOUR_FOUR && params->alpha_weighted)
        share_by_opacity(&patch, &outline);

    Projection onto;
    project(&outline, &onto);
    vi solid = onto.most - onto.least <= (quality == QUALITY_FAST ? NEARLY_SOLID : 0);
    int allow_three = kind != COLOUR_FOUR;
    Encoding found = {usplat(0), usplat(0), has_clear};
    if (!all_lanes(solid))
        found = quality == QUALITY_FAST
                    ? fit_once(&patch, &onto, has_clear)
                    : fit_by_search(&patch, extent_of(&outline, &onto), quality, allow_three, has_clear);
    if (any_lane(solid)) {
        vi three = has_clear;
        vu ends = solid_ends(mean_texel(&outline), patch.weights, allow_three, &three);
        found = (Encoding){upick(solid, ends, found.ends), upick(solid, 0x55555555, found.places),
                           ipick(solid, three, found.three)};
    }
    if (kind == COLOUR_OR_CLEAR)
        found.places |= (pack_places(patch.shares) ^ 0x55555555) * 3;
    return found;
}

LANE_FN void colour_encode(const vu *texels, int kind, int quality, const EncodeParams *params, vu *block)
{
    Encoding encoding = colour_fit(texels, 3, kind, quality, params);
    pack_block(&encoding, block);
}
