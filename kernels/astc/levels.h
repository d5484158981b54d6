/* The levels that a range of weights has. Weights count from -32 to 32 here. */
#pragma once

#include "kernels/lanes/lookup16.h"

TABLE int weight_levels[16] = {2, 3, 4, 5, 6, 8, 10, 12, 16, 20, 24, 32};
/* Level k from either end of a range lies floor(k * step) from that end. In 20ths, by range. */
TABLE int weight_steps[16] = {1280, 640, 420, 320, 252, 180, 140, 115, 85, 66, 55, 40};

typedef struct {
    vf step, per_step, lead, last;
    vf scale, shift; /* from free values to weights */
} Levels;

LANE_FN Levels levels_of(vi range)
{
    vi twentieths = lookup16(weight_steps, range);
    vf step = to_float(twentieths) * 0.05f, per_step = recip(step);
    /* Where the step is no whole number, floor() takes 0.38 from the average level. */
    vf lead = pick(vabs(step - vround(step)) < 0.1f, 32, 32.38f) * per_step;
    return (Levels){step,     per_step, lead, to_float((lookup16(weight_levels, range) - 1) >> 1),
                    splat(1), splat(0)};
}

/* Adding 0.48 makes the rounding a ceiling, as every level is a whole number of 20ths. */
LANE_FN vf nearest_level(const Levels *levels, vf weight)
{
    vf k = vclamp(vround(vfma(-vabs(weight), levels->per_step, levels->lead)), 0, levels->last);
    vf size = vround(vfma(-k, levels->step, 32.48f));
    return bits_float(float_bits(size) | as_vi(as_vu(float_bits(weight)) & 0x80000000U));
}

/* The weight, from 0 to 64, that stands for a free value. */
LANE_FN vu weight_near(const Levels *levels, vf value)
{
    return as_vu(round_int(nearest_level(levels, vfma(value, levels->scale, levels->shift)) + 32));
}
