/* Joins the choices for half-blocks into the head of an ETC1 block.
 *
 * For each flip, each half is searched alone (half_search.h), for its best 4-bit colour and a shortlist of
 * 5-bit ones. The two 4-bit colours always go together. Of the 5-bit ones, the best pair within the
 * differential range is taken; if that range kept the two best apart, each half is also refitted to follow
 * the other's leads. */
#pragma once

#include "kernels/etc/half_search.h"
#include "kernels/etc/pack.h"
#include "kernels/lanes/in_step.h"

typedef struct {
    vu choice[2];
    vf error;
} EtcPair;

LANE_FN void etc_keep_pair(EtcPair *best, vi allowed, vu first, vu second)
{
    vf error = etc_choice_error(first) + etc_choice_error(second);
    vi better = allowed & (error < best->error);
    best->choice[0] = upick(better, first, best->choice[0]);
    best->choice[1] = upick(better, second, best->choice[1]);
    best->error = pick(better, error, best->error);
}

/* Refits a half's choice within the range that the other half's leaves it. */
LANE_FN vu etc_follow(const EtcHalf *part, const EtcMetric *metric, int side, vu own, vu other)
{
    vf lead[3], low[3], high[3], level[3];
    etc_unpack_levels(etc_choice_levels(other), lead);
    etc_unpack_levels(etc_choice_levels(own), level);
    UNROLL
    for (int c = 0; c < 3; c++) {
        low[c] = vmax(lead[c] - (float)(3 + side), 0);
        high[c] = vmin(lead[c] + (float)(4 - side), 31);
        level[c] = vclamp(level[c], low[c], high[c]);
    }
    vi table = etc_best_table(part, metric, etc_flat(part, metric, level, 5)) & 7;
    EtcRefit fit;
    etc_attract(part, metric, level, table, &fit);
    etc_ideal_base(fit.clusters, fit.moves, 4, fit.ideal);
    EtcBase base = etc_round_base(metric, fit.clusters, fit.moves, 4, fit.ideal, 5, low, high);
    return etc_choice(base.error + part->group.energy, table, base.level);
}

LANE_FN void etc_offer_pair(EtcBest *best, const EtcPair *pair, int flip, int differential)
{
    vu head = etc_halves_head(etc_choice_levels(pair->choice[0]), etc_choice_levels(pair->choice[1]),
                              etc_choice_table(pair->choice[0]), etc_choice_table(pair->choice[1]),
                              isplat(differential) != 0);
    etc_keep(best, pair->error, head | (uint)flip);
}

/* With one-bit alpha, not every block is searched. */
LANE_FN void etc_keep_in_step(int one_bit_alpha)
{
    if (!one_bit_alpha)
        keep_in_step();
}

LANE_FN void etc_search_halves(const vu *texels, const EtcMetric *metric, const EtcEffort *effort,
                               int one_bit_alpha, vf solid, EtcBest *best)
{
    EtcHalf part;
    part.solid = solid;
    NO_UNROLL
    for (int flip = 0; flip < 2; flip++) {
        vu fine[2][ETC_MOST_SHORTLISTED], coarse[2];
        NO_UNROLL
        for (int side = 0; side < 2; side++) {
            etc_keep_in_step(one_bit_alpha);
            vu list[ETC_MOST_SHORTLISTED], single;
            etc_load_half(&part, metric, texels, flip, side);
            etc_search_half(&part, metric, effort, !one_bit_alpha, list, &single);
            coarse[side] = single;
            UNROLL
            for (int i = 0; i < effort->shortlist; i++)
                fine[side][i] = list[i];
        }
        if (!one_bit_alpha) {
            EtcPair apart = {{coarse[0], coarse[1]},
                             etc_choice_error(coarse[0]) + etc_choice_error(coarse[1])};
            etc_offer_pair(best, &apart, flip, 0);
        }

        EtcPair close = {{usplat(0), usplat(0)}, splat(ETC_HUGE)};
        NO_UNROLL
        for (int i = 0; i < effort->shortlist; i++) {
            UNROLL
            for (int j = 0; j < effort->shortlist; j++) {
                vi allowed = etc_in_range(etc_choice_levels(fine[0][i]), etc_choice_levels(fine[1][j]));
                etc_keep_pair(&close, allowed, fine[0][i], fine[1][j]);
            }
        }
        vi hindered =
            etc_choice_error(fine[0][0]) + etc_choice_error(fine[1][0]) < vmin(close.error, best->error);
        etc_keep_in_step(one_bit_alpha);
        int sides = any_lane(hindered) ? 2 : 0;
        NO_UNROLL
        for (int side = 0; side < sides; side++) {
            etc_load_half(&part, metric, texels, flip, side);
            NO_UNROLL
            for (int i = 0; i < effort->leads; i++) {
                vu other = fine[1 - side][i], own = etc_follow(&part, metric, side, fine[side][0], other);
                etc_keep_pair(&close, hindered, side ? other : own, side ? own : other);
            }
        }
        etc_offer_pair(best, &close, flip, 1);
    }
}
