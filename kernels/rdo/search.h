/* Rate-distortion optimisation: replaces plain blocks with ones that repeat other blocks' bytes, wherever the
 * bits saved are worth the error. One search serves every format; format.h says what a format adds.
 *
 * A pass decides one unit of every strip (params.h), and may borrow from all that earlier passes decided, on
 * either side of it in the file. So no item waits for another, and bytes do not depend on how work is divided.
 *
 * Two screens rank some thousands of lenders by their sketches (screen.h). The best few of each list are tried,
 * and the lenders at the strip's latest offsets too:
 *
 *   whole     the lender as it is
 *   ends      its ends, with indices fitted to them
 *   indices   its indices, with ends fitted to them
 *   join      its indices, under the best ends that were borrowed
 *
 * The unit with the least error (target.h) plus lambda times its bits (cost.h) is kept. */
#pragma once

#include "kernels/rdo/screen.h"

#define RECENT 4
/* The trials, in order. */
enum {
    TRY_PLAIN,
    TRY_WHOLE,
    TRY_ENDS = TRY_WHOLE + RECENT + LISTED,
    TRY_INDICES = TRY_ENDS + RECENT + LISTED,
    TRY_JOIN = TRY_INDICES + RECENT + LISTED,
    TRY_VARIANT = TRY_JOIN + RECENT + LISTED,
};

/* The words that rdo_search() needs for a block of at most so many texels. */
#define RDO_ROOM(texels) (3 * (texels))

typedef struct {
    vu unit[4];
    vi head, tail; /* the offsets of its lenders */
    vf cost;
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
    best->cost = vmin(other->cost, best->cost);
}

/* The unit before in the strip, and those at its latest offsets, then the screen's. */
LANE_FN void list_trials(const RdoParams *params, const History *history, const vi *list, vi *offsets)
{
    vi before = isplat(params->place < params->kinds ? 0 : -params->kinds), known = isplat(0) != 0;
    UNROLL
    for (int i = 0; i < 3; i++) {
        offsets[i] = history->offsets[i];
        known |= offsets[i] == before;
    }
    offsets[3] = ipick(known, 0, before);
    UNROLL
    for (int i = 0; i < LISTED; i++)
        offsets[RECENT + i] = offset_in(list[i]);
}

LANE_FN void clear_lists(vi *first, vi *second)
{
    UNROLL
    for (int i = 0; i < LISTED; i++)
        first[i] = second[i] = isplat(NO_ENTRY);
}

/* Makes the unit of one trial, and names its lenders. `ends` is the best that borrowed its ends. */
LANE_FN void make_offer(const RdoTarget *target, int trial, vi offset, const Offering *best, const Offering *ends,
                        Offering *offer, Lender *head, Lender *tail)
{
    RdoMove move = trial < TRY_ENDS ? RDO_KEEP : trial < TRY_INDICES ? RDO_FIT_INDICES
                   : trial < TRY_JOIN ? RDO_FIT_ENDS : RDO_JOIN;
    int own = trial == TRY_PLAIN || trial >= TRY_VARIANT;
    head->offset = offer->head = own ? best->head : move == RDO_JOIN ? ends->head : offset;
    tail->offset = offer->tail = own ? best->tail : offset;
    read_lender(target, tail->offset, tail->unit);
    EACH_WORD (w) {
        head->unit[w] = tail->unit[w];
        offer->unit[w] = own ? best->unit[w] : tail->unit[w];
    }
    if (trial >= TRY_JOIN)
        read_lender(target, head->offset, head->unit);
    if (trial >= TRY_VARIANT)
        move = rdo_vary(target, trial - TRY_VARIANT, offer->unit);
    if (move == RDO_FIT_INDICES)
        rdo_fit_indices(target, offer->unit);
    else if (move == RDO_FIT_ENDS)
        rdo_fit_ends(target, offer->unit);
    else if (move == RDO_JOIN)
        rdo_join(target, ends->unit, offer->unit);
}

