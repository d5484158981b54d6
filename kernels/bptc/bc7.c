/* The BC7 encoders. */
#include "kernels/bptc/bits.h"
#include "kernels/codec.h"

/* Mode 5: a line through the colours between the two texels furthest apart, and alpha on its own. */
LANE_FN void encode_bc7(const vu *texels, int quality, const EncodeParams *params, vu *block)
{
    vu ends[2] = {texels[0], texels[0]};
    vi alpha[2] = {isplat(255), isplat(0)};
    for (int end = 0; end < 2; end++) {
        vi furthest = isplat(-1);
        for (int i = 0; i < 16; i++) {
            vi apart = isplat(0);
            for (int c = 0; c < 3; c++)
                apart += iabs(byte_of(texels[i], c) - byte_of(ends[1 - end], c));
            ends[end] = upick(apart > furthest, texels[i], ends[end]);
            furthest = imax(furthest, apart);
            alpha[0] = imin(alpha[0], byte_of(texels[i], 3));
            alpha[1] = imax(alpha[1], byte_of(texels[i], 3));
        }
    }
    block[0] = usplat(32);
    block[1] = block[2] = block[3] = usplat(0);
    UNROLL
    for (int part = 0; part < 2; part++) {
        vu indices = usplat(0);
        vi from[4], span[4], size = isplat(1);
        for (int c = 3 * part; c < 3 + part; c++) {
            from[c] = part ? alpha[0] : byte_of(ends[0], c);
            span[c] = (part ? alpha[1] : byte_of(ends[1], c)) - from[c];
            size += span[c] * span[c];
        }
        for (int i = 0; i < 16; i++) {
            vi along = isplat(0);
            for (int c = 3 * part; c < 3 + part; c++)
                along += (byte_of(texels[i], c) - from[c]) * span[c];
            indices |= as_vu(iclamp(round_int(to_float(3 * along) * recip(to_float(size))), 0, 3)) << 2 * i;
        }
        vi flip = (indices & 2) != 0;
        indices = upick(flip, ~indices, indices);
        put_field(block, 66 + 31 * part, 31, indices >> 2 << 1 | (indices & 1));
        UNROLL
        for (int c = 3 * part; c < 3 + part; c++) {
            vi first = from[c] + ipick(flip, span[c], 0), second = from[c] + ipick(flip, 0, span[c]);
            put_field(block, 8 + 14 * c, 14 + 2 * part,
                      as_vu(part ? first | second << 8 : first >> 1 | second >> 1 << 7));
        }
    }
}

ENCODERS(bc7, encode_bc7, 1, 4)
