/* ETC2 with one-bit alpha. */
#include "kernels/codec.h"
#include "kernels/etc/decode.h"

LANE_FN void etc2a1_texels(const vu *block, vu *texels)
{
    etc_decode_color(block, 1, texels);
}

DECODER(etc2a1, etc2a1_texels, 1, 2)
