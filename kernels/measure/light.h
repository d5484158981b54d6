/* How HDR samples are compared. */
#pragma once

#include "kernels/measure/params.h"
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
LANE_FN vf displayed(vf light)
{
    return 255 * power_of(light, 1 / 2.2f);
}

/* Two samples on their way through the exposures, a stop apart, from the darkest up. */
typedef struct {
    vf high, low; /* as displayed */
    vf exposure;
    vi stop;
    vf error; /* squared, in the exposures before that one */
} Exposures;

/* Takes every exposure that clips neither sample, since their errors make a geometric series. */
LANE_FN Exposures unclipped_exposures(vf a, vf b)
{
    a = finite_light(a);
    b = finite_light(b);
    Exposures e = {displayed(vmax(a, b)), displayed(vmin(a, b))};
    e.stop = iclamp(127 - (float_bits(vmax(a, b)) >> 23), 1 - EXPOSURE_STOPS, EXPOSURE_STOPS + 1);
    e.exposure = exp2_of(to_float(e.stop) * (1 / 2.2f));
    /* 2^(-EXPOSURE_STOPS / 2.2), lowered for what even that would clip, such as a sun. */
    vf darkest = vmin(0.04282347f, 255 * recip(e.high));
    /* From the second exposure, whose square is the first number; the other is 1 / (2^(2 / 2.2) - 1). */
    vf series = vfma(e.exposure, e.exposure, -0.00344372f) * 1.13913144f;
    e.error = (e.high - e.low) * (e.high - e.low) *
              vfma(darkest, darkest, pick(e.stop > 1 - EXPOSURE_STOPS, series, 0));
    return e;
}

/* Takes one more. Gives whether the next would still show a difference. */
LANE_FN vi next_exposure(Exposures *e)
{
    vf difference = pick(e->stop <= EXPOSURE_STOPS,
                         vmin(e->high * e->exposure, 255) - vmin(e->low * e->exposure, 255), 0);
    e->error = vfma(difference, difference, e->error);
    e->stop += 1;
    e->exposure = e->exposure * 1.37035098f;
    return (e->stop <= EXPOSURE_STOPS) & (e->low * e->exposure < 255);
}
