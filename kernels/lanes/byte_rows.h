/* The dot product of sixteen bytes, as four words. */
#pragma once

#include "kernels/lanes/byte_sums.h"

/* Of unsigned bytes and signed weights of at most 16 in size, times `scale`. With so small weights, the sums
 * can stay in 16 bits until the end. */
LANE_FN vi dot_of_rows(const vu *bytes, const GLOBAL uint *weights, int scale)
{
#if defined(LANES_AVX512) || defined(__OPENCL_VERSION__)
    vi sum = isplat(0);
    UNROLL
    for (int row = 0; row < 4; row++)
        sum = add_products(sum, bytes[row], usplat(weights[row]));
    return sum * scale;
#elif defined(LANES_DOTPROD)
    /* Raised by 128, the weights are unsigned too. What that adds depends on the bytes alone. */
    vi excess = isplat(0);
    UNROLL
    for (int row = 0; row < 4; row++)
        excess = add_unsigned_dots(excess, bytes[row], usplat(TOP_BITS));
    vu raised = vld1q_u32(weights) ^ TOP_BITS;
    vi sum = -excess;
    UNROLL
    for (int row = 0; row < 4; row++)
        sum = add_unsigned_dots(sum, bytes[row], usplat(raised[row]));
    return sum * scale;
#else
    vh sums = hsplat(0);
    UNROLL
    for (int row = 0; row < 4; row++) {
        vh pairs = as_vh(usplat(weights[row]));
#ifdef LANES_AVX2
        sums += X86_PAIR(vh, maddubs_epi16, bytes[row], pairs);
#else
        sums += as_vh(bytes[row] & 0xff00ff) * (pairs << 8 >> 8) +
                as_vh(bytes[row] >> 8 & 0xff00ff) * (pairs >> 8);
#endif
    }
    return hdot(sums, hsplat(scale));
#endif
}
