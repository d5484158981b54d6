/* Finds the lenders that are worth a trial, from their sketches alone.
 *
 * Colours repeat close by in the picture, so ends and whole units are looked for in the rows above and below.
 * Patterns repeat anywhere, so indices are looked for wherever the offset is shortest. Every lane looks at
 * the same offset from its own unit. A score is the predicted error of a texel, plus its share of the bits.
 */
#pragma once

#include "kernels/rdo/sketch.h"

/* An entry is the top half of a positive score, above an offset. */
#define NO_ENTRY 0x7f000000

LANE_FN vi entry_of(vf score, vi offset)
{
    return (float_bits(vmax(score, 0)) & ~0xffff) | (offset & 0xffff);
}

LANE_FN vi offset_in(vi entry)
{
    return hlow(as_vh(entry));
}

/* For each move, the least entries in order. */
typedef struct {
    vi entries[RDO_MOVES][RDO_MOST_TRIES];
} Ranking;

LANE_FN void enlist(Ranking *ranking, RdoMove move, vi entry)
{
    UNROLL
    for (int i = 0; i < rdo_unit().tries[move]; i++) {
        vi lesser = imin(ranking->entries[move][i], entry);
        entry = imax(ranking->entries[move][i], entry);
        ranking->entries[move][i] = lesser;
    }
}

/* A mask: the strip so many from each lane's own is in the region. Where any is, all may be read. */
LANE_FN vi has_strip(const RdoTarget *target, int strips)
{
    return (as_vu(item_x(target->at) + strips) < (uint)target->params->columns) &
           ((iabs(isplat(strips)) + 1) * target->params->strip < RDO_REGION_UNITS);
}

LANE_FN vf bit_worth(const RdoTarget *target)
{
    return target->lambda * recip(splat((float)rdo_count(target)));
}

typedef struct {
    vh mean[2], axis[2];
    vf worth;
} Sought;

LANE_FN vf pair_product(const vh *a, const vh *b, float unit)
{
    return to_float(rdo_unit().channels == 1 ? hdot(a[0], b[0]) : hdot(a[0], b[0]) + hdot(a[1], b[1])) * unit;
}

/* Scores a lender as a whole, and as ends to fit indices to. */
LANE_FN void score_near(const RdoTarget *target, const Pattern *wanted, const Sought *sought,
                        const GLOBAL uint *sketch, vf *whole, vf *ends)
{
    const RdoParams *params = target->params;
    vh apart[2], direction[2];
    UNROLL
    for (int i = 0; i < 2; i++) {
        apart[i] = sought->mean[i] - as_vh(read_field(params, sketch, SKETCH_MEAN + i));
        direction[i] = as_vh(read_field(params, sketch, SKETCH_DIRECTION + i));
    }
    vh span = as_vh(read_field(params, sketch, SKETCH_SPAN));
    vh level = as_vh(read_field(params, sketch, SKETCH_LEVEL));
    vf length = to_float(hlow(span)) * (1 / COLOUR_UNIT), step = to_float(hhigh(span)) * (1 / COLOUR_UNIT);
    vf distance = pair_product(apart, apart, 1 / (COLOUR_UNIT * COLOUR_UNIT));
    vf cosine = pair_product(sought->axis, direction, 1 / (DIRECTION_UNIT * DIRECTION_UNIT));

    vf swing = to_float(hhigh(level)) * (1 / PLACE_UNIT) * length;
    vf shared =
        to_float(agreement(params, wanted, sketch)) * cosine * (wanted->deviation * (-2 / FULL_AGREEMENT));
    *whole = vfma(swing, swing + shared, distance + target->variance);

    vf along = pair_product(apart, direction, 1 / (COLOUR_UNIT * DIRECTION_UNIT));
    vf centre = vfma(to_float(hlow(level)) * (1 / PLACE_UNIT), length, along);
    vf one = vfma(target->least, cosine, centre), other = vfma(target->most, cosine, centre);
    vf over = vmax(vmax(one, other) - length, 0), under = vmin(vmin(one, other), 0);
    vf outside = centre - vclamp(centre, 0, length);
    vf error = vfma(target->variance, vfma(-cosine, cosine, 1),
                    vfma(outside, outside, vfma(-along, along, distance)));
    error = vfma(vfma(over, over, under * under), CLIP_SHARE, vfma(step * (1.f / 12), step, error));
    if (rdo_unit().anchored) {
        vf past = vmax(vfma(length, -0.47f, vfma(target->first, cosine, centre)), 0);
        error = vfma(past * (1.f / 16), past, error);
    }
    /* The more steps the texels spread over, the more varied and so the dearer their bytes are. */
    vf steps = rough_log2(vfma(step, step, 2 * target->variance) + 1) - rough_log2(vfma(step, step, 1));
    *ends = vfma(steps, sought->worth * FINE_STEP_BITS, error);
}

