/* The BC4 encoder. `fast` lays the long ramp over the values' range and refits its ends once, or takes the
 * short ramp where a value is at a limit and that has the smaller steps. The other levels go on from there in
 * bc4_search.h. */
#pragma once

#include "kernels/channel/bc4_layout.h"
#include "kernels/channel/bc4_search.h"
#include "kernels/codec.h"

/* Makes places on the short ramp into ranks, where a rank is what bc4_write() turns into a code:
 * 7 for the first end, 0 for the second, and in between the codes 7 down to 2. */
LANE_FN void bc4_rank_short(const vf *values, Bc4Scale scale, Bc4Ramp ramp, vi is_short, vf *places)
{
    UNROLL
    for (int i = 0; i < 16; i++) {
        vf rank = pick(places[i] >= BC4_SHORT, 0, 7 - vmax(places[i], 0));
        rank =
            pick(bc4_nearer_zero(ramp, values[i]), 2, pick(bc4_nearer_full(scale, ramp, values[i]), 1, rank));
        places[i] = pick(is_short, rank, places[i]);
    }
}

/* On the long ramp, places are ranks as they are. */
LANE_FN void bc4_write(Bc4Scale scale, Bc4Ramp ramp, vi is_short, const vf *ranks, vu *block)
{
    vu halves[2];
    UNROLL
    for (int h = 0; h < 2; h++) {
        vf digits = ranks[8 * h + 7];
        UNROLL
        for (int i = 6; i >= 0; i--)
            digits = vfma(digits, 8, ranks[8 * h + i]);
        /* Negate each octal digit, then exchange 0 and 1. */
        vu flipped = ~as_vu(to_int(digits)),
           negated = ((flipped & 033333333) + 011111111) ^ (flipped & 044444444);
        halves[h] = negated ^ (~(negated >> 1 | negated >> 2) & 011111111);
    }
    vi first = to_int(pick(is_short, ramp.low, ramp.high)),
       second = to_int(pick(is_short, ramp.high, ramp.low));
    if (scale.full == BC4_SIGNED_FULL) {
        first = (first - BC4_SIGNED_FULL / 2) & 255;
        second = (second - BC4_SIGNED_FULL / 2) & 255;
    }
    bc4_pack(first, second, halves, block);
}

/* Takes the ramp with the smaller steps, and fits the long one once. Values at the limits stay exact. */
LANE_FN Bc4Choice bc4_guess(const vf *values, Bc4Scale scale, Bc4Ramp range, vf *ranks)
{
    Bc4Ruler ruler = bc4_ruler(range, splat((float)BC4_LONG));
    UNROLL
    for (int i = 0; i < 16; i++)
        ranks[i] = bc4_inner_place(ruler, values[i]);
    Bc4Ramp fitted = bc4_fit(values, scale, ranks, splat(16.f), BC4_LONG);
    /* With eight values or fewer in range, the ramp already holds them. */
    vi exact = range.high - range.low <= BC4_LONG, has_zero = range.low == 0,
       has_full = range.high == scale.full;
    Bc4Choice choice = {
        {pick(exact | has_zero, range.low, fitted.low), pick(exact | has_full, range.high, fitted.high)},
        ruler.steps};
    vi may_be_short = (has_zero | has_full) & mask_not(exact);
    if (any_lane(may_be_short)) {
        Bc4Ramp inner = bc4_inner_range(values, scale, splat(1.f));
        vi is_short =
            may_be_short & ((inner.high - inner.low) * BC4_LONG < (range.high - range.low) * BC4_SHORT);
        choice.ramp.low = pick(is_short, inner.low, choice.ramp.low);
        choice.ramp.high = pick(is_short, inner.high, choice.ramp.high);
        choice.steps = pick(is_short, BC4_SHORT, BC4_LONG);
        ruler = bc4_ruler(choice.ramp, choice.steps);
        UNROLL
        for (int i = 0; i < 16; i++)
            ranks[i] = pick(may_be_short, bc4_place(ruler, values[i]), ranks[i]);
        bc4_rank_short(values, scale, inner, is_short, ranks);
    }
    return choice;
}

LANE_FN void bc4_improve(const vf *values, Bc4Scale scale, Bc4Ramp range, int quality, Bc4Choice *choice)
{
    /* A short guess is among the starts. */
    choice->error = bc4_ramp_error(values, scale, choice->ramp, BC4_LONG);
    choice->steps = splat((float)BC4_LONG);
    bc4_search(values, scale, range, quality == QUALITY_BEST ? BC4_ALL_STARTS : BC4_LIKELY_STARTS, choice);
    if (quality == QUALITY_BEST)
        bc4_polish(values, scale, choice);
}

LANE_FN void bc4_rank(const vf *values, Bc4Scale scale, const Bc4Choice *choice, vf *ranks)
{
    Bc4Ruler ruler = bc4_ruler(choice->ramp, choice->steps);
    UNROLL
    for (int i = 0; i < 16; i++)
        ranks[i] = bc4_place(ruler, values[i]);
    bc4_rank_short(values, scale, choice->ramp, choice->steps == BC4_SHORT, ranks);
}

LANE_FN void bc4_encode_values(const vf *values, Bc4Scale scale, int quality, vu *block)
{
    vf ranks[16];
    Bc4Ramp range = bc4_enclose(scale, value_range(values));
    Bc4Choice choice = bc4_guess(values, scale, range, ranks);
    if (quality != QUALITY_FAST)
        bc4_improve(values, scale, range, quality, &choice);
    if (quality != QUALITY_FAST || scale.fine)
        bc4_rank(values, scale, &choice, ranks);
    bc4_write(scale, choice.ramp, choice.steps == BC4_SHORT, ranks, block);
}

/* Encodes byte `channel` of 16 RGBA8 texels. */
LANE_FN void bc4_encode(const vu *texels, int channel, int quality, vu *block)
{
    vf values[16];
    UNROLL
    for (int i = 0; i < 16; i++)
        values[i] = to_float(byte_of(texels[i], channel));
    bc4_encode_values(values, (Bc4Scale){BC4_FULL, .fine = 0}, quality, block);
}
