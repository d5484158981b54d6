/* Prices the endpoint modes, here called formats, for the ideal endpoints of a block's partitions. */
#pragma once

#include "kernels/astc/line.h"

/* Adding 1 to GREY_ALPHA, RGB or RGBA stores the second endpoint as an offset from the first. */
enum { GREY = 0, GREY_ALPHA = 4, SCALED = 6, RGB = 8, SCALED_ALPHA = 10, RGBA = 12 };
/* Those six, in that order. */
#define KINDS 6
#define MOST_OFFSET 31
/* Above the partitions' nibbles in a word of formats: the block names each one's. */
#define MIXED 0x1000

/* A partition's endpoints, in samples. */
typedef struct {
    vf low[4], high[4];
} Ends;

typedef struct {
    vf miss;  /* the error of what the format cannot express */
    vf noise; /* that of rounding, for a step of 1 */
    vi formats;
} Price;

/* The weighted squares of what is left of `colour` beside `direction`. */
LANE_FN vf beside(const vf *colour, const vf *direction, const vf *weights)
{
    vf own = splat(0), shared = splat(0), length = splat(1e-6f);
    UNROLL
    for (int c = 0; c < 3; c++) {
        own = vfma(colour[c] * weights[c], colour[c], own);
        shared = vfma(direction[c] * weights[c], colour[c], shared);
        length = vfma(direction[c] * weights[c], direction[c], length);
    }
    return vmax(vfma(-shared * recip_fine(length), shared, own), 0);
}

/* `spread` is the sum of squares of the weights about their mean, counting them from 0 to 1. */
STAGE_FN void price_kinds(const Source *source, const Ends *ends, const Line *line, vf spread, Price *prices)
{
    const vf *weights = source->weights;
    vf mean[4], span[4], low[4], high[4], noises[4], grey[3] = {splat(1), splat(1), splat(1)};
    UNROLL
    for (int c = 0; c < 4; c++) {
        mean[c] = line->mean[c] + source->centre[c];
        low[c] = ends->low[c] + source->centre[c];
        high[c] = ends->high[c] + source->centre[c];
        span[c] = high[c] - low[c];
        /* Every range has 0 and 255. */
        noises[c] =
            (pick(vabs(low[c] - 127.5f) < 127, 0.5f, 0) + pick(vabs(high[c] - 127.5f) < 127, 0.5f, 0)) *
            weights[c] * ((c < 3 ? line->count : line->texels) * COLOUR_NOISE);
    }
    /* Blue contraction stores red and green at twice their distance from blue, which halves their step.
     * Offsets halve every step, but reach only so far. */
    vf reach = splat(0), plain = splat(0), contracted = splat(0);
    UNROLL
    for (int c = 0; c < 2; c++) {
        reach = vmax(reach, vmax(vabs(2 * low[c] - low[2] - 127.5f), vabs(2 * high[c] - high[2] - 127.5f)));
        plain = vmax(plain, vabs(span[c]));
        contracted = vmax(contracted, vabs(2 * span[c] - span[2]));
    }
    vf lean = 255 - mean[3], red_green = noises[0] + noises[1], colour = red_green + noises[2];
    vf no_alpha = weights[3] * vfma(line->texels * lean, lean, spread * span[3] * span[3]);
    vf tint[3] = {mean[0] - mean[1], splat(0), mean[2] - mean[1]};
    vf no_colour = vfma(line->count, beside(tint, grey, weights), spread * beside(span, grey, weights));
    vf one_hue = spread * SCALED_MISS * beside(span, mean, weights);
    vf direct = vfma(red_green, pick(reach < 129, HALF_STEP_NOISE, 1), noises[2]);
    vf offset =
        vfma(red_green, pick((reach < 129) & (contracted < MOST_OFFSET), HALF_STEP_NOISE, 1), noises[2]);
    vi near = vmax(plain, vabs(span[2])) < MOST_OFFSET, all_near = near & (vabs(span[3]) < MOST_OFFSET);
    vf never = pick(source->opaque, HOPELESS, 0);
    no_alpha = pick(source->hard & (lean > 0.1f), HOPELESS, no_alpha);
    all_near &= mask_not(source->hard);
    prices[0] = (Price){no_alpha + no_colour, colour, isplat(GREY)};
    prices[1] = (Price){no_colour + never, (colour + noises[3]) * pick(all_near, HALF_STEP_NOISE, 1),
                        ipick(all_near, GREY_ALPHA + 1, GREY_ALPHA)};
    prices[2] = (Price){no_alpha + one_hue, colour * SCALED_NOISE, isplat(SCALED)};
    prices[3] = (Price){no_alpha, pick(near, offset * HALF_STEP_NOISE, direct), ipick(near, RGB + 1, RGB)};
    prices[4] = (Price){one_hue + never, vfma(colour, SCALED_NOISE, noises[3]), isplat(SCALED_ALPHA)};
    prices[5] = (Price){never, pick(all_near, (offset + noises[3]) * HALF_STEP_NOISE, direct + noises[3]),
                        ipick(all_near, RGBA + 1, RGBA)};
}

