#include "kernels/codec.h"
#include "kernels/uastc/block.h"

DECODER(uastc, decode_uastc, 1, 4)
