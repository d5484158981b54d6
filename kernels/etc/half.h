/* Half an ETC1 block, and how a base colour and table are judged for it. */
#pragma once

#include "kernels/etc/group.h"

#define ETC_NO_CHOICE 0xffffffffu

/* A choice is one word that sorts by error: 14 bits of a float, the table, and three 5-bit levels. The 14 are
 * ten of fraction and four of exponent, so the error is kept from 2^6 to just under 2^22. */
LANE_FN vu etc_choice(vf error, vi table, const vf *level)
{
    vu rank = as_vu(float_bits(vclamp(error + 64, 64, 4.19e6f)) - float_bits(splat(64))) >> 13;
    return rank << 18 | as_vu(table << 15 | to_int(vfma(level[0], 1024, vfma(level[1], 32, level[2]))));
}

LANE_FN vf etc_choice_error(vu choice)
{
    return bits_float(as_vi(choice >> 18 << 13) + float_bits(splat(64))) - 64;
}

LANE_FN vi etc_choice_table(vu choice)
{
    return as_vi(choice >> 15 & 7);
}

/* As etc_pack_levels() gives them. */
LANE_FN vu etc_choice_levels(vu choice)
{
    return (choice << 6 & 0x1f0000) | (choice << 3 & 0x1f00) | (choice & 0x1f);
}

LANE_FN void etc_empty_list(vu *list, int kept)
{
    UNROLL
    for (int i = 0; i < kept; i++)
        list[i] = usplat(ETC_NO_CHOICE);
}

/* Keeps the best few in order, each once. */
LANE_FN void etc_shortlist(vu *list, int kept, vu choice)
{
    vi known = list[0] == choice;
    UNROLL
    for (int i = 1; i < kept; i++)
        known |= list[i] == choice;
    choice |= as_vu(mask_bits(known));
    UNROLL
    for (int i = kept - 1; i > 0; i--)
        list[i] = umin(list[i], upick(list[i - 1] > choice, list[i - 1], choice));
    list[0] = umin(list[0], choice);
}

typedef struct {
    EtcGroup group;
    vf luma[8];
    vf solid; /* 1, or 0 in a block with clear texels, whose small moves are zero */
} EtcHalf;

/* All that the search for a table needs to know of a base colour. */
typedef struct {
    vf luma;
    vf flat; /* the error of painting the half with it, plus ETC_MARGIN */
} EtcFlat;

/* Keeps an error's bits those of a normal, positive float. */
#define ETC_MARGIN 16

LANE_FN EtcFlat etc_flat(const EtcHalf *part, const EtcMetric *metric, const vf *level, int bits)
{
    vf value[3];
    etc_color_of(level, bits, value);
    return (EtcFlat){etc_luma(metric, value),
                     part->group.energy + etc_flat_cost(metric, value, part->group.whole) + ETC_MARGIN};
}

/* The best table for a base colour, if no paint clamps; clamping can only lower the error. A texel's
 * error then depends on its distance in luma alone, and bends once, midway between the two moves.
 * Gives the bits of the error plus the margin, with the table in the lowest three. No float here is negative,
 * so they are ordered as their bits, which a CPU compares faster. */
LANE_FN vi etc_best_table(const EtcHalf *part, const EtcMetric *metric, EtcFlat base)
{
    const EtcGroup *group = &part->group;
    vf away[8], all_away = splat(0);
    vi least = float_bits(splat(ETC_HUGE));
    UNROLL
    for (int i = 0; i < 8; i++) {
        away[i] = vabs(part->luma[i] - base.luma);
        all_away = i ? vfma(away[i], group->weight[i], all_away) : away[i] * group->weight[i];
    }
    UNROLL
    for (int table = 0; table < 8; table++) {
        vf small_move = part->solid * (float)etc_small[table];
        float large_move = (float)etc_large[table];
        vf bend = (small_move + large_move) * (metric->total * 0.5f), beyond = splat(0);
        UNROLL
        for (int i = 0; i < 8; i++) {
            vf farther = bits_float(imax(float_bits(away[i]), float_bits(bend)));
            beyond = i ? vfma(farther, group->weight[i], beyond) : farther * group->weight[i];
        }
        vf error = vfma(group->whole.count, metric->total * large_move * large_move, base.flat);
        error = vfma(beyond, 2 * (small_move - large_move), vfma(all_away, -2 * small_move, error));
        least = imin(least, (float_bits(error) & ~7) | table);
    }
    return least;
}

/* Takes what etc_best_table() gives. */
LANE_FN vu etc_choice_with(vi best_table, const vf *level)
{
    return etc_choice(bits_float(best_table) - ETC_MARGIN, best_table & 7, level);
}

/* The moves come in rising order. */
LANE_FN void etc_table_moves(const EtcHalf *part, vi table, vf *moves)
{
    moves[2] = to_float(lookup8(etc_small, table)) * part->solid;
    moves[3] = to_float(lookup8(etc_large, table));
    moves[1] = -moves[2];
    moves[0] = -moves[3];
}

LANE_FN void etc_half_paints(const EtcMetric *metric, const vf *level, int bits, const vf *moves,
                             EtcPaint *paints)
{
    vf color[3];
    etc_color_of(level, bits, color);
    UNROLL
    for (int k = 0; k < 4; k++)
        paints[k] = etc_paint(metric, color, moves[k]);
}

/* The error of a base colour and a table, with their paints clamped. */
LANE_FN vf etc_true_error(const EtcHalf *part, const EtcMetric *metric, const vf *level, int bits, vi table)
{
    vf moves[4];
    EtcPaint paints[4];
    etc_table_moves(part, table, moves);
    etc_half_paints(metric, level, bits, moves, paints);
    return etc_palette_error(&part->group, 8, paints);
}

/* A table's moves, the texels that each attracts, and the base colour that suits them. It starts from
 * 5-bit levels. */
typedef struct {
    vf moves[4];
    EtcCluster clusters[4];
    vf ideal[3];
} EtcRefit;

/* Fills in the moves and the clusters. */
LANE_FN void etc_attract(const EtcHalf *part, const EtcMetric *metric, const vf *level, vi table,
                         EtcRefit *fit)
{
    EtcPaint paints[4];
    etc_table_moves(part, table, fit->moves);
    etc_half_paints(metric, level, 5, fit->moves, paints);
    etc_assign(&part->group, 8, paints, fit->clusters);
}

LANE_FN vu etc_round_refit(const EtcHalf *part, const EtcMetric *metric, const EtcRefit *fit, vi table,
                           int bits)
{
    EtcBase base = etc_round_freely(metric, fit->clusters, fit->moves, 4, fit->ideal, bits);
    return etc_choice(base.error + part->group.energy, table, base.level);
}

LANE_FN void etc_load_half(EtcHalf *part, const EtcMetric *metric, const vu *texels, int flip, int side)
{
    vu own[8];
    UNROLL
    for (int i = 0; i < 8; i++) {
        int column = (i & 1) + 4 * (i >> 1);
        own[i] = flip ? (side ? texels[8 + i] : texels[i]) : (side ? texels[2 + column] : texels[column]);
    }
    etc_load_group(&part->group, 8, metric, own);
    UNROLL
    for (int i = 0; i < 8; i++)
        part->luma[i] = etc_luma(metric, part->group.color[i]);
}
