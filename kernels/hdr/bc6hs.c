/* Encodes signed BC6H. */
#include "kernels/hdr/encode.h"

LANE_FN int has_sign(void)
{
    return 1;
}

ENCODERS(bc6hs, encode, 4, 4)
