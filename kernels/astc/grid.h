/* The least-squares system of one plane of weights, given the endpoints.
 *
 * Each texel pulls its weight towards an ideal one, as hard as its line is long. Summed through the bilinear
 * infill, that couples each node to its eight neighbours. Every lane keeps its own grid in the top left
 * corner of one of the block's size, so lanes with different grids go through the same loops. Weights count
 * from -32 to 32 here. */
#pragma once

#include "kernels/astc/trial.h"

/* What a node has, with its couplings to itself and to the neighbours that follow it. SLANT serves both
 * diagonals of the cell to the right and below. */
enum { PULL, VALUE, OWN, RIGHT, BELOW, SLANT, FIELDS };

/* A GPU's cache holds few words for each lane. So the fields are also the room for what they are made from:
 * PULL and OWN start as the texels' pulls and stiffness. */
typedef struct {
    union {
        vf fields[FIELDS][MOST_NODES];
        vu spare[MOST_NODES]; /* in place of the pulls, between fits */
    };
    /* Where texels all pull alike, these stand in for the couplings: across and down, each node's to the one
     * before it, and then to itself. */
    vf along[2][2 * ASTC_MOST_SIDE + 1];
} System;

/* Once for a block, before its first fit. */
LANE_FN void clear_nodes(const Source *source, System *system, Draft *draft)
{
    NO_UNROLL
    for (int i = 0; i <= node_at(source, source->width, source->height); i++) {
        system->fields[VALUE][i] = splat(0);
        draft->nodes[0][i] = draft->nodes[1][i] = usplat(0);
    }
}

/* What of a node's share in a texel is summed: itself, its square, or its product with the next node's. */
typedef enum { SHARE, SQUARED, WITH_NEXT } Term;

LANE_FN vf term_of(vf distance, Term term)
{
    vf share = vmax(1 - vabs(distance), 0);
    return term == SHARE ? share : share * (term == SQUARED ? share : vmax(distance, 0));
}

/* From the first texel that the node reaches in any lane, to one past the last. */
LANE_FN void reach_of(const GLOBAL AstcSide *side, const Axis *axis, int node, int *first, int *end)
{
    *first = side->reach[axis->most][node] & 255;
    *end = node >= axis->most ? 0
                              : side->reach[axis->fewest > node ? axis->fewest : node + 1 + !node][node] >> 8;
}

LANE_FN vf distance_of(const Axis *axis, int node, int texel)
{
    return vfma(to_float(grid_position(axis->pace, texel)), 1.f / 16, -(float)node);
}

LANE_FN void reduce_at(const GLOBAL AstcSide *side, const Axis *axis, Term term, const vf *rows, int length,
                       int nodes, int pitch, vf *to)
{
    NO_UNROLL
    for (int node = 0; node < nodes; node++) {
        vf sums[ASTC_MOST_SIDE];
        UNROLL
        for (int i = 0; i < length; i++)
            sums[i] = splat(0);
        int first = 0, end = 0;
        reach_of(side, axis, node, &first, &end);
        NO_UNROLL
        for (int row = first; row < end; row++) {
            vf factor = term_of(distance_of(axis, node, row), term);
            UNROLL
            for (int i = 0; i < length; i++)
                sums[i] = vfma(rows[row * length + i], factor, sums[i]);
        }
        UNROLL
        for (int i = 0; i < length; i++)
            to[i * pitch + node] = sums[i];
    }
}

/* Sums rows of `length` into one for each of `nodes`, and writes those as columns. */
STAGE_FN void reduce(const GLOBAL AstcSide *side, const Axis *axis, Term term, const vf *rows, int length,
                     int nodes, int pitch, vf *to)
{
    WITH_SIDE(length, reduce_at(side, axis, term, rows, N, nodes, pitch, to));
}

/* For texels that all pull alike. The products of these are exact, and so equal to what reduce() would give.
 */
LANE_FN void couple_evenly(const Source *source, const Trial *trial, System *system)
{
    UNROLL
    for (int way = 0; way < 2; way++) {
        const Axis *axis = way ? &trial->down : &trial->across;
        system->along[way][0] = splat(0);
        NO_UNROLL
        for (int node = 0; node < axis->most; node++) {
            vf square = splat(0), product = splat(0);
            int first = 0, end = 0;
            reach_of(&source->search->sides[way], axis, node, &first, &end);
            NO_UNROLL
            for (int texel = first; texel < end; texel++) {
                square += term_of(distance_of(axis, node, texel), SQUARED);
                product += term_of(distance_of(axis, node, texel), WITH_NEXT);
            }
            system->along[way][2 * node + 1] = square;
            system->along[way][2 * node + 2] = product;
        }
    }
}

/* Each sum goes down the texels into VALUE, and from there across into a field of the nodes. The first two
 * steps sum the pulls, and the rest the stiffness. */
TABLE int coupling_sources[] = {PULL, VALUE, OWN, VALUE, VALUE, OWN, VALUE, VALUE};
TABLE int coupling_targets[] = {VALUE, PULL, VALUE, BELOW, SLANT, VALUE, RIGHT, OWN};
TABLE int coupling_terms[] = {SHARE, SHARE, WITH_NEXT, SQUARED, WITH_NEXT, SQUARED, WITH_NEXT, SQUARED};

