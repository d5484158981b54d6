/* Lines through a patch's regions, before any rounding, and the partitions that lines suit best. */
#pragma once

#include "kernels/hdr/patch.h"

typedef struct {
    vf count, sums[3];
    vf products[6]; /* rr gg bb rg rb gb */
} Moments;

/* The two factors of each product. */
#define FIRST_FACTOR(k) ((k) < 3 ? (k) : (k) / 5)
#define SECOND_FACTOR(k) ((k) < 3 ? (k) : (k) / 2)

LANE_FN Moments no_moments(void)
{
    vf zero = splat(0.f);
    return (Moments){zero, {zero, zero, zero}, {zero, zero, zero, zero, zero, zero}};
}

LANE_FN void add_point(Moments *moments, const vf *point, vf count)
{
    moments->count += count;
    UNROLL
    for (int k = 0; k < 6; k++) {
        if (k < 3)
            moments->sums[k] = vfma(point[k], count, moments->sums[k]);
        moments->products[k] =
            vfma(point[FIRST_FACTOR(k)] * count, point[SECOND_FACTOR(k)], moments->products[k]);
    }
}

LANE_FN Moments moments_of(const Patch *patch)
{
    Moments moments = no_moments();
    UNROLL
    for (int i = 0; i < 16; i++)
        add_point(&moments, patch->points[i], splat(1.f));
    return moments;
}

LANE_FN Moments moments_without(Moments whole, const Moments *part)
{
    whole.count -= part->count;
    UNROLL
    for (int k = 0; k < 6; k++) {
        if (k < 3)
            whole.sums[k] -= part->sums[k];
        whole.products[k] -= part->products[k];
    }
    return whole;
}

typedef struct {
    vf mean[3], matrix[6];
} Scatter;

LANE_FN Scatter scatter_of(const Moments *moments, vf share)
{
    Scatter scatter;
    UNROLL
    for (int k = 0; k < 6; k++) {
        if (k < 3)
            scatter.mean[k] = moments->sums[k] * share;
        scatter.matrix[k] =
            vfma(-scatter.mean[FIRST_FACTOR(k)], moments->sums[SECOND_FACTOR(k)], moments->products[k]);
    }
    return scatter;
}

LANE_FN void transform(const vf *m, const vf *v, vf *result)
{
    result[0] = vfma(m[4], v[2], vfma(m[3], v[1], m[0] * v[0]));
    result[1] = vfma(m[5], v[2], vfma(m[1], v[1], m[3] * v[0]));
    result[2] = vfma(m[2], v[2], vfma(m[5], v[1], m[4] * v[0]));
}

/* The unit direction of most scatter, by power iteration from the widest channel's column. */
LANE_FN void main_axis(const Scatter *scatter, vf *axis)
{
    /* Adding one keeps every figure far from underflow, even where there is no scatter. So does
     * adding 2 and taking it away, which rounds tiny terms to 0; and the powers of two below give a solid
     * region the grey axis. */
    vf m[6], start[3], next[3];
    vf scale = recip(vabs(scatter->matrix[0]) + vabs(scatter->matrix[1]) + vabs(scatter->matrix[2]) + 1);
    UNROLL
    for (int k = 0; k < 6; k++)
        m[k] = (scatter->matrix[k] * scale + 2) - 2;
    vi red = (m[0] >= m[1]) & (m[0] >= m[2]), green = m[1] >= m[2];
    start[0] = pick(red, m[0], pick(green, m[3], m[4]));
    start[1] = pick(red, m[3], pick(green, m[1], m[5]));
    start[2] = pick(red, m[4], pick(green, m[5], m[2]));
    transform(m, start, next);
    transform(m, next, axis);
    UNROLL
    for (int c = 0; c < 3; c++)
        axis[c] += 0x1p-20f;
    vf length = rsqrt_of(dot3(axis, axis) + 0x1p-60f);
    UNROLL
    for (int c = 0; c < 3; c++)
        axis[c] *= length;
}

/* Ends, as points, of a line through each region: its main axis, as far as its texels reach. */
LANE_FN void fit_lines(const Patch *patch, const Moments *whole, Split split, int regions, vf *ends)
{
    Moments moments[2] = {*whole, no_moments()};
    if (regions == 2) {
        UNROLL
        for (int i = 1; i < 16; i++)
            add_point(&moments[1], patch->points[i], pick(in_second(split, 2, i), 1, 0));
        moments[0] = moments_without(*whole, &moments[1]);
    }
    UNROLL
    for (int r = 0; r < regions; r++) {
        Scatter scatter =
            scatter_of(&moments[r], regions == 1 ? splat(0.0625f) : recip_fine(moments[r].count));
        vf axis[3], low = splat(1e9f), high = splat(-1e9f);
        main_axis(&scatter, axis);
        UNROLL
        for (int i = r; i < 16; i++) {
            vf along = dot3(patch->points[i], axis);
            vi inside = r == 0 ? mask_not(in_second(split, regions, i)) : in_second(split, regions, i);
            low = pick(inside, vmin(low, along), low);
            high = pick(inside, vmax(high, along), high);
        }
        vf middle = dot3(scatter.mean, axis);
        UNROLL
        for (int c = 0; c < 3; c++) {
            ends[6 * r + c] = vfma(axis[c], low - middle, scatter.mean[c]);
            ends[6 * r + 3 + c] = vfma(axis[c], high - middle, scatter.mean[c]);
        }
    }
}

/* The error that a region's line leaves: all scatter across it, and a little along it. Eight indices
 * leave 1/64 of evenly spread texels. This takes half that, which is as good; none costs 0.06 dB. */
LANE_FN vf line_error(const Moments *moments, float share, const vf *guess)
{
    Scatter scatter = scatter_of(moments, splat(share));
    vf once[3], twice[3];
    transform(scatter.matrix, guess, once);
    transform(scatter.matrix, once, twice);
    vf along = dot3(once, twice) * recip(dot3(once, once) + 1);
    return vfma(along, -0.992f, scatter.matrix[0] + scatter.matrix[1] + scatter.matrix[2]);
}

TABLE float reciprocals[16] = {0,       1,       1.f / 2,  1.f / 3,  1.f / 4,  1.f / 5,  1.f / 6,  1.f / 7,
                               1.f / 8, 1.f / 9, 1.f / 10, 1.f / 11, 1.f / 12, 1.f / 13, 1.f / 14, 1.f / 15};

/* The `count` likeliest partitions, in order, each in the low five bits of its rank. */
LANE_FN void rank_partitions(const Patch *patch, const Moments *whole, int count, vi *ranks)
{
    Scatter scatter = scatter_of(whole, splat(0.0625f));
    vf axis[3];
    main_axis(&scatter, axis);
    UNROLL
    for (int k = 0; k < count; k++)
        ranks[k] = isplat(0x7fffffff);
    NO_UNROLL
    for (int partition = 0; partition < 32; partition++) {
        Moments second = no_moments();
        int members = 0;
        UNROLL
        for (int i = 1; i < 16; i++) {
            if (two_subsets[partition] >> i & 1) {
                add_point(&second, patch->points[i], splat(1.f));
                members++;
            }
        }
        Moments first = moments_without(*whole, &second);
        vf error = line_error(&first, reciprocals[16 - members], axis) +
                   line_error(&second, reciprocals[members], axis);
        vi rank = (float_bits(vmax(error, 1)) & ~31) | partition;
        UNROLL
        for (int k = 0; k < count; k++) {
            vi later = imax(rank, ranks[k]);
            ranks[k] = imin(rank, ranks[k]);
            rank = later;
        }
    }
}
