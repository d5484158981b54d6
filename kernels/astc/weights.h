/* Solves a plane's system by Gauss-Seidel: first freely, and then on the levels of its range, where each
 * node makes up for the rounding of its neighbours. */
#pragma once

#include "kernels/astc/grid.h"
#include "kernels/lanes/lookup16.h"

/* Level k from either end of a range lies floor(k * step) from that end. In 20ths, by range. */
TABLE int weight_steps[16] = {1280, 640, 420, 320, 252, 180, 140, 115, 85, 66, 55, 40};

typedef struct {
    vf step, per_step, lead, last;
    vf scale, shift; /* from the system's values to weights */
} Levels;

LANE_FN Levels levels_of(vi range)
{
    vi twentieths = lookup16(weight_steps, range);
    vf step = to_float(twentieths) * 0.05f, per_step = recip(step);
    vf lead = pick(vabs(step - vround(step)) < 0.1f, 32, 32.38f) * per_step;
    return (Levels){step,     per_step, lead, to_float((lookup16(weight_levels, range) - 1) >> 1),
                    splat(1), splat(0)};
}

LANE_FN vf nearest_level(const Levels *levels, vf weight)
{
    vf k = vclamp(vround(vfma(-vabs(weight), levels->per_step, levels->lead)), 0, levels->last);
    vf size = vround(vfma(-k, levels->step, 32.48f));
    return pick(weight < 0, -size, size);
}

/* Where the node would go with its neighbours held. */
LANE_FN vf relaxed(const System *system, int at, int pitch)
{
    const vf *values = system->values;
    vf sides = vfma(system->right[at - 1], values[at - 1], system->right[at] * values[at + 1]);
    vf upper = vfma(system->slant[at - pitch - 1], values[at - pitch - 1], -system->pulls[at]);
    upper = vfma(system->slant[at - pitch], values[at - pitch + 1], upper);
    upper = vfma(system->below[at - pitch], values[at - pitch], upper);
    vf lower = vfma(system->slant[at - 1], values[at + pitch - 1], system->below[at] * values[at + pitch]);
    lower = vfma(system->slant[at], values[at + pitch + 1], lower);
    return -(upper + lower + sides) * recip(system->own[at] + 1e-5f);
}

/* In four turns, within each of which no node is next to another, so that none waits for the one before. */
#define EACH_NODE(source, trial, at)                                                                \
    NO_UNROLL                                                                                       \
    for (int turn = 0; turn < 4; turn++)                                                            \
        NO_UNROLL                                                                                   \
    for (int row = turn / 2; row < (trial)->down.most; row += 2)                                    \
        NO_UNROLL                                                                                   \
    for (int at = node_at(source, turn % 2, row), end = node_at(source, (trial)->across.most, row); \
         at < end; at += 2)

#define EACH_NODE_IN_ORDER(source, trial, at)          \
    NO_UNROLL                                          \
    for (int row = 0; row < (trial)->down.most; row++) \
        NO_UNROLL                                      \
    for (int at = node_at(source, 0, row), end = at + (trial)->across.most; at < end; at++)

LANE_FN int all_full(const Source *source, const Trial *trial)
{
    return trial->across.fewest == source->width && trial->down.fewest == source->height;
}

LANE_FN void solve_freely(const Source *source, const Trial *trial, const vf *room, System *system)
{
    int pitch = source->width + 1;
    EACH_NODE_IN_ORDER(source, trial, at)
    {
        vf total = system->own[at] + 1e-5f + (system->right[at - 1] + system->right[at]) +
                   (system->below[at - pitch] + system->below[at]) +
                   ((system->slant[at - pitch - 1] + system->slant[at - pitch]) +
                    (system->slant[at - 1] + system->slant[at]));
        system->values[at] = vclamp(system->pulls[at] * recip(total), -room[0], room[1]);
    }
    NO_UNROLL
    for (int sweep = 0; sweep < SMOOTH_SWEEPS && !all_full(source, trial); sweep++) {
        EACH_NODE(source, trial, at)
        {
            system->values[at] = vclamp(relaxed(system, at, pitch), -room[0], room[1]);
        }
    }
}

/* How far inside the least and the greatest value the outer levels lie, in hundredths of a step. */
TABLE int span_insets[32] = {0,   0,   40,  0,  0,  40,  40, 40, -35, 15, 15, -35, 80,  20, 20, 80,
                             -35, -35, -35, 60, 60, -35, 80, 80, -70, 0,  0,  -70, 120, 40, 40, 120};

