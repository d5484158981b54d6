/* Where a block's colours lie: the line that every fit starts from. */
#pragma once

#include "kernels/bc/colour_patch.h"

/* Only keeps a reciprocal finite. */
#define NEXT_TO_NOTHING 1e-6f

/* The direction in which an even patch varies most, at any length; all zero if it is solid. */
LANE_FN void principal_axis(const Patch *patch, vf *axis)
{
    vf spread[3][3] = {{splat(0)}}, own[3] = {splat(0)};
    UNROLL
    for (int c = 0; c < 3; c++) {
        if (c >= patch->channels)
            continue;
        UNROLL
        for (int k = 0; k <= c; k++) {
            vi products = isplat(0);
            UNROLL
            for (int x = 0; x < 4; x++)
                products = add_biased_products(products, patch->columns[k][x], patch->columns[c][x]);
            /* Every term is exact, so the bias leaves no trace. */
            spread[c][k] = spread[k][c] =
                vfma(patch->sums[k], PRODUCT_BIAS - patch->mean[c], to_float(products));
        }
        own[c] = spread[c][c] * patch->weights[c];
    }
    vi red = own[0] > vmax(own[1], own[2]), blue = own[2] > own[1];
    vf start[3];
    UNROLL
    for (int c = 0; c < 3; c++) {
        /* Read first: a pick of array elements would put the array in a GPU's memory. */
        vf of_red = spread[0][c], of_green = spread[1][c], of_blue = spread[2][c];
        start[c] = pick(red, of_red, pick(blue, of_blue, of_green)) * patch->weights[c];
    }
    UNROLL
    for (int c = 0; c < 3; c++)
        axis[c] = dot3(spread[c], start);
}

LANE_FN vf greatest_of(const vf *values)
{
    return vmax(vmax(vabs(values[0]), vabs(values[1])), vmax(vabs(values[2]), NEXT_TO_NOTHING));
}

/* From 0.88 / x to 0.96 / x: subtracting a float's bits negates its exponent. */
LANE_FN vf recip_guess(vf x)
{
    return bits_float(0x7ee20000 - float_bits(x));
}

/* Each texel's position along the principal axis, in units of which about 40 make one 8-bit step. */
typedef struct {
    vf axis[3];
    vf probe[3]; /* a position is a texel times this, and fits int16 */
    vi positions[16];
    vf least, most;
} Projection;

/* Of an even patch. */
LANE_FN void project(const Patch *patch, Projection *onto)
{
    vf weighted[3];
    principal_axis(patch, onto->axis);
    UNROLL
    for (int c = 0; c < 3; c++)
        weighted[c] = onto->axis[c] * patch->weights[c];
    vf scale = recip_guess(greatest_of(weighted));
    /* No factor passes 44 * 0.96, or 42, and 3 * 42 * 255 just fits int16. */
    vu probe = usplat(0);
    UNROLL
    for (int c = 0; c < 3; c++) {
        vi rounded = round_int(weighted[c] * 44 * scale);
        onto->probe[c] = to_float(rounded);
        probe |= (as_vu(rounded) & 255) << 8 * c;
    }
    vi least[4], most[4];
    UNROLL
    for (int i = 0; i < 16; i++) {
        vi position = onto->positions[i] = add_small_products(isplat(0), patch->texels[i], probe);
        least[i % 4] = i < 4 ? position : imin(least[i % 4], position);
        most[i % 4] = i < 4 ? position : imax(most[i % 4], position);
    }
    onto->least = to_float(imin(imin(least[0], least[1]), imin(least[2], least[3])));
    onto->most = to_float(imax(imax(most[0], most[1]), imax(most[2], most[3])));
}

/* The stretch of the axis that a patch covers: centre + t * direction, for t from least to most. */
typedef struct {
    vf centre[3];
    vf direction[3]; /* its greatest component is about 1 */
    vf least, most;
} Extent;

LANE_FN Extent extent_of(const Patch *patch, const Projection *onto)
{
    Extent extent;
    vf scale = recip_guess(greatest_of(onto->axis));
    UNROLL
    for (int c = 0; c < 3; c++) {
        extent.centre[c] = patch->mean[c];
        extent.direction[c] = onto->axis[c] * scale;
    }
    /* The floor is for solid blocks, which have no direction. */
    vf centre = dot3(onto->probe, patch->mean),
       unit = recip(vmax(dot3(onto->probe, extent.direction), 1e-3f));
    extent.least = (onto->least - centre) * unit;
    extent.most = (onto->most - centre) * unit;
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
