/* A block's texels as the BC6H encoder sees them, and their split into regions.
 *
 * BC6H interpolates the bits of half floats, stretched to 16 bits: call that a level. Levels are
 * close to a logarithm, so the encoder measures plain distances between them. */
#pragma once

#include "kernels/bptc/partitions.h"

typedef struct {
    vf points[16][3]; /* levels less the origin, which keeps sums of their products precise */
    vf origin[3];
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
 * what is too large gives 65504. */
LANE_FN vi half_bits(vu word)
{
    vu size = upick(word > 0x7f800000, 0, umin(word, 0x477fe000));
    /* Below 2^-14, half floats are evenly spaced, as floats are from 2^-15 to there. */
    vi even = float_bits(vfma(bits_float(as_vi(size)), 0.5f, 0x1p-15f));
    return imax(as_vi(size), even) - 0x38000000;
}

LANE_FN void load_patch(const vu *texels, Patch *patch)
{
    const float level = 64.f / 31 / 8192;
    UNROLL
    for (int c = 0; c < 3; c++) {
        vi first = half_bits(texels[c]);
        /* The decoder rounds down, so aim at the middle of the levels that give a value. */
        patch->origin[c] = vfma(to_float(first), level, 1.25f);
        UNROLL
        for (int i = 0; i < 16; i++)
            patch->points[i][c] = to_float(half_bits(texels[4 * i + c]) - first) * level;
    }
}

LANE_FN vf dot3(const vf *a, const vf *b)
{
    return vfma(a[2], b[2], vfma(a[1], b[1], a[0] * b[0]));
}
