/* Logarithms and powers from fma alone: the built-in ones differ by vendor. */
#pragma once

#include "kernels/lanes/lanes.h"

/* log2 of a normal x > 0, within 1e-6. */
LANE_FN vf log2_of(vf x)
{
    vi exponent = (float_bits(x) - 0x3f3504f3) >> 23;
    vf mantissa = bits_float(float_bits(x) - exponent * 0x800000);
    vf t = (mantissa - 1) * recip_fine(mantissa + 1), square = t * t;
    vf series = vfma(square, vfma(square, vfma(square, 0.41219858f, 0.57707802f), 0.96179669f), 2.88539008f);
    return vfma(t, series, to_float(exponent));
}

/* 2^x for |x| < 126, to 18 bits. */
LANE_FN vf exp2_of(vf x)
{
    vf whole = vround(x), f = x - whole;
    vf series = vfma(f, vfma(f, vfma(f, 0.00133336f, 0.00961813f), 0.05550411f), 0.24022651f);
    series = vfma(f, vfma(f, series, 0.69314718f), 1);
    return bits_float(float_bits(series) + to_int(whole) * 0x800000);
}
