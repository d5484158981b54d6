/* BC4: red alone. */
#include "kernels/channel/bc4_encode.h"
#include "kernels/channel/texels.h"

LANE_FN void encode(const vu *texels, int quality, const EncodeParams *params, vu *block)
{
    bc4_encode(texels, 0, quality, block);
}

LANE_FN void decode(const vu *block, vu *texels)
{
    vi red[16];
    bc4_expand(block, BC4_FULL, red);
    grey_texels8(red, texels);
}

LANE_FN void decode_signed(const vu *block, vu *texels)
{
    vi red[16];
    bc4_expand(block, BC4_SIGNED_FULL, red);
    grey_texels8(red, texels);
}

ENCODERS(bc4, encode, 1, 2)
DECODER(bc4, decode, 1, 2)
DECODER(bc4s, decode_signed, 1, 2)
