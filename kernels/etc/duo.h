/* ETC2's T and H modes, which paint a whole block from a duo of 4-bit colours. In T the first colour
 * is one paint, and the second is three: less the spread, itself, and plus the spread. In H each
 * colour is two paints, less and plus the spread.
 *
 * The search cuts the texels in two along the direction in which hues differ most, along luma, or along a
 * tilt between those. Each cut's two means are offered as H and as T, with a spread from the texels'
 * distances in luma. The best few are refitted: texels to their nearest paint, then colours and spread to the
 * texels. */
#pragma once

#include "kernels/etc/effort.h"
#include "kernels/etc/group.h"
#include "kernels/etc/pack.h"
#include "kernels/lanes/at_once.h"

/* A duo's code has the first colour's levels in the high halves of its three low bytes, the second's
 * in the low halves, then three bits for the spread and this one. */
#define ETC_DUO_H (1u << 27)

typedef struct {
    vu code;
    vf error;
} EtcDuo;

LANE_FN vu etc_duo_code(const vf *first, const vf *second, vi spread, vi h_mode)
{
    return etc_pack_levels(first) << 4 | etc_pack_levels(second) | as_vu(spread) << 24 |
           upick(h_mode, ETC_DUO_H, 0);
}

LANE_FN vu etc_duo_levels(vu code, int which)
{
    return code >> (4 - 4 * which) & 15 * ETC_GREY;
}

/* Gives the colours alone. */
LANE_FN vu etc_swap_duo(vu code)
{
    return etc_duo_levels(code, 1) << 4 | etc_duo_levels(code, 0);
}

LANE_FN vi etc_duo_spread(vu code)
{
    return as_vi(code >> 24 & 7);
}

/* Keeps the best few in order, each once. Drops what a block cannot say, and H beside clear texels,
 * where T does nearly all that it could. */
LANE_FN void etc_shortlist_duo(EtcDuo *list, int kept, vf solid, EtcDuo duo)
{
    vi unsayable =
        (etc_duo_levels(duo.code, 0) == etc_duo_levels(duo.code, 1)) & ((etc_duo_spread(duo.code) & 1) == 0);
    duo.error = pick((duo.code >= ETC_DUO_H) & (unsayable | (solid == 0)), ETC_HUGE, duo.error);
    UNROLL
    for (int i = 0; i < kept; i++) {
        EtcDuo held = list[i];
        vi better = duo.error < held.error;
        list[i] = (EtcDuo){upick(better, duo.code, held.code), vmin(duo.error, held.error)};
        duo.error = pick(duo.code == held.code, ETC_HUGE, vmax(duo.error, held.error));
        duo.code = upick(better, held.code, duo.code);
    }
}

/* Paint 0 belongs to the first colour, 2 and 3 to the second, and 1 to the first in H and the second
 * in T. Beside clear texels, T's middle paint is missing. */
LANE_FN void etc_duo_moves(vi spread, vi h_mode, vf solid, vf *moves)
{
    moves[3] = to_float(lookup8(etc_spread, spread));
    moves[2] = -moves[3];
    moves[1] = pick(h_mode | (solid == 0), moves[3], 0);
    moves[0] = pick(h_mode, moves[2], 0);
}

LANE_FN void etc_duo_paints(const EtcMetric *metric, vu code, vf solid, EtcPaint *paints)
{
    vf first[3], second[3], shared[3], moves[4];
    etc_unpack_levels(etc_widen4(etc_duo_levels(code, 0)), first);
    etc_unpack_levels(etc_widen4(etc_duo_levels(code, 1)), second);
    etc_duo_moves(etc_duo_spread(code), code >= ETC_DUO_H, solid, moves);
    UNROLL
    for (int c = 0; c < 3; c++)
        shared[c] = pick(code >= ETC_DUO_H, first[c], second[c]);
    UNROLL
    for (int k = 0; k < 4; k++)
        paints[k] = etc_paint(metric, k == 0 ? first : k == 1 ? shared : second, moves[k]);
}

/* Sorts the texels by paint, and fits the colours to them with this spread and its neighbours. */
LANE_FN void etc_refit_duo(const EtcGroup *group, const EtcMetric *metric, vf solid, EtcDuo *duo)
{
    EtcPaint paints[4];
    EtcCluster by_paint[4], first[2], second[3];
    vi h_mode = duo->code >= ETC_DUO_H, around = iclamp(etc_duo_spread(duo->code), 1, 6);
    etc_duo_paints(metric, duo->code, solid, paints);
    etc_assign(group, 16, paints, by_paint);
    first[0] = by_paint[0];
    first[1].count = pick(h_mode, by_paint[1].count, 0);
    UNROLL
    for (int c = 0; c < 3; c++)
        first[1].sum[c] = pick(h_mode, by_paint[1].sum[c], 0);
    second[0] = etc_cluster_without(by_paint[1], first[1]);
    second[1] = by_paint[2];
    second[2] = by_paint[3];
    NO_UNROLL
    for (int lowest = -1; lowest <= 1; lowest += AT_ONCE(3)) {
        vf moves[AT_ONCE(3)][4], ideals[AT_ONCE(3)][2][3];
        FOR_BATCH (n, AT_ONCE(3)) {
            etc_duo_moves(around + lowest + n, h_mode, solid, moves[n]);
            etc_ideal_base(first, moves[n], 2, ideals[n][0]);
            etc_ideal_base(second, moves[n] + 1, 3, ideals[n][1]);
        }
        FOR_BATCH (n, AT_ONCE(3)) {
            EtcBase one = etc_round_freely(metric, first, moves[n], 2, ideals[n][0], 4);
            EtcBase other = etc_round_freely(metric, second, moves[n] + 1, 3, ideals[n][1], 4);
            vu code = etc_duo_code(one.level, other.level, around + lowest + n, h_mode);
            etc_shortlist_duo(duo, 1, solid, (EtcDuo){code, group->energy + one.error + other.error});
        }
    }
}

