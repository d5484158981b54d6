/* ETC1 in one pass, with no search: the flip from the quarters' sums, base colours from the halves'
 * means and ranges, and tables and indices from luma alone. */
#pragma once

#include "kernels/etc/group.h"
#include "kernels/etc/pack.h"

/* The distance between 5-bit levels: 255 / 31. */
#define ETC_LEVEL_SIZE 8.226f

/* Some texels' lumas, and their channel sums: red and blue in the halves of one word. */
typedef struct {
    vf luma[4];
    vu red_blue, green;
} EtcQuarter;

LANE_FN EtcQuarter etc_quarter_of(const vu *texels, int quarter, const EtcMetric *metric)
{
    EtcQuarter result;
    vu whole = usplat(0);
    result.red_blue = whole;
    UNROLL
    for (int i = 0; i < 4; i++) {
        vu texel = texels[etc_texel_in(quarter, i)];
        result.luma[i] = etc_texel_luma(metric, texel);
        result.red_blue += texel & 0xff00ff;
        whole += texel;
    }
    result.green = (whole - result.red_blue) >> 8 & 0xffff;
    return result;
}

LANE_FN void etc_sum_of(const EtcQuarter *one, const EtcQuarter *other, vf *sum)
{
    vu red_blue = one->red_blue + other->red_blue;
    sum[0] = to_float(as_vi(red_blue & 0xffff));
    sum[1] = to_float(as_vi(one->green + other->green));
    sum[2] = to_float(as_vi(red_blue >> 16));
}

/* How much it helps that two halves have their own colours. Tables absorb most of a step in luma: taking
 * that as none costs 0.03 / 0.01 dB, and as all of it 0.09 / 0.01. */
LANE_FN vf etc_contrast(const EtcMetric *metric, const vf *one, const vf *other)
{
    vf change[3], squares[3];
    UNROLL
    for (int c = 0; c < 3; c++) {
        change[c] = one[c] - other[c];
        squares[c] = change[c] * change[c];
    }
    vf luma = etc_luma(metric, change);
    return vfma(luma * luma, -0.93f * metric->share, etc_luma(metric, squares));
}

typedef struct {
    vf luma[8], low, high;
    EtcCluster whole;
    vf aim[3]; /* its unrounded base colour */
} EtcQuickHalf;

LANE_FN void etc_aim(EtcQuickHalf *part, const EtcMetric *metric)
{
    part->low = part->high = part->luma[0];
    UNROLL
    for (int i = 1; i < 8; i++) {
        part->low = vmin(part->low, part->luma[i]);
        part->high = vmax(part->high, part->luma[i]);
    }
    vf mean[3];
    UNROLL
    for (int c = 0; c < 3; c++)
        mean[c] = part->whole.sum[c] * 0.125f;
    etc_center(metric, mean, part->low, part->high, part->aim);
}

/* Tables can make up for a wrong luma but not for a wrong hue, so the channel nearest to a tie
 * follows the other two, unless it is more than the leeway from it. Plain rounding costs 0.26 / 0.19 dB, half
 * the leeway 0.08 / 0.08, and 0.25 costs 0.60 / 0.37. */
LANE_FN void etc_round_hue(const vf *aim, vf scale, vf top, vf *level)
{
    vf exact[3], miss[3];
    UNROLL
    for (int c = 0; c < 3; c++) {
        exact[c] = aim[c] * scale;
        miss[c] = vround(exact[c]) - exact[c];
    }
    vf low = vmin(vmin(miss[0], miss[1]), miss[2]), high = vmax(vmax(miss[0], miss[1]), miss[2]);
    float leeway = 0.14f;
    vf slide = (miss[0] + miss[1] + miss[2]) * (2 * leeway);
    slide += pick(low + high > 2 * slide, -leeway, leeway);
    UNROLL
    for (int c = 0; c < 3; c++)
        level[c] = vclamp(vround(exact[c] + slide), 0, top);
}

/* Picks the better of the two likeliest tables and sets the half's indices, placed as if the halves
 * lay side by side. Gives the error less the energy, by the sum that etc_best_table() explains. */
