/* A block's texels as the BC6H encoder sees them, and their split into regions.
 *
 * BC6H interpolates the bits of half floats, stretched to 16 bits: call that a level. Levels are
 * close to a logarithm, which suits light, so the unsigned encoder measures plain distances between them.
 *
 * Signed values are mostly vectors, whose parts pass through zero. From -0.01 to 0.01 is 17,500 levels, and
 * from 1 to 2 only 1,057, so distances in levels would spoil the large part of a vector for the sake of the
 * small one. The signed encoder scales each channel's levels by what they are worth in this block, and judges
 * a trial by the values themselves. */
#pragma once

#include "kernels/bptc/partitions.h"

/* Each of the two programs defines this as a constant. */
LANE_FN int has_sign(void);

typedef struct {
    vf points[16]
             [3]; /* levels less the origin, which keeps sums of their products precise; times the weight */
    vf origin[3];
    /* The rest is for signed values only. */
    vf weights[3], per_weight[3];
    vf lowest[3], highest[3]; /* levels */
    vf values[16][3];
    vf per_value; /* levels, in the channel of weight 1 */
} Patch;

typedef struct {
    vi partition;
    vi members; /* a bit for each texel of the second region */
    vi anchor;  /* the second region's */
} Split;

#define ONE_REGION ((Split){isplat(0), isplat(0), isplat(0)})

LANE_FN Split split_of(vi partition)
{
    return (Split){partition, lookup(two_subsets, partition), lookup(two_subset_anchors, partition)};
}

/* `regions` is a constant, so that one region costs no choices. */
LANE_FN vi in_second(Split split, int regions, int texel)
{
    return (regions == 1 ? isplat(0) : split.members & 1 << texel) != 0;
}

/* A float's bits as those of a half float, with 13 more below. Negative values and NaN give 0, and
 * what is too large gives 65504, or 0x477fe000. The exponents' biases differ by 112, or 0x38000000. */
LANE_FN vi half_bits(vu word)
{
    vu size = upick(word > 0x7f800000, 0, umin(word, 0x477fe000));
    /* Below 2^-14, half floats are evenly spaced, as floats are from 2^-15 to there. */
    vi even = float_bits(vfma(bits_float(as_vi(size)), 0.5f, 0x1p-15f));
    return imax(as_vi(size), even) - 0x38000000;
}

LANE_FN void load_unsigned(const vu *texels, Patch *patch)
{
    const float level = 64.f / 31 / 8192;
    UNROLL
    for (int c = 0; c < 3; c++) {
        vi first = half_bits(texels[c]);
        /* The decoder rounds down, so the next 64/31 levels give this value. An endpoint is truncated too,
         * and lands among them for any offset from 1 to 2. */
        patch->origin[c] = vfma(to_float(first), level, 1.25f);
        UNROLL
        for (int i = 0; i < 16; i++)
            patch->points[i][c] = to_float(half_bits(texels[4 * i + c]) - first) * level;
    }
}

/* The level that decodes to the nearest half float. NaN gives 0. */
LANE_FN vf signed_level(vu word)
{
    vf nearest = to_float((half_bits(word & 0x7fffffff) + 4096) >> 13);
    /* The decoder takes 31/32 and rounds down, so this rounds up. Its fractions are 31sts. */
    vf size = vfloor(vfma(nearest, 32.f / 31, 30.5f / 31));
    return pick(as_vi(word) < 0, 0 - size, size);
}

/* The value of a signed level, but for the decoder's rounding. */
LANE_FN vf signed_value(vf level)
{
    vf size = bits_float(to_int(vabs(level) * (8192.f * 31 / 32)) + 0x38000000);
    size = vmin(size, vfma(size, 2, -0x1p-14f));
    return pick(level < 0, -size, size);
}

/* A channel counts at least this much, so that a faint one keeps its shape where that costs little. The
 * figure is not tuned. */
#define LEAST_WEIGHT 0x1p-8f

LANE_FN void load_signed(const vu *texels, Patch *patch)
{
    vf slopes[3]; /* of value against level, over the channel's range and a little more */
    NO_UNROLL
    for (int c = 0; c < 3; c++) {
        vf low = splat(32767.f), high = -low;
        NO_UNROLL
        for (int i = 0; i < 16; i++) {
            vf level = patch->points[i][c] = signed_level(texels[4 * i + c]);
            patch->values[i][c] = signed_value(level);
            low = vmin(low, level);
            high = vmax(high, level);
        }
        patch->origin[c] = patch->points[0][c];
        patch->lowest[c] = low;
        patch->highest[c] = high;
        slopes[c] = (signed_value(high + 1) - signed_value(low - 1)) * recip(high - low + 2);
    }
    patch->per_value = recip(vmax(vmax(slopes[0], slopes[1]), slopes[2]));
    UNROLL
    for (int c = 0; c < 3; c++) {
        patch->weights[c] = vmax(slopes[c] * patch->per_value, LEAST_WEIGHT);
        patch->per_weight[c] = recip_fine(patch->weights[c]);
        UNROLL
        for (int i = 0; i < 16; i++)
            patch->points[i][c] = (patch->points[i][c] - patch->origin[c]) * patch->weights[c];
    }
}

/* A distance in levels as one between points. */
LANE_FN vf weighted(const Patch *patch, int channel, vf levels)
{
    return has_sign() ? levels * patch->weights[channel] : levels;
}

LANE_FN vf level_of(const Patch *patch, int channel, vf point)
{
    return has_sign() ? vfma(point, patch->per_weight[channel], patch->origin[channel])
                      : point + patch->origin[channel];
}

LANE_FN vf dot3(const vf *a, const vf *b)
{
    return vfma(a[2], b[2], vfma(a[1], b[1], a[0] * b[0]));
}
