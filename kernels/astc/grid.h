/* The least-squares system of one plane of weights, given the endpoints.
 *
 * Each texel pulls its weight towards an ideal one, as hard as its line is long. Summed through the bilinear
 * infill, that couples each node to its eight neighbours. Every lane keeps its own grid in the top left
 * corner of one of the block's size, so lanes with different grids go through the same loops. Weights count
 * from -32 to 32 here. */
#pragma once

#include "kernels/astc/trial.h"

/* A node, with its couplings to itself and to the neighbours that follow it. SLANT serves both diagonals
 * of the cell to the right and below. */
enum { PULL, OWN, RIGHT, BELOW, SLANT, YIELD /* 1 / OWN */, VALUE, NODE_SIZE };

typedef struct {
    vf nodes[MOST_NODES * NODE_SIZE];
    union {
        struct {
            vf pulls[ASTC_MOST_TEXELS], stiffness[ASTC_MOST_TEXELS], halfway[ASTC_MOST_TEXELS];
        } texels;
        vu cells[MOST_NODES];
    } spare;
} System;

/* Once for a block, before its first fit. */
LANE_FN void clear_nodes(const Source *source, System *system, Draft *draft)
{
    NO_UNROLL
    for (int i = 0; i <= node_at(source, source->width, source->height); i++) {
        vf *node = system->nodes + i * NODE_SIZE;
        node[RIGHT] = node[BELOW] = node[SLANT] = node[VALUE] = splat(0);
        draft->nodes[i] = usplat(0);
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
                       int nodes, vf *to, int step, int pitch)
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
            to[i * pitch + node * step] = sums[i];
    }
}

/* Sums rows of `length` into one for each of `nodes`, and writes those as columns. */
STAGE_FN void reduce(const GLOBAL AstcSide *side, const Axis *axis, Term term, const vf *rows, int length,
                     int nodes, vf *to, int step, int pitch)
{
    WITH_SIDE(length, reduce_at(side, axis, term, rows, N, nodes, to, step, pitch));
}

/* A node that no texel pulls stays in the middle. */
LANE_FN vf yield_of(vf own)
{
    return recip(own + 1e-5f);
}

/* The couplings of texels that all pull alike. These are exact, and so equal to what reduce() would give. */
LANE_FN void couple_evenly(const Source *source, const Trial *trial, System *system)
{
    vf *squares = system->spare.texels.halfway, *products = system->spare.texels.halfway + 2 * ASTC_MOST_SIDE;
    UNROLL
    for (int way = 0; way < 2; way++) {
        const Axis *axis = way ? &trial->down : &trial->across;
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
            squares[2 * node + way] = square;
            products[2 * node + way] = product;
        }
    }
    NO_UNROLL
    for (int row = 0; row < trial->down.most; row++) {
        vf square = squares[2 * row + 1], product = products[2 * row + 1];
        vf *node = system->nodes + node_at(source, 0, row) * NODE_SIZE;
        NO_UNROLL
        for (int column = 0; column < trial->across.most; column++, node += NODE_SIZE) {
            node[OWN] = square * squares[2 * column];
            node[RIGHT] = square * products[2 * column];
            node[BELOW] = product * squares[2 * column];
            node[SLANT] = product * products[2 * column];
            node[YIELD] = yield_of(node[OWN]);
        }
    }
}

/* Each sum goes down the texels into `halfway`, and from there across into a field of the nodes. The first
 * two steps sum the pulls, and the rest the stiffness. */
#define HALFWAY NODE_SIZE
TABLE int coupling_targets[] = {HALFWAY, PULL, HALFWAY, OWN, RIGHT, HALFWAY, BELOW, SLANT};
TABLE int coupling_terms[] = {SHARE, SHARE, SQUARED, SQUARED, WITH_NEXT, WITH_NEXT, SQUARED, WITH_NEXT};

/* Where every lane is `even`, couple_evenly() has left only the pulls to sum. */
LANE_FN void couple(const Source *source, const Trial *trial, int even, System *system)
{
    int width = source->width, height = source->height;
    vf *halfway = system->spare.texels.halfway, *corner = system->nodes + node_at(source, 0, 0) * NODE_SIZE;
    NO_UNROLL
    for (int step = 0; step < (even ? 2 : 8); step++) {
        int target = coupling_targets[step], down = target == HALFWAY;
        const vf *texels = step ? system->spare.texels.stiffness : system->spare.texels.pulls;
        Axis axis = down ? trial->down : trial->across;
        reduce(&source->search->sides[down], &axis, (Term)coupling_terms[step], down ? texels : halfway,
               down ? width : height, down ? height : axis.most, down ? halfway : corner + target,
               down ? 1 : NODE_SIZE, down ? height : (width + 1) * NODE_SIZE);
    }
    if (!even) {
        EACH_NODE (source, trial, at)
            system->nodes[at * NODE_SIZE + YIELD] = yield_of(system->nodes[at * NODE_SIZE + OWN]);
    }
}

/* Sets each texel's pull and stiffness, scaled so that the longest line has a stiffness of 1. Gives how far
 * the weights may go either way before an endpoint would leave the range of a byte. */
LANE_FN void pull_texels(const Source *source, const Trial *trial, const Draft *draft, int plane, vi even,
                         System *system, vf *room)
{
    vi partitions = partitions_of(trial->choice.pattern);
    vf longest = splat(1e-3f);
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
                vi inside = draft->marks[i] >> 24 == k;
                pull = pick(inside, pull, system->spare.texels.pulls[i]);
                stiff = pick(inside, stiff, system->spare.texels.stiffness[i]);
            }
            system->spare.texels.pulls[i] = pull;
            if (!all_lanes(even))
                system->spare.texels.stiffness[i] = stiff;
        }
    }
    room[0] = vmax(room[0], 24);
    room[1] = vmax(room[1], 24);
}
