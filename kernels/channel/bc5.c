/* BC5: a BC4 block for red, then one for green. */
#include "kernels/channel/bc4_encode.h"
#include "kernels/channel/texels.h"

LANE_FN void encode(const vu *texels, int quality, const EncodeParams *params, vu *block)
{
    bc4_encode(texels, 0, quality, block);
    bc4_encode(texels, 1, quality, block + 2);
}

LANE_FN void decode(const vu *block, vu *texels)
{
    vi red[16], green[16];
    bc4_expand(block, BC4_FULL, red);
    bc4_expand(block + 2, BC4_FULL, green);
    red_green_texels8(red, green, 0, texels);
}

LANE_FN void decode_signed(const vu *block, vu *texels)
{
    vi red[16], green[16];
    bc4_expand(block, BC4_SIGNED_FULL, red);
    bc4_expand(block + 2, BC4_SIGNED_FULL, green);
    red_green_texels8(red, green, 128, texels);
}

ENCODERS(bc5, encode, 1, 4)
DECODER(bc5, decode, 1, 4)
DECODER(bc5s, decode_signed, 1, 4)
