/* How HDR samples are compared. */
#pragma once

#include "kernels/plain/logarithm.h"

/* Negative and NaN count as 0, and infinity as the largest half float, as preparing has them. */
LANE_FN vf finite_light(vf sample)
{
    return pick(float_bits(sample) == 0x7f800000, 65504, vmin(pick(sample > 1e-12f, sample, 1e-12f), 1e30f));
}

/* The same for a sample that may be negative. What is negligible becomes exactly 0. */
LANE_FN vf finite_value(vf sample)
{
    vf size = finite_light(bits_float(float_bits(sample) & 0x7fffffff));
    size = pick(size > 1e-12f, size, 0);
    return pick(float_bits(sample) < 0, 0 - size, size);
}

/* Whether two floats are not one number. It goes by bits, since devices compare NaN differently. */
LANE_FN vi floats_differ(vu a, vu b)
{
    return (a != b) & ((a | b) << 1 != 0);
}

/* The offset keeps noise in near-black from outweighing all else. */
LANE_FN vf stops_between(vf a, vf b)
{
    return log2_of(finite_light(a) + 1.f / 1024) - log2_of(finite_light(b) + 1.f / 1024);
}

/* Stops above that offset, or as many below 0 for a negative sample. */
LANE_FN vf signed_stops(vf sample)
{
    vf value = finite_value(sample), stops = stops_between(vabs(value), splat(0));
    return pick(value < 0, 0 - stops, stops);
}

/* As a display of gamma 2.2 would be sent it, of 255, but not yet clipped. */
LANE_FN vf displayed(vf sample)
{
    return 255 * power_of(finite_light(sample), 1 / 2.2f);
}
