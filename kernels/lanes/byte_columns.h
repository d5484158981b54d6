/* Lane operations that project texels on a line, and that gather a byte of four texels in one word. */
#pragma once

#include "kernels/lanes/byte_sums.h"

#define EVEN_BYTES 0x00ff00ffu

#if defined(LANES_PTX)
/* Each digit of `order` picks a byte of a, or from 4 on, of b. */
LANE_FN vu permute_bytes(vu a, vu b, uint order)
{
    __asm__("prmt.b32 %0, %0, %1, %2;" : "+r"(a) : "r"(b), "r"(order));
    return a;
}
#elif defined(LANES_AVX512)
LANE_FN vu permute_bytes(vu a, vu b, uint order)
{
    uint sources = 0;
    UNROLL
    for (int i = 0; i < 4; i++)
        sources |= ((order >> 4 * i & 3) | (order >> 4 * i & 4) << 4) << 8 * i;
    vu indices = (vu)lane_index() * 0x04040404 + sources;
    return (vu)_mm512_permutex2var_epi8((Register)a, (Register)indices, (Register)b);
}
#endif

/* Bytes n and n + 2 of a, each followed by the same byte of b; n is 0 or 1. */
LANE_FN vu interleave(vu a, vu b, int n)
{
#if defined(LANES_PTX) || defined(LANES_AVX512)
    return permute_bytes(a, b, n ? 0x7351 : 0x6240);
#elif defined(LANES_NEON)
    return (vu)(n ? vtrn2q_u8((vb)a, (vb)b) : vtrn1q_u8((vb)a, (vb)b));
#else
    return n ? (a >> 8 & EVEN_BYTES) | (b & ~EVEN_BYTES) : (a & EVEN_BYTES) | (b << 8 & ~EVEN_BYTES);
#endif
}

/* Half n of a, then half n of b. */
LANE_FN vu join_halves(vu a, vu b, int n)
{
#if defined(LANES_PTX) || defined(LANES_AVX512)
    return permute_bytes(a, b, n ? 0x7632 : 0x5410);
#elif defined(LANES_NEON)
    return (vu)(n ? vtrn2q_s16((vh)a, (vh)b) : vtrn1q_s16((vh)a, (vh)b));
#else
    return n ? a >> 16 | (b & 0xffff0000u) : (a & 0xffff) | b << 16;
#endif
}

/* Bytes 1 and 3 as the low half. */
LANE_FN vu odd_bytes(vu word)
{
#if defined(LANES_PTX) || defined(LANES_AVX512)
    return permute_bytes(word, usplat(0), 0x4431);
#elif defined(LANES_NEON)
    return (vu)vqtbl1q_u8((vb)word, (vb)((vu)lane_index() * 0x0404 + 0xffff0301));
#else
    return (word >> 8 & 255) | (word >> 16 & 0xff00);
#endif
}

