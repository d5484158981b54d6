/* The constants and bit fields of ETC1 and ETC2 colour blocks, by the Khronos Data Format Specification.
 *
 * A block is two big-endian words. The head holds colours and modes. The tail holds a two-bit index
 * for each texel, column by column: the low bits in its low half and the high bits above them. */
#pragma once

#include "kernels/lanes/lanes.h"

/* Indices 0 to 3 move all channels of a half's base colour by +small, +large, -small and -large. */
TABLE int etc_small[8] = {2, 5, 9, 13, 18, 24, 33, 47};
TABLE int etc_large[8] = {8, 17, 29, 42, 60, 80, 106, 183};
/* What the T and H modes move their colours by. */
TABLE int etc_spread[8] = {3, 6, 11, 16, 23, 32, 41, 64};

#define ETC_FLIP 1u         /* the halves lie one above the other, and not side by side */
#define ETC_DIFFERENTIAL 2u /* with one-bit alpha, every block is differential and this bit means opaque */
#define ETC_CLEAR_INDEX 2
#define ETC_GREY 0x010101u

/* The place in the tail of a texel that is counted row by row. */
#define etc_place(texel) (4 * ((texel)&3) + ((texel) >> 2))
/* The 2x2 quarter that it lies in, also counted row by row. */
#define etc_quarter(texel) (((texel) >> 2 & 2) | ((texel) >> 1 & 1))
#define etc_texel_in(quarter, n) (8 * ((quarter) >> 1) + 2 * ((quarter)&1) + 4 * ((n) >> 1) + ((n)&1))

/* A channel of 4 to 7 bits as one of 8. */
LANE_FN vi etc_widen(vi level, int bits)
{
    return level << (8 - bits) | level >> (2 * bits - 8);
}

/* The same for the three low bytes of a word. */
LANE_FN vu etc_widen4(vu levels)
{
    return levels << 4 | levels;
}

LANE_FN vu etc_widen5(vu levels)
{
    return levels << 3 | (levels >> 2 & 7 * ETC_GREY);
}

LANE_FN vu etc_grey(vi amount)
{
    return as_vu(amount) * ETC_GREY;
}

LANE_FN vu etc_lighten(vu color, vu grey)
{
    return as_vu(badd_sat(as_vb(color), as_vb(grey)));
}

LANE_FN vu etc_darken(vu color, vu grey)
{
    return as_vu(bsub_sat(as_vb(color), as_vb(grey)));
}
