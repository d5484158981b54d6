/* Rate-distortion optimisation: replaces plain blocks with ones that repeat other blocks' bytes, wherever the
 * bits saved are worth the error. One search serves every format; format.h says what a format adds.
 *
 * A pass decides one unit of every strip (params.h), and may borrow from all that earlier passes decided, on
 * either side of it in the file. So no item waits for another, and bytes do not depend on how work is
 * divided.
 *
 * Two screens rank some thousands of lenders by their sketches (screen.h). The best few of each list are
 * tried, and the lenders at the strip's latest offsets too:
 *
 *   whole     the lender as it is
 *   ends      its ends, with indices fitted to them
 *   indices   its indices, with ends fitted to them
 *   join      its indices, under the best ends that were borrowed
 *
 * The unit with the least error (error.h) plus lambda (lambda.h) times its bits (cost.h) is kept. */
#pragma once

#include "kernels/rdo/lambda.h"
#include "kernels/rdo/screen.h"

/* The words that rdo_search() needs for a block of at most so many texels. */
#define RDO_ROOM(texels) (3 * (texels))

typedef struct {
    vu unit[4];
    vi head, tail; /* the offsets of its lenders */
    vf cost, squared_error;
    History history;
} Offering;

LANE_FN void keep_cheaper(Offering *best, const Offering *other)
{
    vi cheaper = other->cost < best->cost;
    EACH_WORD (w)
        best->unit[w] = upick(cheaper, other->unit[w], best->unit[w]);
    UNROLL
    for (int i = 0; i < 3; i++)
        best->history.offsets[i] = ipick(cheaper, other->history.offsets[i], best->history.offsets[i]);
    best->history.literals = ipick(cheaper, other->history.literals, best->history.literals);
    best->head = ipick(cheaper, other->head, best->head);
    best->tail = ipick(cheaper, other->tail, best->tail);
    best->squared_error = pick(cheaper, other->squared_error, best->squared_error);
    best->cost = vmin(other->cost, best->cost);
}

/* The plain unit is tried first, then the lenders of each move, and then the variants. */
enum { TRY_PLAIN = -1, TRY_VARIANTS = RDO_MOVES, RECENT = 4 };

/* Before the screens' come half as many from the strip itself, and four at most: its latest offsets, and the
 * unit before. */
LANE_FN int list_lenders(const RdoParams *params, const History *history, const Ranking *ranking, int stage,
                         vi *offsets)
{
    int count = stage == TRY_VARIANTS ? rdo_unit().variants : 1;
    vi before = isplat(params->place < params->kinds ? 0 : -params->kinds);
    vi recent[RECENT] = {history->offsets[0], ipick(before == history->offsets[0], 0, before),
                         ipick(before == history->offsets[1], 0, history->offsets[1]),
                         ipick(before == history->offsets[2], 0, history->offsets[2])};
    UNROLL
    for (int move = 0; move < RDO_MOVES; move++) {
        int tries = rdo_unit().tries[move],
            own = tries < 2 * RECENT ? tries / 2 + (move == RDO_KEEP) : RECENT;
        if (move != stage)
            continue;
        UNROLL
        for (int i = 0; i < own + tries; i++)
            offsets[i] = i < own ? recent[i] : offset_in(ranking->entries[move][i - own]);
        count = own + tries;
    }
    return count;
}

/* Makes the unit of one trial, and names its lenders. `ends` is the best that borrowed its ends. */
LANE_FN void make_offer(const RdoTarget *target, int stage, int trial, vi offset, const Offering *best,
                        const Offering *ends, Offering *offer, Lender *head, Lender *tail)
{
    int own = stage == TRY_PLAIN || stage == TRY_VARIANTS;
    head->offset = offer->head = own ? best->head : stage == RDO_JOIN ? ends->head : offset;
    tail->offset = offer->tail = own ? best->tail : offset;
    read_lender(target, tail->offset, tail->unit);
    EACH_WORD (w) {
        head->unit[w] = tail->unit[w];
        offer->unit[w] = own ? best->unit[w] : tail->unit[w];
    }
    if (stage >= RDO_JOIN)
        read_lender(target, head->offset, head->unit);
    int move = stage == TRY_VARIANTS ? (int)rdo_vary(target, trial, offer->unit) : stage;
    if (move == RDO_FIT_INDICES)
        rdo_fit_indices(target, offer->unit);
    else if (move == RDO_FIT_ENDS)
        rdo_fit_ends(target, offer->unit);
    else if (move == RDO_JOIN)
        rdo_join(target, ends->unit, offer->unit);
}

