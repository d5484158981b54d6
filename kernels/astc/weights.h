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

/* Where the node would go with its neighbours held. `pitch` leads to the node below. */
LANE_FN vf relaxed(const vf *node, int pitch)
{
    const vf *up = node - pitch, *down = node + pitch;
    vf sides = vfma(-node[RIGHT - NODE_SIZE], node[VALUE - NODE_SIZE], node[PULL]);
    sides = vfma(-node[RIGHT], node[VALUE + NODE_SIZE], sides);
    vf upper = vfma(up[SLANT - NODE_SIZE], up[VALUE - NODE_SIZE], up[SLANT] * up[VALUE + NODE_SIZE]);
    vf lower = vfma(node[SLANT - NODE_SIZE], down[VALUE - NODE_SIZE], node[SLANT] * down[VALUE + NODE_SIZE]);
    upper = vfma(up[BELOW], up[VALUE], upper);
    lower = vfma(node[BELOW], down[VALUE], lower);
    return (sides - upper - lower) * node[YIELD];
}

/* In four turns, within each of which no node is next to another, so that none waits for the one before. */
// NOLINTBEGIN(bugprone-macro-parentheses): `node` is declared here
#define SWEEP(source, trial, system, node)                                        \
    NO_UNROLL                                                                     \
    for (int turn = 0; turn < 4; turn++)                                          \
        NO_UNROLL                                                                 \
    for (int row = turn / 2; row < (trial)->down.most; row += 2)                  \
        NO_UNROLL                                                                 \
    for (vf *node = (system)->nodes + node_at(source, turn % 2, row) * NODE_SIZE, \
            *end = node + ((trial)->across.most - turn % 2) * NODE_SIZE;          \
         node < end; node += 2 * NODE_SIZE)
// NOLINTEND(bugprone-macro-parentheses)

LANE_FN int all_full(const Source *source, const Trial *trial)
{
    return trial->across.fewest == source->width && trial->down.fewest == source->height;
}

LANE_FN void solve_freely(const Source *source, const Trial *trial, const vf *room, int sweeps,
                          System *system)
{
    int pitch = (source->width + 1) * NODE_SIZE;
    EACH_NODE (source, trial, at) {
        vf *node = system->nodes + at * NODE_SIZE, *up = node - pitch;
        vf total = (node[OWN] + (node[RIGHT - NODE_SIZE] + node[RIGHT])) + (up[BELOW] + node[BELOW]) +
                   ((up[SLANT - NODE_SIZE] + up[SLANT]) + (node[SLANT - NODE_SIZE] + node[SLANT]));
        node[VALUE] = vclamp(node[PULL] * yield_of(total), -room[0], room[1]);
    }
    NO_UNROLL
    for (int sweep = 0; sweep < sweeps && !all_full(source, trial); sweep++) {
        SWEEP (source, trial, system, node)
            node[VALUE] = vclamp(relaxed(node, pitch), -room[0], room[1]);
    }
}

/* How much further inside the least and the greatest value the outer levels lie, in hundredths of a step. */
TABLE int span_insets[16] = {0, 0, 60, 0, 0, 60, 60, 60, -50, 20, 20, -50, 120, 30, 30, 120};

/* Lays the levels over the free values in several ways, and keeps the one that a straight line fits best. */
LANE_FN void choose_span(const Source *source, const Trial *trial, const System *system, int spans, vi fixed,
                         Levels *levels)
{
    /* Nodes that hardly matter do not stretch the span. */
    vf low = splat(99), high = splat(-99), mass = splat(1e-6f), sum = splat(0);
    EACH_NODE (source, trial, at) {
        vf value = system->nodes[at * NODE_SIZE + VALUE], own = system->nodes[at * NODE_SIZE + OWN];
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
            vf value = system->nodes[at * NODE_SIZE + VALUE],
               level = nearest_level(levels, vfma(value, scale, shift));
            vf weighted = level * system->nodes[at * NODE_SIZE + OWN];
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
                             int sweeps, System *system, Draft *draft)
{
    vf back = recip_fine(levels->scale);
    sweeps = all_full(source, trial) ? 1 : sweeps;
    NO_UNROLL
    for (int sweep = 0; sweep < sweeps; sweep++) {
        SWEEP (source, trial, system, node) {
            vf weight = vfma(relaxed(node, (source->width + 1) * NODE_SIZE), levels->scale, levels->shift);
            node[VALUE] = vfma(nearest_level(levels, weight), back, -levels->shift * back);
        }
    }
    EACH_NODE (source, trial, at) {
        vu byte =
            as_vu(round_int(vfma(system->nodes[at * NODE_SIZE + VALUE], levels->scale, levels->shift + 32)));
        draft->nodes[at] = (draft->nodes[at] & 0xff00U >> 8 * plane) | byte << 8 * plane;
    }
}

/* Gives each texel the weight that the decoder would. */
LANE_FN void infill_plane(const Source *source, const Trial *trial, int plane, vu *cells, Draft *draft)
{
    int pitch = source->width + 1, shift = 8 * plane, full = all_full(source, trial);
    if (!full) {
        EACH_NODE (source, trial, at) {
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

/* In place of a number of spans, for ends that are stored: it goes on from the weights that the draft has, or
 * it starts afresh. */
enum { FOR_OWN_ENDS = 0, FOR_OTHER_ENDS = -1 };

/* Fits the weights to the draft's `ends`. */
STAGE_FN void fit_weights(const Source *source, const Trial *trial, int spans, int sweeps, System *system,
                          Draft *draft)
{
    vi even = (trial->choice.pattern == 0) & mask_not(source->graded);
    int all_even = all_lanes(even);
    if (all_even)
        couple_evenly(source, trial, system);
    NO_UNROLL
    for (int plane = 0; plane < trial->planes; plane++) {
        Levels levels = levels_of(trial->weight_range);
        vf room[2];
        pull_texels(source, trial, draft, plane, even, system, room);
        couple(source, trial, all_even, system);
        if (spans == FOR_OTHER_ENDS)
            room[0] = room[1] = splat(32);
        if (spans != FOR_OWN_ENDS) {
            solve_freely(source, trial, room, sweeps, system);
            if (spans > 0)
                choose_span(source, trial, system, spans, source->hard & in_plane(trial, 3, plane), &levels);
        } else {
            EACH_NODE (source, trial, at)
                system->nodes[at * NODE_SIZE + VALUE] =
                    to_float(as_vi(draft->nodes[at] >> 8 * plane & 255) - 32);
        }
        solve_on_levels(source, trial, &levels, plane, sweeps, system, draft);
        infill_plane(source, trial, plane, system->spare.cells, draft);
    }
}
