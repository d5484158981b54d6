/* The BC4 encoder. */
#pragma once

#include "kernels/channel/bc4_layout.h"
#include "kernels/codec.h"

/* Turns eight 3-bit places on the long ramp, counted from its low end, into their codes. */
LANE_FN vu bc4_long_codes(vu places)
{
    vu negated = ((~places & 033333333) + 011111111) ^ (~places & 044444444);
    return negated ^ (~(negated >> 1 | negated >> 2) & 011111111);
}

/* Encodes byte `channel` of 16 RGBA8 texels. */
LANE_FN void bc4_encode(const vu *texels, int channel, int quality, vu *block)
{
    vi low = isplat(255), high = isplat(0);
    UNROLL
    for (int i = 0; i < 16; i++) {
        low = imin(low, byte_of(texels[i], channel));
        high = imax(high, byte_of(texels[i], channel));
    }
    vf scale = recip(to_float(imax(high - low, 1))) * 7;
    vu places[2] = {usplat(0), usplat(0)};
    UNROLL
    for (int i = 0; i < 16; i++)
        places[i / 8] |= as_vu(round_int(to_float(byte_of(texels[i], channel) - low) * scale)) << 3 * (i % 8);
    vu halves[2] = {bc4_long_codes(places[0]), bc4_long_codes(places[1])};
    bc4_pack(high, low, halves, block);
}
