/* What the encoder's first pass hands to its last, and the key by which blocks are sorted in between.
 *
 * A plan is the error of a constant colour, the two shapes that have one partition, and the shortlist. It
 * holds nothing that depends on other lanes, since every pass is compared with the CPU's. */
#pragma once

#include "kernels/astc/shapes.h"

/* A shape with one partition uses so many of its SHAPE_WORDS. The first of ONE_LINE never varies, so the
 * error takes its place. */
#define LINE_WORDS 5
#define LIST_START (2 * LINE_WORDS)

LANE_FN void store_plan(const Item *at, const Source *source, int trials, vf flat_error,
                        const Shortlist *list)
{
    int top = at->y * ASTC_PLAN_WORDS(trials);
    vi busy = flat_error != 0, dual = source->hard;
    store_float(&at->out[0], at->x, top, flat_error);
    NO_UNROLL
    for (int i = 0; i < trials; i++) {
        dual |= shape_named(list->names[i]) == TWO_PLANES;
        store_float(&at->out[0], at->x, top + LIST_START + 2 * i, list->errors[i]);
        store_run(&at->out[0], at->x, top + LIST_START + 2 * i + 1, 1, 1, (const vu *)&list->names[i]);
    }
    NO_UNROLL
    for (int i = 1; i < LIST_START; i++) {
        vu word = upick(i < LINE_WORDS ? busy : dual,
                        as_vu(list->shapes[i / LINE_WORDS * SHAPE_WORDS + i % LINE_WORDS]), 0);
        store_run(&at->out[0], at->x, top + i, 1, 1, &word);
    }
}

/* Gives the error of a constant colour. A flat block gets a mode too, so that its lane can go along. */
LANE_FN vf load_plan(const Plane *plans, int row, vi column, const Source *source, int trials,
                     Shortlist *list)
{
    int top = row * ASTC_PLAN_WORDS(trials);
    vf flat_error = bits_float(as_vi(gather(row_of(plans, top), column)));
    UNROLL
    for (int i = 1; i < LIST_START; i++)
        list->shapes[i / LINE_WORDS * SHAPE_WORDS + i % LINE_WORDS] =
            as_vi(gather(row_of(plans, top + i), column));
    NO_UNROLL
    for (int i = 0; i < trials; i++) {
        list->errors[i] = bits_float(as_vi(gather(row_of(plans, top + LIST_START + 2 * i), column)));
        list->names[i] = as_vi(gather(row_of(plans, top + LIST_START + 2 * i + 1), column));
    }
    list->names[0] = ipick(flat_error == 0, source->search->lists[0].modes[0] & 2047, list->names[0]);
    list->shapes[0] = isplat(NO_CHANNEL << 12);
    return flat_error;
}

/* Blocks with like keys have the same work ahead. From the highest bit: trouble, visibility that varies, a
 * second plane, and then the size of the error or, without trouble, of the grid. It is never 0. */
LANE_FN vi sort_key(const Source *source, AstcEffort effort, const Shortlist *list)
{
    vi dual = isplat(0) != 0, nodes = isplat(ASTC_MOST_WEIGHTS);
    NO_UNROLL
    for (int i = 0; i < effort.easy_trials; i++) {
        vi likely = list->errors[i] * effort.hope <= list->errors[0];
        vi mode = lookup(source->tables->modes, list->names[i] & 2047);
        dual |= likely & (shape_named(list->names[i]) == TWO_PLANES);
        nodes = ipick(likely, imin(nodes, ASTC_MODE_COLUMNS(mode) * ASTC_MODE_ROWS(mode)), nodes);
    }
    vi troublesome = is_troublesome(source, effort, list);
    vi octaves = (float_bits(list->errors[0]) >> 23) - (float_bits(splat((float)source->count)) >> 23);
    vi lacking = imin(source->count, ASTC_MOST_WEIGHTS) - nodes;
    return ipick(troublesome, 32, 0) | ipick(source->graded, 16, 0) | ipick(dual, 8, 0) |
           (iclamp(ipick(troublesome, octaves, (lacking + 7) >> 3), 0, 6) + 1);
}
