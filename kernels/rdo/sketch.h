/* The few numbers by which the screens judge a decided unit, and the target in the same terms. */
#pragma once

#include "kernels/rdo/cost.h"

/* Its fields. A pattern is the places on a 4x4 grid, less their mean and scaled to one length, as bytes. The
 * rest are pairs: the mean colour, the line's direction, its length and step, and the mean and deviation of
 * the places. */
enum { SKETCH_PATTERN, SKETCH_MEAN = 4, SKETCH_DIRECTION = 6, SKETCH_SPAN = 8, SKETCH_LEVEL };

/* What a colour, a direction and a place are multiplied by. */
#define COLOUR_UNIT 16.f
#define DIRECTION_UNIT 1024.f
#define PLACE_UNIT 8192.f
/* The lengths of a lender's pattern and of the target's, whose bytes add_small_products() limits. */
#define LENDER_LENGTH 127.f
#define TARGET_LENGTH 64.f
#define FULL_AGREEMENT (LENDER_LENGTH * TARGET_LENGTH)
/* In a mean or a level, this is far from every target's. */
#define NOWHERE (-12000.f)

LANE_FN vh pair_of(vf first, vf second, float unit)
{
    return hpack(round_int(first * unit), round_int(second * unit));
}

typedef struct {
    vu words[4];
    vf mean, deviation;
    vi sum; /* of the bytes, without their bias */
} Pattern;

LANE_FN Pattern pattern_of(const RdoTarget *target, const vf *places, vf length, int bias)
{
    int width = rdo_width(target), height = rdo_height(target);
    vf cells[16], squares = splat(1e-8f);
    Pattern pattern = {{usplat(0), usplat(0), usplat(0), usplat(0)}, splat(0), splat(0), isplat(0)};
    NO_UNROLL
    for (int i = 0; i < 16; i++) {
        /* Of a larger block, the mean of the four texels around the cell's centre. */
        int across = (2 * (i % 4) + 1) * width, down = (2 * (i / 4) + 1) * height;
        int left = (across - 4) / 8, right = (across + 3) / 8;
        int upper = (down - 4) / 8 * width, lower = (down + 3) / 8 * width;
        cells[i] = rdo_unit().side == 4 ? places[i]
                                        : (places[upper + left] + places[upper + right] +
                                           (places[lower + left] + places[lower + right])) *
                                              0.25f;
        pattern.mean = vfma(cells[i], 1.f / 16, pattern.mean);
    }
    NO_UNROLL
    for (int i = 0; i < 16; i++) {
        cells[i] -= pattern.mean;
        squares = vfma(cells[i], cells[i], squares);
    }
    vf shrink = rsqrt_of(squares);
    pattern.deviation = squares * shrink * 0.25f;
    NO_UNROLL
    for (int i = 0; i < 16; i++) {
        vi byte = round_int(cells[i] * (shrink * length));
        pattern.sum += byte;
        pattern.words[i / 4] |= as_vu((byte + bias) & 255) << 8 * (i % 4);
    }
    return pattern;
}

/* A unit's line in the target's scaled channels. */
typedef struct {
    vf low[4], direction[4], length;
} Course;

LANE_FN Course course_of(const RdoTarget *target, const RdoOutline *outline)
{
    Course course = {{splat(0)}};
    vf squares = splat(1e-4f);
    EACH_CHANNEL (c) {
        course.low[c] = outline->low[c] * target->roots[c];
        course.direction[c] = (outline->high[c] - outline->low[c]) * target->roots[c];
        squares = vfma(course.direction[c], course.direction[c], squares);
    }
    EACH_CHANNEL (c)
        course.direction[c] *= rsqrt_of(squares);
    course.length = squares * rsqrt_of(squares);
    return course;
}

/* `lends` is a mask: the unit will be in the file as it is. */
LANE_FN void write_sketch(const RdoTarget *target, const RdoOutline *outline, const vf *places, vi lends)
{
    int start = sketches_at(target->params, target->params->place);
    vi lends_indices = lends & outline->lends_indices;
    Pattern pattern = pattern_of(target, places, pick(lends_indices, LENDER_LENGTH, 0), 128);
    Course course = course_of(target, outline);
    vf mean[4];
    UNROLL
    for (int i = 0; i < 4; i++) {
        mean[i] = vfma(course.direction[i], course.length * pattern.mean, course.low[i]);
        write_field(target, start, SKETCH_PATTERN + i, pattern.words[i]);
    }
    mean[0] = pick(lends & outline->lends_ends, mean[0], NOWHERE / COLOUR_UNIT);
    UNROLL
    for (int i = 0; i < 2; i++) {
        write_field(target, start, SKETCH_MEAN + i,
                    as_vu(pair_of(mean[2 * i], mean[2 * i + 1], COLOUR_UNIT)));
        write_field(target, start, SKETCH_DIRECTION + i,
                    as_vu(pair_of(course.direction[2 * i], course.direction[2 * i + 1], DIRECTION_UNIT)));
    }
    write_field(target, start, SKETCH_SPAN,
                as_vu(pair_of(course.length, course.length * outline->step, COLOUR_UNIT)));
    write_field(target, start, SKETCH_LEVEL,
                as_vu(pair_of(pattern.mean, pick(lends_indices, pattern.deviation, NOWHERE / PLACE_UNIT),
                              PLACE_UNIT)));
}

/* The product of the target's pattern and a lender's: FULL_AGREEMENT times their correlation. */
LANE_FN vi agreement(const RdoParams *params, const Pattern *wanted, const GLOBAL uint *sketch)
{
    vi sum = -128 * wanted->sum;
    UNROLL
    for (int i = 0; i < 4; i++)
        sum = add_small_products(sum, read_field(params, sketch, SKETCH_PATTERN + i), wanted->words[i]);
    return sum;
}
