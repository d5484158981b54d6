/* Lane operations on a byte for each texel of a block, in four words. Each takes the shortest way that its
 * device has, and all give the same whole numbers. */
#pragma once

#include "kernels/lanes/byte_columns.h"

/* The sum of sixteen bytes times sixteen factors from 0 to 16, which can stay in 16 bits until the end. */
LANE_FN vi dot_with_small(const vu *bytes, const vu *factors)
{
#if defined(LANES_AVX2)
    vh sums = hsplat(0);
    UNROLL
    for (int i = 0; i < 4; i++)
        sums += X86_PAIR(vh, maddubs_epi16, bytes[i], factors[i]);
    return hdot(sums, hsplat(1));
#elif defined(__OPENCL_VERSION__) && !defined(LANES_BYTE_DOTS)
    /* With one factor's halves exchanged, the high half of a product is the sum of two. */
    vu sum = 0;
    UNROLL
    for (int i = 0; i < 8; i++)
        sum +=
            (bytes[i / 2] >> i % 2 * 8 & EVEN_BYTES) * (rotate(factors[i / 2], 16u - i % 2 * 8) & EVEN_BYTES);
    return as_vi(sum >> 16);
#else
    vi sum = isplat(0);
    UNROLL
    for (int i = 0; i < 4; i++)
        sum = add_small_products(sum, bytes[i], factors[i]);
    return sum;
#endif
}

#ifdef __OPENCL_VERSION__
/* Byte n of a less that of b, or its size. Taking two bytes at once keeps half as many parts in registers. */
LANE_FN vi byte_difference(vu a, vu b, int n)
{
#ifdef LANES_PTX
    return byte_of(byte_distances(a, b), n);
#else
    vi pair = as_vi((a >> n % 2 * 8 & EVEN_BYTES) - (b >> n % 2 * 8 & EVEN_BYTES));
    return n < 2 ? (short)pair : (pair + 0x8000) >> 16;
#endif
}
#else
/* Bytes n and n + 2 of a, less those of b. */
LANE_FN vh byte_differences(vu a, vu b, int n)
{
    return as_vh(a >> 8 * n & EVEN_BYTES) - as_vh(b >> 8 * n & EVEN_BYTES);
}
#endif

/* The sum of the squared differences between sixteen bytes and sixteen others. */
LANE_FN vi squared_distance(const vu *a, const vu *b)
{
    vi sum = isplat(0);
#if defined(LANES_PTX) || defined(LANES_NEON) || defined(LANES_AVX512)
    UNROLL
    for (int i = 0; i < 4; i++)
        sum = add_squares(sum, byte_distances(a[i], b[i]));
#elif defined(LANES_BYTE_DOTS)
    vi products = 0;
    UNROLL
    for (int i = 0; i < 4; i++) {
        sum = add_squares(add_squares(sum, b[i]), a[i]);
        products = add_dot_uu(products, a[i], b[i]);
    }
    sum -= 2 * products;
#elif defined(__OPENCL_VERSION__)
    UNROLL
    for (int i = 0; i < 16; i++) {
        vi difference = byte_difference(a[i / 4], b[i / 4], i % 4);
        sum += difference * difference;
    }
#else
    UNROLL
    for (int i = 0; i < 8; i++) {
        vh differences = byte_differences(a[i / 2], b[i / 2], i % 2);
        sum += hdot(differences, differences);
    }
#endif
    return sum;
}

/* The same, with each square times a weight from 0 to 128. */
LANE_FN vi weighted_distance(const vu *a, const vu *b, const vu *weights)
{
    vi sum = isplat(0);
#ifdef __OPENCL_VERSION__
    UNROLL
    for (int i = 0; i < 16; i++) {
        vi difference = byte_difference(a[i / 4], b[i / 4], i % 4);
        sum += difference * difference * byte_of(weights[i / 4], i % 4);
    }
#else
    UNROLL
    for (int i = 0; i < 8; i++) {
        vh differences = byte_differences(a[i / 2], b[i / 2], i % 2);
        sum += hdot(differences, differences * as_vh(weights[i / 2] >> i % 2 * 8 & EVEN_BYTES));
    }
#endif
    return sum;
}

/* The sum of the squares of four signed bytes, none of which is -128. */
LANE_FN vi squared_length(vu bytes)
{
#if defined(__OPENCL_VERSION__)
    return add_dot_ss(0, bytes, bytes);
#else
    vb sizes = bmin(as_vb(bytes), -as_vb(bytes));
    return bdot(sizes, sizes);
#endif
}

/* Byte 3 of each of four words. For one byte alone, that is less work than gather_bytes() does. */
LANE_FN vu top_bytes(const vu *words)
{
    return interleave(join_halves(words[0], words[2], 1), join_halves(words[1], words[3], 1), 1);
}
