/* One channel in a BC4 block, as BC3, BC4 and BC5 store it: two end values and 3-bit codes.
 * Falling ends give a ramp of eight values; other ends give a ramp of six, and 0 and 255. */
#pragma once

#include "kernels/lanes/lanes.h"

/* Counted from 0, the greatest end. Signed ends run from -127 to 127, and -128 means -127 too. */
enum { BC4_FULL = 255, BC4_SIGNED_FULL = 254 };

/* Eight codes to a half. */
LANE_FN void bc4_pack(vi first, vi second, const vu *halves, vu *block)
{
    block[0] = as_vu(first) | as_vu(second) << 8 | halves[0] << 16;
    block[1] = halves[0] >> 16 | halves[1] << 8;
}

typedef struct {
    vi first, second; /* from 0 to `full` */
    vi falling;       /* mask */
} Bc4Ends;

LANE_FN Bc4Ends bc4_ends(const vu *block, int full)
{
    vi first = byte_of(block[0], 0), second = byte_of(block[0], 1);
    if (full == BC4_FULL)
        return (Bc4Ends){first, second, first > second};
    first ^= 128;
    second ^= 128;
    return (Bc4Ends){imax(first - 1, 0), imax(second - 1, 0), first > second};
}

/* In the low three bits. */
LANE_FN vu bc4_code(const vu *block, int texel)
{
    return (texel < 8 ? block[0] >> 16 | block[1] << 16 : block[1] >> 8) >> 3 * (texel % 8);
}

/* Gives 16 values from 0 to 255, row by row. If they are signed, that is -1 to 1. */
LANE_FN void bc4_expand(const vu *block, int full, vi *values)
{
    Bc4Ends ends = bc4_ends(block, full);
    vi falling = ends.falling;
    /* Rounded up, 22 fractional bits keep every quotient on the right side of a half. */
    vi unit = ipick(falling, (255 << 22) / (7 * full) + 1, (255 << 22) / (5 * full) + 1);
    vi start = ends.first * ipick(falling, 7, 5) * unit + (1 << 21),
       stride = (ends.second - ends.first) * unit;
    vi ramp[8];
    UNROLL
    for (int i = 0; i < 8; i++)
        ramp[i] = (start + stride * i) >> 22;
    vu low = pack_bytes(ramp[0], ipick(falling, ramp[7], ramp[5]), ramp[1], ramp[2]);
    vu high = pack_bytes(ramp[3], ramp[4], ipick(falling, ramp[5], 0), ipick(falling, ramp[6], 255));
    UNROLL
    for (int i = 0; i < 16; i++) {
        vu code = bc4_code(block, i);
        values[i] = as_vi(upick((code & 4) != 0, high, low) >> (code << 3 & 24) & 255);
    }
}

/* The same from 0 to 65535, which keeps the fractions that a GPU's sampler keeps. */
LANE_FN void bc4_expand_fine(const vu *block, int full, vi *values)
{
    Bc4Ends ends = bc4_ends(block, full);
    vi steps = ipick(ends.falling, 7, 5);
    vf unit = full == BC4_FULL
                  ? pick(ends.falling, 65535.f / (7 * BC4_FULL), 65535.f / (5 * BC4_FULL))
                  : pick(ends.falling, 65535.f / (7 * BC4_SIGNED_FULL), 65535.f / (5 * BC4_SIGNED_FULL));
    NO_UNROLL
    for (int i = 0; i < 16; i++) {
        vi code = as_vi(bc4_code(block, i) & 7), place = ipick(code < 2, code * steps, code - 1);
        vi sum = ipick(code > steps, (code & 1) * steps * full,
                       ends.first * steps + (ends.second - ends.first) * place);
        /* Signed zero lies halfway between two values, and takes the upper one despite rounding errors. */
        values[i] = round_int(vfma(to_float(sum), unit, 0x1p-6f));
    }
}
