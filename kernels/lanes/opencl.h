/* A lane as an OpenCL work-item. */
#pragma once

#pragma OPENCL FP_CONTRACT OFF

typedef float vf;
typedef int vi;
typedef uint vu;
/* As vectors, the narrow types wrap and compare exactly as they do in C. */
typedef short2 vh;
typedef uchar4 vb;

#define LANES 1
#ifdef LANES_ROLLED
#define LANE_FN static
#define UNROLL
#else
#define LANE_FN static inline __attribute__((always_inline))
#define UNROLL _Pragma("unroll")
#endif
/* For large routines with several callers, where inlining only costs compile time. */
#define LANE_CALL static
#define NO_UNROLL _Pragma("unroll 1")
#define GLOBAL __global
#define TABLE __constant
#define lane_index() 0

#define splat(x) ((float)(x))
#define isplat(x) ((int)(x))
#define usplat(x) ((uint)(x))
#define hsplat(x) ((short2)((short)(x)))
#define as_vi(x) as_int(x)
#define as_vu(x) as_uint(x)
#define as_vh(x) as_short2(x)
#define as_vb(x) as_uchar4(x)
#define float_bits(x) as_int(x)
#define bits_float(x) as_float(x)
#define to_int(x) convert_int(x)
#define to_float(x) convert_float(x)

#define pick(mask, a, b) ((mask) ? splat(a) : splat(b))
#define ipick(mask, a, b) ((mask) ? isplat(a) : isplat(b))
#define upick(mask, a, b) ((mask) ? usplat(a) : usplat(b))
#define hpick(mask, a, b) select(b, a, mask)
#define mask_bits(mask) ((mask) ? -1 : 0)
#define any_lane(mask) ((mask) != 0)
#define all_lanes(mask) ((mask) != 0)

#define vfma(a, b, c) fma(splat(a), splat(b), splat(c))
#define vmin(a, b) fmin(splat(a), splat(b))
#define vmax(a, b) fmax(splat(a), splat(b))
#define vabs(x) fabs(x)
#define vfloor(x) floor(x)
/* Adding 1.5 * 2^23 rounds at full rate, where GPUs convert at a quarter of it or less. */
#define vround(x) ((x) + 12582912.f - 12582912.f)
#define round_int(x) (as_int((x) + 12582912.f) - 0x4b400000)

#define imin(a, b) min(isplat(a), isplat(b))
#define imax(a, b) max(isplat(a), isplat(b))
#define iabs(x) as_int(abs(x))
#define umin(a, b) min(usplat(a), usplat(b))

#define hmin(a, b) min(a, b)
#define hmax(a, b) max(a, b)
#define habs(x) as_short2(abs(x))
#define hadd_sat(a, b) add_sat(a, b)
#define hsub_sat(a, b) sub_sat(a, b)
#define hmul_high(a, b) mul_hi(a, b)
#define hmul_round(a, b) convert_short2((convert_int2(a) * convert_int2(b) + 0x4000) >> 15)
#define hpack(low, high) ((short2)((short)(low), (short)(high)))
#define hlow(pair) ((int)(pair).x)
#define hhigh(pair) ((int)(pair).y)
#define hswap(pair) ((pair).yx)

LANE_FN vi hdot(vh a, vh b)
{
    return a.x * b.x + a.y * b.y;
}

#define bmin(a, b) min(a, b)
#define bmax(a, b) max(a, b)
#define bavg(a, b) rhadd(a, b)
#define badd_sat(a, b) add_sat(a, b)
#define bsub_sat(a, b) sub_sat(a, b)

/* Before version 15, clang names AMD's instructions whether the processor has them or not. */
#if defined(__AMDGCN__) && __clang_major__ >= 15
#define HAS_AMD_BUILTIN(name) __has_builtin(name)
#else
#define HAS_AMD_BUILTIN(name) 0
#endif

/* add_dot_uu(sum, a, b) adds the products of two words' bytes. As in cl_khr_integer_dot_product, u and s tell
 * whether each word's are unsigned or signed. LANES_BYTE_DOTS says that this takes one instruction. */
