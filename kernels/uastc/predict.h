/* Ranks UASTC's modes and patterns by the error that a block's moments predict, as kernels/bptc/predict.h
 * does. */
#pragma once

#include "kernels/bptc/predict.h"
#include "kernels/bptc/screen.h"
#include "kernels/uastc/modes.h"

/* A candidate has four bits for its mode. So mode 18 takes the place of the solid one, and the modes for grey
 * stand in for 0 or 10, 9, and 11. */
#define UASTC_CANDIDATE(mode, selector) (((mode) == 18 ? UASTC_SOLID : (mode)) | (selector) << 4)

LANE_FN UastcMode uastc_mode_of(vi candidate, vi grey)
{
    vi number = candidate & 15, selector = candidate >> 4;
    number = ipick(number == UASTC_SOLID, 18, number);
    number = ipick(grey & ((number == 0) | (number == 10)), 15, ipick(grey & (number == 9), 16, number));
    vi alpha_apart = grey & (number == 11) & (selector == 3);
    return uastc_mode(ipick(alpha_apart, 17, number), ipick(alpha_apart, 0, selector));
}

/* By mode. They began at theory's figures, and each was then moved by factors of 1.15 or 1.5 while that
 * raised the mean PSNR at `fast`, as UASTC and as BC7, on photographs, textures, sprites, normal maps and
 * masks. */
// clang-format off
TABLE Forecast uastc_forecasts[19] = {
    [0]  = {1, .00036f, 1.5f},   [5]  = {1, .011f, .8f},       [1]  = {1.1f, .035f, .53f},
    [18] = {1.32f, .0005f, 20},  [6]  = {1.2f, .04f, 3},       [3]  = {1.1f, .02f, 200},
    [2]  = {1, .007f, 120},      [4]  = {1.3f, .02f, 22},      [7]  = {1.72f, .03f, 33},
    [10] = {1, .0018f, 51},      [12] = {1.15f, .0075f, 1.5f}, [14] = {1.1f, .035f, .8f},
    [11] = {1.2f, .04f, 20},     [13] = {1.2f, .25f, 1},
    [9]  = {1.49f, .015f, 340},  [16] = {1.3f, .02f, 3},
};
// clang-format on

/* For the channel that has the second plane. */
#define UASTC_6_LONE ((Forecast){0, .05f, 2})
#define UASTC_11_LONE ((Forecast){0, .033f, 20})
#define UASTC_13_LONE ((Forecast){0, .25f, 1})

/* Of each kind of pattern, so many get a prediction. With no other pairs, there are no triples either. */
typedef struct {
    int pairs, other_pairs, triples;
} UastcScreen;

/* Ranks one mode for opaque blocks, and another for the rest. */
LANE_FN void uastc_rank_either(const Source *source, Spread spread, int opaque, int other, Ranking *ranking)
{
    rank(ranking,
         pick(source->opaque, predict(uastc_forecasts[opaque], spread),
              predict(uastc_forecasts[other], spread)),
         ipick(source->opaque, opaque, other));
}

LANE_FN void uastc_rank_planes(const Source *source, const Scatter *scatter, int channel, Ranking *ranking)
{
    Spread rest, lone;
    split_spread(source, scatter, channel, &rest, &lone);
    rank(ranking,
         pick(source->opaque, predict(uastc_forecasts[6], rest) + predict(UASTC_6_LONE, lone),
              predict(uastc_forecasts[11], rest) + predict(UASTC_11_LONE, lone)),
         ipick(source->opaque, 6, 11) | channel << 4);
    rank(ranking,
         pick(source->opaque, HOPELESS, predict(uastc_forecasts[13], rest) + predict(UASTC_13_LONE, lone)),
         isplat(UASTC_CANDIDATE(13, channel)));
}

LANE_FN void uastc_rank_unsplit(const Source *source, const Moments *whole, vi grey, Ranking *ranking)
{
    Scatter scatter = scatter_of(whole, 4);
    Spread spread = spread_of(&scatter, splat(16), source->weights, 4);
    Spread fine = {spread.along, spread.across, pick(grey, 0, spread.weight)};
    uastc_rank_either(source, fine, 0, 10, ranking);
    uastc_rank_either(source, spread, 5, 12, ranking);
    uastc_rank_either(source, spread, 1, 14, ranking);
    rank(ranking, pick(source->opaque, predict(uastc_forecasts[18], spread), HOPELESS),
         isplat(UASTC_CANDIDATE(18, 0)));
    UNROLL
    for (int c = 0; c < 3; c++)
        uastc_rank_planes(source, &scatter, c, ranking);
    if (source->translucent)
        uastc_rank_planes(source, &scatter, 3, ranking);
}

