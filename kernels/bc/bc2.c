/* BC2 (DXT3): four bits of alpha a texel, then a colour block. */
#include "kernels/bc/colour_encode.h"

LANE_FN void encode_bc2(const vu *texels, int quality, const EncodeParams *params, vu *block)
{
    block[0] = block[1] = usplat(0);
    /* For every byte, this is the nearest whole number of 17ths. */
    UNROLL
    for (int i = 0; i < 16; i++)
        block[i / 8] |= ((texels[i] >> 24) * 15 + 135) >> 8 << 4 * (i % 8);
    colour_encode(texels, COLOUR_FOUR, quality, params, block + 2);
}
ENCODERS(bc2, encode_bc2, 1, 4)

LANE_FN void decode_bc2(const vu *block, vu *texels)
{
    colour_decode(block + 2, COLOUR_FOUR, 0, texels);
    UNROLL
    for (int i = 0; i < 16; i++) {
        vu alpha = block[i / 8] << (28 - 4 * (i % 8)) & 0xf0000000u;
        texels[i] |= alpha | alpha >> 4;
    }
}
DECODER(bc2, decode_bc2, 1, 4)
