/* ETC2 RGB: ETC1 with the T, H and planar modes. */
#include "kernels/codec.h"
#include "kernels/etc/decode.h"
#include "kernels/etc/encode.h"

ENCODERS(etc2, etc1_encode, 1, 2)
DECODER(etc2, etc_decode_opaque, 1, 2)
