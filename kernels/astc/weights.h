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
    /* Where the step is no whole number, floor() takes 0.38 from the average level. */
    vf lead = pick(vabs(step - vround(step)) < 0.1f, 32, 32.38f) * per_step;
    return (Levels){step,     per_step, lead, to_float((lookup16(weight_levels, range) - 1) >> 1),
                    splat(1), splat(0)};
}

/* Adding 0.48 makes the rounding a ceiling, as every level is a whole number of 20ths. */
LANE_FN vf nearest_level(const Levels *levels, vf weight)
{
    vf k = vclamp(vround(vfma(-vabs(weight), levels->per_step, levels->lead)), 0, levels->last);
    vf size = vround(vfma(-k, levels->step, 32.48f));
    return bits_float(float_bits(size) | as_vi(as_vu(float_bits(weight)) & 0x80000000U));
}

/* A node that no texel pulls stays in the middle. */
LANE_FN vf yield_of(vf own)
{
    return recip(own + 1e-5f);
}

/* Where the node would go with its neighbours held. */
LANE_FN vf relaxed(const Source *source, const System *system, int even, int column, int row)
{
    int at = node_at(source, column, row);
    const vf *level = system->fields[VALUE] + at, *up = level - source->width, *down = level + source->width;
    vf around[9];
    couplings_of(source, system, even, column, row, around);
    vf sides = vfma(-around[5], level[1], vfma(-around[3], level[-1], system->fields[PULL][at]));
    vf upper = vfma(around[1], up[0], vfma(around[0], up[-1], around[2] * up[1]));
    vf lower = vfma(around[7], down[0], vfma(around[6], down[-1], around[8] * down[1]));
    return (sides - upper - lower) * yield_of(around[4]);
}

/* The same in a full grid, where nodes are the texels, and so are not coupled. */
LANE_FN vf alone(const System *system, int at)
{
    return system->fields[PULL][at] * yield_of(system->fields[OWN][at]);
}

/* In four turns, within each of which no node is next to another, so that none waits for the one before.
 * Declares `column` and `row`. */
#define SWEEP(trial)                                             \
    NO_UNROLL                                                    \
    for (int turn = 0; turn < 4; turn++)                         \
        NO_UNROLL                                                \
    for (int row = turn / 2; row < (trial)->down.most; row += 2) \
        NO_UNROLL                                                \
    for (int column = turn % 2; column < (trial)->across.most; column += 2)

LANE_FN void solve_freely(const Source *source, const Trial *trial, int even, const vf *room, int sweeps,
                          System *system)
{
    if (trial->full) {
        NO_UNROLL
        for (int at = node_at(source, 0, 0); at < node_at(source, 0, source->height); at++)
            system->fields[VALUE][at] = vclamp(alone(system, at), -room[0], room[1]);
        return;
    }
    EACH_NODE (source, trial, at) {
        vf around[9];
        couplings_of(source, system, even, column, row, around);
        vf total = (around[4] + (around[3] + around[5])) + (around[1] + around[7]) +
                   ((around[0] + around[2]) + (around[6] + around[8]));
        system->fields[VALUE][at] = vclamp(system->fields[PULL][at] * yield_of(total), -room[0], room[1]);
    }
    NO_UNROLL
    for (int sweep = 0; sweep < sweeps; sweep++) {
        SWEEP (trial)
            system->fields[VALUE][node_at(source, column, row)] =
                vclamp(relaxed(source, system, even, column, row), -room[0], room[1]);
    }
}

/* How much further inside the least and the greatest value the outer levels lie, in hundredths of a step. */
TABLE int span_insets[16] = {0, 0, 60, 0, 0, 60, 60, 60, -50, 20, 20, -50, 120, 30, 30, 120};

