/* ETC1: opaque colour at 4 bits a texel. */
#include "kernels/codec.h"
#include "kernels/etc/decode.h"
#include "kernels/etc/encode.h"

/* Two wide groups fill a unit of a GPU: see kernels/lanes/in_step.h. */
#define KERNEL_GROUP_COLUMNS 64
#define KERNEL_MOST_REGISTERS 128

LANE_FN void etc1_encode(const vu *texels, int quality, const EncodeParams *params, vu *block)
{
    etc_encode_evenly(texels, ETC_FORMAT_ETC1, quality, params, block);
}

ENCODERS(etc1, etc1_encode, 1, 2)
DECODER(etc1, etc_decode_opaque, 1, 2)
