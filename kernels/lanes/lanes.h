/* The subset of C and OpenCL C that kernels are written in. A lane is one work-item on a GPU and
 * one element of a vector on a CPU. docs/architecture.md lists the rules that keep bytes equal.
 *
 *   vf  float       splat pick vfma vmin vmax vclamp vabs vround vfloor recip rsqrt_of
 *   vi  int         isplat ipick imin imax iclamp iabs
 *   vu  unsigned    usplat upick umin
 *   vh  two int16   hsplat hpick hmin hmax hclamp habs hadd_sat hsub_sat hmul_high hmul_round hdot
 *   vb  four uint8  bmin bmax bavg badd_sat bsub_sat bdot
 *
 * Operators work on all of them, with scalars too, except that vh needs hsplat() around a scalar.
 * A comparison of vf, vi or vu gives a mask whose bits differ by device: combine masks with & | ^
 * and mask_not(), and use them only in a pick, mask_bits(), any_lane() or all_lanes(). */
#pragma once

#ifdef __OPENCL_VERSION__
#include "kernels/lanes/opencl.h"
#else
#include "kernels/lanes/native/vector.h"
#endif

#define vclamp(x, low, high) vmin(vmax(x, low), high)
#define iclamp(x, low, high) imin(imax(x, low), high)
#define hclamp(x, low, high) hmin(hmax(x, low), high)
#define mask_not(mask) ((mask) == 0)

/* Byte n of each word; a texel is red, green, blue, alpha from the low byte up. */
LANE_FN vi byte_of(vu word, int n)
{
    return as_vi(word >> 8 * n & 255);
}

LANE_FN vu pack_bytes(vi b0, vi b1, vi b2, vi b3)
{
    return as_vu(b0) | as_vu(b1) << 8 | as_vu(b2) << 16 | as_vu(b3) << 24;
}

LANE_FN vu swap_bytes(vu word)
{
    return word << 24 | (word & 0xff00) << 8 | (word >> 8 & 0xff00) | word >> 24;
}

/* 1/x for a normal x > 0, to 16 bits: OpenCL's own division rounds differently on each vendor. */
LANE_FN vf recip(vf x)
{
    vf y = bits_float(0x7ef311c7 - float_bits(x));
    y = y * vfma(-x, y, 2);
    return y * vfma(-x, y, 2);
}

/* The same to 22 bits. */
LANE_FN vf recip_fine(vf x)
{
    vf y = recip(x);
    return vfma(y, vfma(-x, y, 1), y);
}

/* 1/sqrt(x) for a normal x > 0, to 17 bits. */
LANE_FN vf rsqrt_of(vf x)
{
    vf y = bits_float(0x5f375a86 - (float_bits(x) >> 1));
    vf half_x = x * -0.5f;
    y = y * vfma(half_x * y, y, 1.5f);
    return y * vfma(half_x * y, y, 1.5f);
}
