/* Lane operations in Arm64's NEON, and with LANES_DOTPROD in its byte dot products too. */
#pragma once

#include "kernels/lanes/native/four_lanes.h"

#include <arm_neon.h>

#define TOP_BITS 0x80808080u

#define native_fma(a, b, c) ((vf)vfmaq_f32(c, a, b))
#define native_vmin(a, b) ((vf)vminnmq_f32(a, b))
#define native_vmax(a, b) ((vf)vmaxnmq_f32(a, b))
#define vround(x) ((vf)vrndnq_f32(x))
#define round_int(x) ((vi)vcvtnq_s32_f32(x))
#define vfloor(x) ((vf)vrndmq_f32(x))

#define native_imin(a, b) ((vi)vminq_s32(a, b))
#define native_imax(a, b) ((vi)vmaxq_s32(a, b))
#define native_umin(a, b) ((vu)vminq_u32(a, b))
#define iabs(x) ((vi)vabsq_s32(x))
#define any_lane(mask) (vmaxvq_u32((vu)(mask)) != 0)

#define hmin(a, b) ((vh)vminq_s16(a, b))
#define hmax(a, b) ((vh)vmaxq_s16(a, b))
#define habs(x) ((vh)vabsq_s16(x))
#define hadd_sat(a, b) ((vh)vqaddq_s16(a, b))
#define hsub_sat(a, b) ((vh)vqsubq_s16(a, b))
#define hmul_round(a, b) ((vh)vqrdmulhq_s16(a, b))

#define bmin(a, b) ((vb)vminq_u8(a, b))
#define bmax(a, b) ((vb)vmaxq_u8(a, b))
#define bavg(a, b) ((vb)vrhaddq_u8(a, b))
#define badd_sat(a, b) ((vb)vqaddq_u8(a, b))
#define bsub_sat(a, b) ((vb)vqsubq_u8(a, b))

LANE_FN vh hmul_high(vh a, vh b)
{
    return vuzp2q_s16((vh)vmull_s16(vget_low_s16(a), vget_low_s16(b)), (vh)vmull_high_s16(a, b));
}

LANE_FN vi hdot(vh a, vh b)
{
    return vpaddq_s32(vmull_s16(vget_low_s16(a), vget_low_s16(b)), vmull_high_s16(a, b));
}

/* The look-up instructions take bytes, so this is where an int's four lie in a table. */
#define bytes_of_entry(index) ((vb)((vu)(index)*0x04040404 + 0x03020100))
#define lookup8(table, index) ((vi)vqtbl2q_u8(vld1q_u8_x2((const uchar *)(table)), bytes_of_entry(index)))

#ifdef LANES_DOTPROD

LANE_FN vi add_unsigned_dots(vi sum, vu a, vu b)
{
    return (vi)vdotq_u32((vu)sum, (vb)a, (vb)b);
}

/* Both factors of an instruction are signed, or neither is. So unless the compiler can see that no weight
 * is negative, the bytes are lowered by 128, and what that takes away is put back. */
LANE_FN vi add_mixed_dots(vi sum, vu bytes, vu weights)
{
    uint signs = (weights[0] | weights[1] | weights[2] | weights[3]) & TOP_BITS;
    if (__builtin_constant_p(signs) && !signs)
        return add_unsigned_dots(sum, bytes, weights);
    vi lost = vdotq_s32(isplat(0), (int8x16_t)usplat(TOP_BITS), (int8x16_t)weights);
    return vdotq_s32((vi)((vu)sum - (vu)lost), (int8x16_t)(bytes ^ TOP_BITS), (int8x16_t)weights);
}

#define bdot(bytes, weights) add_mixed_dots(isplat(0), (vu)(bytes), (vu)(weights))

#else

/* A product of two bytes fits 16 bits, and one instruction adds each pair of those to a lane. */
#define even_unsigned(bytes) ((uint16x8_t)(bytes)&255)
#define odd_unsigned(bytes) ((uint16x8_t)(bytes) >> 8)
#define even_products(bytes, weights) ((vh)even_unsigned(bytes) * ((vh)((uint16x8_t)(weights) << 8) >> 8))
#define odd_products(bytes, weights) ((vh)odd_unsigned(bytes) * ((vh)(weights) >> 8))

LANE_FN vi add_unsigned_dots(vi sum, vu a, vu b)
{
    vu even = vpadalq_u16((vu)sum, even_unsigned(a) * even_unsigned(b));
    return (vi)vpadalq_u16(even, odd_unsigned(a) * odd_unsigned(b));
}

LANE_FN vi add_mixed_dots(vi sum, vu bytes, vu weights)
{
    return vpadalq_s16(vpadalq_s16(sum, even_products(bytes, weights)), odd_products(bytes, weights));
}

LANE_FN vi bdot(vb bytes, vb weights)
{
    return vpaddlq_s16(even_products(bytes, weights) + odd_products(bytes, weights));
}

#endif
