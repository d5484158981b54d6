/* The BC7 encoders. */
#include "kernels/bptc/search.h"
#include "kernels/codec.h"

LANE_FN void encode_bc7(const vu *texels, int quality, const EncodeParams *params, vu *block)
{
    Effort fast = {32, 0, 1, 1, {1, 1, 0}, {1, 2, 0}}, normal = {64, 0, 4, 1, {1, 1, 0}, {4, 2, 0}};
    Effort best = {64, 64, 32, 4, {1, 1, 0}, {16, 2, 2}};
    encode_block(texels,
                 quality == QUALITY_FAST     ? fast
                 : quality == QUALITY_NORMAL ? normal
                                             : best,
                 params, block);
}

ENCODERS(bc7, encode_bc7, 1, 4)
