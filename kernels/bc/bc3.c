/* BC3 (DXT5): a BC4 block of alpha, then a colour block. */
#include "kernels/bc/colour_encode.h"
#include "kernels/channel/bc4_block.h"

LANE_FN void encode_bc3(const vu *texels, int quality, const EncodeParams *params, vu *block)
{
    bc4_encode(texels, 3, quality, block);
    colour_encode(texels, COLOUR_FOUR, quality, params, block + 2);
}
ENCODERS(bc3, encode_bc3, 1, 4)

LANE_FN void decode_bc3(const vu *block, vu *texels)
{
    vi alpha[16];
    bc4_decode(block, alpha);
    colour_decode(block + 2, COLOUR_FOUR, 0, texels);
    UNROLL
    for (int i = 0; i < 16; i++)
        texels[i] |= as_vu(alpha[i]) << 24;
}
DECODER(bc3, decode_bc3, 1, 4)
