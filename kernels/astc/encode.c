/* The ASTC encoder, for every block size and level. in[0] holds the texels, in[1] the AstcTables and in[2]
 * the AstcSearchTables.
 *
 * It lists the block's likely shapes, predicts the error of every mode for each, and encodes the best few
 * of all those. Lanes run the same steps on candidates of their own, so blocks need no sorting by mode. */
#include "kernels/astc/endpoints.h"
#include "kernels/astc/pack.h"
#include "kernels/astc/patterns.h"
#include "kernels/astc/weights.h"

typedef struct {
    Stored stored[MOST_PARTITIONS];
    vu nodes[MOST_NODES];
} Winner;

/* The steps take turns with a lane's memory. */
typedef union {
    vi feature_sums[ASTC_MOST_GROUPS * 16];
    Forecast forecast;
    struct {
        System system;
        Draft draft;
        Winner winner;
    } trials;
} Room;

/* Gives four keys, the best first, with the channel in their low two bits. */
LANE_FN void rank_channels(const Source *source, const Moments *whole, vi *keys)
{
    UNROLL
    for (int i = 0; i < 4; i++)
        keys[i] = float_bits(splat(HOPELESS));
    NO_UNROLL
    for (int channel = 3; channel >= 0; channel--) {
        vf scales[4], squares = splat(0);
        UNROLL
        for (int c = 0; c < 4; c++) {
            scales[c] = c == channel ? splat(0) : source->roots[c];
            squares = c == channel ? whole->products[PRODUCT(c, c)] : squares;
        }
        if (!any_lane(squares > 0))
            continue;
        vf cost = line_of(whole, scales).astray + 0.01f;
        cost = pick(source->hard & (isplat(channel) == 3), 0, pick(squares > 0, cost, HOPELESS));
        rank_key(keys, 4, cost, isplat(channel), 2);
    }
}

LANE_FN void list_candidates(const Source *source, const Moments *whole, AstcEffort effort, vi wanted,
                             Room *room, Shortlist *list)
{
    for (int i = 0; i < effort.trials; i++) {
        list->errors[i] = splat(HOPELESS / 2);
        list->names[i] = isplat(0);
    }
    vi keys[MOST_SHAPES];
    int number = 0;
    /* One line, two planes, two partitions, three. */
    NO_UNROLL
    for (int family = 0; family < 4; family++) {
        AstcPatternEffort patterns = family == 2 ? effort.patterns[0] : effort.patterns[1];
        int shapes = family == 0 ? 1 : family == 1 ? effort.second_planes : patterns.shapes;
        if (family > 0)
            wanted &= (list->errors[0] > GOOD_ENOUGH * (float)source->count) | source->hard;
        if (family > 0 && (!shapes || !any_lane(wanted)))
            break;
        if (family == 1)
            rank_channels(source, whole, keys);
        if (family > 1) {
            sum_features(source, whole, room->feature_sums);
            rank_patterns(source, whole, room->feature_sums, family, patterns, keys);
        }
        NO_UNROLL
        for (int i = 0; i < shapes; i++) {
            vi key = family ? keys[i] : isplat(0);
            Shape shape = {number++,
                           family < 2 ? 1 : family,
                           family == 1,
                           family < 2 ? isplat(0) : key & 4095,
                           family == 1 ? key & 3 : isplat(NO_CHANNEL),
                           family ? wanted & (bits_float(key) < HOPELESS / 2) : key == 0};
            predict_shape(source, whole, &shape, effort.trials, &room->forecast, list);
        }
    }
}

LANE_FN Choice choice_named(const Shortlist *list, vi name)
{
    vi shape = as_vi(own_element(list->shapes, (name >> 11 & 31) * SHAPE_WORDS));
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
                as_vh(own_element(list->shapes, (name >> 11 & 31) * SHAPE_WORDS + 1 + 4 * imin(k, last) + c));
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
    for (int k = 0; k < trial->partitions; k++)
        winner->stored[k] = pick_stored(better, &draft->stored[k], &winner->stored[k]);
    EACH_NODE_IN_ORDER(source, trial, at)
    winner->nodes[at] = upick(better, draft->nodes[at], winner->nodes[at]);
}

