/* The line through a set of texels, from their moments. */
#pragma once

#include "kernels/astc/source.h"

#define NO_CHANNEL 4

/* Where the product of channels a and b is among ten. */
LANE_FN int product(int a, int b)
{
    return a >= b ? a * (a + 1) / 2 + b : b * (b + 1) / 2 + a;
}

/* Each texel counts by its visibility, except in what concerns alpha alone. */
typedef struct {
    vf count, sums[4], products[10];
    vf texels, alphas; /* the count and the sum of alpha, whatever the visibility */
} Moments;

/* In the space where each channel is scaled by the root of its weight. */
typedef struct {
    vf count, texels;
    vf mean[4];       /* in samples */
    vf axis[4];       /* of length 1, towards the brighter end; 0 if the texels are equal */
    vf along, astray; /* the sums of squares in its direction and across it */
} Line;

LANE_FN vi partitions_of(vi pattern)
{
    return (pattern >> 10) + 1;
}

/* One partition of a pattern or, unless it is `parted`, the whole block. */
typedef struct {
    int parted, number;
    vi pattern;
    vi members; /* see next_members() */
} Part;

LANE_FN Part part_of(int partitions, vi pattern, int number)
{
    return (Part){partitions > 1, number, pattern, isplat(0)};
}

/* A mask. It must be asked of each texel in turn. */
LANE_FN vi in_part(const Source *source, Part *part, int i)
{
    if (!part->parted)
        return isplat(0) == 0;
    part->members = next_members(source->tables, part->pattern, i, part->members);
    return (part->members & 3) == part->number;
}

LANE_FN Moments sum_moments(const Source *source, Part part, int translucent)
{
    Moments moments = {splat(0)};
    EACH_SOURCE_TEXEL (source, i) {
        vf inside = pick(in_part(source, &part, i), 1, 0);
        vf share = translucent ? inside * visibility(source, i) : inside;
        moments.count += share;
        moments.texels += inside;
        UNROLL
        for (int a = 0; a < (translucent ? 4 : 3); a++) {
            vf own = share * sample_of(source, i, a);
            moments.sums[a] += own;
            UNROLL
            for (int b = 0; b <= a && b < 3; b++)
                moments.products[product(a, b)] =
                    vfma(own, sample_of(source, i, b), moments.products[product(a, b)]);
        }
        if (translucent) {
            vf alpha = inside * sample_of(source, i, 3);
            moments.alphas += alpha;
            moments.products[product(3, 3)] = vfma(alpha, alpha, moments.products[product(3, 3)]);
        }
    }
    return moments;
}

STAGE_FN Moments moments_of_block(const Source *source)
{
    Part all = part_of(1, isplat(0), 0);
    return source->translucent ? sum_moments(source, all, 1) : sum_moments(source, all, 0);
}

STAGE_FN Moments moments_of_partition(const Source *source, vi pattern, int partition)
{
    Part part = {1, partition, pattern, isplat(0)};
    return source->translucent ? sum_moments(source, part, 1) : sum_moments(source, part, 0);
}

LANE_FN void take_moments(Moments *from, const Moments *part)
{
    from->count -= part->count;
    from->texels -= part->texels;
    from->alphas -= part->alphas;
    UNROLL
    for (int i = 0; i < 4; i++)
        from->sums[i] -= part->sums[i];
    UNROLL
    for (int i = 0; i < 10; i++)
        from->products[i] -= part->products[i];
}

LANE_FN vf dot4(const vf *a, const vf *b)
{
    return vfma(a[3], b[3], vfma(a[2], b[2], vfma(a[1], b[1], a[0] * b[0])));
}

LANE_FN vf project(const Source *source, int i, const vf *factors, vf origin)
{
    UNROLL
    for (int c = 0; c < 4; c++)
        origin = vfma(factors[c], sample_of(source, i, c), origin);
    return origin;
}

/* The same with colour counted by its visibility. Colour and alpha each start from one of the `origins`. */
LANE_FN vf project_seen(const Source *source, int i, const vf *factors, const vf *origins)
{
    vf colour = origins[0];
    UNROLL
    for (int c = 0; c < 3; c++)
        colour = vfma(factors[c], sample_of(source, i, c), colour);
    return vfma(colour, visibility(source, i), vfma(factors[3], sample_of(source, i, 3), origins[1]));
}