/* Where every lane is `even`, couple_evenly() has left only the pulls to sum. */
LANE_FN void couple(const Source *source, const Trial *trial, int even, System *system)
{
    int width = source->width, height = source->height, corner = node_at(source, 0, 0);
    NO_UNROLL
    for (int step = 0; step < (even ? 2 : 8); step++) {
        int down = coupling_targets[step] == VALUE;
        Axis axis = down ? trial->down : trial->across;
        reduce(&source->search->sides[down], &axis, (Term)coupling_terms[step],
               system->fields[coupling_sources[step]] + corner, down ? width : height,
               down ? height : axis.most, down ? height : width,
               system->fields[coupling_targets[step]] + corner);
    }
    if (even)
        return;
    /* Nothing is coupled across an edge. */
    NO_UNROLL
    for (int column = 0; column < width; column++)
        system->fields[BELOW][node_at(source, column, -1)] =
            system->fields[SLANT][node_at(source, column, -1)] = splat(0);
    NO_UNROLL
    for (int row = -1; row < height; row++)
        system->fields[RIGHT][node_at(source, -1, row)] = system->fields[SLANT][node_at(source, -1, row)] =
            splat(0);
}

/* A node's couplings to the three by three around it, row by row. */
LANE_FN void couplings_of(const Source *source, const System *system, int even, int column, int row,
                          vf *around)
{
    if (even) {
        UNROLL
        for (int i = 0; i < 9; i++)
            around[i] = system->along[0][2 * column + i % 3] * system->along[1][2 * row + i / 3];
        return;
    }
    UNROLL
    for (int i = 0; i < 9; i++) {
        int field = i % 3 == 1 ? (i / 3 == 1 ? OWN : BELOW) : (i / 3 == 1 ? RIGHT : SLANT);
        around[i] = system->fields[field][node_at(source, column - (i % 3 == 0), row - (i / 3 == 0))];
    }
}

LANE_FN vf own_coupling(const Source *source, const System *system, int even, int column, int row)
{
    vf around[9];
    couplings_of(source, system, even, column, row, around);
    return around[4];
}

/* Sets each texel's pull and, unless `all_even`, its stiffness, scaled so that the longest line has a
 * stiffness of 1. Gives how far the weights may go either way before an endpoint would leave the range of a
 * byte. */
LANE_FN void pull_texels(const Source *source, const Trial *trial, const Draft *draft, int plane, vi even,
                         int all_even, System *system, vf *room)
{
    vf *pulls = system->fields[PULL] + node_at(source, 0, 0),
       *own = system->fields[OWN] + node_at(source, 0, 0);
    vi partitions = partitions_of(trial->choice.pattern);
    vf longest = splat(1e-3f);
    prefetch_texels(source);
    NO_UNROLL
    for (int k = 0; k < trial->partitions; k++) {
        vf length = splat(0);
        UNROLL
        for (int c = 0; c < 4; c++) {
            vf span = pick(in_plane(trial, c, plane), draft->ends[k].high[c] - draft->ends[k].low[c], 0);
            length = vfma(span * source->weights[c], span, length);
        }
        longest = vmax(longest, pick(k < partitions, length, 0));
    }
    vf shrink = recip_fine(longest);
    room[0] = room[1] = splat(MOST_ROOM);
    NO_UNROLL
    for (int k = 0; k < trial->partitions; k++) {
        vf factors[4], origins[2] = {splat(0), splat(0)}, stiffness[2] = {splat(0), splat(0)};
        UNROLL
        for (int c = 0; c < 4; c++) {
            Ends ends = draft->ends[k];
            vf span = pick(in_plane(trial, c, plane) & (k < partitions), ends.high[c] - ends.low[c], 0);
            vf middle = (ends.low[c] + ends.high[c]) * 0.5f, factor = span * source->weights[c] * shrink;
            factors[c] = 64 * factor;
            origins[c / 3] = vfma(-factors[c], middle, origins[c / 3]);
            stiffness[c / 3] = vfma(factor, span, stiffness[c / 3]);
            vf pace = 64 * recip(vabs(span) + 1e-3f), level = middle + source->centre[c];
            level = pick(span < 0, 255 - level, level);
            /* A channel that is a small part of the line may clip. */
            vi matters = factor * span > 0.15f;
            room[0] = pick(matters, vmin(room[0], level * pace), room[0]);
            room[1] = pick(matters, vmin(room[1], (255 - level) * pace), room[1]);
        }
        stiffness[0] = pick(even, 1, stiffness[0]);
        stiffness[1] = pick(even, 0, stiffness[1]);
        NO_UNROLL
        for (int i = 0; i < source->count; i++) {
            vf pull = project_seen(source, i, factors, origins);
            vf stiff = vfma(stiffness[0], visibility(source, i), stiffness[1]);
            if (k > 0) {
                vi inside = partition_at(trial, draft, i) == k;
                pull = pick(inside, pull, pulls[i]);
                stiff = pick(inside, stiff, own[i]);
            }
            pulls[i] = pull;
            if (!all_even)
                own[i] = stiff;
        }
    }
    room[0] = vmax(room[0], 24);
    room[1] = vmax(room[1], 24);
}
