/* EAC R11: red alone, to 11 bits. */
#include "kernels/channel/eac_block.h"
#include "kernels/channel/texels.h"

LANE_FN void encode(const vu *texels, int quality, const EncodeParams *params, vu *block)
{
    eac_encode_11(texels, 0, quality, block);
}

LANE_FN void decode(const vu *block, vu *texels)
{
    vi red[16];
    eac_decode_11(block, red);
    grey_texels16(red, texels);
}

LANE_FN void decode_signed(const vu *block, vu *texels)
{
    vi red[16];
    eac_decode_11_signed(block, red);
    grey_texels16(red, texels);
}

ENCODERS(eac_r, encode, 2, 2)
DECODER(eac_r, decode, 2, 2)
DECODER(eac_rs, decode_signed, 2, 2)