/* Sets the line's count and mean, and gives the sums of products about that mean. */
LANE_FN void scatter_of(const Moments *moments, const vf *scales, Line *line, vf *matrix)
{
    vf share = recip_fine(vmax(moments->count, 0.01f));
    line->count = moments->count;
    line->texels = moments->texels;
    UNROLL
    for (int b = 0; b < 3; b++) {
        line->mean[b] = moments->sums[b] * share;
        UNROLL
        for (int a = b; a < 4; a++)
            matrix[product(a, b)] = vfma(-line->mean[b], moments->sums[a], moments->products[product(a, b)]) *
                                    (scales[a] * scales[b]);
    }
    line->mean[3] = moments->alphas * recip_fine(vmax(moments->texels, 1));
    matrix[product(3, 3)] =
        vfma(-line->mean[3], moments->alphas, moments->products[product(3, 3)]) * (scales[3] * scales[3]);
}

LANE_FN vf trace_of(const vf *matrix)
{
    return matrix[product(0, 0)] + matrix[product(1, 1)] + matrix[product(2, 2)] + matrix[product(3, 3)];
}

/* What lies off the best line through all channels but one, or through all if that is NO_CHANNEL. It needs no
 * axis, and is close unless the texels fill three dimensions. */
LANE_FN vf astray_without(const vf *matrix, int channel)
{
    vf trace = splat(1e-3f), minors = splat(0);
    UNROLL
    for (int a = 0; a < 4; a++) {
        if (a == channel)
            continue;
        trace += matrix[product(a, a)];
        UNROLL
        for (int b = 0; b < a; b++)
            if (b != channel)
                minors += vfma(matrix[product(a, a)], matrix[product(b, b)],
                               -matrix[product(a, b)] * matrix[product(a, b)]);
    }
    /* The smaller root of x^2 - trace x + minors, as a series. */
    vf shrink = recip(vmax(trace, 1e-3f)), first = vmax(minors, 0) * shrink,
       ratio = vmin(first * shrink, 0.34f);
    return first * vfma(ratio, vfma(ratio, 4, 1), 1);
}

/* Power iteration, from the row of the channel that varies most. */
LANE_FN void find_axis(const vf *matrix, Line *line)
{
    vf trace = trace_of(matrix), shrink = recip(vmax(trace, 1e-2f));
    vf largest = matrix[0], last[4], next[4];
    UNROLL
    for (int c = 0; c < 4; c++)
        next[c] = matrix[product(0, c)];
    UNROLL
    for (int row = 1; row < 4; row++) {
        UNROLL
        for (int c = 0; c < 4; c++)
            next[c] = pick(matrix[product(row, row)] > largest, matrix[product(row, c)], next[c]);
        largest = vmax(largest, matrix[product(row, row)]);
    }
    UNROLL
    for (int step = 0; step < 2; step++) {
        UNROLL
        for (int c = 0; c < 4; c++)
            last[c] = next[c] * shrink;
        UNROLL
        for (int c = 0; c < 4; c++) {
            vf row[4] = {matrix[product(c, 0)], matrix[product(c, 1)], matrix[product(c, 2)],
                         matrix[product(c, 3)]};
            next[c] = dot4(row, last);
        }
    }
    line->along = vmax(dot4(last, next) * recip_fine(dot4(last, last) + 1e-12f), 0);
    line->astray = vmax(trace - line->along, 0);
    vf scale = pick(trace > 1e-2f, rsqrt_of(dot4(next, next) + 1e-12f), 0);
    scale = pick(next[0] + next[1] + next[2] + next[3] * 0x1p-10f < 0, -scale, scale);
    UNROLL
    for (int c = 0; c < 4; c++)
        line->axis[c] = next[c] * scale;
}

/* A channel whose scale is 0 is left out. */
STAGE_FN Line line_of(const Moments *moments, const vf *scales)
{
    Line line;
    vf matrix[10];
    scatter_of(moments, scales, &line, matrix);
    find_axis(matrix, &line);
    return line;
}

/* Takes the partitions' moments out of the `rest`, from the last to the first. */
LANE_FN Moments next_moments(const Source *source, vi pattern, int partition, Moments *rest)
{
    if (partition == 0)
        return *rest;
    Moments part = moments_of_partition(source, pattern, partition);
    take_moments(rest, &part);
    return part;
}
