/* Ranks the modes for one shape.
 *
 * A mode's error is taken to be the sum of what lies off the lines, what the grid loses, the rounding of the
 * weights, and the price of the endpoints in the bits that are left. One scan finds the best two, so that
 * they stay in registers; a longer shortlist takes more scans. */
#pragma once

#include "kernels/astc/loss.h"
#include "kernels/astc/shortlist.h"

/* The ranges of weights, from the coarsest, whose rounding error is measured and not only estimated. */
#define MEASURED_RANGES 6

/* What the shape's weights would lose to each grid, and to each range. */
typedef struct {
    Losses losses;
    vf measured[MEASURED_RANGES]; /* the error of rounding the weights as they are, or HOPELESS */
} WeightCosts;

/* A rank is the bits of an error, which sort as it does, with the mode's index in place of the lowest. */
LANE_FN vi rank_of(vf error, int index)
{
    return (float_bits(error) & -ASTC_MOST_MODES) | index;
}

/* Lowers `ranks` to the two least above `after`. Unless it is to find `both`, only the first is right. */
LANE_FN void scan_modes(const GLOBAL AstcModeList *modes, const WeightCosts *costs, vf lengths,
                        const Price *offers, int offer_count, vi after, int both, vi *ranks)
{
    int measuring = any_lane(costs->measured[0] < HOPELESS);
    vf cheapest = offers[0].miss;
    UNROLL
    for (int i = 1; i < offer_count; i++)
        cheapest = vmin(cheapest, offers[i].miss);
    NO_UNROLL
    for (int g = 0; g < modes->grid_count; g++) {
        AstcGrid grid = modes->grids[g];
        vf loss = loss_of(&costs->losses, grid.columns, grid.rows), blur = loss * MEASURED_BLUR;
        if (!any_lane(rank_of(loss + cheapest, 0) < (both ? ranks[1] : ranks[0])))
            continue;
        NO_UNROLL
        for (int m = grid.first; m < grid.end; m++) {
            const GLOBAL AstcMode *mode = &modes->modes[m];
            vf price = vfma(offers[0].noise, mode->steps[0], offers[0].miss);
            UNROLL
            for (int i = 1; i < offer_count; i++)
                price = vmin(price, vfma(offers[i].noise, mode->steps[i], offers[i].miss));
            vf rounding = lengths * mode->noise;
            if (measuring && mode->name >> 11 < MEASURED_RANGES)
                rounding = vmin(rounding, blur + costs->measured[mode->name >> 11]);
            vi rank = rank_of(loss + rounding + price, m);
            rank = ipick(rank > after, rank, ranks[1]);
            ranks[1] = imin(ranks[1], imax(ranks[0], rank));
            ranks[0] = imin(ranks[0], rank);
        }
    }
}

/* A candidate's name, but for its shape. */
LANE_FN vi name_mode(const GLOBAL AstcModeList *modes, vi index, const Price *offers, int offer_count)
{
    vu words[sizeof(AstcMode) / 4];
    UNROLL
    for (int i = 0; i < (int)sizeof(AstcMode) / 16; i++)
        gather_words((const GLOBAL uint *)modes->modes, index * (int)(sizeof(AstcMode) / 16) + i, 4,
                     words + 4 * i);
    vf least = splat(HOPELESS);
    vi formats = isplat(0);
    UNROLL
    for (int i = 0; i < offer_count; i++) {
        vf price = vfma(offers[i].noise, bits_float(as_vi(words[i])), offers[i].miss);
        formats = ipick(price < least, offers[i].formats, formats);
        least = vmin(least, price);
    }
    return formats << 16 | as_vi(words[ASTC_OFFERS + 1] & 2047);
}

/* `lengths` is the sum over texels of their line's squared length. */
LANE_FN void rank_modes(const GLOBAL AstcModeList *modes, int shape, const WeightCosts *costs, vf lengths,
                        const Price *offers, int offer_count, int trials, Shortlist *list)
{
    vi after = isplat(-1);
    NO_UNROLL
    for (int found = 0; found < trials; found += 2) {
        vi worst = rank_of(list->errors[trials - 1], 0), ranks[2] = {worst, worst};
        if (!any_lane(after < worst))
            return;
        int both = found + 1 < trials;
        scan_modes(modes, costs, lengths * WEIGHT_NOISE, offers, offer_count, after, both, ranks);
        after = ipick(ranks[1] < worst, ranks[1], rank_of(splat(HOPELESS), 0));
        NO_UNROLL
        for (int i = 0; i <= both && any_lane(ranks[0] < worst); i++, ranks[0] = ranks[1])
            shortlist(list, trials, pick(ranks[0] < worst, bits_float(ranks[0]), HOPELESS),
                      name_mode(modes, ranks[0] & (ASTC_MOST_MODES - 1), offers, offer_count) | shape << 11);
    }
}
