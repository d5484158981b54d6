/* Ranks the ways to encode a block by the error that its moments predict, without fitting any. */
#pragma once

#include "kernels/bptc/line.h"
#include "kernels/bptc/moments.h"

#define MOST_RANKED 32
#define UNRANKED 0x7f000006

/* The lowest keys so far, in order. A key is an error's upper bits over a candidate. */
typedef struct {
    vi keys[MOST_RANKED];
} Ranking;

LANE_FN void clear_ranking(Ranking *ranking, int size)
{
    UNROLL
    for (int i = 0; i < size; i++)
        ranking->keys[i] = isplat(UNRANKED);
}

LANE_FN void rank(Ranking *ranking, int size, vf error, vi candidate)
{
    vi key = (float_bits(error) & ~CANDIDATE_BITS) | candidate;
    UNROLL
    for (int i = 0; i < size; i++) {
        vi lower = imin(key, ranking->keys[i]);
        key = imax(key, ranking->keys[i]);
        ranking->keys[i] = lower;
    }
}

LANE_FN vi take_first(Ranking *ranking, int size)
{
    vi first = ranking->keys[0];
    UNROLL
    for (int i = 1; i < size; i++)
        ranking->keys[i - 1] = ranking->keys[i];
    return first;
}

LANE_FN vf total_weight(const Source *source)
{
    return source->weights[0] + source->weights[1] + source->weights[2] + source->weights[3];
}

LANE_FN vf predicted(Spread spread, vf weight, float across, float along, float ends)
{
    return vfma(spread.across, across, vfma(spread.along, along, weight * ends));
}

LANE_FN void rank_whole_block(const Source *source, const Moments *whole, int channels, Ranking *ranking,
                              int size)
{
    Scatter scatter = scatter_of(whole, channels);
    vf weight = total_weight(source);
    Spread spread = spread_of(&scatter, splat(16), source->weights, channels);
    vf six = predicted(spread, weight, 1, 6.13e-05f, 0);
    rank(ranking, size, vfma(weight, pick(source->weights[3] > 0, 1.07f, 0.514f), six),
         isplat(CANDIDATE(6, 0)));
    UNROLL
    for (int lone = 0; lone < channels; lone++) {
        vf weights[4];
        UNROLL
        for (int c = 0; c < 4; c++)
            weights[c] = c == lone ? splat(0) : source->weights[c];
        spread = spread_of(&scatter, splat(16), weights, channels);
        vf apart = scatter.of[lone][lone] * source->weights[lone] * (1.f / 16);
        vf rest = weight - source->weights[lone];
        vf barred = pick(source->weights[lone] > 0, 0, 1e30f);
        int rotation = (lone + 1) & 3;
        rank(ranking, size, vfma(apart, 0.0574f, predicted(spread, rest, 1.02f, 0.0293f, 2.94f)) + barred,
             isplat(CANDIDATE(5, rotation)));
        vf own = vfma(source->weights[lone], 2.18f, barred);
        rank(ranking, size, vfma(apart, 0.0045f, predicted(spread, rest, 1.02f, 0.0435f, 20.5f)) + own,
             isplat(CANDIDATE(4, rotation)));
        rank(ranking, size, vfma(apart, 0.0357f, predicted(spread, rest, 1.02f, 0.012f, 20.5f)) + own,
             isplat(CANDIDATE(4, rotation + 4)));
    }
}

/* The spreads of a partition's subsets, added up. */
LANE_FN Spread partition_spread(const Source *source, const Moments *whole, vu members, int subsets,
                                int channels)
{
    Moments rest = *whole;
    Spread total = {splat(0), splat(0)};
    UNROLL
    for (int subset = 0; subset < subsets; subset++) {
        Moments part = rest;
        if (subset < subsets - 1) {
            Bytes mask = byte_mask(members >> 16 * subset);
            part = moments_of(source, &mask, channels);
            remove_moments(&rest, &part, channels);
        }
        Scatter scatter = scatter_of(&part, channels);
        Spread spread = spread_of(&scatter, part.count, source->weights, channels);
        total.along += spread.along;
        total.across += spread.across;
    }
    return total;
}

LANE_FN void rank_two_subsets(const Source *source, const Moments *whole, vi partition, vu members,
                              int channels, Ranking *ranking, int size)
{
    Spread spread = partition_spread(source, whole, members, 2, channels);
    vf weight = total_weight(source);
    vf error = predicted(spread, weight, 0.736f, 0.0051f, 9.8f);
    vi candidate = CANDIDATE(1, partition);
    if (channels == 4) {
        error = pick(source->opaque, error, predicted(spread, weight, 1.28f, 0.0234f, 32.9f));
        candidate = ipick(source->opaque, candidate, CANDIDATE(7, partition));
    } else {
        error = pick(source->opaque, error, predicted(spread, weight, 1.28f, 0.0234f, 32.9f));
        candidate = ipick(source->opaque, candidate, CANDIDATE(7, partition));
    }
    rank(ranking, size, error, candidate);
    rank(ranking, size, pick(source->opaque, predicted(spread, weight, 1.06f, 0.0126f, 2.1f), 1e38f),
         ipick(source->opaque, CANDIDATE(3, partition), 6));
}

LANE_FN void rank_three_subsets(const Source *source, const Moments *whole, vi partition, vu members,
                                Ranking *ranking, int size)
{
    Spread spread = partition_spread(source, whole, members, 3, 3);
    vf weight = total_weight(source);
    rank(ranking, size, pick(source->opaque, predicted(spread, weight, 0.862f, 0.0176f, 41.6f), 3e38f),
         CANDIDATE(2, partition));
    rank(ranking, size,
         pick(source->opaque & (partition < 16), predicted(spread, weight, 1, 0.0057f, 63.2f), 3e38f),
         CANDIDATE(0, partition));
}