LANE_FN Price cheaper(Price a, Price b, float step)
{
    vi second = vfma(b.noise, step, b.miss) < vfma(a.noise, step, a.miss);
    return (Price){pick(second, b.miss, a.miss), pick(second, b.noise, a.noise),
                   ipick(second, b.formats, a.formats)};
}

/* Of all partitions in one kind of format. Offsets must then suit them all. */
LANE_FN Price price_alike(const Price *prices, int partitions, int kind)
{
    Price total = prices[kind];
    if (partitions == 1)
        return total;
    vf plain = total.noise * pick((total.formats & 1) != 0, WITHOUT_OFFSET, 1);
    NO_UNROLL
    for (int k = 1; k < partitions; k++) {
        Price part = prices[k * KINDS + kind];
        total.miss += part.miss;
        total.noise += part.noise;
        total.formats &= part.formats;
        plain += part.noise * pick((part.formats & 1) != 0, WITHOUT_OFFSET, 1);
    }
    total.noise = pick((total.formats & 1) != 0, total.noise, plain);
    total.formats *= 0x111;
    return total;
}

/* Of the cheapest kind with that many pairs of values, at a squared `step`. */
LANE_FN Price price_for_pairs(const Price *prices, int partitions, int pairs, float step)
{
    if (pairs == 1 || pairs == 4)
        return price_alike(prices, partitions, pairs == 1 ? 0 : KINDS - 1);
    return cheaper(price_alike(prices, partitions, 2 * pairs - 3),
                   price_alike(prices, partitions, 2 * pairs - 2), step);
}

/* More values get fewer bits each. */
LANE_FN float typical_step(int pairs)
{
    return (float)(pairs * pairs);
}

/* Each partition in its own, with so many pairs in all. They may differ by one pair. */
LANE_FN Price price_mixed(const Price *prices, int partitions, int pairs)
{
    Price best = {splat(HOPELESS), splat(0), isplat(0)};
    float step = typical_step(pairs);
    NO_UNROLL
    for (int larger = 0; larger < (1 << partitions) - 1; larger++) {
        if ((larger & 1) + (larger >> 1 & 1) + (larger >> 2) != pairs % partitions)
            continue;
        Price total = {splat(0), splat(0), isplat(MIXED)};
        NO_UNROLL
        for (int k = 0; k < partitions; k++) {
            Price part = price_for_pairs(prices + k * KINDS, 1, pairs / partitions + (larger >> k & 1), step);
            total = (Price){total.miss + part.miss, total.noise + part.noise,
                            total.formats | part.formats << 4 * k};
        }
        best = cheaper(best, total, step);
    }
    return best;
}

/* Gives the offers that AstcMode.steps are for, with `astray` added to each. None is without noise, so that
 * ASTC_NO_ROOM rules it out. */
LANE_FN void make_offers(const Price *prices, int partitions, vf astray, Price *offers)
{
    UNROLL
    for (int i = 0; i < ASTC_ALIKE_OFFERS; i++)
        offers[i] = price_for_pairs(prices, partitions, i + 1, typical_step((i + 1) * partitions));
    if (partitions > 1) {
        NO_UNROLL
        for (int i = ASTC_ALIKE_OFFERS; i < ASTC_OFFERS; i++)
            offers[i] = price_mixed(prices, partitions, partitions + 1 + i - ASTC_ALIKE_OFFERS);
    }
    UNROLL
    for (int i = 0; i < ASTC_OFFERS; i++) {
        if (i < ASTC_ALIKE_OFFERS || partitions > 1) {
            offers[i].miss += astray;
            offers[i].noise += 1e-4f;
        }
    }
}
