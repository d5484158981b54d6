/* Fitting BC4's ramps to 16 values. Even whole numbers are held as floats, which a GPU handles at twice
 * the rate. */
#pragma once

#include "kernels/channel/range.h"

enum { BC4_SHORT = 5, BC4_LONG = 7 }; /* steps on a ramp */

typedef ValueRange Bc4Ramp;

/* What a block's values count in: steps of an end, from 0. */
typedef struct {
    float full; /* the greatest end: 255, or 254 where it is signed */
    int fine;   /* values have fractions, and the ramp is not rounded to whole steps either */
} Bc4Scale;

/* The line that takes a value to its place on a ramp. */
typedef struct {
    vf scale, bias, steps;
} Bc4Ruler;

LANE_FN Bc4Ruler bc4_ruler(Bc4Ramp ramp, vf steps)
{
    vf scale = recip(vmax(ramp.high - ramp.low, 1)) * steps;
    return (Bc4Ruler){scale, -ramp.low * scale, steps};
}

/* For a value between the ends. */
LANE_FN vf bc4_inner_place(Bc4Ruler ruler, vf value)
{
    return vround(vfma(value, ruler.scale, ruler.bias));
}

LANE_FN vf bc4_place(Bc4Ruler ruler, vf value)
{
    /* Floats that are not negative are ordered as their bits, which a CPU compares faster. */
    return bits_float(iclamp(float_bits(bc4_inner_place(ruler, value)), 0, float_bits(ruler.steps)));
}

/* Whole ends that a block can hold. */
LANE_FN Bc4Ramp bc4_snap(Bc4Scale scale, vf low, vf high)
{
    low = vround(vclamp(low, 0, scale.full - 1));
    return (Bc4Ramp){low, vround(vclamp(high, low + 1, scale.full))};
}

/* The nearest whole ends around a range. */
LANE_FN Bc4Ramp bc4_enclose(Bc4Scale scale, ValueRange range)
{
    return scale.fine ? bc4_snap(scale, vfloor(range.low), scale.full - vfloor(scale.full - range.high))
                      : range;
}

/* Around the values that are at least `margin` from both limits, which the short ramp has for free. */
LANE_FN Bc4Ramp bc4_inner_range(const vf *values, Bc4Scale scale, vf margin)
{
    Bc4Ramp range = {splat(scale.full), splat(0.f)};
    UNROLL
    for (int i = 0; i < 16; i++) {
        range.low = vmin(range.low, pick(values[i] >= margin, values[i], scale.full));
        range.high = vmax(range.high, pick(values[i] <= scale.full - margin, values[i], 0));
    }
    return bc4_enclose(scale, (ValueRange){vmin(range.low, range.high), range.high});
}

LANE_FN vi bc4_nearer_zero(Bc4Ramp ramp, vf value)
{
    return value < ramp.low * 0.5f;
}

LANE_FN vi bc4_nearer_full(Bc4Scale scale, Bc4Ramp ramp, vf value)
{
    return value > vfma(ramp.high, 0.5f, scale.full * 0.5f);
}

/* The ends that best suit values at these places, by least squares. Of the values, `count` take
 * part; the rest must be 0 in both arrays. */
LANE_FN Bc4Ramp bc4_fit(const vf *values, Bc4Scale scale, const vf *places, vf count, int steps)
{
    vf total[2], sum[2], squares[2], products[2];
    UNROLL
    for (int i = 0; i < 16; i++) {
        total[i % 2] = i < 2 ? values[i] : total[i % 2] + values[i];
        sum[i % 2] = i < 2 ? places[i] : sum[i % 2] + places[i];
        squares[i % 2] = vfma(places[i], places[i], i < 2 ? splat(0.f) : squares[i % 2]);
        products[i % 2] = vfma(places[i], values[i], i < 2 ? splat(0.f) : products[i % 2]);
    }
    vf value_sum = total[0] + total[1], place_sum = sum[0] + sum[1];
    vf spread = vfma(count, squares[0] + squares[1], -place_sum * place_sum);
    vf stride = vfma(count, products[0] + products[1], -place_sum * value_sum) * recip(vmax(spread, 1));
    vf low = vfma(-stride, place_sum, value_sum) * recip(vmax(count, 1));
    return bc4_snap(scale, low, vfma(stride, (float)steps, low));
}

/* Gives each value its place on the ramp, then moves the ends to suit. */
LANE_FN Bc4Ramp bc4_refit(const vf *values, Bc4Scale scale, Bc4Ramp ramp, int steps)
{
    Bc4Ruler ruler = bc4_ruler(ramp, splat((float)steps));
    vf kept[16], places[16], count = splat(16.f);
    UNROLL
    for (int i = 0; i < 16; i++) {
        kept[i] = values[i];
        places[i] = bc4_place(ruler, values[i]);
        if (steps == BC4_SHORT) {
            vi off_ramp = bc4_nearer_zero(ramp, values[i]) | bc4_nearer_full(scale, ramp, values[i]);
            kept[i] = pick(off_ramp, 0, kept[i]);
            places[i] = pick(off_ramp, 0, places[i]);
            count -= pick(off_ramp, 1, 0);
        }
    }
    return bc4_fit(kept, scale, places, count, steps);
}

/* The sum of squared error, as the decoder will have it. */
LANE_FN vf bc4_ramp_error(const vf *values, Bc4Scale scale, Bc4Ramp ramp, int steps)
{
    Bc4Ruler ruler = bc4_ruler(ramp, splat((float)steps));
    vf stride = (ramp.high - ramp.low) * (steps == BC4_LONG ? 1.f / 7 : 0.2f);
    /* From 2^23 up, every float is whole, so the multiply-add also rounds. */
    float lift = scale.fine ? 0 : 0x1p23f;
    vf start = ramp.low + lift, sums[2] = {splat(0.f), splat(0.f)};
    UNROLL
    for (int i = 0; i < 16; i++) {
        vf miss = vfma(bc4_place(ruler, values[i]), stride, start) - (values[i] + lift);
        if (steps == BC4_SHORT)
            miss = vmin(vabs(miss), vmin(values[i], scale.full - values[i]));
        sums[i % 2] = vfma(miss, miss, sums[i % 2]);
    }
    return sums[0] + sums[1];
}
