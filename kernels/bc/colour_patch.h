/* A block's texels in the form that colour fitting reads. */
#pragma once

#include "kernels/lanes/byte_columns.h"

/* A column is a word with a byte for each of its four texels, the top one lowest.
 * Loops must not take their bound from a patch: a GPU would then keep all of it in memory. */
typedef struct {
    vu texels[16];
    vu columns[4][4]; /* by channel, then from the left */
    vu shares[4];     /* how much each texel counts, 0 to 16, by column */
    int even;         /* every share is 1, in all lanes; it spares work and changes no result */
    int channels;     /* 3, or 2 to spare the work on a blue of 0 */
    float weights[3]; /* of each channel's squared error: whole numbers up to 16 */
    vf count, each;   /* the sum of the shares, and its reciprocal */
    vf sums[3], mean[3];
} Patch;

/* From 0 to 255 in each channel, though a line may reach beyond. */
typedef struct {
    vf low[3], high[3];
} Line;

LANE_FN vf dot3(const vf *a, const vf *b)
{
    return vfma(a[0], b[0], vfma(a[1], b[1], a[2] * b[2]));
}

/* 1/x to 8 bits. Fitting is one long chain of dependent steps, so each step less is felt.
 * Newton's step leaves it up to 0.26% low, and the 0.0013 centres that. */
LANE_FN vf coarse_recip(vf x)
{
    vf y = bits_float(0x7ef311c7 - float_bits(x));
    return y * vfma(-x, y, 2.0013f);
}

/* The sum over the block of bytes times factors. One of each pair is at most 64. */
LANE_FN vf column_dot(const vu *bytes, const vu *factors)
{
    vi sum = isplat(0);
    UNROLL
    for (int x = 0; x < 4; x++)
        sum = add_small_products(sum, bytes[x], factors[x]);
    return to_float(sum);
}

/* Of bytes below 64. */
LANE_FN vf column_sum(const vu *bytes)
{
    vu sums = bytes[0] + bytes[1] + bytes[2] + bytes[3];
    return to_float(add_small_products(isplat(0), sums, usplat(EACH_BYTE)));
}

LANE_FN void patch_sum(Patch *patch)
{
    patch->count = patch->even ? splat(16) : column_sum(patch->shares);
    patch->each = splat(1.f / 16);
    if (!patch->even)
        patch->each = pick(patch->count == 16, patch->each, recip_fine(vmax(patch->count, 1)));
    UNROLL
    for (int c = 0; c < 3; c++) {
        patch->sums[c] = c < patch->channels ? column_dot(patch->columns[c], patch->shares) : splat(0);
        patch->mean[c] = patch->sums[c] * patch->each;
    }
}

/* Makes an even patch; its channels and weights stay. */
LANE_FN void patch_load(Patch *patch, const vu *texels)
{
    UNROLL
    for (int i = 0; i < 16; i++)
        patch->texels[i] = texels[i];
    UNROLL
    for (int x = 0; x < 4; x++) {
        vu column[4] = {texels[x], texels[4 + x], texels[8 + x], texels[12 + x]};
        UNROLL
        for (int c = 0; c < 4; c++)
            patch->columns[c][x] = gather_bytes(column, c);
        patch->shares[x] = usplat(EACH_BYTE);
    }
    patch->even = 1;
    patch_sum(patch);
}

LANE_FN vu mean_texel(const Patch *patch)
{
    return pack_bytes(round_int(patch->mean[0]), round_int(patch->mean[1]), round_int(patch->mean[2]),
                      isplat(0));
}
