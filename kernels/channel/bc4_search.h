/* BC4's slower levels.
 *
 * A start lays the long or the short ramp over a span of the values, with its ends moved in or out. Most
 * starts then place the values on that ramp and refit its ends by least squares. Each is judged by its
 * decoded error. `normal` tries the likely starts; `best` adds a grid of them, and then all ends near the
 * winner.
 *
 * The knobs are the number of starts, the unit of their insets, and the margin of the core.
 * Pairs of figures in dB are changes on photographs / game art, measured as docs/architecture.md says. */
#pragma once

#include "kernels/channel/bc4_ramp.h"

typedef struct {
    Bc4Ramp ramp;
    vf steps, error;
} Bc4Choice;

/* The values that a start spans: all, on the long ramp; or on the short one, those that are not at
 * a limit, or not even near them. */
enum { BC4_ALL, BC4_INNER, BC4_CORE, BC4_SPANS };

/* The core leaves out values within this much of the range from a limit. 0 costs 0.02 / 0.03 dB, and twice it
 * is as good. */
#define BC4_CORE_MARGIN 0.05f
/* About a seventh of a step on the long ramp. The starts suit it: half or twice it costs 0.06 to 0.10 dB. */
#define BC4_INSET_UNIT (1.f / 48)

typedef struct {
    int span, refit;
    int low_inset, high_inset; /* in units of the range, or whole values where those are larger */
} Bc4Start;

/* Picked one by one for the most gain on photographs, painted textures, masks and alpha. The first 7 alone
 * cost 0.20 / 0.23 dB, and the grid gains 0.08 / 0.07. */
#define BC4_LIKELY_STARTS 14
TABLE Bc4Start bc4_likely_starts[BC4_LIKELY_STARTS] = {
    {BC4_ALL, 0, 0, 0},   {BC4_INNER, 0, 0, 0}, {BC4_ALL, 1, 2, 2},   {BC4_CORE, 0, 1, 0},
    {BC4_ALL, 1, -5, 1},  {BC4_CORE, 1, 0, 1},  {BC4_ALL, 1, -1, 2},  {BC4_ALL, 1, 2, -1},
    {BC4_ALL, 0, 0, 1},   {BC4_ALL, 0, 1, 0},   {BC4_CORE, 1, -7, 1}, {BC4_ALL, 1, 0, -4},
    {BC4_INNER, 1, 1, 1}, {BC4_ALL, 1, 1, -7},
};

/* After them comes a grid of 4x4 for each span. */
#define BC4_ALL_STARTS (BC4_LIKELY_STARTS + BC4_SPANS * 16)

LANE_FN Bc4Start bc4_start_at(int number)
{
    int cell = number - BC4_LIKELY_STARTS;
    if (cell < 0)
        return bc4_likely_starts[number];
    return (Bc4Start){cell / 16, 1, 3 - 3 * (cell % 4), 3 - 3 * (cell / 4 % 4)};
}

LANE_FN void bc4_try(const vf *values, Bc4Scale scale, Bc4Ramp ramp, int steps, Bc4Choice *best)
{
    vf error = bc4_ramp_error(values, scale, ramp, steps);
    vi better = error < best->error;
    best->ramp.low = pick(better, ramp.low, best->ramp.low);
    best->ramp.high = pick(better, ramp.high, best->ramp.high);
    best->steps = pick(better, (float)steps, best->steps);
    best->error = vmin(error, best->error);
}

/* Improves on `best` from the first `count` starts. */
LANE_FN void bc4_search(const vf *values, Bc4Scale scale, Bc4Ramp range, int count, Bc4Choice *best)
{
    Bc4Ramp inner = bc4_inner_range(values, scale, splat(1.f));
    Bc4Ramp core = bc4_inner_range(values, scale, vfma(range.high - range.low, BC4_CORE_MARGIN, 1));
    NO_UNROLL
    for (int i = 0; i < count; i++) {
        if (all_lanes(best->error == 0))
            break;
        Bc4Start start = bc4_start_at(i);
        Bc4Ramp ramp = start.span == BC4_ALL ? range : start.span == BC4_INNER ? inner : core;
        vf unit = vmax((ramp.high - ramp.low) * BC4_INSET_UNIT, 1);
        ramp = bc4_snap(scale, vfma(unit, (float)start.low_inset, ramp.low),
                        vfma(unit, (float)-start.high_inset, ramp.high));
        if (start.span == BC4_ALL)
            bc4_try(values, scale, start.refit ? bc4_refit(values, scale, ramp, BC4_LONG) : ramp, BC4_LONG,
                    best);
        else
            bc4_try(values, scale, start.refit ? bc4_refit(values, scale, ramp, BC4_SHORT) : ramp, BC4_SHORT,
                    best);
    }
}

/* Tries all ends within 2 of the best, where the decoder's rounding may fall more kindly. */
LANE_FN void bc4_polish(const vf *values, Bc4Scale scale, Bc4Choice *best)
{
    Bc4Ramp middle = best->ramp;
    NO_UNROLL
    for (int i = 0; i < 25; i++) {
        if (all_lanes(best->error == 0))
            break;
        int low_move = i % 5 - 2, high_move = i / 5 - 2;
        Bc4Ramp ramp = bc4_snap(scale, middle.low + (float)low_move, middle.high + (float)high_move);
        bc4_try(values, scale, ramp, BC4_LONG, best);
        bc4_try(values, scale, ramp, BC4_SHORT, best);
    }
}
