/* What the first and second moments of some texels tell about the line that fits them best. */
#pragma once

#include "kernels/bptc/source.h"

/* Whole numbers, all exact. A product's second factor is less 128, which makes it a signed byte. */
typedef struct {
    vf count, sums[4], products[4][4];
} Moments;

/* The covariance of each pair of channels, times the count squared. */
typedef struct {
    vf of[4][4];
} Scatter;

/* Weighted squared distances from the mean, in sum: along the best line and away from it. */
typedef struct {
    vf along, across;
    vf weight; /* of all the channels */
} Spread;

LANE_FN Moments moments_of(const Source *source, const Bytes *mask, int channels)
{
    Moments moments;
    vi count = isplat(0);
    UNROLL
    for (int y = 0; y < 4; y++)
        count = add_small_products(count, mask->rows[y] & EACH_BYTE, usplat(EACH_BYTE));
    moments.count = to_float(count);
    UNROLL
    for (int a = 0; a < channels; a++) {
        vi sum = isplat(0);
        UNROLL
        for (int y = 0; y < 4; y++)
            sum = add_small_products(sum, source->planes[a].rows[y] & mask->rows[y], usplat(EACH_BYTE));
        moments.sums[a] = to_float(sum);
        UNROLL
        for (int b = 0; b <= a; b++) {
            vi product = isplat(0);
            UNROLL
            for (int y = 0; y < 4; y++)
                product = add_products(product, source->planes[a].rows[y] & mask->rows[y],
                                       source->planes[b].rows[y] ^ 128 * EACH_BYTE);
            moments.products[a][b] = to_float(product);
        }
    }
    return moments;
}

LANE_FN void remove_moments(Moments *whole, const Moments *part, int channels)
{
    whole->count -= part->count;
    UNROLL
    for (int a = 0; a < channels; a++) {
        whole->sums[a] -= part->sums[a];
        UNROLL
        for (int b = 0; b <= a; b++)
            whole->products[a][b] -= part->products[a][b];
    }
}

LANE_FN Scatter scatter_of(const Moments *moments, int channels)
{
    Scatter scatter;
    UNROLL
    for (int a = 0; a < channels; a++) {
        UNROLL
        for (int b = 0; b <= a; b++)
            scatter.of[a][b] = scatter.of[b][a] =
                vfma(moments->sums[a], vfma(moments->count, 128, -moments->sums[b]),
                     moments->products[a][b] * moments->count);
    }
    return scatter;
}

/* Needs no eigenvector: the products of pairs of eigenvalues, over their sum, come near all but the
 * largest. */
LANE_FN Spread spread_of(const Scatter *scatter, vf count, const vf *weights, int channels)
{
    vf trace = splat(0), pairs = splat(0);
    UNROLL
    for (int a = 0; a < channels; a++) {
        vf variance = scatter->of[a][a] * weights[a];
        pairs = vfma(variance, trace, pairs);
        trace += variance;
        UNROLL
        for (int b = 0; b < a; b++)
            pairs = vfma(-scatter->of[a][b] * scatter->of[a][b], weights[a] * weights[b], pairs);
    }
    vf per_trace = rough_recip(trace + 1.f / 64), per_count = rough_recip(count);
    vf across = pairs * per_trace;
    across = vfma(across * per_trace * 0.7f, across, across);
    return (Spread){(trace - across) * per_count, across * per_count,
                    weights[0] + weights[1] + weights[2] + weights[3]};
}

/* What to multiply a texel by for its place along the best line; by power iteration, of any length. */
LANE_FN void principal_axis(const Scatter *scatter, const vf *weights, int channels, vf *axis)
{
    vf widest = splat(-1);
    UNROLL
    for (int a = 0; a < channels; a++) {
        vf variance = scatter->of[a][a] * weights[a];
        UNROLL
        for (int b = 0; b < channels; b++)
            axis[b] = a ? pick(variance > widest, scatter->of[a][b], axis[b]) : scatter->of[a][b];
        widest = vmax(widest, variance);
    }
    UNROLL
    for (int pass = 0; pass < 2; pass++) {
        vf last[4];
        UNROLL
        for (int a = 0; a < channels; a++)
            last[a] = axis[a] * weights[a];
        UNROLL
        for (int a = 0; a < channels; a++) {
            axis[a] = scatter->of[a][0] * last[0];
            UNROLL
            for (int b = 1; b < channels; b++)
                axis[a] = vfma(scatter->of[a][b], last[b], axis[a]);
        }
    }
    UNROLL
    for (int a = 0; a < channels; a++)
        axis[a] *= weights[a];
}
