/* Fields of a 128-bit block: four words, the lowest bit first. */
#pragma once

#include "kernels/lanes/lanes.h"

/* These two take a constant position, and up to 32 bits. */
LANE_FN vu get_field(const vu *block, int at, int count)
{
    vu value = block[at / 32] >> at % 32;
    if (at % 32 + count > 32)
        value |= block[at / 32 + 1] << (32 - at % 32);
    return value & 0xffffffff >> (32 - count);
}

/* The field must be zero so far, and the value must fit it. */
LANE_FN void put_field(vu *block, int at, int count, vu value)
{
    block[at / 32] |= value << at % 32;
    if (at % 32 + count > 32)
        block[at / 32 + 1] |= value >> (32 - at % 32);
}

/* The rest take each lane's own count, from 0 to 31. */
LANE_FN vu low_bits(vu value, vi count)
{
    return value & ((usplat(1) << as_vu(count)) - 1);
}

/* Removes the lowest field of the first `words` words, and returns it. */
LANE_FN vu take_field(vu *block, int words, vi count)
{
    vu value = low_bits(block[0], count);
    UNROLL
    for (int i = 0; i < words - 1; i++)
        block[i] = block[i] >> as_vu(count) | block[i + 1] << 1 << as_vu(31 - count);
    block[words - 1] >>= as_vu(count);
    return value;
}

/* The inverse, so a block is written from its last field to its first. The value must fit. */
LANE_FN void push_field(vu *block, int words, vi count, vu value)
{
    UNROLL
    for (int i = words - 1; i > 0; i--)
        block[i] = block[i] << as_vu(count) | block[i - 1] >> 1 >> as_vu(31 - count);
    block[0] = block[0] << as_vu(count) | value;
}
