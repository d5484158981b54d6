/* ETC1S with alpha: two ETC1 blocks, the second of which has the alpha in its green. */
#include "kernels/codec.h"
#include "kernels/etc/decode.h"

LANE_FN void etc1s_alpha_texels(const vu *block, vu *texels)
{
    vu grey[16];
    etc_decode_opaque(block, texels);
    etc_decode_opaque(block + 2, grey);
    UNROLL
    for (int i = 0; i < 16; i++)
        texels[i] = (texels[i] & ~ETC_OPAQUE) | as_vu(byte_of(grey[i], 1)) << 24;
}

DECODER(etc1s_alpha, etc1s_alpha_texels, 1, 4)
