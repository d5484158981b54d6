/* ETC1: opaque colour at 4 bits a texel. */
#include "kernels/codec.h"
#include "kernels/etc/decode.h"
#include "kernels/etc/encode.h"

ENCODERS(etc1, etc1_encode, 1, 2)
DECODER(etc1, etc_decode_opaque, 1, 2)