LANE_FN void clear_room(const Source *source, System *system, Draft *draft, Winner *winner)
{
    NO_UNROLL
    for (int i = 0; i <= node_at(source, source->width, source->height); i++) {
        system->right[i] = system->below[i] = system->slant[i] = system->values[i] = splat(0);
        draft->nodes[i] = winner->nodes[i] = usplat(0);
    }
    UNROLL
    for (int k = 0; k < MOST_PARTITIONS; k++)
        draft->stored[k] = winner->stored[k] = (Stored){usplat(0)};
}

/* Encodes the shortlist; then, where hard alpha is not yet exact, two planes that must make it so; and then
 * goes on with the winner. */
LANE_FN Choice run_trials(const Source *source, const Shortlist *list, AstcEffort effort, vi busy, Room *room)
{
    System *system = &room->trials.system;
    Draft *draft = &room->trials.draft;
    Winner *winner = &room->trials.winner;
    clear_room(source, system, draft, winner);
    Choice best = choice_named(list, list->names[0]);
    NO_UNROLL
    for (int step = 0; step < effort.trials + 2; step++) {
        int listed = step < effort.trials, fresh = step <= effort.trials;
        vi wanted = busy & (best.error > 0), name = list->names[0];
        if (listed)
            wanted &= list->errors[step] * TRIAL_MARGIN < vmin(best.error, HOPELESS / 100);
        else if (fresh)
            wanted &= source->hard & (best.error == HOPELESS);
        if (!any_lane(wanted))
            continue;
        name = ipick(wanted,
                     listed ? list->names[step] : isplat(RGBA << 16 | 1 << 11 | source->search->hard_mode),
                     name);
        Trial trial = trial_of(source, fresh ? choice_named(list, name) : best);
        mark_partitions(source, &trial, draft);
        if (fresh) {
            load_shape_ends(list, name, &trial, draft);
        } else {
            for (int k = 0; k < trial.partitions; k++)
                draft->stored[k] = winner->stored[k];
            EACH_NODE_IN_ORDER(source, &trial, at)
            draft->nodes[at] = winner->nodes[at];
        }
        NO_UNROLL
        for (int round = 0; round < (fresh ? effort.rounds : effort.polishes); round++) {
            int first = fresh && round == 0;
            for (int k = 0; k < trial.partitions && !first; k++)
                read_stored(source, &draft->stored[k], &draft->ends[k]);
            fit_weights(source, &trial, first ? effort.spans : 0, round > 0, system, draft);
            fit_endpoints(source, &trial, effort.forms, first, draft);
            trial.choice.error = measure_draft(source, &trial, draft);
            keep_better(source, &trial, draft, wanted, &best, winner);
        }
    }
    return best;
}

LANE_FN void astc_encode(const Item *at, const AstcParams *params)
{
    Texel texels[ASTC_MOST_TEXELS];
    Shortlist list;
    Room room;
    Source source = load_source(at, params, texels);
    Moments whole = moments_of(&source, isplat(0), 0);
    vf flat_error = splat(0);
    vi colour[4];
    UNROLL
    for (int c = 0; c < 4; c++) {
        flat_error = vfma(whole.products[PRODUCT(c, c)], source.weights[c], flat_error);
        colour[c] = to_int(source.centre[c]);
    }
    vu block[4] = {usplat(0), usplat(0), usplat(0), usplat(0)};
    vi flat = flat_error == 0;
    if (!all_lanes(flat)) {
        list_candidates(&source, &whole, params->effort, mask_not(flat), &room, &list);
        Choice best = run_trials(&source, &list, params->effort, mask_not(flat), &room);
        pack_block(&source, best, room.trials.winner.stored, room.trials.winner.nodes,
                   (vi *)room.trials.system.pulls, block);
        flat |= (flat_error <= best.error) & mask_not(source.graded | source.hard);
    }
    pack_constant(flat, colour, block);
    store_item(&at->out[0], at, 4, block);
}
KERNEL(astc_encode, AstcParams)
