/* One channel in an EAC block, as ETC2 alpha, R11 and RG11 store it: a base, a multiplier, one of
 * 16 tables of offsets, and 3-bit codes column by column, all big-endian. */
#pragma once

#include "kernels/lanes/lookup16.h"

/* Four hex digits a table, the first in the lowest: the offsets of codes 4 to 7. Codes 0 to 3 have
 * their complements. */
TABLE int eac_tables[16] = {0xe852, 0xc962, 0xc741, 0xc531, 0xb752, 0xa862, 0xa763, 0xa742,
                            0x9751, 0x9741, 0x9731, 0x9641, 0x9632, 0x9210, 0x8753, 0x8642};

LANE_FN vi eac_offset(vi digits, vi code)
{
    return (digits >> (code << 2 & 12) & 15) ^ ((code - 4) >> 31);
}

LANE_FN vi eac_multiplier(const vu *block)
{
    return byte_of(block[0], 1) >> 4;
}

/* Row by row: base + offset * scale, clamped. */
LANE_FN void eac_expand(const vu *block, vi base, vi scale, int least, int most, vi *values)
{
    vi digits = lookup16(eac_tables, byte_of(block[0], 1) & 15);
    vu head = swap_bytes(block[0]), tail = swap_bytes(block[1]);
    vu halves[2] = {head << 8 | tail >> 24, tail};
    UNROLL
    for (int i = 0; i < 16; i++) {
        vi code = as_vi(halves[i / 8] >> (21 - 3 * (i % 8)) & 7);
        values[i % 4 * 4 + i / 4] = iclamp(base + eac_offset(digits, code) * scale, least, most);
    }
}

LANE_FN void eac_decode_alpha(const vu *block, vi *values)
{
    eac_expand(block, byte_of(block[0], 0), eac_multiplier(block), 0, 255, values);
}

/* Eleven bits, widened to 16. */
LANE_FN void eac_decode_11(const vu *block, vi *values)
{
    eac_expand(block, byte_of(block[0], 0) * 8 + 4, imax(eac_multiplier(block) * 8, 1), 0, 2047, values);
    UNROLL
    for (int i = 0; i < 16; i++)
        values[i] = values[i] << 5 | values[i] >> 6;
}

/* Likewise, with zero at 32768. */
LANE_FN void eac_decode_11_signed(const vu *block, vi *values)
{
    vi base = imax(as_vi(block[0] << 24) >> 24, -127);
    eac_expand(block, base * 8, imax(eac_multiplier(block) * 8, 1), -1023, 1023, values);
    UNROLL
    for (int i = 0; i < 16; i++) {
        vi size = iabs(values[i]) << 5 | iabs(values[i]) >> 5;
        values[i] = 32768 + ipick(values[i] < 0, -size, size);
    }
}

/* `codes` are row by row. */
LANE_FN void eac_pack(vi base, vi multiplier, vi table, const vi *codes, vu *block)
{
    vu halves[2] = {usplat(0), usplat(0)};
    UNROLL
    for (int i = 0; i < 16; i++)
        halves[i / 8] |= as_vu(codes[i % 4 * 4 + i / 4]) << (21 - 3 * (i % 8));
    block[0] = swap_bytes(as_vu(base) << 24 | as_vu(multiplier << 20 | table << 16) | halves[0] >> 8);
    block[1] = swap_bytes(halves[0] << 24 | halves[1]);
}
