/* Chooses the shapes that are worth predicting, and so makes the shortlist. */
#pragma once

#include "kernels/astc/patterns.h"
#include "kernels/astc/predict.h"

/* Shapes are numbered in this order. There is one each of the first two. */
enum { ONE_LINE, TWO_PLANES, TWO_PARTITIONS, THREE_PARTITIONS };

/* The steps take turns with a lane's memory. */
typedef union {
    vu feature_sums[ASTC_MOST_GROUPS * 16];
    Forecast forecast;
} ShapeRoom;

/* The channel without which the others lie closest to a line. It is wanted if that gains a good part of the
 * block's `error`. */
LANE_FN vi choose_channel(const Source *source, const Moments *whole, vf error, vi *wanted)
{
    vf least = splat(HOPELESS), with_all = splat(0);
    vi best = isplat(3);
    NO_UNROLL
    for (int channel = NO_CHANNEL; channel >= 0; channel--) {
        vf scales[4], squares = splat(1);
        UNROLL
        for (int c = 0; c < 4; c++) {
            scales[c] = c == channel ? splat(0) : source->roots[c];
            squares = c == channel ? whole->products[product(c, c)] : squares;
        }
        if (!any_lane(squares > 0))
            continue;
        vf astray = pick(squares > 0, line_of(whole, scales).astray, HOPELESS);
        if (channel == NO_CHANNEL) {
            with_all = astray;
            continue;
        }
        best = ipick(astray < least, channel, best);
        least = vmin(least, astray);
    }
    *wanted &= source->hard | (with_all - least > PLANE_GAIN * error);
    return ipick(source->hard, 3, best);
}

/* For the `busy` lanes. Returns which of them are troublesome. */
LANE_FN vi list_candidates(const Source *source, const Moments *whole, AstcEffort effort, vi busy,
                           ShapeRoom *room, Shortlist *list)
{
    NO_UNROLL
    for (int i = 0; i < effort.trials; i++) {
        list->errors[i] = splat(HOPELESS / 2);
        list->names[i] = isplat(0);
    }
    vi keys[MOST_SHAPES], troublesome = busy;
    NO_UNROLL
    for (int family = ONE_LINE; family <= THREE_PARTITIONS; family++) {
        AstcPatternEffort patterns = family == TWO_PARTITIONS ? effort.patterns[0] : effort.patterns[1];
        int split = family >= TWO_PARTITIONS;
        vf error = list->errors[0], count = splat((float)source->count);
        Shape shape = {family == THREE_PARTITIONS ? TWO_PARTITIONS + effort.patterns[0].shapes : family,
                       split ? family : 1, family == TWO_PLANES, isplat(0), isplat(NO_CHANNEL)};
        shape.measured = source->drawn | (isplat(effort.easy_trials) > 1);
        if (family == TWO_PARTITIONS)
            troublesome &=
                source->hard | (error > pick(source->drawn, effort.drawn_trouble, effort.trouble) * count);
        vi wanted = family == ONE_LINE ? isplat(0) == 0 : troublesome;
        if (family == TWO_PLANES)
            shape.channel = choose_channel(source, whole, error, &wanted);
        if (family == THREE_PARTITIONS)
            wanted &=
                (shape_named(list->names[0]) >= TWO_PARTITIONS) | (error > effort.great_trouble * count);
        if (!any_lane(wanted))
            continue;
        if (split) {
            sum_features(source, whole, room->feature_sums);
            rank_patterns(source, whole, room->feature_sums, family, patterns, keys);
        }
        NO_UNROLL
        for (int i = 0; i < (split ? patterns.shapes : 1); i++, shape.number++) {
            shape.pattern = split ? keys[i] & PATTERN_BITS : shape.pattern;
            shape.wanted = split ? wanted & (bits_float(keys[i]) < HOPELESS / 2) : wanted;
            predict_shape(source, whole, &shape, effort.trials, &room->forecast, list);
        }
    }
    return troublesome;
}
