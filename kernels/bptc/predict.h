/* Ranks the ways to encode a block by the error that its moments predict, without fitting any. */
#pragma once

#include "kernels/bptc/line.h"
#include "kernels/bptc/moments.h"
#include "kernels/bptc/ranking.h"

/* The error to expect for each unit of spread across a line and along it, and from rounding its endpoints.
 *
 * In theory `across` is 1, `along` is 1 / n^2 for n indices over evenly spread texels, and `ends` grows
 * fourfold with each bit that an endpoint lacks. But a fit beats even steps, so the figures are tuned for the
 * mean PSNR of photographs, painted textures and sprites, at the fast and normal levels. They matter most at
 * `fast`, which trusts its one prediction:
 *
 *   every `across` at 1   costs 0.30 / 0.15 dB
 *   `along` halved        0.24 / 0.08, and doubled 0.00 / 0.07
 *   `ends` halved         0.06 / 0.03, and doubled 0.08 / 0.06
 *
 * At `normal` none of those costs more than 0.07 dB. */
typedef struct {
    float across, along, ends;
} Forecast;

#define MODE_0 ((Forecast){1.2f, 0.0066f, 55})
#define MODE_1 ((Forecast){0.98f, 0.006f, 7})
#define MODE_2 ((Forecast){1.17f, 0.017f, 55})
#define MODE_3 ((Forecast){1.6f, 0.011f, 1})
#define MODE_6 ((Forecast){1, 0.0018f, 1})
#define MODE_7 ((Forecast){1.3f, 0.023f, 60})
/* Modes 4 and 5 have a line for three channels and a line for the lone one. */
#define MODE_4_NARROW ((Forecast){1.2f, 0.04f, 27})
#define MODE_4_WIDE ((Forecast){1.2f, 0.012f, 20})
#define MODE_4_LONE_NARROW ((Forecast){0, 0.035f, 40})
#define MODE_4_LONE_WIDE ((Forecast){0, 0.0055f, 40})
#define MODE_5 ((Forecast){1.2f, 0.045f, 3.5f})
#define MODE_5_LONE ((Forecast){0, 0.06f, 0})

LANE_FN vf predict(Forecast forecast, Spread spread)
{
    return vfma(spread.across, forecast.across,
                vfma(spread.along, forecast.along, spread.weight * forecast.ends));
}

/* The spreads of one channel that is set apart, and of the rest. */
LANE_FN void split_spread(const Source *source, const Scatter *scatter, int channel, Spread *rest,
                          Spread *lone)
{
    vf weights[4];
    UNROLL
    for (int c = 0; c < 4; c++)
        weights[c] = c == channel ? splat(0) : source->weights[c];
    *rest = spread_of(scatter, splat(16), weights, 4);
    vf weight = source->weights[channel];
    *lone = (Spread){pick(weight > 0, scatter->of[pair_of(channel, channel)] * weight * (1.f / 16), HOPELESS),
                     splat(0), weight};
    /* A stencil's alpha lies on its line's two ends. */
    if (channel == 3)
        *lone = (Spread){pick(source->stencil, 0, lone->along), splat(0), pick(source->stencil, 0, weight)};
}

/* Modes 4 and 5. */
LANE_FN void rank_rotation(const Source *source, const Scatter *scatter, int channel, Ranking *ranking)
{
    Spread rest, lone;
    split_spread(source, scatter, channel, &rest, &lone);
    int rotation = (channel + 1) & 3;
    rank(ranking, predict(MODE_5, rest) + predict(MODE_5_LONE, lone), isplat(CANDIDATE(5, rotation)));
    rank(ranking, predict(MODE_4_NARROW, rest) + predict(MODE_4_LONE_WIDE, lone),
         isplat(CANDIDATE(4, rotation)));
    rank(ranking, predict(MODE_4_WIDE, rest) + predict(MODE_4_LONE_NARROW, lone),
         isplat(CANDIDATE(4, rotation + 4)));
}

/* Ranks ten candidates that suit any block, and three more if its alpha varies. */
LANE_FN void rank_unsplit(const Source *source, const Moments *whole, Ranking *ranking)
{
    Scatter scatter = scatter_of(whole, 4);
    rank(ranking, predict(MODE_6, spread_of(&scatter, splat(16), source->weights, 4)),
         isplat(CANDIDATE(6, 0)));
    UNROLL
    for (int c = 0; c < 3; c++)
        rank_rotation(source, &scatter, c, ranking);
    if (source->translucent)
        rank_rotation(source, &scatter, 3, ranking);
}

/* The spreads of a partition's subsets, added up. */
LANE_FN Spread partition_spread(const Source *source, const Moments *whole, vi members, int subsets,
                                int channels)
{
    Moments rest = *whole;
    Spread total;
    UNROLL
    for (int subset = 0; subset < subsets; subset++) {
        Moments part = rest;
        if (subset < subsets - 1) {
            Bytes mask = byte_mask(as_vu(members) >> 16 * subset);
            part = moments_of(source, &mask, channels);
            remove_moments(&rest, &part, channels);
        }
        Scatter scatter = scatter_of(&part, channels);
        Spread spread = spread_of(&scatter, part.count, source->weights, channels);
        total = subset ? (Spread){total.along + spread.along, total.across + spread.across, spread.weight}
                       : spread;
    }
    return total;
}

SHARED_FN Spread two_subset_spread(const Source *source, const Moments *whole, vi partition)
{
    vi members = lookup64(two_subsets, partition);
    return NEEDS_ALPHA(source) ? partition_spread(source, whole, members, 2, 4)
                               : partition_spread(source, whole, members, 2, 3);
}

LANE_FN void rank_two_subsets(const Source *source, const Moments *whole, vi partition, Ranking *ranking)
{
    Spread spread = two_subset_spread(source, whole, partition);
    rank(ranking, pick(source->opaque, predict(MODE_1, spread), predict(MODE_7, spread)),
         CANDIDATE(ipick(source->opaque, 1, 7), partition));
    rank(ranking, pick(source->opaque, predict(MODE_3, spread), HOPELESS), CANDIDATE(3, partition));
}

LANE_FN void rank_three_subsets(const Source *source, const Moments *whole, vi partition, Ranking *ranking)
{
    Spread spread = partition_spread(source, whole, lookup64(three_subsets, partition), 3, 3);
    rank(ranking, pick(source->opaque, predict(MODE_2, spread), HOPELESS), CANDIDATE(2, partition));
    rank(ranking, pick(source->opaque & (partition < 16), predict(MODE_0, spread), HOPELESS),
         CANDIDATE(0, partition));
}