LANE_FN vf etc_quick_indices(const EtcQuickHalf *part, const EtcMetric *metric, const vf *color, int side,
                             vi *table, vu *tail)
{
    vf luma = etc_luma(metric, color), offset[8], all_away = splat(0);
    /* Ties go toward the nearer end, where clamping keeps black and white pure. */
    luma = pick(luma < 128 * metric->total, luma + 1.f / 64, luma);
    UNROLL
    for (int i = 0; i < 8; i++) {
        offset[i] = part->luma[i] - luma;
        all_away += vabs(offset[i]);
    }
    vf farthest = vmax(part->high - luma, luma - part->low);
    /* The large move is guessed from the greatest distance and the sum of them all. The figures are tuned:
     *   the 0.7 at 0.5 costs 0.11 / 0.04 dB, and at 1 costs 0.57 / 0.27
     *   the 0.05 halved costs 0.02 / 0.01, and doubled 0.46 / 0.26
     *   starting half a table lower costs 0.04 / 0.01, and half a table higher 0.15 / 0.09 */
    vf wanted = vfma(all_away, 0.05f, vfma(farthest, 0.7f, 1)) * metric->share;
    vi first = to_int(vclamp(etc_table_for(wanted) - 0.25f, 0, 6));
    vf least = splat(ETC_HUGE), best_bend = least;
    *table = first;
    UNROLL
    for (int next = 0; next < 2; next++) {
        vf small_move = to_float(lookup8(etc_small, first + next));
        vf large_move = to_float(lookup8(etc_large, first + next));
        vf bend = (small_move + large_move) * (metric->total * 0.5f), beyond = splat(0);
        UNROLL
        for (int i = 0; i < 8; i++)
            beyond += vmax(vabs(offset[i]), bend);
        vf cost = vfma(beyond, small_move - large_move,
                       vfma(all_away, -small_move, large_move * large_move * (4 * metric->total)));
        *table = ipick(cost < least, first + next, *table);
        best_bend = pick(cost < least, bend, best_bend);
        least = vmin(least, cost);
    }
    UNROLL
    for (int i = 0; i < 8; i++) {
        uint bit = 1u << etc_place(etc_texel_in(side + 2 * (i >> 2), i & 3));
        *tail = upick(offset[i] < 0, *tail | bit << 16, *tail);
        *tail = upick(vabs(offset[i]) > best_bend, *tail | bit, *tail);
    }
    return vfma(least, 2, etc_flat_cost(metric, color, part->whole));
}

/* Gives the error less the energy. */
LANE_FN vf etc_quick_halves(const vu *texels, const EtcMetric *metric, int one_bit_alpha, vu *head, vu *tail)
{
    EtcQuarter quarters[4];
    UNROLL
    for (int q = 0; q < 4; q++)
        quarters[q] = etc_quarter_of(texels, q, metric);
    vf sums[2][2][3];
    UNROLL
    for (int flip = 0; flip < 2; flip++) {
        etc_sum_of(&quarters[0], &quarters[2 - flip], sums[flip][0]);
        etc_sum_of(&quarters[3], &quarters[1 + flip], sums[flip][1]);
    }
    vi flipped = etc_contrast(metric, sums[1][0], sums[1][1]) > etc_contrast(metric, sums[0][0], sums[0][1]);

    /* A flip exchanges the two quarters off the diagonal. */
    EtcQuickHalf parts[2];
    vf level[2][3];
    UNROLL
    for (int i = 0; i < 4; i++) {
        parts[0].luma[i] = quarters[0].luma[i];
        parts[0].luma[4 + i] = pick(flipped, quarters[1].luma[i], quarters[2].luma[i]);
        parts[1].luma[i] = pick(flipped, quarters[2].luma[i], quarters[1].luma[i]);
        parts[1].luma[4 + i] = quarters[3].luma[i];
    }
    UNROLL
    for (int side = 0; side < 2; side++) {
        parts[side].whole.count = splat(8);
        UNROLL
        for (int c = 0; c < 3; c++)
            parts[side].whole.sum[c] = pick(flipped, sums[1][side][c], sums[0][side][c]);
        etc_aim(&parts[side], metric);
    }

    /* Colours a little too far apart are drawn together, which costs less than 4-bit levels would. The
     * limit is tuned: 0 costs 0.11 / 0.06 dB, half of it 0.03 / 0.01, and twice it 0.06 / 0.05. */
    vf excess[3], most = splat(0);
    UNROLL
    for (int c = 0; c < 3; c++) {
        vf change = parts[1].aim[c] - parts[0].aim[c];
        excess[c] = change - vclamp(change, -4 * ETC_LEVEL_SIZE, 3 * ETC_LEVEL_SIZE);
        most = vmax(most, vabs(excess[c]));
    }
    vi differential = most < (one_bit_alpha ? ETC_HUGE : 14);
    vf top = pick(differential, 31, 15);
    UNROLL
    for (int side = 0; side < 2; side++) {
        UNROLL
        for (int c = 0; c < 3; c++)
            parts[side].aim[c] =
                vfma(excess[c], pick(differential, 0.5f - (float)side, 0), parts[side].aim[c]);
        etc_round_hue(parts[side].aim, top * (1.f / 255), top, level[side]);
    }
    UNROLL
    for (int c = 0; c < 3; c++)
        level[1][c] = pick(differential, vclamp(level[1][c], level[0][c] - 4, level[0][c] + 3), level[1][c]);

    vi tables[2];
    vf cost = splat(0), widening = pick(differential, 8.25f, 17);
    *tail = usplat(0);
    UNROLL
    for (int side = 0; side < 2; side++) {
        vf color[3];
        UNROLL
        for (int c = 0; c < 3; c++)
            color[c] = vfloor(level[side][c] * widening);
        cost += etc_quick_indices(&parts[side], metric, color, side, &tables[side], tail);
    }
    vu exchange = upick(flipped, (*tail ^ *tail >> 6) & 0x00cc00cc, 0);
    *tail ^= exchange | exchange << 6;
    *head = etc_halves_head(etc_pack_levels(level[0]), etc_pack_levels(level[1]), tables[0], tables[1],
                            differential) |
            upick(flipped, ETC_FLIP, 0);
    return cost;
}
