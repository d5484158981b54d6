/* The line through a set of texels, from their moments. */
#pragma once

#include "kernels/astc/source.h"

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

LANE_FN Moments sum_moments(const Source *source, vi pattern, int partition, int translucent)
{
    Moments moments = {splat(0)};
    vi members = isplat(0);
    NO_UNROLL
    for (int i = 0; i < source->count; i++) {
        members = next_members(source->tables, pattern, i, members);
        vf inside = pick((members & 3) == partition, 1, 0);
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

/* Of one partition of a pattern. Pattern 0 is the whole block. */
STAGE_FN Moments moments_of(const Source *source, vi pattern, int partition)
{
    return source->translucent ? sum_moments(source, pattern, partition, 1)
                               : sum_moments(source, pattern, partition, 0);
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

LANE_FN vf project(const Source *source, int i, const vf *factors)
{
    vf samples[4] = {sample_of(source, i, 0), sample_of(source, i, 1), sample_of(source, i, 2),
                     sample_of(source, i, 3)};
    return dot4(factors, samples);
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

/* Power iteration, from the row of the channel that varies most. */
LANE_FN void find_axis(const vf *matrix, Line *line)
{
    vf trace = matrix[0] + matrix[2] + matrix[5] + matrix[9], shrink = recip(vmax(trace, 1e-2f));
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

/* One for each partition. */
LANE_FN void lines_of(const Source *source, const Moments *whole, vi pattern, int partitions,
                      const vf *scales, Line *lines)
{
    Moments rest = *whole;
    prefetch_texels(source);
    NO_UNROLL
    for (int k = partitions - 1; k >= 0; k--) {
        Moments part = rest;
        if (k > 0) {
            part = moments_of(source, pattern, k);
            take_moments(&rest, &part);
        }
        lines[k] = line_of(&part, scales);
    }
}