/* Scores `count` patterns from `first` on by how far apart they put their subsets, over their own numbers. */
LANE_FN void uastc_screen(const RowSums *sums, int subsets, int first, int count, vi *keys)
{
    UNROLL
    for (int i = 0; i < count; i++)
        keys[i] = partition_score(sums, subsets, (uint)uastc_patterns[first + i]) + i;
}

/* The greatest key below that one. */
LANE_FN vi uastc_next_key(const vi *keys, int count, vi key)
{
    vu nearest = usplat(~0U);
    UNROLL
    for (int i = 0; i < count; i++)
        nearest = umin(nearest, as_vu(key - 1 - keys[i]));
    return key - 1 - as_vi(nearest);
}

SHARED_FN Spread uastc_pair_spread(const Source *source, const Moments *whole, vi pattern)
{
    vi members = lookup(uastc_patterns, pattern);
    return NEEDS_ALPHA(source) ? partition_spread(source, whole, members, 2, 4)
                               : partition_spread(source, whole, members, 2, 3);
}

LANE_FN void uastc_rank_opaque(const Source *source, Spread spread, int mode, vi pattern, Ranking *ranking)
{
    rank(ranking, pick(source->opaque, predict(uastc_forecasts[mode], spread), HOPELESS),
         UASTC_CANDIDATE(mode, pattern));
}

/* Every block gets at least 9 + screen.pairs candidates that suit it. */
LANE_FN void uastc_rank(const Source *source, vi grey, UastcScreen screen, Ranking *ranking)
{
    Bytes everything = same_bytes(usplat(~0U));
    Moments whole = moments_of(source, &everything, 4);
    uastc_rank_unsplit(source, &whole, grey, ranking);

    vu offsets[16];
    RowSums sums;
    vi keys[UASTC_PAIRS], key = isplat(0x7fffffff);
    find_offsets(source, &whole, offsets);
    sum_rows(offsets, &sums);
    uastc_screen(&sums, 2, 0, UASTC_PAIRS, keys);
    NO_UNROLL
    for (int i = 0; i < screen.pairs; i++) {
        key = uastc_next_key(keys, UASTC_PAIRS, key);
        vi pattern = key & 63;
        Spread spread = uastc_pair_spread(source, &whole, pattern);
        uastc_rank_opaque(source, spread, 2, pattern, ranking);
        uastc_rank_opaque(source, spread, 4, pattern, ranking);
        vf error = pick(grey, predict(uastc_forecasts[16], spread), predict(uastc_forecasts[9], spread));
        rank(ranking, pick(source->opaque, HOPELESS, error), UASTC_CANDIDATE(9, pattern));
    }
    if (!screen.other_pairs || !any_lane(source->opaque))
        return;
    uastc_screen(&sums, 2, UASTC_PAIRS, UASTC_OTHER_PAIRS, keys);
    key = isplat(0x7fffffff);
    NO_UNROLL
    for (int i = 0; i < screen.other_pairs; i++) {
        key = uastc_next_key(keys, UASTC_OTHER_PAIRS, key);
        vi pattern = key & 63;
        uastc_rank_opaque(source, uastc_pair_spread(source, &whole, UASTC_PAIRS + pattern), 7, pattern,
                          ranking);
    }
    uastc_screen(&sums, 3, UASTC_PAIRS + UASTC_OTHER_PAIRS, UASTC_TRIPLES, keys);
    key = isplat(0x7fffffff);
    NO_UNROLL
    for (int i = 0; i < screen.triples; i++) {
        key = uastc_next_key(keys, UASTC_TRIPLES, key);
        vi pattern = key & 63, members = lookup(uastc_patterns, UASTC_PAIRS + UASTC_OTHER_PAIRS + pattern);
        uastc_rank_opaque(source, partition_spread(source, &whole, members, 3, 3), 3, pattern, ranking);
    }
}