/* Improves on `best`, which starts as the plain unit. `room` is for decoded texels and places in turn. */
LANE_FN void hold_trials(RdoTarget *target, vi note, vu *room, Offering *best)
{
    const RdoParams *params = target->params;
    const History history = best->history;
    Pattern wanted = pattern_of(target, (vf *)room, splat(TARGET_LENGTH), 0);
    Offering ends = *best;
    vi offsets[TRY_VARIANT + 1], first[LISTED], second[LISTED], open = note >> 8 != 0;
    offsets[TRY_PLAIN] = offsets[TRY_VARIANT] = isplat(0);
    clear_lists(first, second);
    screen_near(target, &wanted, first, second);
    list_trials(params, &history, first, offsets + TRY_WHOLE);
    list_trials(params, &history, second, offsets + TRY_ENDS);
    NO_UNROLL
    for (int trial = 0; trial < TRY_VARIANT + rdo_unit().variants; trial++) {
        if (trial == TRY_INDICES) {
            RdoOutline outline = rdo_outline(target, ends.unit, (vf *)room);
            Course course = course_of(target, &outline);
            clear_lists(first, second);
            screen_far(target, &wanted, &course, first, second);
            list_trials(params, &history, first, offsets + TRY_INDICES);
            list_trials(params, &history, second, offsets + TRY_JOIN);
        }
        if (!rdo_unit().lends_ends && trial >= TRY_ENDS && trial < TRY_INDICES)
            continue;
        if (trial >= TRY_VARIANT && ((int)K(27) >> (trial - TRY_VARIANT) & 1))
            continue;
        vi offset = offsets[trial < TRY_VARIANT ? trial : TRY_VARIANT];
        vi wanted_here = trial == TRY_PLAIN ? isplat(0) == 0 : trial >= TRY_VARIANT ? open : open & (offset != 0);
        if (trial >= TRY_JOIN && trial < TRY_VARIANT)
            wanted_here &= ends.head != 0;
        if (trial && trial < TRY_VARIANT && ((int)K(16 + (trial - 1) / (RECENT + LISTED)) >> (trial - 1) % (RECENT + LISTED) & 1))
            continue;
        if (!any_lane(wanted_here))
            continue;
        Offering offer = {.history = history};
        Lender head, tail;
        make_offer(target, trial, offset, best, &ends, &offer, &head, &tail);
        vf added = rdo_decode(target, offer.unit, room);
        if (trial == TRY_PLAIN && rdo_unit().channels != 3)
            bound_alpha(target, room);
        vf bits = bits_of(target, offer.unit, &head, &tail, &offer.history);
        bits = trial == TRY_PLAIN ? vmin(bits + pick(added < RDO_REFUSED, added, 0), to_float(note & 255)) : bits + added;
        offer.cost = pick(wanted_here, vfma(bits, target->lambda, error_of(target, room)), 2 * RDO_REFUSED);
        keep_cheaper(best, &offer);
        if (trial >= TRY_ENDS && trial < TRY_INDICES)
            keep_cheaper(&ends, &offer);
    }
}

LANE_FN const GLOBAL uint *plan_of(const RdoTarget *target)
{
    const RdoParams *params = target->params;
    return row_of(&target->at->in[2], target->at->y) + RDO_PLAN_AT(params->columns, rdo_unit().words, params->place) + target->at->x;
}

LANE_FN RdoTarget rdo_target(const Item *at, const RdoParams *params, vu *room)
{
    RdoTarget target = {at, params};
    target.note = as_vi(read_field(params, plan_of(&target), rdo_unit().words));
    load_target(&target, room);
    return target;
}

LANE_FN Offering rdo_choose(RdoTarget *target)
{
    const RdoParams *params = target->params;
    const GLOBAL uint *plan = plan_of(target);
    vi note = target->note;
    vu *spare = target->spare;
    Offering best = {.cost = splat(RDO_REFUSED), .history = read_history(target)};
    EACH_WORD (w)
        best.unit[w] = read_field(params, plan, w);
    if (any_lane(note >> 8 != 0))
        hold_trials(target, note, spare, &best);
    return best;
}

LANE_FN void rdo_record(RdoTarget *target, Offering best)
{
    const RdoParams *params = target->params;
    const GLOBAL uint *plan = plan_of(target);
    vi note = target->note;
    vu *spare = target->spare;
    /* A repeat that stays will follow whatever becomes of the block that it repeats. */
    vi follows = (note & 255) != RDO_NO_REPEAT;
    EACH_WORD (w) {
        follows &= best.unit[w] == read_field(params, plan, w);
        write_field(target, units_at(params, params->place), w, best.unit[w]);
    }
    best.history.literals = ipick(follows | (note >> 8 == 0), 0, best.history.literals);
    RdoOutline outline = rdo_outline(target, best.unit, (vf *)spare);
    write_sketch(target, &outline, (vf *)spare, mask_not(follows));
    write_history(target, &best.history);
    carry_ledger_over(target);
    renew_prices(target);
}

LANE_FN void rdo_decide(RdoTarget *target)
{
    rdo_record(target, rdo_choose(target));
}

/* Both steps, for a format that needs nothing between them. */
LANE_FN void rdo_search(const Item *at, const RdoParams *params, vu *room)
{
    RdoTarget target = rdo_target(at, params, room);
    rdo_decide(&target);
}
