/* ETC2 RGB: ETC1 with the T, H and planar modes. */
#include "kernels/codec.h"
#include "kernels/etc/decode.h"
#include "kernels/etc/encode.h"

/* Two wide groups fill a unit of a GPU: see kernels/lanes/in_step.h. */
#define KERNEL_GROUP_COLUMNS 64
#define KERNEL_MOST_REGISTERS 128

LANE_FN void etc2_encode(const vu *texels, int quality, const EncodeParams *params, vu *block)
{
    etc_encode_evenly(texels, ETC_FORMAT_ETC2, quality, params, block);
}

ENCODERS(etc2, etc2_encode, 1, 2)
DECODER(etc2, etc_decode_opaque, 1, 2)
