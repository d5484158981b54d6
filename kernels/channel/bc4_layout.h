/* One channel in a BC4 block, as BC3, BC4 and BC5 store it: two end values and 3-bit codes.
 * Falling ends give a ramp of eight values; other ends give a ramp of six, and 0 and 255. */
#pragma once

#include "kernels/lanes/lanes.h"

/* Eight codes to a half. */
LANE_FN void bc4_pack(vi first, vi second, const vu *halves, vu *block)
{
    block[0] = as_vu(first) | as_vu(second) << 8 | halves[0] << 16;
    block[1] = halves[0] >> 16 | halves[1] << 8;
}

/* The ends run from 0 to `full`, and the values from 0 to 255. */
LANE_FN void bc4_expand(const vu *block, vi first, vi second, vi falling, int full, vi *values)
{
    /* Rounded up, 22 fractional bits keep every quotient on the right side of a half. */
    vi unit = ipick(falling, (255 << 22) / (7 * full) + 1, (255 << 22) / (5 * full) + 1);
    vi start = first * ipick(falling, 7, 5) * unit + (1 << 21), stride = (second - first) * unit;
    vi ramp[8];
    UNROLL
    for (int i = 0; i < 8; i++)
        ramp[i] = (start + stride * i) >> 22;
    vu low = pack_bytes(ramp[0], ipick(falling, ramp[7], ramp[5]), ramp[1], ramp[2]);
    vu high = pack_bytes(ramp[3], ramp[4], ipick(falling, ramp[5], 0), ipick(falling, ramp[6], 255));
    vu halves[2] = {block[0] >> 16 | block[1] << 16, block[1] >> 8};
    UNROLL
    for (int i = 0; i < 16; i++) {
        vu code = halves[i / 8] >> 3 * (i % 8);
        values[i] = as_vi(upick((code & 4) != 0, high, low) >> (code << 3 & 24) & 255);
    }
}

LANE_FN void bc4_decode_unsigned(const vu *block, vi *values)
{
    vi first = byte_of(block[0], 0), second = byte_of(block[0], 1);
    bc4_expand(block, first, second, first > second, 255, values);
}

/* -1 to 1 become 0 to 255. */
LANE_FN void bc4_decode_signed(const vu *block, vi *values)
{
    vi first = byte_of(block[0], 0) ^ 128, second = byte_of(block[0], 1) ^ 128;
    bc4_expand(block, imax(first - 1, 0), imax(second - 1, 0), first > second, 254, values);
}
