/* Lays a range's levels over a plane's free values in several ways, and keeps the one that a straight line
 * fits best. */
#pragma once

#include "kernels/astc/grid.h"
#include "kernels/astc/levels.h"

/* How much further inside the least and the greatest value the outer levels lie, in hundredths of a step. */
TABLE int span_insets[16] = {0, 0, 60, 0, 0, 60, 60, 60, -50, 20, 20, -50, 120, 30, 30, 120};

typedef struct {
    const vf *values;
    const vf *masses; /* how much each matters */
    int weighed;      /* if not, all masses are 1 */
    int count;
    Room room;
} Loose;

/* The `fixed` lanes keep their levels where they are. */
LANE_FN void choose_span(const Source *source, const Trial *trial, Loose loose, int spans, vi fixed,
                         Levels *levels)
{
    /* Nodes that hardly matter do not stretch the span. */
    vf low = splat(99), high = splat(-99), mass = splat(0), sum = splat(0);
    BY_FOURS
    for (int i = 0; i < loose.count; i++) {
        vf value = within(&loose.room, loose.values[i]), own = loose.weighed ? loose.masses[i] : splat(1);
        low = pick(own > 0.1f, vmin(low, value), low);
        high = pick(own > 0.1f, vmax(high, value), high);
        mass += own;
        sum = vfma(own, value, sum);
    }
    fixed |= high - low < 1;
    vf share = recip_fine(mass + 1e-6f), mean = sum * share, most = splat(0);
    vf inset = pick(trial->across.nodes * trial->down.nodes == source->count, FULL_INSET, COARSE_INSET);
    vf step = vmax(high - low, 1) * recip(to_float(lookup16(weight_levels, trial->weight_range)) + 1);
    NO_UNROLL
    for (int span = 0; span < spans; span++) {
        vf from = vfma(step, (float)span_insets[2 * span] * 0.01f + inset, low);
        vf to = vfma(step, (float)span_insets[2 * span + 1] * -0.01f - inset, high);
        vf scale = 64 * recip(vmax(to - from, 0.25f)), shift = vfma(-from, scale, -32);
        vf total = splat(0), squares = splat(0), shared = splat(0);
        BY_FOURS
        for (int i = 0; i < loose.count; i++) {
            vf value = within(&loose.room, loose.values[i]),
               level = nearest_level(levels, vfma(value, scale, shift));
            vf weighted = loose.weighed ? level * loose.masses[i] : level;
            total += weighted;
            squares = vfma(weighted, level, squares);
            shared = vfma(weighted, value, shared);
        }
        shared = vfma(-mean, total, shared);
        vf slope = shared * recip_fine(vmax(vfma(-total * share, total, squares), 1e-3f));
        vi better = (slope * shared > most) & (slope > 1e-3f) & mask_not(fixed);
        most = pick(better, slope * shared, most);
        scale = recip_fine(vmax(slope, 1e-3f));
        levels->scale = pick(better, scale, levels->scale);
        levels->shift = pick(better, vfma(-mean, scale, total * share), levels->shift);
    }
}
