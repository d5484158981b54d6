/* Lane operations in AVX2 and AVX-512, whose intrinsics mostly differ in their prefix alone. */
#pragma once

#include <immintrin.h>

#ifdef LANES_AVX512
typedef __m512i Register;
#define X86(name) _mm512_##name
#else
typedef __m256i Register;
#define X86(name) _mm256_##name
#endif

#define X86_PAIR(type, name, a, b) ((type)X86(name)((Register)(a), (Register)(b)))

#define native_fma(a, b, c) ((vf)X86(fmadd_ps)(a, b, c))
#define native_vmin(a, b) ((vf)X86(min_ps)(a, b))
#define native_vmax(a, b) ((vf)X86(max_ps)(a, b))
#define round_int(x) ((vi)X86(cvtps_epi32)(x))
#define vfloor(x) ((vf)X86(floor_ps)(x))

#define native_imin(a, b) X86_PAIR(vi, min_epi32, a, b)
#define native_imax(a, b) X86_PAIR(vi, max_epi32, a, b)
#define native_umin(a, b) X86_PAIR(vu, min_epu32, a, b)
#define iabs(x) ((vi)X86(abs_epi32)((Register)(x)))

#define hmin(a, b) X86_PAIR(vh, min_epi16, a, b)
#define hmax(a, b) X86_PAIR(vh, max_epi16, a, b)
#define habs(x) ((vh)X86(abs_epi16)((Register)(x)))
#define hadd_sat(a, b) X86_PAIR(vh, adds_epi16, a, b)
#define hsub_sat(a, b) X86_PAIR(vh, subs_epi16, a, b)
#define hmul_high(a, b) X86_PAIR(vh, mulhi_epi16, a, b)
#define hmul_round(a, b) X86_PAIR(vh, mulhrs_epi16, a, b)
#define hdot(a, b) X86_PAIR(vi, madd_epi16, a, b)

#define bmin(a, b) X86_PAIR(vb, min_epu8, a, b)
#define bmax(a, b) X86_PAIR(vb, max_epu8, a, b)
#define bavg(a, b) X86_PAIR(vb, avg_epu8, a, b)
#define badd_sat(a, b) X86_PAIR(vb, adds_epu8, a, b)
#define bsub_sat(a, b) X86_PAIR(vb, subs_epu8, a, b)

#ifdef LANES_AVX512

#define vround(x) ((vf)_mm512_roundscale_ps(x, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC))
#define any_lane(mask) (_mm512_movepi32_mask((Register)(mask)) != 0)
#define bdot(bytes, weights) ((vi)_mm512_dpbusd_epi32((Register){0}, (Register)(bytes), (Register)(weights)))
#define gather(words, index) ((vu)_mm512_i32gather_epi32((Register)(index), words, 4))
#define lookup8(table, index) \
    X86_PAIR(vi, permutexvar_epi32, index, _mm512_broadcast_i32x8(_mm256_loadu_si256((const void *)(table))))

#define load_part(from, i, n) ((vu)_mm512_loadu_si512((from) + 16 * (i)))
#define store_part(to, i, n, part) _mm512_storeu_si512((to) + 16 * (i), (Register)(part))
#define unzip_even(a, b) \
    __builtin_shufflevector(a, b, 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30)
#define unzip_odd(a, b) \
    __builtin_shufflevector(a, b, 1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25, 27, 29, 31)
#define zip_low(a, b) __builtin_shufflevector(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23)
#define zip_high(a, b) \
    __builtin_shufflevector(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31)

#else

#define vround(x) ((vf)_mm256_round_ps(x, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC))
#define any_lane(mask) (_mm256_movemask_ps((__m256)(mask)) != 0)
#define bdot(bytes, weights) hdot(X86_PAIR(vh, maddubs_epi16, bytes, weights), hsplat(1))
#define gather(words, index) ((vu)_mm256_i32gather_epi32((const int *)(words), (Register)(index), 4))
#define lookup8(table, index) \
    X86_PAIR(vi, permutevar8x32_epi32, _mm256_loadu_si256((const void *)(table)), index)

/* Lanes 4 to 7 load straight into the upper half, so that no shuffle has to cross halves. */
#define load_part(from, i, n) \
    ((vu)_mm256_loadu2_m128i((const void *)((from) + 4 * ((i) + (n))), (const void *)((from) + 4 * (i))))
#define store_part(to, i, n, part) \
    _mm256_storeu2_m128i((void *)((to) + 4 * ((i) + (n))), (void *)((to) + 4 * (i)), (Register)(part))
#define unzip_even(a, b) __builtin_shufflevector(a, b, 0, 2, 8, 10, 4, 6, 12, 14)
#define unzip_odd(a, b) __builtin_shufflevector(a, b, 1, 3, 9, 11, 5, 7, 13, 15)
#define zip_low(a, b) __builtin_shufflevector(a, b, 0, 8, 1, 9, 4, 12, 5, 13)
#define zip_high(a, b) __builtin_shufflevector(a, b, 2, 10, 3, 11, 6, 14, 7, 15)

#endif
