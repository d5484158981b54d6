/* The dot product of sixteen bytes, as four words. */
#pragma once

#include "kernels/lanes/byte_sums.h"

/* Of unsigned bytes and signed weights of at most 16 in size, times `scale`. With so small weights, AVX2 can
 * leave the sums in 16 bits until the end. */
LANE_FN vi dot_of_rows(const vu *bytes, const GLOBAL uint *weights, int scale)
{
#ifdef LANES_AVX2
    vh sums = hsplat(0);
    UNROLL
    for (int row = 0; row < 4; row++)
        sums += X86_PAIR(vh, maddubs_epi16, bytes[row], usplat(weights[row]));
    return hdot(sums, hsplat(scale));
#else
    vi sum = isplat(0);
    UNROLL
    for (int row = 0; row < 4; row++)
        sum = add_products(sum, bytes[row], usplat(weights[row]));
    return sum * scale;
#endif
}