/* Lays the levels over the free values in several ways, and keeps the one that a straight line fits best. */
LANE_FN void choose_span(const Source *source, const Trial *trial, const System *system, int spans, vi fixed,
                         Levels *levels)
{
    vf low = splat(99), high = splat(-99), mass = splat(1e-6f), sum = splat(0);
    EACH_NODE_IN_ORDER(source, trial, at)
    {
        vf value = system->values[at], own = system->own[at];
        low = vmin(low, pick(own > FAINT_NODE, value, 99));
        high = vmax(high, pick(own > FAINT_NODE, value, -99));
        mass += own;
        sum = vfma(own, value, sum);
    }
    fixed |= high - low < 1;
    vf share = recip_fine(mass), mean = sum * share, most = splat(0);
    vf inset = pick(trial->across.nodes * trial->down.nodes == source->count, SPAN_FULL, SPAN_A);
    vf step = vmax(high - low, 1) * recip(to_float(lookup16(weight_levels, trial->weight_range)) + 1);
    NO_UNROLL
    for (int span = 0; span < spans; span++) {
        vf from = vfma(step, (float)span_insets[2 * span] * 0.01f * SPAN_B + inset, low);
        vf to = vfma(step, (float)span_insets[2 * span + 1] * -0.01f * SPAN_B - inset, high);
        vf scale = 64 * recip(vmax(to - from, 0.25f)), shift = vfma(-from, scale, -32);
        vf total = splat(0), squares = splat(0), shared = splat(0);
        EACH_NODE_IN_ORDER(source, trial, at)
        {
            vf value = system->values[at], level = nearest_level(levels, vfma(value, scale, shift));
            vf weighted = level * system->own[at];
            total += weighted;
            squares = vfma(weighted, level, squares);
            shared = vfma(weighted, value - mean, shared);
        }
        vf slope = shared * recip_fine(vmax(vfma(-total * share, total, squares), 1e-3f));
        vi better = (slope * shared > most) & (slope > 1e-3f) & mask_not(fixed);
        most = pick(better, slope * shared, most);
        scale = recip_fine(vmax(slope, 1e-3f));
        levels->scale = pick(better, scale, levels->scale);
        levels->shift = pick(better, vfma(-mean, scale, total * share), levels->shift);
    }
}

LANE_FN void solve_on_levels(const Source *source, const Trial *trial, const Levels *levels, int plane,
                             System *system, Draft *draft)
{
    vf back = recip_fine(levels->scale);
    int sweeps = all_full(source, trial) ? 1 : ROUND_SWEEPS;
    NO_UNROLL
    for (int sweep = 0; sweep < sweeps; sweep++) {
        EACH_NODE(source, trial, at)
        {
            vf weight = vfma(relaxed(system, at, source->width + 1), levels->scale, levels->shift);
            weight = nearest_level(levels, weight);
            system->values[at] = (weight - levels->shift) * back;
            vu byte = as_vu(round_int(weight) + 32);
            if (sweep == sweeps - 1)
                draft->nodes[at] =
                    plane ? (draft->nodes[at] & 255) | byte << 8 : (draft->nodes[at] & 0xff00) | byte;
        }
    }
}

/* Gives each texel the weight that the decoder would. */
LANE_FN void infill_plane(const Source *source, const Trial *trial, int plane, vu *cells, Draft *draft)
{
    int pitch = source->width + 1, shift = 8 * plane, full = all_full(source, trial);
    if (!full) {
        EACH_NODE_IN_ORDER(source, trial, at)
        {
            const vu *nodes = draft->nodes + at;
            vu upper = (nodes[0] | nodes[1] << 16) >> shift & EVEN_BYTES;
            vu lower = (nodes[pitch] | nodes[pitch + 1] << 16) >> shift & EVEN_BYTES;
            cells[at] = ((upper | upper >> 8) & 0xffff) | (lower | lower >> 8) << 16;
        }
    }
    NO_UNROLL
    for (int y = 0, i = 0; y < source->height; y++) {
        vi down = grid_position(trial->down.pace, y), start = (down >> 4) * pitch + node_at(source, 0, 0);
        vi run = isplat(32);
        NO_UNROLL
        for (int x = 0; x < source->width; x++, i++, run += trial->across.pace) {
            vu weight = full ? draft->nodes[node_at(source, x, y)] >> shift & 255
                             : as_vu(infill(own_element(cells, start + (run >> 10)), run >> 6, down));
            draft->marks[i] = (draft->marks[i] & ~(255U << shift)) | weight << shift;
        }
    }
}

/* A `fresh` trial has ideal endpoints, which are yet to be fitted to the weights. `spans` is then above 0. */
STAGE_FN void fit_weights(const Source *source, const Trial *trial, int spans, int coupled, System *system,
                          Draft *draft)
{
    vi even = (trial->choice.pattern == 0) & mask_not(source->graded);
    int all_even = all_lanes(even);
    if (all_even && !coupled)
        couple_evenly(source, trial, system);
    NO_UNROLL
    for (int plane = 0; plane < trial->planes; plane++) {
        Levels levels = levels_of(trial->weight_range);
        vf room[2];
        pull_texels(source, trial, draft, plane, even, system, room);
        couple(source, trial, all_even, system);
        if (spans) {
            solve_freely(source, trial, room, system);
            choose_span(source, trial, system, spans, source->hard & in_plane(trial, 3, plane), &levels);
        } else {
            EACH_NODE_IN_ORDER(source, trial, at)
            system->values[at] = to_float(as_vi(draft->nodes[at] >> 8 * plane & 255) - 32);
        }
        solve_on_levels(source, trial, &levels, plane, system, draft);
        infill_plane(source, trial, plane, (vu *)system->pulls, draft);
    }
}
