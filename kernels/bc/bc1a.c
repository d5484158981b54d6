/* BC1 whose three-colour blocks may hold clear texels. */
#include "kernels/bc/colour_encode.h"

LANE_FN void encode_bc1a(const vu *texels, int quality, const EncodeParams *params, vu *block)
{
    colour_encode(texels, COLOUR_OR_CLEAR, quality, params, block);
}
ENCODERS(bc1a, encode_bc1a, 1, 2)

LANE_FN void decode_bc1a(const vu *block, vu *texels)
{
    colour_decode(block, COLOUR_OR_CLEAR, 255, texels);
}
DECODER(bc1a, decode_bc1a, 1, 2)
