/* Encodes the colour block that BC1, BC2 and BC3 share. */
#pragma once

#include "kernels/bc/colour_decode.h"
#include "kernels/bc/colour_search.h"
#include "kernels/bc/colour_shares.h"

LANE_FN void place_up_to_top(const Patch *patch, const Line *line, vi three, vu *places)
{
    place_texels(patch, line, pick(three, 2, 3), places);
    UNROLL
    for (int x = 0; x < 4; x++)
        places[x] &= ~upick(three, places[x] >> 1 & EACH_BYTE, 0);
}

/* One least-squares fit. `three` gives the lanes that have to use three colours. */
LANE_FN Encoding fit_once(const Patch *patch, const Extent *extent, vi three)
{
    /* Short extents grow instead, off centre, so that their texels take the finer inner places.
     * The figures are tuned on photographs and game art. */
    vf range = extent->most - extent->least;
    vf inset = vmin(range * 0.07f, vfma(range, 0.5f, -8)), shift = vmin(inset, 0) * 0.3f;
    Line line = line_within(extent, inset + shift, inset - shift);
    vu places[4];
    place_up_to_top(patch, &line, three, places);
    Moments moments = moments_of(patch, places);
    Fit fit = fit_line(patch, &moments, pick(three, 2, 3));
    line = snap_line(&fit);
    place_up_to_top(patch, &line, three, places);
    return (Encoding){pack_ends(&line), pack_places(places), three};
}

/* `kind` tells how the block will be decoded; see colour_decode.h. */
LANE_FN Encoding colour_fit(const vu *texels, int kind, int quality, const EncodeParams *params)
{
    Patch patch;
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

    Extent extent = patch_extent(&outline);
    /* One fit does worse on nearly solid blocks than their mean colour does. */
    vi solid = quality == QUALITY_FAST ? extent.most - extent.least < 2 : extent.solid;
    int allow_three = kind != COLOUR_FOUR;
    Encoding found = {usplat(0), usplat(0), has_clear};
    if (!all_lanes(solid))
        found = quality == QUALITY_FAST ? fit_once(&patch, &extent, has_clear)
                                        : fit_by_search(&patch, &extent, quality, allow_three, has_clear);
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
    Encoding encoding = colour_fit(texels, kind, quality, params);
    pack_block(&encoding, block);
}
