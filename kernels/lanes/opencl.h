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

LANE_FN vi bdot(vb bytes, vb weights)
{
#ifdef LANES_PTX
    int sum;
    __asm__("dp4a.u32.s32 %0, %1, %2, 0;" : "=r"(sum) : "r"(as_uint(bytes)), "r"(as_uint(weights)));
    return sum;
#else
    int4 product = convert_int4(bytes) * convert_int4(as_char4(weights));
    return product.x + product.y + product.z + product.w;
#endif
}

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
