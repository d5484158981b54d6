/* Encodes unsigned BC6H. */
#include "kernels/hdr/encode.h"

LANE_FN int has_sign(void)
{
    return 0;
}

ENCODERS(bc6h, encode, 4, 4)
