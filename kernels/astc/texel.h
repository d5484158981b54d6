/* How a texel comes from a grid of weights and two endpoints. */
#pragma once

#include "kernels/astc/tables.h"
#include "kernels/lanes/byte_columns.h"

#define ASTC_ERROR_COLOUR 0xffff00ffU

/* What a texel's index along a side is multiplied by in grid_position(). */
LANE_FN vi grid_pace(int side, vi nodes)
{
    return (1024 + side / 2) / (side - 1) * (nodes - 1);
}

/* In sixteenths of the distance between nodes. */
LANE_FN vi grid_position(vi pace, int texel)
{
    return (pace * texel + 32) >> 6;
}

/* `corners` holds the four nodes around a position, a byte each, row by row. */
LANE_FN vi infill(vu corners, vi across, vi down)
{
    vu s = as_vu(across & 15), t = as_vu(down & 15), both = (s * t + 8) >> 4;
    vu upper = 16 + (s << 8) - s, shares = upper + (t << 16) - t + both * 0x00feff01U;
    return add_small_products(isplat(8), corners, shares) >> 4;
}

/* The top bytes of the 16-bit blend, for the two channels in the even bytes of each endpoint. */
LANE_FN vu blend_pair(vu low, vu high, vi weight, int srgb)
{
    vu sum = (low << 6) + (high - low) * as_vu(weight), rounded = sum + 0x00200020;
    return (srgb ? rounded : sum + (rounded >> 8 & EVEN_BYTES)) >> 6 & EVEN_BYTES;
}

LANE_FN vu blend_texel(vu low, vu high, vi weight, int srgb)
{
    return blend_pair(low & EVEN_BYTES, high & EVEN_BYTES, weight, srgb) |
           blend_pair(low >> 8 & EVEN_BYTES, high >> 8 & EVEN_BYTES, weight, srgb) << 8;
}

/* Gives texel i's partition in the low two bits, from what it gave for the texel before. A pattern is a
 * seed, with the number of partitions less one above it. */
LANE_FN vi next_members(const GLOBAL AstcTables *tables, vi pattern, int i, vi members)
{
    if (i & 15)
        return members >> 2;
    return any_lane(pattern != 0) ? lookup(tables->patterns, pattern * ASTC_PATTERN_WORDS + (i >> 4))
                                  : isplat(0);
}
