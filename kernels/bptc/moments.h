/* What the first and second moments of some texels tell about the line that fits them best. */
#pragma once

#include "kernels/bptc/source.h"

/* Pairs of channels count 00, 10, 11, 20 and so on, since compilers fail to unroll a triangular loop. */
#define PAIRS(channels) ((channels) * ((channels) + 1) / 2)
#define LATER_OF(pair) (((pair) > 0) + ((pair) > 2) + ((pair) > 5))
#define EARLIER_OF(pair) ((pair)-PAIRS(LATER_OF(pair)))

LANE_FN int pair_of(int a, int b)
{
    return a > b ? PAIRS(a) + b : PAIRS(b) + a;
}

/* Whole numbers, all exact. Those of an alpha that is skipped are 0. */
typedef struct {
    vf count, sums[4], products[PAIRS(4)]; /* as add_biased_products() gives them */
} Moments;

/* The covariance of each pair of channels, times the count squared. */
typedef struct {
    vf of[PAIRS(4)];
} Scatter;

/* Weighted squared distances from the mean, in sum: along the best line and away from it. */
typedef struct {
    vf along, across;
    vf weight; /* of all the channels */
} Spread;

LANE_FN vf sum_of_products(const Bytes *a, const Bytes *b)
{
    vi sum = isplat(0);
    UNROLL
    for (int y = 0; y < 4; y++)
        sum = add_biased_products(sum, a->rows[y], b->rows[y]);
    return to_float(sum);
}

/* Sums a channel, and its products with itself and the earlier ones. */
LANE_FN void sum_channel(const Source *source, const Bytes *mask, int c, Moments *moments)
{
    Bytes members = both(*mask, source->planes[c]);
    moments->sums[c] = sum_of(members);
    UNROLL
    for (int earlier = 0; earlier < 4; earlier++) {
        if (earlier <= c)
            moments->products[pair_of(c, earlier)] = sum_of_products(&members, &source->planes[earlier]);
    }
}

LANE_FN Moments moments_of(const Source *source, const Bytes *mask, int channels)
{
    Moments moments = {sum_of_small(both(*mask, same_bytes(usplat(EACH_BYTE))))};
    UNROLL
    for (int c = 0; c < 3; c++)
        sum_channel(source, mask, c, &moments);
    if (has_alpha(source, channels))
        sum_channel(source, mask, 3, &moments);
    return moments;
}

LANE_FN void remove_moments(Moments *whole, const Moments *part, int channels)
{
    whole->count -= part->count;
    UNROLL
    for (int c = 0; c < channels; c++)
        whole->sums[c] -= part->sums[c];
    UNROLL
    for (int pair = 0; pair < PAIRS(channels); pair++)
        whole->products[pair] -= part->products[pair];
}

LANE_FN Scatter scatter_of(const Moments *moments, int channels)
{
    Scatter scatter;
    UNROLL
    for (int pair = 0; pair < PAIRS(channels); pair++) {
        vf sum = moments->sums[EARLIER_OF(pair)];
        sum = PRODUCT_BIAS ? vfma(moments->count, -PRODUCT_BIAS, sum) : sum;
        scatter.of[pair] =
            vfma(-sum, moments->sums[LATER_OF(pair)], moments->products[pair] * moments->count);
    }
    return scatter;
}

/* Needs no eigenvector: the products of pairs of eigenvalues, over their sum, come near all but the
 * largest. */
LANE_FN Spread spread_of(const Scatter *scatter, vf count, const vf *weights, int channels)
{
    vf trace = splat(0), products = splat(0);
    UNROLL
    for (int pair = 0; pair < PAIRS(channels); pair++) {
        int a = LATER_OF(pair), b = EARLIER_OF(pair);
        vf value = scatter->of[pair];
        if (a == b) {
            products = vfma(value * weights[a], trace, products);
            trace = vfma(value, weights[a], trace);
        } else {
            products = vfma(-value * value, weights[a] * weights[b], products);
        }
    }
    /* The 64th only keeps a solid subset's reciprocal finite. */
    vf per_trace = rough_recip(trace + 1.f / 64), per_count = rough_recip(count);
    vf across = products * per_trace;
    /* That falls short by across^2 / trace times 1 if the texels lie in a plane, or times 0.75 if they
     * scatter evenly about the line. Any factor from 0 to 1.4 gives the same PSNR within 0.02 dB. */
    across = vfma(across * per_trace * .7f, across, across);
    return (Spread){(trace - across) * per_count, across * per_count,
                    weights[0] + weights[1] + weights[2] + weights[3]};
}

/* One step of power iteration. */
LANE_FN void turn_axis(const Scatter *scatter, const vf *weights, int channels, vf *axis)
{
    vf turned[4] = {splat(0), splat(0), splat(0), splat(0)};
    UNROLL
    for (int i = 0; i < channels * channels; i++)
        turned[i / channels] =
            vfma(scatter->of[pair_of(i / channels, i % channels)], axis[i % channels], turned[i / channels]);
    UNROLL
    for (int c = 0; c < channels; c++)
        axis[c] = turned[c] * weights[c];
}

/* What to multiply a texel by for its place along the best line; of any length. */
LANE_FN void principal_axis(const Scatter *scatter, const vf *weights, int channels, vf *axis)
{
    vf widest = splat(0);
    UNROLL
    for (int c = 0; c < channels; c++) {
        axis[c] = scatter->of[pair_of(c, c)] * weights[c];
        widest = vmax(widest, axis[c]);
    }
    /* Starts from the first of the widest channels alone: two could cancel. */
    UNROLL
    for (int c = 0; c < channels; c++) {
        vi first = axis[c] == widest;
        axis[c] = pick(first, 1, 0);
        widest = pick(first, -1, widest);
    }
    UNROLL
    for (int pass = 0; pass < 3; pass++)
        turn_axis(scatter, weights, channels, axis);
}