LANE_FN void etc_offer_duo(const EtcGroup *group, const EtcMetric *metric, vf solid, vu code, EtcDuo *list,
                           int kept)
{
    EtcPaint paints[4];
    etc_duo_paints(metric, code, solid, paints);
    etc_shortlist_duo(list, kept, solid, (EtcDuo){code, etc_palette_error(group, 16, paints)});
}

/* Tries the neighbours of each colour in turn, with the spread and its neighbours. */
LANE_FN void etc_explore_duo(const EtcGroup *group, const EtcMetric *metric, vf solid, EtcDuo *duo)
{
    NO_UNROLL
    for (int which = 0; which < 2; which++) {
        vf level[3], neighbour[3];
        vi around = iclamp(etc_duo_spread(duo->code), 1, 6);
        vu rest = duo->code & (ETC_DUO_H | 15 * ETC_GREY << 4 * which);
        etc_unpack_levels(etc_duo_levels(duo->code, which), level);
        NO_UNROLL
        for (int n = 0; n < 3 * ETC_NEIGHBOURS; n++) {
            etc_neighbour(level, 4, n / 3, neighbour);
            vu code = rest | etc_pack_levels(neighbour) << (4 - 4 * which) | as_vu(around + n % 3 - 1) << 24;
            etc_offer_duo(group, metric, solid, code, duo, 1);
        }
    }
}

/* Each texel's place along the direction in which the block's hues differ most. 0.57735 is 1 / sqrt(3), which
 * gives the two axes of hue the same scale. */
LANE_FN void etc_hue_places(const EtcGroup *group, vf *places)
{
    vf mean[3], warm[16], green[16], difference = splat(0), product = splat(0);
    etc_mean(group->whole, mean);
    vf mean_warm = mean[0] - mean[2], mean_green = vfma(mean[1], 2, -(mean[0] + mean[2])) * 0.57735f;
    UNROLL
    for (int i = 0; i < 16; i++) {
        const vf *color = group->color[i];
        warm[i] = color[0] - color[2] - mean_warm;
        green[i] = vfma(vfma(color[1], 2, -(color[0] + color[2])), 0.57735f, -mean_green);
        vf weighted = warm[i] * group->weight[i];
        difference = vfma(weighted, warm[i], vfma(green[i] * group->weight[i], -green[i], difference));
        product = vfma(weighted, green[i], product);
    }
    /* The covariance gives twice the direction's angle; these are the half-angle formulas. */
    vf cosine = difference * rsqrt_of(vfma(difference, difference, vfma(product * 4, product, 1)));
    vf x = vmax(0.5f + cosine * 0.5f, 1e-6f), y = vmax(0.5f - cosine * 0.5f, 1e-6f);
    x *= rsqrt_of(x);
    y *= pick(product < 0, -rsqrt_of(y), rsqrt_of(y));
    UNROLL
    for (int i = 0; i < 16; i++)
        places[i] = vfma(warm[i], x, green[i] * y);
}

/* The spread nearest to a distance: the spreads, too, grow nearly as squares. This line takes the first seven
 * to within 0.15 of 0 to 6. */
LANE_FN vi etc_spread_for(vf distance_wanted)
{
    return round_int(vclamp(vfma(etc_table_for(vmax(distance_wanted, 1)), 1.55f, 1.55f), 0, 7));
}

/* T's spread over its texels' mean distance from their middle. It would be 1.5 if a third took each paint,
 * which is as good; 1 costs 0.01 / 0.03 dB at `fast`. */
#define ETC_T_SPREAD 1.3f
/* T is likelier than H if one side varies less than this much of the other. At `fast`, always H costs 0.02 /
 * 0.13 dB, and always T 0.00 / 0.06. */
#define ETC_T_STEADINESS 0.55f

/* Splits the texels at a place, and offers the sides' means in up to three ways: as H and as T with the
 * steadier side for its single paint, the likelier first, and then as T the other way round. */
