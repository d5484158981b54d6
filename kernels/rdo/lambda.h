/* The squared error that a bit is worth in each unit.
 *
 * Errors hide among those that the format makes anyway, so the strength is multiplied by the region's. And
 * the trials find some units that are better than the plain ones, above all after a fast encoder. The strips
 * keep a tally of that gain, and lambda rises until it is spent on size, so that no strength raises the
 * quality. */
#pragma once

#include "kernels/rdo/ledger.h"

/* Sums over the units of one kind that a strip has searched. The ledger has them as they stood after each of
 * the last two passes, since kinds may alternate. */
enum { TALLY_UNITS, TALLY_PLAIN_ERROR, TALLY_UNSPENT, TALLY_FIELDS };

LANE_FN int tally_at(const RdoParams *params, int passes_ago)
{
    return RDO_PRICES + (RDO_HISTORY_FIELDS + (passes_ago - 1) * TALLY_FIELDS) * params->columns;
}

LANE_FN void write_tally(const RdoTarget *target, vf error)
{
    const RdoParams *params = target->params;
    const GLOBAL uint *strips = ledger_of(target) + target->at->x;
    vf gains[TALLY_FIELDS] = {splat(1), target->plain_error,
                              vfma(target->plain_error, params->least_growth, -error)};
    UNROLL
    for (int field = 0; field < TALLY_FIELDS; field++) {
        vf sum = bits_float(read_field(params, strips + tally_at(params, params->kinds), field));
        sum += pick(is_searched(target), gains[field], 0);
        write_field(target, tally_at(params, 1), field, as_vu(float_bits(sum)));
        write_field(target, tally_at(params, 2), field,
                    read_field(params, strips + tally_at(params, 1), field));
    }
}

/* By a sample of the region's strips. */
LANE_FN void sum_tallies(const RdoTarget *target, float *sums)
{
    const RdoParams *params = target->params;
    const GLOBAL float *tallies = (const GLOBAL float *)ledger_of(target) + tally_at(params, params->kinds);
    NO_UNROLL
    for (int strip = 0; strip < params->columns; strip += params->columns / SAMPLED_STRIPS + 1) {
        UNROLL
        for (int field = 0; field < TALLY_FIELDS; field++)
            sums[field] += tallies[field * params->columns + strip];
    }
}

/* `share` is the unit's own, of the strength. */
LANE_FN vf lambda_for(const RdoTarget *target, vf share)
{
    const RdoParams *params = target->params;
    float sums[TALLY_FIELDS] = {0};
    sum_tallies(target, sums);
    float count = (float)rdo_count(target), breadth = rdo_breadth();
    int passes = params->place / params->kinds;
    vf per_unit = recip(splat(sums[TALLY_UNITS] + 1));
    vf masking = vfma(sums[TALLY_PLAIN_ERROR] * per_unit, recip(splat(count * MASKING_ERROR)), breadth);
    masking = vmin(masking, MOST_MASKING * breadth);
    vf spending = sums[TALLY_UNSPENT] * per_unit * ((float)passes * (SPENDING_PACE / rdo_unit().words));
    vf lambda = vmax(masking * params->lambda, vmin(spending, masking * (params->lambda + MOST_SPENDING)));
    /* Where there is little detail, any pattern that was borrowed would show. */
    vf ceiling =
        (target->detail + count * breadth * LEAST_DETAIL) * (params->calm * (1.f / rdo_unit().words));
    return vmin(lambda * share, ceiling) + 1e-6f;
}