LANE_FN void screen_near(const RdoTarget *target, const Pattern *wanted, Ranking *ranking)
{
    const RdoParams *params = target->params;
    vf mean[4] = {splat(0), splat(0), splat(0), splat(0)}, axis[4] = {splat(0), splat(0), splat(0), splat(0)};
    EACH_CHANNEL (c) {
        mean[c] = target->mean[c];
        axis[c] = target->axis[c];
    }
    Sought sought = {{pair_of(mean[0], mean[1], COLOUR_UNIT), pair_of(mean[2], mean[3], COLOUR_UNIT)},
                     {pair_of(axis[0], axis[1], DIRECTION_UNIT), pair_of(axis[2], axis[3], DIRECTION_UNIT)},
                     bit_worth(target)};
    /* The first passes have few lenders in a strip, and so look further. */
    int rows = rdo_unit().rows * params->strip / (params->place + params->strip / 2),
        done = -RDO_REGION_UNITS;
    NO_UNROLL
    for (int row = -rows; row <= rows; row++) {
        int aim = row * (params->blocks_across << params->halved) + params->place / 2;
        int beside = (aim < 0 ? aim - params->strip + 1 : aim) / params->strip;
        int more = row == 0 ? NEAR_STRIPS : 0;
        NO_UNROLL
        for (int strips = beside - more > done ? beside - more : done; strips <= beside + 1 + more;
             strips++) {
            vi present = has_strip(target, strips);
            done = strips + 1;
            NO_UNROLL
            for (int place = params->place % params->kinds; place < params->place && any_lane(present);
                 place += params->kinds) {
                vi offset = isplat(strips * params->strip + place - params->place);
                vf price = new_match_bits(target, offset) * sought.worth, as_whole, as_ends;
                score_near(target, wanted, &sought,
                           ledger_of(target) + sketches_at(params, place) + target->at->x + strips, &as_whole,
                           &as_ends);
                enlist(ranking, RDO_KEEP, ipick(present, entry_of(as_whole + price, offset), NO_ENTRY));
                enlist(ranking, RDO_FIT_INDICES, ipick(present, entry_of(as_ends + price, offset), NO_ENTRY));
            }
        }
    }
}

/* The places that the target has on a given line. With a lender's, the error is about the squared distance
 * between their levels, plus what the patterns' disagreement adds. All is in squared PLACE_UNITs. */
typedef struct {
    vh level, factor;
    vi base;
    vf worth; /* of one such unit */
} Placing;

LANE_FN Placing placing_on(const RdoTarget *target, const Pattern *wanted, const vu *ends)
{
    RdoOutline outline = rdo_outline(target, ends, (vf *)target->spare);
    Course course = course_of(target, &outline);
    vf along = splat(0), cosine = splat(0), per_length = recip(vmax(course.length, 0.5f));
    EACH_CHANNEL (c) {
        along = vfma(target->mean[c] - course.low[c], course.direction[c], along);
        cosine = vfma(target->axis[c], course.direction[c], cosine);
    }
    vf deviation = vmin(wanted->deviation * vabs(cosine) * per_length, 0.5f);
    vi factor = round_int(deviation * deviation * (2 * PLACE_UNIT * PLACE_UNIT / FULL_AGREEMENT));
    return (Placing){pair_of(vclamp(along * per_length, 0, 1), deviation, PLACE_UNIT),
                     hpack(ipick(cosine < 0, factor, -factor), 0), factor * (int)(FULL_AGREEMENT + 256),
                     course.length * course.length * (1 / (PLACE_UNIT * PLACE_UNIT))};
}

/* Lists indices to fit ends to, and indices that suit those of `ends` as they are. Only the best of a batch
 * is scored. */
LANE_FN void screen_far(const RdoTarget *target, const Pattern *wanted, const vu *ends, Ranking *ranking)
{
    const RdoParams *params = target->params;
    int lenders = params->place / params->kinds;
    if (lenders == 0)
        return;
    int reach = rdo_unit().patterns / 2 / lenders, widest = BATCH / lenders + 1;
    Placing placing = {.worth = splat(0)};
    if (rdo_unit().tries[RDO_JOIN])
        placing = placing_on(target, wanted, ends);
    vf worth = bit_worth(target), variance = wanted->deviation * wanted->deviation;
    NO_UNROLL
    for (int turn = 0, start = 0; start < reach && start < params->columns; turn++) {
        int width = start / 2 < widest ? start / 2 + 1 : widest;
        vi closest = isplat(0), nearest = isplat(NO_ENTRY);
        NO_UNROLL
        for (int away = start; away < start + width; away++) {
            int strips = turn % 2 ? away + 1 : -away;
            vi present = has_strip(target, strips), close = isplat(0), near = isplat(NO_ENTRY);
            if (!any_lane(present))
                break;
            const GLOBAL uint *sketches = ledger_of(target) + target->at->x + strips;
            NO_UNROLL
            for (int place = params->place % params->kinds; place < params->place; place += params->kinds) {
                const GLOBAL uint *sketch = sketches + sketches_at(params, place);
                int offset = (strips * params->strip + place - params->place) & 0xffff;
                vi agreed = agreement(params, wanted, sketch);
                close = imax(close, as_vi(as_vu(rdo_unit().anchored ? iabs(agreed) : agreed) << 16) | offset);
                if (!rdo_unit().tries[RDO_JOIN])
                    continue;
                vh apart = placing.level - as_vh(read_field(params, sketch, SKETCH_LEVEL));
                vi error = hdot(apart, apart) + hdot(as_vh(agreed), placing.factor) + placing.base;
                near = imin(near, (float_bits(to_float(error)) & ~0xffff) | offset);
            }
            closest = ipick(present, imax(closest, close), closest);
            nearest = ipick(present, imin(nearest, near), nearest);
        }
        vf agreed = to_float(closest >> 16) * (1 / FULL_AGREEMENT);
        vf score =
            vfma(new_match_bits(target, offset_in(closest)), worth, variance * vfma(-agreed, agreed, 1));
        enlist(ranking, RDO_FIT_ENDS, ipick(closest == 0, NO_ENTRY, entry_of(score, closest)));
        vf error = vmin(bits_float(nearest & ~0xffff), 1e10f) * placing.worth;
        score = vfma(new_match_bits(target, offset_in(nearest)), worth, error);
        enlist(ranking, RDO_JOIN, ipick(nearest == NO_ENTRY, NO_ENTRY, entry_of(score, nearest)));
        start += turn % 2 * width;
    }
}
