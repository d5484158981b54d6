/* The steps of the BC6H encoder's search. Each improves on a best trial. */
#pragma once

#include "kernels/hdr/line.h"
#include "kernels/hdr/trial.h"

LANE_FN Trial no_trial(void)
{
    return (Trial){.error = splat(1e30f)};
}

/* Tries the ends, which it uses up, and then those that suit the indices which they gave. */
LANE_FN void try_lines(const Patch *patch, Split split, int regions, vf *ends, Trial *best)
{
    Trial trial = {.split = split};
    NO_UNROLL
    for (int pass = 0; pass < 2; pass++) {
        if (pass > 0)
            refit_lines(patch, &trial, regions, ends);
        orient(patch, split, regions, ends);
        to_levels(patch, regions, ends);
        trial.mode = choose_mode(patch, ends, regions);
        round_endpoints(ends, regions, &trial);
        place_texels(patch, regions, &trial);
        keep_better(&trial, best);
    }
}

LANE_FN void try_split(const Patch *patch, const Moments *whole, Split split, int regions, Trial *best)
{
    vf ends[12];
    fit_lines(patch, whole, split, regions, ends);
    try_lines(patch, split, regions, ends, best);
}

/* Refitting stops at the nearest hollow. This leaves it, by moving one end at a time in and out along
 * its line: by half an index, then by a whole one. */
LANE_FN void shake(const Patch *patch, int regions, Trial *best)
{
    NO_UNROLL
    for (int i = 0; i < 8 * regions; i++) {
        int moved = i % (2 * regions), turn = i / (2 * regions);
        float move = (turn % 2 ? -1.f : 1.f) * (turn < 2 ? 0.5f : 1.f) * (regions == 1 ? 1.f / 15 : 1.f / 7);
        vf ends[12];
        refit_lines(patch, best, regions, ends);
        UNROLL
        for (int f = 0; f < 6 * regions; f++)
            ends[f] = vfma(ends[f % 6 < 3 ? f + 3 : f - 3] - ends[f], f / 3 == moved ? move : 0.f, ends[f]);
        try_lines(patch, best->split, regions, ends, best);
    }
}

/* Steps each endpoint up and down, in each channel and in all three. */
LANE_FN void polish(const Patch *patch, int regions, Trial *best)
{
    Mode mode = mode_of(best->mode);
    NO_UNROLL
    for (int i = 0; i < 16 * regions; i++) {
        int move = i % 2 * 2 - 1, channel = 3 - i / 2 % 4, moved = i / 8 % (2 * regions);
        Trial trial = *best;
        UNROLL
        for (int f = 0; f < 6 * regions; f++) {
            int moves = f / 3 == moved && (channel == 3 || channel == f % 3);
            trial.endpoints[f] = limit_endpoint(&mode, trial.endpoints, f, trial.endpoints[f] + moves * move);
        }
        place_texels(patch, regions, &trial);
        keep_better(&trial, best);
    }
}
