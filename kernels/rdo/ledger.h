/* What the passes so far have decided in a region; params.h gives the layout. in[2] holds the plan and in[3]
 * the ledger, and out[0] gets the ledger with one place more. An offset counts units from the one being
 * decided, and 0 means none. */
#pragma once

#include "kernels/lanes/arrays.h"
#include "kernels/rdo/target.h"

LANE_FN const GLOBAL uint *ledger_of(const RdoTarget *target)
{
    return row_of(&target->at->in[3], target->at->y);
}

/* Where a place's sketch starts, for the first strip. */
LANE_FN int sketches_at(const RdoParams *params, int place)
{
    return RDO_LEDGER_AT(params->columns, rdo_unit().words, place);
}

LANE_FN int units_at(const RdoParams *params, int place)
{
    return sketches_at(params, place) + RDO_SKETCH_FIELDS * params->columns;
}

/* Each lane's word of a field, given lane 0's in the first. */
LANE_FN vu read_field(const RdoParams *params, const GLOBAL uint *words, int field)
{
    vu word;
    load_words(words + field * params->columns, 1, &word);
    return word;
}

LANE_FN void write_field(const RdoTarget *target, int start, int field, vu word)
{
    const Item *at = target->at;
    store_words(row_of(&at->out[0], at->y) + start + field * target->params->columns + at->x, 1, &word);
}

/* The unit must be decided. An offset of 0 gives some other. */
LANE_FN void read_lender(const RdoTarget *target, vi offset, vu *unit)
{
    const RdoParams *params = target->params;
    vi index = ipick(offset == 0, 0, item_x(target->at) * params->strip + params->place + offset);
    vi strips = to_int((to_float(index) + 0.5f) * recip_fine(splat((float)params->strip)));
    index = (index - strips * params->strip) * (sketches_at(params, 1) - sketches_at(params, 0)) + strips;
    EACH_WORD (w)
        unit[w] = params->place == 0
                      ? usplat(0)
                      : gather(ledger_of(target) + units_at(params, 0) + w * params->columns, index);
}

LANE_FN void carry_ledger_over(const RdoTarget *target)
{
    const RdoParams *params = target->params;
    NO_UNROLL
    for (int place = 0; place < params->place; place++) {
        int start = sketches_at(params, place);
        vu words[RDO_SKETCH_FIELDS + 4];
        UNROLL
        for (int field = 0; field < RDO_SKETCH_FIELDS + rdo_unit().words; field++)
            words[field] = read_field(params, ledger_of(target) + start + target->at->x, field);
        UNROLL
        for (int field = 0; field < RDO_SKETCH_FIELDS + rdo_unit().words; field++)
            write_field(target, start, field, words[field]);
    }
}