/* Lays the levels over the free values in several ways, and keeps the one that a straight line fits best. */
LANE_FN void choose_span(const Source *source, const Trial *trial, const System *system, int even, int spans,
                         vi fixed, Levels *levels)
{
    /* Nodes that hardly matter do not stretch the span. */
    vf low = splat(99), high = splat(-99), mass = splat(1e-6f), sum = splat(0);
    EACH_NODE (source, trial, at) {
        vf value = system->fields[VALUE][at], own = own_coupling(source, system, even, column, row);
        low = vmin(low, pick(own > 0.1f, value, 99));
        high = vmax(high, pick(own > 0.1f, value, -99));
        mass += own;
        sum = vfma(own, value, sum);
    }
    fixed |= high - low < 1;
    vf share = recip_fine(mass), mean = sum * share, most = splat(0);
    vf inset = pick(trial->across.nodes * trial->down.nodes == source->count, FULL_INSET, COARSE_INSET);
    vf step = vmax(high - low, 1) * recip(to_float(lookup16(weight_levels, trial->weight_range)) + 1);
    NO_UNROLL
    for (int span = 0; span < spans; span++) {
        vf from = vfma(step, (float)span_insets[2 * span] * 0.01f + inset, low);
        vf to = vfma(step, (float)span_insets[2 * span + 1] * -0.01f - inset, high);
        vf scale = 64 * recip(vmax(to - from, 0.25f)), shift = vfma(-from, scale, -32);
        vf total = splat(0), squares = splat(0), shared = splat(0);
        EACH_NODE (source, trial, at) {
            vf value = system->fields[VALUE][at], level = nearest_level(levels, vfma(value, scale, shift));
            vf weighted = level * own_coupling(source, system, even, column, row);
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

/* Gives the nodes' weights, and in a full grid the texels' too. */
LANE_FN void solve_on_levels(const Source *source, const Trial *trial, int even, const Levels *levels,
                             int sweeps, System *system, Byte *nodes, Byte *weights)
{
    if (trial->full) {
        NO_UNROLL
        for (int i = 0, at = node_at(source, 0, 0); i < source->count; i++, at++)
            nodes[at] = weights[i] = as_vu(
                round_int(nearest_level(levels, vfma(alone(system, at), levels->scale, levels->shift)) + 32));
        return;
    }
    vf back = recip_fine(levels->scale);
    NO_UNROLL
    for (int sweep = 0; sweep < sweeps; sweep++) {
        SWEEP (trial) {
            vf weight = nearest_level(
                levels, vfma(relaxed(source, system, even, column, row), levels->scale, levels->shift));
            system->fields[VALUE][node_at(source, column, row)] = vfma(weight, back, -levels->shift * back);
            nodes[node_at(source, column, row)] = as_vu(round_int(weight + 32));
        }
    }
}

/* Gives each texel the weight that the decoder would. */
LANE_FN void infill_plane(const Source *source, const Trial *trial, const Byte *nodes, vu *cells,
                          Byte *weights)
{
    int pitch = source->width;
    EACH_NODE (source, trial, at)
        cells[at] = pack_bytes(from_byte(nodes[at]), from_byte(nodes[at + 1]), from_byte(nodes[at + pitch]),
                               from_byte(nodes[at + pitch + 1]));
    NO_UNROLL
    for (int y = 0, i = 0; y < source->height; y++) {
        vi down = grid_position(trial->down.pace, y), start = (down >> 4) * pitch + node_at(source, 0, 0);
        vi run = isplat(32);
        NO_UNROLL
        for (int x = 0; x < source->width; x++, i++, run += trial->across.pace)
            weights[i] = as_vu(infill(own_element(cells, start + (run >> 10)), run >> 6, down));
    }
}

/* In place of a number of spans, for ends that are stored: it goes on from the weights that the draft has, or
 * it starts afresh. */
enum { FOR_OWN_ENDS = 0, FOR_OTHER_ENDS = -1 };

/* Fits the weights to the draft's `ends`. */
STAGE_FN void fit_weights(const Source *source, const Trial *trial, int spans, int sweeps, System *system,
                          Draft *draft)
{
    vi even = (trial->choice.pattern == 0) & mask_not(source->graded);
    int all_even = !trial->full && all_lanes(even); /* a full grid needs no couplings of either kind */
    if (all_even)
        couple_evenly(source, trial, system);
    NO_UNROLL
    for (int plane = 0; plane < trial->planes; plane++) {
        Levels levels = levels_of(trial->weight_range);
        vf room[2];
        pull_texels(source, trial, draft, plane, even, all_even, system, room);
        if (!trial->full)
            couple(source, trial, all_even, system);
        if (spans == FOR_OTHER_ENDS)
            room[0] = room[1] = splat(32);
        if (spans != FOR_OWN_ENDS) {
            solve_freely(source, trial, all_even, room, sweeps, system);
            if (spans > 0)
                choose_span(source, trial, system, all_even, spans, source->hard & in_plane(trial, 3, plane),
                            &levels);
        } else {
            EACH_NODE (source, trial, at)
                system->fields[VALUE][at] = to_float(from_byte(draft->nodes[plane][at]) - 32);
        }
        solve_on_levels(source, trial, all_even, &levels, sweeps, system, draft->nodes[plane],
                        draft->weights[plane]);
        if (!trial->full)
            infill_plane(source, trial, draft->nodes[plane], system->spare, draft->weights[plane]);
    }
}
