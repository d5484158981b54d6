/* One channel in an EAC block, as ETC2 alpha, R11 and RG11 store it: a base, a multiplier, one of
 * 16 tables of offsets, and 3-bit codes column by column, all big-endian. */
#pragma once

#include "kernels/codec.h"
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

/* The encoder counts in 32nds of an 8-bit step, which are quarters of an 11-bit step. */
LANE_FN vi eac_value(vi base, vi multiplier, vi offset, int eleven)
{
    vi value = base * 32 + (eleven ? 16 : 0) + offset * imax(multiplier * 32, 4);
    return iclamp(value, 0, eleven ? 2047 * 4 : 255 * 32);
}

LANE_FN void eac_encode(const vi *values, int eleven, int quality, vu *block)
{
    vi low = values[0], high = values[0];
    UNROLL
    for (int i = 1; i < 16; i++) {
        low = imin(low, values[i]);
        high = imax(high, values[i]);
    }
    vi least = isplat(0x7fffffff), head = isplat(0);
    NO_UNROLL
    for (int table = 0; table < 16; table++) {
        vi digits = isplat(eac_tables[table]);
        vi multiplier = round_int(to_float(high - low) * recip(to_float((digits >> 12) * 64 + 32)));
        multiplier = iclamp(multiplier, eleven ? 0 : 1, 15);
        vi base = iclamp((low + high + multiplier * 32 + (eleven ? 0 : 31)) >> 6, 0, 255), error = isplat(0);
        NO_UNROLL
        for (int i = 0; i < 16; i++) {
            vi miss = isplat(8191);
            UNROLL
            for (int code = 0; code < 8; code++)
                miss = imin(miss, iabs(values[i] - eac_value(base, multiplier,
                                                             eac_offset(digits, isplat(code)), eleven)));
            error += miss * miss;
        }
        head = ipick(error < least, base << 8 | multiplier << 4 | table, head);
        least = imin(least, error);
    }
    vu halves[2] = {usplat(0), usplat(0)};
    UNROLL
    for (int i = 0; i < 16; i++) {
        vi nearest = isplat(0x7fffffff);
        UNROLL
        for (int code = 0; code < 8; code++) {
            vi value = eac_value(head >> 8, head >> 4 & 15,
                                 eac_offset(lookup16(eac_tables, head & 15), isplat(code)), eleven);
            nearest = imin(nearest, iabs(values[i % 4 * 4 + i / 4] - value) << 3 | code);
        }
        halves[i / 8] = halves[i / 8] << 3 | as_vu(nearest & 7);
    }
    block[0] = swap_bytes(as_vu(head) << 16 | halves[0] >> 8);
    block[1] = swap_bytes(halves[0] << 24 | halves[1]);
}

/* Encodes the alpha of 16 RGBA8 texels. */
LANE_FN void eac_encode_alpha(const vu *texels, int quality, vu *block)
{
    vi values[16];
    UNROLL
    for (int i = 0; i < 16; i++)
        values[i] = byte_of(texels[i], 3) * 32;
    eac_encode(values, 0, quality, block);
}

/* Encodes red (0) or green (1) of 16 RGBA16 texels. */
LANE_FN void eac_encode_11(const vu *texels, int channel, int quality, vu *block)
{
    vi values[16];
    UNROLL
    for (int i = 0; i < 16; i++) {
        vi sample = as_vi(texels[2 * i] >> 16 * channel & 0xffff);
        values[i] = (sample - (sample >> 11) + 4) >> 3;
    }
    eac_encode(values, 1, quality, block);
}
