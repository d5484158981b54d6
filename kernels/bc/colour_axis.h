/* Where a block's colours lie: the line that every fit starts from. */
#pragma once

#include "kernels/bc/colour_patch.h"

#define NEXT_TO_NOTHING 1e-6f

/* The direction in which an even patch varies most, at any length; all zero if it is solid. */
LANE_FN void principal_axis(const Patch *patch, vf *axis)
{
    vf spread[3][3], own[3];
    UNROLL
    for (int c = 0; c < 3; c++) {
        UNROLL
        for (int k = 0; k <= c; k++) {
            /* One factor has to be signed, so it is taken less 128. */
            vi products = isplat(0);
            UNROLL
            for (int x = 0; x < 4; x++)
                products =
                    add_products(products, patch->columns[k][x], patch->columns[c][x] ^ 128 * EACH_BYTE);
            spread[c][k] = spread[k][c] = vfma(patch->sums[k], 128 - patch->mean[c], to_float(products));
        }
        own[c] = spread[c][c] * patch->weights[c];
    }
    vi red = own[0] > vmax(own[1], own[2]), blue = own[2] > own[1];
    vf start[3];
    UNROLL
    for (int c = 0; c < 3; c++)
        start[c] = pick(red, spread[0][c], pick(blue, spread[2][c], spread[1][c])) * patch->weights[c];
    UNROLL
    for (int c = 0; c < 3; c++)
        axis[c] = dot3(spread[c], start);
}

/* The stretch of the principal axis that a patch covers: centre + t * direction, for t from least to most. */
typedef struct {
    vf centre[3];
    vf direction[3]; /* its greatest component is about 1 */
    vf least, most;
    vi solid;
} Extent;

LANE_FN vf greatest_of(const vf *values)
{
    return vmax(vmax(vabs(values[0]), vabs(values[1])), vmax(vabs(values[2]), NEXT_TO_NOTHING));
}

/* Never too large, and at most 1/8 too small. */
LANE_FN vf rough_recip(vf x)
{
    return bits_float(0x7ee20000 - float_bits(x));
}

/* Of an even patch. */
LANE_FN Extent patch_extent(const Patch *patch)
{
    Extent extent;
    vf axis[3], weighted[3];
    principal_axis(patch, axis);
    UNROLL
    for (int c = 0; c < 3; c++)
        weighted[c] = axis[c] * patch->weights[c];
    vf greatest = greatest_of(weighted);
    extent.solid = greatest <= NEXT_TO_NOTHING;
    vf scale = rough_recip(greatest) * 64, unit_scale = rough_recip(greatest_of(axis));
    vf probe[3];
    vu bytes = usplat(0);
    UNROLL
    for (int c = 0; c < 3; c++) {
        extent.direction[c] = axis[c] * unit_scale;
        extent.centre[c] = patch->mean[c];
        vi rounded = round_int(weighted[c] * scale);
        probe[c] = to_float(rounded);
        bytes |= (as_vu(rounded) & 255) << 8 * c;
    }
    vi least[4], most[4];
    UNROLL
    for (int i = 0; i < 16; i++) {
        vi t = add_small_products(isplat(0), patch->texels[i], bytes);
        least[i % 4] = i < 4 ? t : imin(least[i % 4], t);
        most[i % 4] = i < 4 ? t : imax(most[i % 4], t);
    }
    vf centre = dot3(probe, patch->mean), unit = recip(vmax(dot3(probe, extent.direction), 1e-3f));
    extent.least = (to_float(imin(imin(least[0], least[1]), imin(least[2], least[3]))) - centre) * unit;
    extent.most = (to_float(imax(imax(most[0], most[1]), imax(most[2], most[3]))) - centre) * unit;
    return extent;
}

/* The extent with each end moved inward by that much. */
LANE_FN Line line_within(const Extent *extent, vf low_inset, vf high_inset)
{
    Line line;
    UNROLL
    for (int c = 0; c < 3; c++) {
        line.low[c] = vfma(extent->direction[c], extent->least + low_inset, extent->centre[c]);
        line.high[c] = vfma(extent->direction[c], extent->most - high_inset, extent->centre[c]);
    }
    return line;
}
