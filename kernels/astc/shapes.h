/* Chooses the shapes that are worth predicting, and so makes the shortlist. */
#pragma once

#include "kernels/astc/patterns.h"
#include "kernels/astc/predict.h"

/* The steps take turns with a lane's memory. */
typedef union {
    vu feature_sums[ASTC_MOST_GROUPS * 16];
    Forecast forecast;
} ShapeRoom;

/* The channel without which the others lie closest to a line, and by how much closer. */
LANE_FN vi choose_channel(const Source *source, const Moments *whole, vf *gain)
{
    Line line;
    vf matrix[10], least = splat(HOPELESS);
    vi best = isplat(3);
    scatter_of(whole, source->roots, &line, matrix);
    UNROLL
    for (int channel = 3; channel >= 0; channel--) {
        vf astray =
            pick(whole->products[product(channel, channel)] > 0, astray_without(matrix, channel), HOPELESS);
        best = ipick(astray < least, channel, best);
        least = vmin(least, astray);
    }
    *gain = astray_without(matrix, NO_CHANNEL) - least;
    return ipick(source->hard, 3, best);
}

LANE_FN vi is_measured(const Source *source, AstcEffort effort)
{
    return source->drawn | (isplat(effort.easy_trials) > 1);
}

/* Starts the list of the `busy` lanes with one line and two planes. Returns the second plane's channel, or
 * NO_CHANNEL where that was not worth predicting. */
LANE_FN vi list_lines(const Source *source, const Moments *whole, AstcEffort effort, vi busy,
                      Forecast *forecast, Shortlist *list)
{
    Shape line = {ONE_LINE, 1, 0, isplat(0), isplat(NO_CHANNEL), busy, is_measured(source, effort)};
    clear_shortlist(list, effort.trials);
    predict_shape(source, whole, &line, effort.trials, forecast, list);
    vf gain = splat(0);
    vi channel = choose_channel(source, whole, &gain);
    vi wanted = busy & (source->hard | (gain > effort.plane_gain * list->errors[0]));
    Shape planes = {TWO_PLANES, 1, 1, isplat(0), channel, wanted, line.measured};
    if (any_lane(wanted))
        predict_shape(source, whole, &planes, effort.trials, forecast, list);
    return ipick(wanted, channel, NO_CHANNEL);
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
    Moments whole = moments_of_block(source);
    vi keys[MOST_SHAPES];
    int number = PARTITIONED;
    NO_UNROLL
    for (int partitions = 2; partitions <= MOST_PARTITIONS && any_lane(wanted); partitions++) {
        AstcPatternEffort patterns = partitions == 2 ? effort.patterns[0] : effort.patterns[1];
        if (patterns.shapes == 0)
            return;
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