LANE_FN void etc_try_split(const EtcGroup *group, const EtcMetric *metric, vf solid, const vf *places, vf cut,
                           int kinds, EtcDuo *list, int kept)
{
    EtcCluster sides[2] = {etc_no_texels(), etc_no_texels()};
    UNROLL
    for (int i = 0; i < 16; i++)
        etc_add_texel(&sides[0], group->color[i], pick(places[i] > cut, group->weight[i], 0));
    sides[1] = etc_cluster_without(group->whole, sides[0]);
    vf level[2][3], luma[2], away[2] = {splat(0), splat(0)};
    UNROLL
    for (int side = 0; side < 2; side++) {
        vf mean[3];
        etc_mean(sides[side], mean);
        luma[side] = etc_luma(metric, mean);
        UNROLL
        for (int c = 0; c < 3; c++)
            level[side][c] = etc_nearest_level(mean[c], 4);
    }
    UNROLL
    for (int i = 0; i < 16; i++) {
        vi past = places[i] > cut;
        vf gap = vabs(etc_luma(metric, group->color[i]) - pick(past, luma[0], luma[1])) * group->weight[i];
        away[0] = pick(past, away[0] + gap, away[0]);
        away[1] = pick(past, away[1], away[1] + gap);
    }
    vf h_spread = (away[0] + away[1]) * etc_share(group->whole.count) * metric->share;
    UNROLL
    for (int side = 0; side < 2; side++)
        away[side] *= etc_share(sides[side].count) * metric->share;
    vf steady = vmin(away[0], away[1]), lively = vmax(away[0], away[1]);
    vu colors = etc_duo_code(level[0], level[1], isplat(0), isplat(0) != 0);
    colors = upick(away[0] < away[1], colors, etc_swap_duo(colors));
    vu h_code = colors | ETC_DUO_H | as_vu(etc_spread_for(h_spread)) << 24;
    vu t_code = colors | as_vu(etc_spread_for(lively * ETC_T_SPREAD)) << 24;
    vu reversed = etc_swap_duo(colors) | as_vu(etc_spread_for(steady * ETC_T_SPREAD)) << 24;
    vu likely = upick((steady < lively * ETC_T_STEADINESS) | (solid == 0), t_code, h_code);
    NO_UNROLL
    for (int kind = 0; kind < kinds; kind++) {
        vu code = kind == 0 ? likely : kind == 1 ? likely ^ t_code ^ h_code : reversed;
        etc_offer_duo(group, metric, solid, code, list, kept);
    }
}

/* How much of hue and of luma each direction of splitting takes. Half the 0.6 changes 0.001 dB. */
TABLE float etc_tilts[4][2] = {{1, 0}, {0, 1}, {1, 0.6f}, {1, -0.6f}};

/* Improves the blocks that are `wanted`, and no others. */
LANE_FN void etc_search_duos(const EtcGroup *group, const EtcMetric *metric, const EtcEffort *effort,
                             vf solid, vi wanted, EtcBest *best)
{
    EtcDuo list[ETC_MOST_DUOS], winner = {usplat(0), splat(ETC_HUGE)};
    UNROLL
    for (int i = 0; i < effort->duos; i++)
        list[i] = winner;
    vf hues[16];
    etc_hue_places(group, hues);
    NO_UNROLL
    for (int tilt = 0; tilt < effort->tilts; tilt++) {
        vf places[16], low = splat(ETC_HUGE), high = splat(-ETC_HUGE);
        UNROLL
        for (int i = 0; i < 16; i++) {
            vf luma = etc_luma(metric, group->color[i]) * (etc_tilts[tilt][1] * metric->share);
            places[i] = tilt ? vfma(hues[i], etc_tilts[tilt][0], luma) : hues[i];
            low = pick(group->weight[i] > 0, vmin(low, places[i]), low);
            high = pick(group->weight[i] > 0, vmax(high, places[i]), high);
        }
        NO_UNROLL
        for (int cut = 1; cut <= effort->cuts; cut++)
            etc_try_split(group, metric, solid, places,
                          vfma(high - low, (float)cut * recip(splat((float)effort->cuts + 1)), low),
                          effort->duo_kinds, list, effort->duos);
    }
    NO_UNROLL
    for (int i = 0; i < effort->duos; i++) {
        EtcDuo duo = list[i];
        NO_UNROLL
        for (int turn = 0; turn < effort->duo_refits; turn++) {
            vu before = duo.code;
            etc_refit_duo(group, metric, solid, &duo);
            /* Another turn from the same duo would end the same way. */
            if (!any_lane(wanted & (duo.code != before)))
                break;
        }
        etc_shortlist_duo(&winner, 1, solid, duo);
    }
    if (effort->explored)
        etc_explore_duo(group, metric, solid, &winner);
    vu first = etc_duo_levels(winner.code, 0), second = etc_duo_levels(winner.code, 1);
    vu spread = as_vu(etc_duo_spread(winner.code));
    etc_keep(best, pick(wanted, winner.error, ETC_HUGE),
             upick(winner.code >= ETC_DUO_H, etc_h_head(first, second, spread),
                   etc_t_head(first, second, spread)));
}
