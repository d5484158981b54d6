/* BC1 (DXT1), opaque. */
#include "kernels/bc/colour_encode.h"

LANE_FN void encode_bc1(const vu *texels, int quality, const EncodeParams *params, vu *block)
{
    colour_encode(texels, COLOUR_OR_BLACK, quality, params, block);
}
ENCODERS(bc1, encode_bc1, 1, 2)

LANE_FN void decode_bc1(const vu *block, vu *texels)
{
    colour_decode(block, COLOUR_OR_BLACK, 255, texels);
}
DECODER(bc1, decode_bc1, 1, 2)
