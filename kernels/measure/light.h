/* How HDR samples are compared. */
#pragma once

#include "kernels/plain/logarithm.h"

/* Negative and NaN count as 0, and the largest half float as the most. */
LANE_FN vf finite_light(vf sample)
{
    return vmin(pick(sample > 1e-12f, sample, 1e-12f), 65504);
}

/* The offset keeps noise in near-black from outweighing all else. */
LANE_FN vf stops_between(vf a, vf b)
{
    return log2_of(finite_light(a) + 1.f / 1024) - log2_of(finite_light(b) + 1.f / 1024);
}

/* As a display of gamma 2.2 would be sent it, of 255, but not yet clipped. */
LANE_FN vf displayed(vf sample)
{
    return 255 * power_of(finite_light(sample), 1 / 2.2f);
}
