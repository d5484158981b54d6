/* Encodes the candidates of the shortlist, and keeps the one that decodes best. */
#pragma once

#include "kernels/astc/endpoints.h"
#include "kernels/astc/shortlist.h"
#include "kernels/astc/weights.h"

typedef struct {
    Stored stored[MOST_PARTITIONS];
    Nodes nodes;
} Winner;

typedef struct {
    System system;
    Draft draft;
    Winner winner;
} Contest;

/* What the lanes need, in masks but for the first. */
typedef struct {
    int intricate; /* without that, no candidate has partitions */
    vi busy, troublesome;
    vi unrivalled; /* there is one trial, whose error nothing would be compared with */
} Needs;

LANE_FN Choice choice_named(const Shortlist *list, vi name)
{
    vi shape = as_vi(own_element(list->shapes, shape_named(name) * SHAPE_WORDS));
    return (Choice){splat(HOPELESS), name & 2047, shape & 4095, shape >> 12, name >> 16};
}

LANE_FN void load_shape_ends(const Shortlist *list, vi name, const Trial *trial, Draft *draft)
{
    vi last = partitions_of(trial->choice.pattern) - 1;
    NO_UNROLL
    for (int k = 0; k < trial->partitions; k++) {
        UNROLL
        for (int c = 0; c < 4; c++) {
            vh both =
                as_vh(own_element(list->shapes, shape_named(name) * SHAPE_WORDS + 1 + 4 * imin(k, last) + c));
            draft->ends[k].low[c] = to_float(hlow(both)) * 0x1p-5f;
            draft->ends[k].high[c] = to_float(hhigh(both)) * 0x1p-5f;
        }
    }
}

LANE_FN void keep_better(const Source *source, const Trial *trial, const Draft *draft, vi wanted,
                         Choice *best, Winner *winner)
{
    const Choice *choice = &trial->choice;
    vi better = wanted & (choice->error < best->error);
    if (!any_lane(better))
        return;
    *best =
        (Choice){pick(better, choice->error, best->error), ipick(better, choice->mode, best->mode),
                 ipick(better, choice->pattern, best->pattern), ipick(better, choice->channel, best->channel),
                 ipick(better, choice->formats, best->formats)};
    NO_UNROLL
    for (int k = 0; k < trial->partitions; k++)
        winner->stored[k] = pick_stored(better, &draft->stored[k], &winner->stored[k]);
    NO_UNROLL
    for (int plane = 0; plane < trial->planes; plane++)
        copy_bytes(better, &draft->nodes.planes[plane], trial->down.most * source->width,
                   &winner->nodes.planes[plane]);
}

/* In a vector, a lane goes through what it never wrote, beside those that did. */
LANE_FN void clear_contest(const Source *source, int partitions, Contest *contest)
{
    clear_nodes(source, &contest->draft.nodes);
    if (LANES > 1)
        clear_nodes(source, &contest->winner.nodes);
    UNROLL
    for (int k = 0; k < partitions; k++)
        contest->draft.stored[k] = contest->winner.stored[k] = (Stored){usplat(0)};
}

LANE_FN void resume_winner(const Source *source, const Trial *trial, const Winner *winner, Draft *draft)
{
    NO_UNROLL
    for (int k = 0; k < trial->partitions; k++) {
        draft->stored[k] = winner->stored[k];
        read_stored(source, &winner->stored[k], &draft->ends[k]);
    }
    NO_UNROLL
    for (int plane = 0; plane < trial->planes; plane++)
        copy_bytes(isplat(0) == 0, &winner->nodes.planes[plane], trial->down.most * source->width,
                   &draft->nodes.planes[plane]);
}

/* After the shortlist come two more steps. Where hard alpha is not yet exact, a full plane of its own makes
 * it so. Then the winner's weights are fitted to its endpoints as stored, and those to the weights again. */
LANE_FN Choice hold_contest(const Source *source, const Shortlist *list, AstcEffort effort, Needs needs,
                            Contest *contest)
{
    Draft *draft = &contest->draft;
    clear_contest(source, needs.intricate ? MOST_PARTITIONS : 1, contest);
    Choice best = choice_named(list, list->names[0]);
    NO_UNROLL
    for (int step = 0; step < effort.trials + 2; step++) {
        int listed = step < effort.trials, fresh = step <= effort.trials;
        vi wanted = needs.busy & (best.error > 0);
        if (listed && step >= effort.easy_trials)
            wanted &= needs.troublesome;
        if (!fresh)
            wanted &= ipick(needs.troublesome, effort.polish, effort.easy_polish) != 0;
        if (listed)
            wanted &= list->errors[step] * effort.hope < vmin(best.error, HOPELESS / 100);
        else if (fresh)
            wanted &= source->hard & (best.error == HOPELESS);
        if (!any_lane(wanted))
            continue;
        vi name =
            listed ? list->names[step] : isplat(RGBA << 16 | TWO_PLANES << 11 | source->search->hard_mode);
        name = ipick(wanted, name, list->names[0]);
        Choice choice = fresh ? choice_named(list, name) : best;
        choice.pattern = needs.intricate ? choice.pattern : isplat(0);
        Trial trial = trial_of(source, choice);
        mark_partitions(source, &trial, draft);
        if (fresh)
            load_shape_ends(list, name, &trial, draft);
        else
            resume_winner(source, &trial, &contest->winner, draft);
        fit_weights(source, &trial, fresh ? effort.spans : FOR_OWN_ENDS, effort.sweeps, &contest->system,
                    draft);
        fit_endpoints(source, &trial, effort.both_ways, fresh, draft);
        trial.choice.error = splat(0);
        if (any_lane(wanted & mask_not(needs.unrivalled)))
            trial.choice.error = pick(needs.unrivalled, 0, measure_draft(source, &trial, draft));
        keep_better(source, &trial, draft, wanted, &best, &contest->winner);
    }
    best.pattern = needs.intricate ? best.pattern : isplat(0);
    return best;
}
