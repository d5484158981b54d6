/* EAC RG11: an R11 block for red, then one for green. */
#include "kernels/channel/eac_block.h"
#include "kernels/channel/texels.h"

LANE_FN void encode(const vu *texels, int quality, const EncodeParams *params, vu *block)
{
    eac_encode_11(texels, 0, quality, block);
    eac_encode_11(texels, 1, quality, block + 2);
}

LANE_FN void decode(const vu *block, vu *texels)
{
    vi red[16], green[16];
    eac_decode_11(block, red);
    eac_decode_11(block + 2, green);
    red_green_texels16(red, green, 0, texels);
}

LANE_FN void decode_signed(const vu *block, vu *texels)
{
    vi red[16], green[16];
    eac_decode_11_signed(block, red);
    eac_decode_11_signed(block + 2, green);
    red_green_texels16(red, green, 0, texels);
}

ENCODERS(eac_rg, encode, 2, 4)
DECODER(eac_rg, decode, 2, 4)
DECODER(eac_rgs, decode_signed, 2, 4)
