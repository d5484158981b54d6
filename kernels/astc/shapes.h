/* Chooses the shapes that are worth predicting, and so makes the shortlist. */
#pragma once

#include "kernels/astc/patterns.h"
#include "kernels/astc/predict.h"

/* Shapes are numbered in this order. There is one each of the first two. */
enum { ONE_LINE, TWO_PLANES, PARTITIONED };

/* The steps take turns with a lane's memory. */
typedef union {
    vu feature_sums[ASTC_MOST_GROUPS * 16];
    Forecast forecast;
} ShapeRoom;

/* The channel without which the others lie closest to a line. It is wanted if that gains a good part of the
 * block's `error`, beside what lies off the line `with_all` of them. */
LANE_FN vi choose_channel(const Source *source, const Moments *whole, vf with_all, vf error, vi *wanted)
{
    vf least = splat(HOPELESS);
    vi best = isplat(3);
    NO_UNROLL
    for (int channel = 3; channel >= 0; channel--) {
        vf scales[4], squares = splat(0);
        UNROLL
        for (int c = 0; c < 4; c++) {
            scales[c] = c == channel ? splat(0) : source->roots[c];
            squares = c == channel ? whole->products[product(c, c)] : squares;
        }
        if (!any_lane(squares > 0))
            continue;
        vf astray = pick(squares > 0, line_of(whole, scales).astray, HOPELESS);
        best = ipick(astray < least, channel, best);
        least = vmin(least, astray);
    }
    *wanted &= source->hard | (with_all - least > PLANE_GAIN * error);
    return ipick(source->hard, 3, best);
}

LANE_FN vi is_measured(const Source *source, AstcEffort effort)
{
    return source->drawn | (isplat(effort.easy_trials) > 1);
}

/* Starts the list of the `busy` lanes with one line and two planes. */
LANE_FN void list_lines(const Source *source, const Moments *whole, AstcEffort effort, vi busy,
                        Forecast *forecast, Shortlist *list)
{
    NO_UNROLL
    for (int i = 0; i < effort.trials; i++) {
        list->errors[i] = splat(HOPELESS / 2);
        list->names[i] = isplat(0);
    }
    vf astray = splat(0);
    NO_UNROLL
    for (int dual = 0; dual < 2; dual++) {
        Shape shape = {dual ? TWO_PLANES : ONE_LINE, 1, dual, isplat(0), isplat(NO_CHANNEL), busy,
                       is_measured(source, effort)};
        if (dual)
            shape.channel = choose_channel(source, whole, astray, list->errors[0], &shape.wanted);
        if (any_lane(shape.wanted))
            astray = predict_shape(source, whole, &shape, effort.trials, forecast, list);
    }
}

/* Of a list that has no partitions yet. */
LANE_FN vi is_troublesome(const Source *source, AstcEffort effort, const Shortlist *list)
{
    return source->hard | (list->errors[0] >
                           pick(source->drawn, effort.drawn_trouble, effort.trouble) * (float)source->count);
}

/* Adds patterns of two partitions and, where those helped or the error is still great, of three. */
LANE_FN void list_partitions(const Source *source, AstcEffort effort, vi wanted, ShapeRoom *room,
                             Shortlist *list)
{
    Moments whole = moments_of(source, isplat(0), 0);
    vi keys[MOST_SHAPES];
    int number = PARTITIONED;
    NO_UNROLL
    for (int partitions = 2; partitions <= MOST_PARTITIONS && any_lane(wanted); partitions++) {
        AstcPatternEffort patterns = partitions == 2 ? effort.patterns[0] : effort.patterns[1];
        sum_features(source, &whole, room->feature_sums);
        rank_patterns(source, &whole, room->feature_sums, partitions, patterns, keys);
        NO_UNROLL
        for (int i = 0; i < patterns.shapes; i++) {
            Shape shape = {number++, partitions, 0, keys[i] & PATTERN_BITS, isplat(NO_CHANNEL)};
            shape.wanted = wanted & (bits_float(keys[i]) < HOPELESS / 2);
            shape.measured = is_measured(source, effort);
            predict_shape(source, &whole, &shape, effort.trials, &room->forecast, list);
        }
        wanted &= (shape_named(list->names[0]) >= PARTITIONED) |
                  (list->errors[0] > effort.great_trouble * (float)source->count);
    }
}
