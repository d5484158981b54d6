/* Solves the system of a coarse grid whose texels differ in stiffness, by Gauss-Seidel: first freely, and
 * then on the levels of its range, where each node makes up for the rounding of its neighbours. */
#pragma once

#include "kernels/astc/grid.h"
#include "kernels/astc/levels.h"

/* Nothing is coupled across an edge. At the end of a row, the filters have seen to that. */
LANE_FN void clear_margins(const Source *source, System *system)
{
    field_of(system, RIGHT)[-1] = splat(0);
    NO_UNROLL
    for (int i = 0; i <= source->width; i++)
        field_of(system, BELOW)[-1 - i] = field_of(system, SLANT)[-1 - i] = field_of(system, VALUE)[-1 - i] =
            field_of(system, VALUE)[source->count + i] = splat(0);
}

/* A node's couplings to the three by three around it, row by row. */
LANE_FN void couplings_of(const Source *source, System *system, int at, vf *around)
{
    UNROLL
    for (int i = 0; i < 9; i++) {
        int field = i % 3 == 1 ? (i / 3 == 1 ? OWN : BELOW) : (i / 3 == 1 ? RIGHT : SLANT);
        around[i] = field_of(system, field)[at - (i % 3 == 0) - (i / 3 == 0) * source->width];
    }
}

/* A node that no texel pulls stays in the middle. */
LANE_FN vf yield_of(vf own)
{
    return recip(own + 1e-5f);
}

/* Where the node would go with its neighbours held. */
LANE_FN vf relaxed(const Source *source, System *system, int at)
{
    const vf *level = field_of(system, VALUE) + at, *up = level - source->width,
             *down = level + source->width;
    vf around[9];
    couplings_of(source, system, at, around);
    vf sides = vfma(-around[5], level[1], vfma(-around[3], level[-1], field_of(system, PULL)[at]));
    vf upper = vfma(around[1], up[0], vfma(around[0], up[-1], around[2] * up[1]));
    vf lower = vfma(around[7], down[0], vfma(around[6], down[-1], around[8] * down[1]));
    return (sides - upper - lower) * yield_of(around[4]);
}

/* In four turns, within each of which no node is next to another, so that none waits for the one before.
 * Declares `at`. */
#define SWEEP(source, trial)                                                                           \
    NO_UNROLL                                                                                          \
    for (int turn = 0; turn < 4; turn++)                                                               \
        NO_UNROLL                                                                                      \
    for (int row = turn / 2; row < (trial)->down.most; row += 2)                                       \
        NO_UNROLL                                                                                      \
    for (int at = row * (source)->width + turn % 2; at < row * (source)->width + (trial)->across.most; \
         at += 2)

/* Into VALUE. */
LANE_FN void solve_unevenly(const Source *source, const Trial *trial, const Room *room, int sweeps,
                            System *system)
{
    EACH_NODE (source, trial, at) {
        vf around[9];
        couplings_of(source, system, at, around);
        vf total = (around[4] + (around[3] + around[5])) + (around[1] + around[7]) +
                   ((around[0] + around[2]) + (around[6] + around[8]));
        field_of(system, VALUE)[at] = within(room, field_of(system, PULL)[at] * yield_of(total));
    }
    NO_UNROLL
    for (int sweep = 0; sweep < sweeps; sweep++) {
        SWEEP (source, trial)
            field_of(system, VALUE)[at] = within(room, relaxed(source, system, at));
    }
}

/* One sweep, from VALUE. */
LANE_FN void round_unevenly(const Source *source, const Trial *trial, const Levels *levels, vi wanted,
                            System *system, Byte *nodes)
{
    vf back = recip_fine(levels->scale);
    SWEEP (source, trial) {
        vf weight = nearest_level(levels, vfma(relaxed(source, system, at), levels->scale, levels->shift));
        field_of(system, VALUE)[at] = vfma(weight, back, -levels->shift * back);
        nodes[at] = upick(wanted, as_vu(round_int(weight + 32)), nodes[at]);
    }
}
