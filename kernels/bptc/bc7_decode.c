/* The kernels that read BC7. */
#include "kernels/bptc/decode.h"
#include "kernels/codec.h"

DECODER(bc7, decode_bc7, 1, 4)
