/* The candidates that are worth encoding, the likeliest first. */
#pragma once

#include "kernels/astc/formats.h"

#define MOST_SHAPES 16
#define MOST_TRIALS 16

/* Shapes are numbered in this order. There is one each of the first two. */
enum { ONE_LINE, TWO_PLANES, PARTITIONED };

/* A shape is stored as its pattern, with the second plane's channel above that, and then a word for each
 * partition and channel: both endpoints, in 32nds. */
#define SHAPE_WORDS (1 + 4 * MOST_PARTITIONS)

typedef struct {
    vf errors[MOST_TRIALS];
    vi names[MOST_TRIALS]; /* the mode, then five bits for the shape, then the formats from bit 16 */
    vi shapes[MOST_SHAPES * SHAPE_WORDS];
} Shortlist;

LANE_FN vi shape_named(vi name)
{
    return name >> 11 & 31;
}

LANE_FN void clear_shortlist(Shortlist *list, int length)
{
    NO_UNROLL
    for (int i = 0; i < length; i++) {
        list->errors[i] = splat(HOPELESS / 2);
        list->names[i] = isplat(0);
    }
}

/* Puts a candidate in its place, after any that are as good. */
LANE_FN void shortlist(Shortlist *list, int length, vf error, vi name)
{
    int i = length - 1;
    NO_UNROLL
    for (; i > 0 && any_lane(error < list->errors[i - 1]); i--) {
        vi earlier = error < list->errors[i - 1], here = error < list->errors[i];
        list->names[i] = ipick(earlier, list->names[i - 1], ipick(here, name, list->names[i]));
        list->errors[i] = vmax(list->errors[i - 1], vmin(error, list->errors[i]));
    }
    list->names[i] = ipick(error < list->errors[i], name, list->names[i]);
    list->errors[i] = vmin(error, list->errors[i]);
}

LANE_FN void store_shape_ends(vi *words, const Ends *ends)
{
    UNROLL
    for (int c = 0; c < 4; c++)
        words[c] = as_vi(hpack(round_int(vclamp(ends->low[c], -999, 999) * 32),
                               round_int(vclamp(ends->high[c], -999, 999) * 32)));
}
