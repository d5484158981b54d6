/* Searches for a colour block.
 *
 * Given each texel's place in the palette, the best ends follow channel by channel; given the ends, so do the
 * best places. Going to and fro soon sticks. So each move of a fixed list proposes other places, from the
 * axis or from the best line so far, stretched or shifted. Ends are fitted to those places and judged by
 * their decoded error. Last, the best single colour is tried, and every texel takes its nearest entry.
 *
 * The knobs are how many moves a level makes (colour_moves.h), and its reach. */
#pragma once

#include "kernels/bc/colour_axis.h"
#include "kernels/bc/colour_moves.h"
#include "kernels/bc/colour_solid.h"
#include "kernels/bc/colour_trial.h"
#include "kernels/codec.h"

/* How many codes each fit tries for its low end. */
enum { NORMAL_REACH = 1, BEST_REACH = 4 };

LANE_FN void propose_places(const Patch *patch, const Extent *extent, const Line *best, const Move *move,
                            vf top, vu *places)
{
    if (move->from == REMATCH) {
        match_texels(patch, best, top, places);
        return;
    }
    Line line;
    if (move->from == FROM_AXIS) {
        vf sixteenth = (extent->most - extent->least) * (1.f / 16);
        line = line_within(extent, vfma(sixteenth, move->insets[0], -move->widen[0]),
                           vfma(sixteenth, move->insets[1], -move->widen[1]));
    } else {
        UNROLL
        for (int c = 0; c < 3; c++) {
            vf sixteenth = (best->high[c] - best->low[c]) * (1.f / 16);
            line.low[c] = vfma(sixteenth, move->insets[0], best->low[c]);
            line.high[c] = vfma(sixteenth, -move->insets[1], best->high[c]);
        }
    }
    place_texels(patch, &line, top, places);
}

/* The best single colour for all texels, which can win where they hardly differ. */
LANE_FN Candidate try_flat(const Patch *patch, vf top)
{
    Candidate flat = {.top = top, .error = splat(0)};
    UNROLL
    for (int c = 0; c < 3; c++) {
        if (c >= patch->channels)
            continue;
        vf least = splat(0);
        UNROLL
        for (int above = 0; above < 2; above++) {
            vu entry = solid_entry(imin(to_int(patch->mean[c]) + above, 255), c);
            vh codes = as_vh(solid_codes(entry, top == 2));
            vf low = value_of_code(to_float(hlow(codes)), c), high = value_of_code(to_float(hhigh(codes)), c);
            vf value = inner_entry(low, high, part_of(top));
            vf error = value * vfma(patch->count * 0.5f, value, -patch->sums[c]);
            keep_better_ends(&flat.line, c, &least, low, high, error, !above);
        }
        flat.error = vfma(least, patch->weights[c], flat.error);
    }
    return flat;
}

LANE_FN Candidate first_candidate(const Extent *extent, vf most_top)
{
    return (Candidate){line_within(extent, splat(0), splat(0)), most_top, splat(1e30f)};
}

LANE_FN void make_move(const Patch *patch, const Extent *extent, Move move, vf most_top, int reach,
                       Candidate *best)
{
    vu places[4];
    vf top = move.top ? vmin(most_top, (float)move.top) : best->top;
    propose_places(patch, extent, &best->line, &move, top, places);
    keep_better(best, fit_places(patch, places, top, reach));
}

/* `three` gives the lanes that have to use three colours. */
LANE_FN Encoding fit_by_search(const Patch *patch, Extent extent, int quality, int allow_three, vi three)
{
    int count = quality == QUALITY_BEST ? BEST_MOVES : NORMAL_MOVES,
        reach = quality == QUALITY_BEST ? BEST_REACH : NORMAL_REACH;
    vf most_top = pick(three, 2, 3);
    Candidate best = first_candidate(&extent, most_top);
    NO_UNROLL
    for (int i = 0; i < count; i++) {
        Move move = colour_moves[i];
        if (move.top != 2 || allow_three)
            make_move(patch, &extent, move, most_top, reach, &best);
    }
    keep_better(&best, try_flat(patch, most_top));
    if (allow_three)
        keep_better(&best, try_flat(patch, splat(2)));
    vu places[4];
    match_texels(patch, &best.line, best.top, places);
    return (Encoding){pack_ends(&best.line), pack_places(places), best.top == 2};
}
