/* A lane as one element of a C vector, and the contract of each operation. */
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#if defined(LANES_AVX512)
#define LANES 16
#elif defined(LANES_AVX2)
#define LANES 8
#else
#define LANES 4
#endif

typedef unsigned char uchar;
typedef unsigned int uint;
typedef float vf __attribute__((vector_size(4 * LANES)));
typedef int vi __attribute__((vector_size(4 * LANES)));
typedef uint vu __attribute__((vector_size(4 * LANES)));
typedef short vh __attribute__((vector_size(4 * LANES)));
typedef uchar vb __attribute__((vector_size(4 * LANES)));

#ifdef LANES_ROLLED
#define LANE_FN static inline __attribute__((unused))
#define UNROLL
#else
#define LANE_FN static inline __attribute__((always_inline, unused))
/* A plain "unroll" acts before inlining has made a count constant, and leaves a loop that stays. */
#define UNROLL _Pragma("clang loop unroll(full)")
#endif
/* For large routines with several callers, where inlining only costs compile time. */
#define LANE_CALL static __attribute__((noinline, unused))
#define NO_UNROLL _Pragma("GCC unroll 1")
#define GLOBAL
#define TABLE static const __attribute__((unused))

/* These take a scalar or leave a vector as it is, so operations accept either. */
#define splat(x) ((x) - (vf){0})
#define isplat(x) ((x) - (vi){0})
#define usplat(x) ((x) - (vu){0})
#define hsplat(x) ((short)(x) - (vh){0})

#define as_vi(x) ((vi)(x))
#define as_vu(x) ((vu)(x))
#define as_vh(x) ((vh)(x))
#define as_vb(x) ((vb)(x))
#define float_bits(x) ((vi)(x))
#define bits_float(x) ((vf)(x))
/* Truncates; the value must fit. */
#define to_int(x) __builtin_convertvector(x, vi)
#define to_float(x) __builtin_convertvector(x, vf)

/* Each instruction set supplies these:
 *   vround, round_int    to nearest even, for |x| < 2^22
 *   hmul_high            (a * b) >> 16
 *   hmul_round           (a * b + 0x4000) >> 15
 *   hdot                 the two products added, as a vi
 *   bavg                 (a + b + 1) >> 1
 *   bdot                 unsigned bytes by signed weights; each neighbouring pair must sum within int16
 *   gather               words[index], from a plane's row
 *   lookup8              table[index], from an int table of exactly eight
 *   load_part, unzip_*   the steps of load_words(), and their inverses */
#if defined(LANES_AVX512) || defined(LANES_AVX2)
#include "kernels/lanes/native/x86.h"
#elif defined(LANES_NEON)
#include "kernels/lanes/native/neon.h"
#else
#include "kernels/lanes/native/portable.h"
#endif

LANE_FN vi blend(vi mask, vi a, vi b)
{
    return (mask & a) | (~mask & b);
}

#define pick(mask, a, b) ((vf)blend(mask, (vi)splat(a), (vi)splat(b)))
#define ipick(mask, a, b) blend(mask, isplat(a), isplat(b))
#define upick(mask, a, b) ((vu)blend(mask, (vi)usplat(a), (vi)usplat(b)))
/* All ones where the mask holds. */
#define mask_bits(mask) (mask)
#define all_lanes(mask) (!any_lane(~(mask)))

LANE_FN vh hpick(vh mask, vh a, vh b)
{
    return (mask & a) | (~mask & b);
}

#define vfma(a, b, c) native_fma(splat(a), splat(b), splat(c))
#define vmin(a, b) native_vmin(splat(a), splat(b))
#define vmax(a, b) native_vmax(splat(a), splat(b))
#define vabs(x) ((vf)((vi)(x)&0x7fffffff))
#define imin(a, b) native_imin(isplat(a), isplat(b))
#define imax(a, b) native_imax(isplat(a), isplat(b))
#define umin(a, b) native_umin(usplat(a), usplat(b))
/* table[index], from an int table of any size. */
#define lookup(table, index) ((vi)gather((const uint *)(table), index))

#define hpack(low, high) ((vh)(((vu)isplat(low) & 0xffff) | (vu)isplat(high) << 16))
#define hlow(pair) ((vi)((vu)(pair) << 16) >> 16)
#define hhigh(pair) ((vi)(pair) >> 16)

LANE_FN vh hswap(vh pair)
{
    return (vh)((vu)pair << 16 | (vu)pair >> 16);
}

LANE_FN vi lane_index(void)
{
    static const int counting[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    vi index;
    memcpy(&index, counting, sizeof index);
    return index;
}

#define words_aligned(pitch, n) 1

/* Gives each lane the next n words (1, 2, 4, 8 or 16) from memory. */
LANE_FN void load_words(const uint *from, int n, vu *words)
{
    vu next[16];
    UNROLL
    for (int i = 0; i < n; i++)
        words[i] = load_part(from, i, n);
    UNROLL
    for (int stage = 0; stage < __builtin_ctz((uint)n); stage++) {
        UNROLL
        for (int i = 0; i < n / 2; i++) {
            next[i] = unzip_even(words[2 * i], words[2 * i + 1]);
            next[n / 2 + i] = unzip_odd(words[2 * i], words[2 * i + 1]);
        }
        UNROLL
        for (int i = 0; i < n; i++)
            words[i] = next[i];
    }
}

/* Gives each lane the n words at from[index * n]. Copying wide elements beats gathering their words. */
LANE_FN void gather_words(const uint *from, vi index, int n, vu *words)
{
    if (n == 1) {
        words[0] = gather(from, index);
        return;
    }
    uint packed[16 * LANES];
    UNROLL
    for (int lane = 0; lane < LANES; lane++)
        memcpy(packed + n * lane, from + (size_t)(uint)index[lane] * n, sizeof(uint) * n);
    load_words(packed, n, words);
}

LANE_FN void store_words(uint *to, int n, const vu *words)
{
    vu parts[16], next[16];
    UNROLL
    for (int i = 0; i < n; i++)
        parts[i] = words[i];
    UNROLL
    for (int stage = 0; stage < __builtin_ctz((uint)n); stage++) {
        UNROLL
        for (int i = 0; i < n / 2; i++) {
            next[2 * i] = zip_low(parts[i], parts[n / 2 + i]);
            next[2 * i + 1] = zip_high(parts[i], parts[n / 2 + i]);
        }
        UNROLL
        for (int i = 0; i < n; i++)
            parts[i] = next[i];
    }
    UNROLL
    for (int i = 0; i < n; i++)
        store_part(to, i, n, parts[i]);
}

/* Stores no more than `count` words in all. */
LANE_FN void store_first_words(uint *to, int n, const vu *words, int count)
{
    uint all[16 * LANES];
    store_words(all, n, words);
    memcpy(to, all, sizeof(uint) * (size_t)(count < n * LANES ? count : n * LANES));
}

#ifdef LANES_SANITIZED
#include "kernels/lanes/native/sanitized.h"
#endif
