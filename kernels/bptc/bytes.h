/* A byte for each texel of a block, four to a word, so that one operation serves a row. */
#pragma once

#include "kernels/lanes/byte_blocks.h"

typedef struct {
    vu rows[4];
} Bytes;

LANE_FN Bytes same_bytes(vu row)
{
    return (Bytes){{row, row, row, row}};
}

/* Turns a bit for each texel into a byte of 0 or 255. */
LANE_FN Bytes byte_mask(vu members)
{
    Bytes mask;
    UNROLL
    for (int y = 0; y < 4; y++) {
        vu ones = (members >> 4 * y & 15) * 0x204081 & EACH_BYTE;
        mask.rows[y] = (ones << 8) - ones;
    }
    return mask;
}

/* The bits that both have. */
LANE_FN Bytes both(Bytes a, Bytes b)
{
    UNROLL
    for (int y = 0; y < 4; y++)
        a.rows[y] &= b.rows[y];
    return a;
}

/* A mask: every byte is 0 or 255. */
LANE_FN vi only_extremes(const Bytes *bytes)
{
    vu changes = usplat(0);
    UNROLL
    for (int y = 0; y < 4; y++)
        changes |= bytes->rows[y] ^ bytes->rows[y] >> 1;
    return (changes & 127 * EACH_BYTE) == 0;
}

LANE_FN vf sum_of(Bytes bytes)
{
    Bytes ones = same_bytes(usplat(EACH_BYTE));
    return to_float(dot_with_small(bytes.rows, ones.rows));
}

/* A shorter way, for bytes below 64. */
LANE_FN vf sum_of_small(Bytes bytes)
{
    vu sums = (bytes.rows[0] + bytes.rows[1]) + (bytes.rows[2] + bytes.rows[3]);
    return to_float(add_small_products(isplat(0), sums, usplat(EACH_BYTE)));
}
