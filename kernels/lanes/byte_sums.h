/* Sums over the four bytes of a word, which most processors have an instruction for. */
#pragma once

#include "kernels/lanes/lanes.h"

#define EACH_BYTE 0x01010101U

/* Adds the products of unsigned bytes and signed weights. Unlike bdot(), it takes any values. */
LANE_FN vi add_products(vi sum, vu bytes, vu weights)
{
#if defined(LANES_AVX512)
    return (vi)_mm512_dpbusd_epi32((Register)sum, (Register)bytes, (Register)weights);
#elif defined(LANES_NEON)
    return add_mixed_dots(sum, bytes, weights);
#elif defined(__OPENCL_VERSION__)
    return add_dot_us(sum, bytes, weights);
#else
    return sum + hdot((vh)(bytes & 0xff00ff), (vh)weights << 8 >> 8) +
           hdot((vh)(bytes >> 8 & 0xff00ff), (vh)weights >> 8);
#endif
}

/* The same, faster on some processors, where one factor of each product is at most 64 in size. */
LANE_FN vi add_small_products(vi sum, vu bytes, vu weights)
{
#if defined(LANES_AVX2) || (defined(LANES_NEON) && !defined(LANES_DOTPROD))
    return sum + bdot(as_vb(bytes), as_vb(weights));
#else
    return add_products(sum, bytes, weights);
#endif
}

/* How far apart each pair of bytes is. */
LANE_FN vu byte_distances(vu a, vu b)
{
#ifdef LANES_PTX
    vu distances;
    __asm__("vabsdiff4.u32.u32.u32 %0, %1, %2, %3;" : "=r"(distances) : "r"(a), "r"(b), "r"(0));
    return distances;
#elif defined(LANES_NEON)
    return (vu)vabdq_u8((vb)a, (vb)b);
#else
    return as_vu(bmax(as_vb(a), as_vb(b)) - bmin(as_vb(a), as_vb(b)));
#endif
}

/* Adds the squares of unsigned bytes. */
LANE_FN vi add_squares(vi sum, vu bytes)
{
#ifdef __OPENCL_VERSION__
    return add_dot_uu(sum, bytes, bytes);
#elif defined(LANES_NEON)
    return add_unsigned_dots(sum, bytes, bytes);
#else
    vh even = as_vh(bytes & 0xff00ff), odd = as_vh(bytes >> 8 & 0xff00ff);
    return sum + hdot(even, even) + hdot(odd, odd);
#endif
}