/* Error plus lambda times bits. The plain unit is always allowed. */
LANE_FN vf cost_of_offer(RdoTarget *target, int plain, const Lender *head, const Lender *tail,
                         Offering *offer)
{
    vf added = rdo_decode(target, offer->unit, target->spare);
    vf bits = bits_of(target, offer->unit, head, tail, &offer->history);
    Misses misses = misses_of(target, target->spare);
    offer->squared_error = misses.all;
    if (plain)
        hold_to_plain(target, target->spare, misses);
    bits =
        plain ? vmin(bits + pick(added < RDO_REFUSED, added, 0), to_float(target->note & 255)) : bits + added;
    return vfma(bits, target->lambda, error_of(target, target->spare, misses));
}

/* Improves on `best`, which starts as the plain unit. */
LANE_FN void hold_trials(RdoTarget *target, Offering *best)
{
    const History history = best->history;
    Pattern wanted = pattern_of(target, (vf *)target->spare, splat(TARGET_LENGTH), 0);
    Offering ends = *best;
    Ranking ranking;
    UNROLL
    for (int i = 0; i < RDO_MOVES * RDO_MOST_TRIES; i++)
        ranking.entries[i / RDO_MOST_TRIES][i % RDO_MOST_TRIES] = isplat(NO_ENTRY);
    screen_near(target, &wanted, &ranking);
    NO_UNROLL
    for (int stage = TRY_PLAIN; stage <= TRY_VARIANTS; stage++) {
        if (stage == RDO_FIT_ENDS)
            screen_far(target, &wanted, ends.unit, &ranking);
        vi offsets[RECENT + RDO_MOST_TRIES];
        int count = list_lenders(target->params, &history, &ranking, stage, offsets);
        NO_UNROLL
        for (int trial = 0; trial < count; trial++) {
            int own = stage == TRY_PLAIN || stage == TRY_VARIANTS;
            vi offset = own ? isplat(0) : offsets[trial], open = is_searched(target);
            if (!own)
                open &= (offset != 0) & ((ends.head != 0) | (isplat(stage) != RDO_JOIN));
            if (!any_lane(open))
                continue;
            Offering offer = {.history = history};
            Lender head, tail;
            make_offer(target, stage, trial, offset, best, &ends, &offer, &head, &tail);
            offer.cost =
                pick(open, cost_of_offer(target, stage == TRY_PLAIN, &head, &tail, &offer), RDO_REFUSED);
            keep_cheaper(best, &offer);
            if (stage == RDO_FIT_INDICES)
                keep_cheaper(&ends, &offer);
        }
    }
}

LANE_FN const GLOBAL uint *plan_of(const RdoTarget *target)
{
    const RdoParams *params = target->params;
    return row_of(&target->at->in[2], target->at->y) +
           RDO_PLAN_AT(params->columns, rdo_unit().words, params->place) + target->at->x;
}

LANE_FN RdoTarget rdo_target(const Item *at, const RdoParams *params, vu *room)
{
    RdoTarget target = {at, params};
    target.note = as_vi(read_field(params, plan_of(&target), rdo_unit().words));
    vf share = load_target(&target, room);
    target.lambda = lambda_for(&target, share);
    return target;
}

/* A mask. */
LANE_FN vi is_plain(const RdoTarget *target, const vu *unit)
{
    vu apart = usplat(0);
    EACH_WORD (w)
        apart |= unit[w] ^ read_field(target->params, plan_of(target), w);
    return apart == 0;
}

LANE_FN Offering rdo_choose(RdoTarget *target)
{
    Offering best = {.cost = splat(RDO_REFUSED), .history = read_history(target)};
    EACH_WORD (w)
        best.unit[w] = read_field(target->params, plan_of(target), w);
    if (any_lane(is_searched(target)))
        hold_trials(target, &best);
    return best;
}

LANE_FN void rdo_record(RdoTarget *target, Offering best)
{
    /* A repeat that stays will follow whatever becomes of the block that it repeats. */
    vi follows = ((target->note & 255) != RDO_NO_REPEAT) & is_plain(target, best.unit);
    EACH_WORD (w)
        write_field(target, units_at(target->params, target->params->place), w, best.unit[w]);
    best.history.literals = ipick(is_searched(target) & mask_not(follows), best.history.literals, 0);
    RdoOutline outline = rdo_outline(target, best.unit, (vf *)target->spare);
    write_sketch(target, &outline, (vf *)target->spare, mask_not(follows));
    write_history(target, &best.history);
    write_tally(target, best.squared_error);
    carry_ledger_over(target);
    renew_prices(target);
}

/* rdo_target(), rdo_choose() and rdo_record(), for a format that needs nothing between them. */
LANE_FN void rdo_search(const Item *at, const RdoParams *params, vu *room)
{
    RdoTarget target = rdo_target(at, params, room);
    rdo_record(&target, rdo_choose(&target));
}
