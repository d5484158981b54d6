/* Lane operations that project texels on a line, and gather a byte of four texels into one word.
 *
 *   rgb_dot_add     sum + a texel's red, green and blue by three weights that fit int16
 *   interleave      byte n and n + 2 of a, each followed by the same byte of b; n is 0 or 1
 *   join_halves     half n of a, then half n of b
 *   quarters_of     four values clamped to 0..65535, and the top two bits of each as a byte */
#pragma once

#include "kernels/lanes/lanes.h"

#define EVEN_BYTES 0x00ff00ffu

#if defined(LANES_PTX)

LANE_FN vu permute_bytes(vu a, vu b, uint order)
{
    __asm__("prmt.b32 %0, %0, %1, %2;" : "+r"(a) : "r"(b), "r"(order));
    return a;
}

#define interleave(a, b, n) permute_bytes(a, b, 0x6240 + 0x1111 * (n))
#define join_halves(a, b, n) permute_bytes(a, b, 0x5410 + 0x2222 * (n))

LANE_FN vi rgb_dot_add(vu texel, const vi *weights, vi sum)
{
    vu red_green = (as_vu(weights[0]) & 0xffff) | as_vu(weights[1]) << 16, blue = as_vu(weights[2]) & 0xffff;
    __asm__("dp2a.lo.s32.u32 %0, %1, %2, %0;" : "+r"(sum) : "r"(red_green), "r"(texel));
    __asm__("dp2a.hi.s32.u32 %0, %1, %2, %0;" : "+r"(sum) : "r"(blue), "r"(texel));
    return sum;
}

#else

#ifdef LANES_AVX512
#define hdot_add(a, b, sum) ((vi)_mm512_dpwssd_epi32((Register)(sum), (Register)(a), (Register)(b)))

/* Shuffles are cheaper than shifts and masks. `order` picks bytes of a, or from 64 on, of b. */
LANE_FN vu permute_bytes(vu a, vu b, uint order)
{
    return (vu)_mm512_permutex2var_epi8((Register)a, (Register)((vu)lane_index() * 0x04040404 + order),
                                        (Register)b);
}

#define interleave(a, b, n) permute_bytes(a, b, 0x42024000 + 0x01010101 * (n))
#define join_halves(a, b, n) permute_bytes(a, b, 0x41400100 + 0x02020202 * (n))
#else
#define hdot_add(a, b, sum) (hdot(a, b) + (sum))

LANE_FN vu interleave(vu a, vu b, int n)
{
    return n ? (a >> 8 & EVEN_BYTES) | (b & ~EVEN_BYTES) : (a & EVEN_BYTES) | (b << 8 & ~EVEN_BYTES);
}

LANE_FN vu join_halves(vu a, vu b, int n)
{
    return n ? a >> 16 | (b & 0xffff0000u) : (a & 0xffff) | b << 16;
}
#endif

LANE_FN vi rgb_dot_add(vu texel, const vi *weights, vi sum)
{
    sum = hdot_add(as_vh(texel & EVEN_BYTES), hpack(weights[0], weights[2]), sum);
    return hdot_add(as_vh(texel) >> 8 & hsplat(255), hpack(weights[1], 0), sum);
}

#endif

#if defined(LANES_AVX512) || defined(LANES_AVX2)
LANE_FN vu quarters_of(const vi *values)
{
    Register low = X86(srli_epi16)(X86(packus_epi32)((Register)values[0], (Register)values[1]), 14);
    Register high = X86(srli_epi16)(X86(packus_epi32)((Register)values[2], (Register)values[3]), 14);
    /* Packing leaves each 16 bytes transposed. */
    vu order = (vu)(lane_index() & 3) * 0x01010101 + 0x0c080400;
    return X86_PAIR(vu, shuffle_epi8, X86(packus_epi16)(low, high), order);
}
#else
LANE_FN vu quarters_of(const vi *values)
{
    vu clamped[4];
    UNROLL
    for (int i = 0; i < 4; i++)
        clamped[i] = as_vu(imax(imin(values[i], 65535), 0));
    vu tops = join_halves(interleave(clamped[0], clamped[1], 1), interleave(clamped[2], clamped[3], 1), 0);
    return tops >> 6 & 0x03030303;
}
#endif
