/* Logarithms and powers from fma alone: the built-in ones differ by vendor. Both polynomials are
 * minimax fits, good to 21 bits. */
#pragma once

#include "kernels/lanes/lanes.h"

/* For a normal x > 0. */
LANE_FN vf log2_of(vf x)
{
    vi octave = (float_bits(x) - 0x3f3504f3) >> 23;
    vf m = bits_float(float_bits(x) - octave * (1 << 23)) - 1;
    vf p = vfma(vfma(vfma(m, 0.170637389f, -0.272705558f), m, 0.297264563f), m, -0.358961117f);
    p = vfma(vfma(vfma(p, m, 0.480464849f), m, -0.721375888f), m, 1.44269973f);
    return vfma(p, m, to_float(octave));
}

/* For |x| < 126. */
LANE_FN vf exp2_of(vf x)
{
    vi whole = round_int(x);
    vf f = x - to_float(whole);
    vf p = vfma(vfma(vfma(f, 0.00134072713f, 0.00967188212f), f, 0.0555030834f), f, 0.240222345f);
    p = vfma(vfma(p, f, 0.693147215f), f, 1);
    return bits_float(float_bits(p) + whole * (1 << 23));
}

LANE_FN vf power_of(vf x, float exponent)
{
    return exp2_of(log2_of(x) * exponent);
}