/* Byte n of each of four words. Calls on the same words share most of their work. */
LANE_FN vu gather_bytes(const vu *words, int n)
{
#ifdef LANES_AVX2
#define UNPACK(high, bits, a, b) \
    ((high) ? X86_PAIR(vu, unpackhi_epi##bits, a, b) : X86_PAIR(vu, unpacklo_epi##bits, a, b))
    /* The first two steps bring each lane's four results together; the last two deal them back. */
    vu halves[2];
    UNROLL
    for (int i = 0; i < 2; i++) {
        vu first = UNPACK(i, 8, words[0], words[1]), second = UNPACK(i, 8, words[2], words[3]);
        halves[i] = UNPACK(n & 2, 32, UNPACK(0, 16, first, second), UNPACK(1, 16, first, second));
    }
    return UNPACK(n & 1, 64, halves[0], halves[1]);
#undef UNPACK
#else
    return join_halves(interleave(words[0], words[1], n & 1), interleave(words[2], words[3], n & 1), n >> 1);
#endif
}

/* Four values clamped to 0..65535, and the top two bits of each as a byte. */
LANE_FN vu quarters_of(const vi *values)
{
#if defined(LANES_AVX512) || defined(LANES_AVX2)
    vh low = X86_PAIR(vh, packus_epi32, values[0], values[1]),
       high = X86_PAIR(vh, packus_epi32, values[2], values[3]);
    Register packed =
        X86(packus_epi16)(X86(srli_epi16)((Register)low, 14), X86(srli_epi16)((Register)high, 14));
    /* Packing leaves each 16 bytes transposed. */
    return X86_PAIR(vu, shuffle_epi8, packed, (vu)(lane_index() & 3) * EACH_BYTE + 0x0c080400);
#elif defined(LANES_NEON)
    uint8x16x2_t halves = {{(vb)vqmovun_high_s32(vqmovun_s32(values[0]), values[1]),
                            (vb)vqmovun_high_s32(vqmovun_s32(values[2]), values[3])}};
    return (vu)(vqtbl2q_u8(halves, (vb)((vu)lane_index() * 2 * EACH_BYTE + 0x19110901)) >> 6);
#else
    vu clamped[4];
    UNROLL
    for (int i = 0; i < 4; i++)
        clamped[i] = as_vu(imax(imin(values[i], 65535), 0));
    return gather_bytes(clamped, 1) >> 6 & 3 * EACH_BYTE;
#endif
}

/* Adds hdot(), and may wrap. */
LANE_FN vu add_pair_products(vu sum, vh a, vh b)
{
#ifdef LANES_AVX512
    return (vu)_mm512_dpwssd_epi32((Register)sum, (Register)a, (Register)b);
#else
    return sum + as_vu(hdot(a, b));
#endif
}

/* Adds a * b, and may wrap. Both fit int16, and b is not negative. */
LANE_FN vu add_short_product(vu sum, vi a, vi b)
{
#if defined(LANES_AVX512) || defined(LANES_AVX2)
    return add_pair_products(sum, as_vh(a), as_vh(b));
#else
    return sum + as_vu(a * b);
#endif
}

/* Adds a texel's red, green and blue times three factors that fit int16. With two channels, blue is 0. */
LANE_FN vi add_rgb_products(vi sum, vu texel, const vi *factors, int channels)
{
#ifdef LANES_PTX
    vu red_green = join_halves(as_vu(factors[0]), as_vu(factors[1]), 0), blue = as_vu(factors[2]) & 0xffff;
    __asm__("dp2a.lo.s32.u32 %0, %1, %2, %0;" : "+r"(sum) : "r"(red_green), "r"(texel));
    if (channels == 3)
        __asm__("dp2a.hi.s32.u32 %0, %1, %2, %0;" : "+r"(sum) : "r"(blue), "r"(texel));
    return sum;
#elif defined(__OPENCL_VERSION__) || defined(LANES_NEON)
    return sum + byte_of(texel, 0) * factors[0] + byte_of(texel, 1) * factors[1] +
           byte_of(texel, 2) * factors[2];
#else
    vu red_blue = add_pair_products(as_vu(sum), as_vh(texel & EVEN_BYTES), hpack(factors[0], factors[2]));
    return as_vi(add_pair_products(red_blue, as_vh(texel) >> 8 & hsplat(255), hpack(factors[1], 0)));
#endif
}

/* Adds the products of unsigned bytes, each of b less PRODUCT_BIAS. That differs by device, as AVX-512
 * needs one signed factor, so the caller has to take it out again. */
#ifdef LANES_AVX512
#define PRODUCT_BIAS 128
#else
#define PRODUCT_BIAS 0
#endif
LANE_FN vi add_biased_products(vi sum, vu a, vu b)
{
#if defined(LANES_AVX512)
    return add_products(sum, a, b ^ PRODUCT_BIAS * EACH_BYTE);
#elif defined(LANES_NEON)
    return add_unsigned_dots(sum, a, b);
#elif defined(__OPENCL_VERSION__)
    return add_dot_uu(sum, a, b);
#else
    return sum + hdot(as_vh(a & EVEN_BYTES), as_vh(b & EVEN_BYTES)) +
           hdot(as_vh(a >> 8 & EVEN_BYTES), as_vh(b >> 8 & EVEN_BYTES));
#endif
}