#if defined(LANES_PTX)
#define LANES_BYTE_DOTS
#define ADD_DOT(name, types)                                                    \
    LANE_FN vi name(vi sum, vu a, vu b)                                         \
    {                                                                           \
        __asm__("dp4a." types " %0, %1, %2, %0;" : "+r"(sum) : "r"(a), "r"(b)); \
        return sum;                                                             \
    }
ADD_DOT(add_dot_uu, "u32.u32")
ADD_DOT(add_dot_us, "u32.s32")
ADD_DOT(add_dot_ss, "s32.s32")
#elif defined(LANES_DOT_EXTENSION)
#define LANES_BYTE_DOTS
#define add_dot_uu(sum, a, b) ((sum) + as_int(dot_4x8packed_uu_uint(a, b)))
#define add_dot_us(sum, a, b) ((sum) + dot_4x8packed_us_int(a, b))
#define add_dot_ss(sum, a, b) ((sum) + dot_4x8packed_ss_int(a, b))
#elif HAS_AMD_BUILTIN(__builtin_amdgcn_sudot4)
#define LANES_BYTE_DOTS
#define add_dot_uu(sum, a, b) as_int(__builtin_amdgcn_udot4(a, b, as_uint(sum), false))
#define add_dot_us(sum, a, b) __builtin_amdgcn_sudot4(false, as_int(a), true, as_int(b), sum, false)
#define add_dot_ss(sum, a, b) __builtin_amdgcn_sudot4(true, as_int(a), true, as_int(b), sum, false)
#elif HAS_AMD_BUILTIN(__builtin_amdgcn_sdot4)
#define LANES_BYTE_DOTS
#define add_dot_uu(sum, a, b) as_int(__builtin_amdgcn_udot4(a, b, as_uint(sum), false))
#define add_dot_ss(sum, a, b) __builtin_amdgcn_sdot4(as_int(a), as_int(b), sum, false)
/* These processors do not mix signs. So the bytes are lowered by 128, and what that takes away is put back.
 */
LANE_FN vi add_dot_us(vi sum, vu a, vu b)
{
    return add_dot_ss(as_int(as_uint(sum) - as_uint(add_dot_ss(0, 0x80808080u, b))), a ^ 0x80808080u, b);
}
#else
#define unsigned_byte(word, n) as_int((word) >> 8 * (n)&255)
#define signed_byte(word, n) (as_int((word) << (24 - 8 * (n))) >> 24)
#define ADD_DOT(name, byte_a, byte_b)           \
    LANE_FN vi name(vi sum, vu a, vu b)         \
    {                                           \
        UNROLL                                  \
        for (int n = 0; n < 4; n++)             \
            sum += byte_a(a, n) * byte_b(b, n); \
        return sum;                             \
    }
ADD_DOT(add_dot_uu, unsigned_byte, unsigned_byte)
ADD_DOT(add_dot_us, unsigned_byte, signed_byte)
ADD_DOT(add_dot_ss, signed_byte, signed_byte)
#endif

#define bdot(bytes, weights) add_dot_us(0, as_uint(bytes), as_uint(weights))

#define lookup(table, index) ((table)[index])
#define lookup8(table, index) ((table)[index])
#define gather(words, index) ((words)[index])

/* Wide accesses need their natural alignment. */
#define words_aligned(pitch, n) (((pitch) & ((n) >= 4 ? 15 : 4 * (n)-1)) == 0)

LANE_FN void load_words(const GLOBAL uint *from, int n, vu *words)
{
    if (n == 1)
        words[0] = from[0];
    if (n == 2)
        vstore2(*(const GLOBAL uint2 *)from, 0, words);
    UNROLL
    for (int i = 0; i < n / 4; i++)
        vstore4(((const GLOBAL uint4 *)from)[i], i, words);
}

#define gather_words(from, index, n, words) load_words((from) + (index) * (n), n, words)

LANE_FN void store_words(GLOBAL uint *to, int n, const vu *words)
{
    if (n == 1)
        to[0] = words[0];
    if (n == 2)
        *(GLOBAL uint2 *)to = vload2(0, words);
    UNROLL
    for (int i = 0; i < n / 4; i++)
        ((GLOBAL uint4 *)to)[i] = vload4(i, words);
}

LANE_FN void store_first_words(GLOBAL uint *to, int n, const vu *words, int count)
{
    UNROLL
    for (int i = 0; i < n; i++) {
        if (i < count)
            to[i] = words[i];
    }
}
