/* What the encoder's first pass hands to those that encode, and the key by which blocks are sorted in
 * between.
 *
 * A plan has four words in each of its rows. The first two rows are the endpoints of one line and of two
 * planes. Then two words hold the Head, and two each candidate of the shortlist. It holds nothing that
 * depends on other lanes, since every pass is compared with the CPU's. */
#pragma once

#include "kernels/astc/shapes.h"

/* Keys from here on are those of intricate blocks, which are troublesome or whose visibility varies. */
#define INTRICATE_KEYS 16

typedef struct {
    Summary summary;
    vi channel;    /* of the second plane, or NO_CHANNEL */
    vf flat_error; /* that of a constant colour, whose lowest byte is given up to the small fields */
} Head;

LANE_FN void store_plan(const Item *at, Head head, int trials, const Shortlist *list)
{
    int rows = ASTC_PLAN_ROWS(trials);
    vu words[4];
    UNROLL
    for (int shape = ONE_LINE; shape <= TWO_PLANES; shape++) {
        vi known = shape == ONE_LINE ? head.flat_error != 0 : head.channel != NO_CHANNEL;
        UNROLL
        for (int c = 0; c < 4; c++)
            words[c] = upick(known, as_vu(list->shapes[shape * SHAPE_WORDS + 1 + c]), 0);
        store_run(&at->out[0], at->x, at->y * rows + shape, 1, 4, words);
    }
    words[0] = head.summary.centre;
    words[1] = as_vu((float_bits(head.flat_error) & ~255) | head.summary.traits | head.channel << 3);
    NO_UNROLL
    for (int row = 2, i = 0; row < rows; row++, i += 2) {
        int first = i < trials ? i : 0, second = i + 1 < trials ? i + 1 : 0;
        words[2] = as_vu(float_bits(list->errors[first]));
        words[3] = as_vu(list->names[first]);
        store_run(&at->out[0], at->x, at->y * rows + row, 1, 4, words);
        words[0] = as_vu(float_bits(list->errors[second]));
        words[1] = as_vu(list->names[second]);
    }
}

LANE_FN Head load_plan(const Plane *plans, int block_row, vi column, int trials, Shortlist *list)
{
    int rows = ASTC_PLAN_ROWS(trials);
    vu words[4];
    UNROLL
    for (int shape = ONE_LINE; shape <= TWO_PLANES; shape++) {
        gather_words(row_of(plans, block_row * rows + shape), column, 4, words);
        UNROLL
        for (int c = 0; c < 4; c++)
            list->shapes[shape * SHAPE_WORDS + 1 + c] = as_vi(words[c]);
    }
    gather_words(row_of(plans, block_row * rows + 2), column, 4, words);
    vi fields = as_vi(words[1]);
    Head head = {{words[0], fields & 7}, fields >> 3 & 7, bits_float(fields & ~255)};
    list->shapes[ONE_LINE * SHAPE_WORDS] = isplat(NO_CHANNEL << 12);
    list->shapes[TWO_PLANES * SHAPE_WORDS] = head.channel << 12;
    list->errors[0] = bits_float(as_vi(words[2]));
    list->names[0] = as_vi(words[3]);
    NO_UNROLL
    for (int row = 3, i = 1; row < rows; row++, i += 2) {
        gather_words(row_of(plans, block_row * rows + row), column, 4, words);
        UNROLL
        for (int j = 0; j < 2; j++) {
            list->errors[i + j] = bits_float(as_vi(words[2 * j]));
            list->names[i + j] = as_vi(words[2 * j + 1]);
        }
    }
    return head;
}

/* Blocks with like keys have the same work ahead. Simple ones go by a second plane and the size of the grid;
 * intricate ones by visibility, trouble, a second plane and the size of the error. It is never 0. */
LANE_FN vi sort_key(const Source *source, AstcEffort effort, const Shortlist *list)
{
    vi dual = isplat(0), nodes = isplat(ASTC_MOST_WEIGHTS);
    NO_UNROLL
    for (int i = 0; i < effort.easy_trials; i++) {
        vi likely = list->errors[i] * effort.hope <= list->errors[0];
        vi mode = lookup(source->tables->modes, list->names[i] & 2047);
        dual |= ipick(likely, ASTC_MODE_DUAL(mode), 0);
        nodes = ipick(likely, imin(nodes, ASTC_MODE_COLUMNS(mode) * ASTC_MODE_ROWS(mode)), nodes);
    }
    vi troublesome = is_troublesome(source, effort, list);
    vf great = splat(effort.great_trouble * (float)source->count);
    vi size = ipick(list->errors[0] > great, 2, ipick(list->errors[0] > 0.4f * great, 1, 0));
    vi lacking = imin(source->count, ASTC_MOST_WEIGHTS >> dual) - nodes;
    return ipick(troublesome | source->graded,
                 INTRICATE_KEYS + ipick(source->graded, 8, 0) + ipick(troublesome, 2 + 3 * dual + size, dual),
                 1 + 7 * dual + imin((lacking + 7) >> 3, 6));
}
