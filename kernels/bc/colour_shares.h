/* Makes texels count by their alpha. Each routine also gives the patch's outline, an even patch to find
 * the axis from, in which texels that hardly count have the mean colour. */
#pragma once

#include "kernels/bc/colour_patch.h"

/* The least alpha; or the greatest, if `inverted` is all ones. */
LANE_FN vi extreme_alpha(const Patch *patch, uint inverted)
{
    vu least = patch->texels[0] ^ inverted;
    UNROLL
    for (int i = 1; i < 16; i++)
        least = umin(least, patch->texels[i] ^ inverted);
    return byte_of(least ^ inverted, 3);
}

/* Call once the shares are set. */
LANE_FN void apply_shares(Patch *patch, vi faint_below, Patch *outline)
{
    patch->even = 0;
    patch_sum(patch);
    vu mean = mean_texel(patch), texels[16];
    UNROLL
    for (int i = 0; i < 16; i++)
        texels[i] = upick(byte_of(patch->texels[i], 3) < faint_below, mean, patch->texels[i]);
    patch_load(outline, texels);
}

/* Texels below the cutoff do not count. Returns a mask of the lanes that have any. */
LANE_FN vi share_by_cutoff(Patch *patch, int cutoff, Patch *outline)
{
    vi has_clear = extreme_alpha(patch, 0) < cutoff;
    if (!any_lane(has_clear))
        return has_clear;
    UNROLL
    for (int x = 0; x < 4; x++) {
        patch->shares[x] = usplat(0);
        UNROLL
        for (int y = 0; y < 4; y++)
            patch->shares[x] |= upick(byte_of(patch->texels[4 * y + x], 3) < cutoff, 0, 1u << 8 * y);
    }
    apply_shares(patch, isplat(cutoff), outline);
    return has_clear;
}

/* A clear texel counts 1/16 as much as an opaque one: filtering still shows a little of it. */
LANE_FN void share_by_opacity(Patch *patch, Patch *outline)
{
    vi most = extreme_alpha(patch, ~0u), uneven = most >> 4 != extreme_alpha(patch, 0) >> 4;
    if (!any_lane(uneven))
        return;
    UNROLL
    for (int x = 0; x < 4; x++)
        patch->shares[x] += upick(uneven, patch->columns[3][x] >> 4 & 15 * EACH_BYTE, 0);
    /* Texels under a quarter of the greatest alpha do not steer the axis. On sprites at `fast`, letting them
     * costs 0.18 dB where error counts by alpha, and gains 0.58 where it counts by these shares. */
    apply_shares(patch, ipick(uneven, most >> 2, 0), outline);
}
