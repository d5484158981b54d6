/* Encodes ETC colour blocks: tries the modes that a format has, and keeps the best.
 *
 * The halves come first: in one pass at `fast` (quick.h), and otherwise by a search (halves.h). ETC2 then
 * fits a plane (planar.h) and, where much error is left, splits the texels in two for T and H (duo.h). The
 * searches choose colours alone; each texel takes its nearest paint at the end. effort.h has the knobs of
 * each level.
 *
 * Pairs of figures in dB are changes on photographs / game art, measured as docs/architecture.md says. */
#pragma once

#include "kernels/etc/decode.h"
#include "kernels/etc/duo.h"
#include "kernels/etc/halves.h"
#include "kernels/etc/planar.h"
#include "kernels/etc/quick.h"

typedef enum { ETC_FORMAT_ETC1, ETC_FORMAT_ETC2, ETC_FORMAT_ONE_BIT } EtcFormat;

/* Gives each texel its nearest paint, as the decoder will see them. Texels of no weight become clear. */
LANE_FN vu etc_choose_tail(const vu *texels, const EtcMetric *metric, vu head, int one_bit_alpha,
                           int one_palette)
{
    vu palettes[4][4], tail = usplat(0);
    etc_palettes(head, one_bit_alpha, palettes);
    UNROLL
    for (int quarter = 0; quarter < 4; quarter++) {
        const vu *palette = palettes[one_palette ? 0 : quarter];
        EtcPaint paints[4];
        vf color[3], gain[4];
        UNROLL
        for (int k = 0; k < 4; k++) {
            /* The clear paint stands in as a copy of the first, which wins their ties. */
            int may_be_clear = one_bit_alpha && k == ETC_CLEAR_INDEX;
            etc_channels(may_be_clear ? upick(palette[k] == 0, palette[0], palette[k]) : palette[k], color);
            paints[k] = etc_exact_paint(metric, color);
        }
        UNROLL
        for (int n = 0; n < 4; n++) {
            int i = etc_texel_in(quarter, n);
            uint low = 1u << etc_place(i), high = low << 16;
            etc_channels(texels[i], color);
            UNROLL
            for (int k = 0; k < 4; k++)
                gain[k] = etc_gain(&paints[k], color);
            vu bits = upick(vmax(gain[2], gain[3]) > vmax(gain[0], gain[1]),
                            upick(gain[3] > gain[2], high | low, high), upick(gain[1] > gain[0], low, 0));
            tail |= one_bit_alpha ? upick(texels[i] >> 24 == 0, high, bits) : bits;
        }
    }
    return tail;
}

/* `solid` is 0 for a block with clear texels, and otherwise 1. */
LANE_FN void etc_search(const vu *texels, EtcFormat format, int quality, const EtcMetric *metric, vf solid,
                        vu *block)
{
    int one_bit_alpha = format == ETC_FORMAT_ONE_BIT;
    const EtcEffort effort = etc_effort(quality, one_bit_alpha);
    EtcBest best = {usplat(0), splat(ETC_HUGE)};
    etc_search_halves(texels, metric, &effort, one_bit_alpha, solid, &best);
    EtcPlanar planar = {usplat(0), usplat(0), splat(ETC_HUGE)};
    if (format != ETC_FORMAT_ETC1) {
        etc_keep_in_step(one_bit_alpha);
        EtcGroup group;
        etc_load_group(&group, 16, metric, texels);
        /* At the fast level only blocks with clear texels come here, and they cannot be planar. */
        if (quality != QUALITY_FAST) {
            planar = etc_search_planar(texels, &group, metric, effort.plane_levels);
            planar.error = pick(solid > 0, planar.error, ETC_HUGE);
        }
        vi wanted = vmin(best.error, planar.error) > group.whole.count * (effort.duo_floor * metric->total);
        etc_keep_in_step(one_bit_alpha);
        if (any_lane(wanted))
            etc_search_duos(&group, metric, &effort, solid, wanted, &best);
    }
    etc_keep_in_step(one_bit_alpha);
    best.head &= upick(solid > 0, ~0u, ~ETC_DIFFERENTIAL);
    vu tail = etc_choose_tail(texels, metric, best.head, one_bit_alpha, 0);
    block[0] = swap_bytes(upick(planar.error < best.error, planar.head, best.head));
    block[1] = swap_bytes(upick(planar.error < best.error, planar.tail, tail));
}

/* The part of the texels' squared distance from their mean that no move along the grey axis removes. */
LANE_FN vf etc_hue_variation(const vu *texels, const EtcPlane *planes, const EtcMetric *metric)
{
    vf mean[3], variation[3], squares = splat(0);
    UNROLL
    for (int i = 0; i < 16; i++) {
        vf luma = etc_texel_luma(metric, texels[i]);
        squares = vfma(luma, luma, squares);
    }
    UNROLL
    for (int c = 0; c < 3; c++) {
        mean[c] = planes[c].mean;
        variation[c] = vfma(mean[c] * -16, mean[c], planes[c].energy);
    }
    vf luma = etc_luma(metric, mean);
    return vfma(vfma(luma * 16, luma, -squares), metric->share, etc_luma(metric, variation));
}

/* Replaces a quick ETC1 block, whose error leaves out the energy, where one of ETC2's modes is better. */
LANE_FN void etc_quick_modes(const vu *texels, const EtcMetric *metric, int one_bit_alpha, EtcBest *best,
                             vu *tail)
{
    const EtcEffort effort = etc_effort(QUALITY_FAST, one_bit_alpha);
    EtcPlane planes[3] = {etc_fit_plane(texels, 0), etc_fit_plane(texels, 1), etc_fit_plane(texels, 2)};
    vf energy[3] = {planes[0].energy, planes[1].energy, planes[2].energy};
    best->error += etc_luma(metric, energy);
    EtcPlanar planar = etc_round_planar(planes, metric);
    *tail = upick(planar.error < best->error, planar.tail, *tail);
    etc_keep(best, planar.error, planar.head);
    vi wanted = best->error > 16 * effort.duo_floor * metric->total;
    /* T and H cost more than all else here, and gain little over 4-bit halves unless there are two hues.
     * Trying them regardless gains 0.02 / 0.04 dB; twice this share of the error costs 0.03 / 0.84. */
    if (!one_bit_alpha)
        wanted &= etc_hue_variation(texels, planes, metric) > best->error * 0.7f;
    if (!any_lane(wanted))
        return;
    EtcGroup group;
    etc_load_group(&group, 16, metric, texels);
    vu before = best->head;
    etc_search_duos(&group, metric, &effort, splat(1), wanted, best);
    if (any_lane(best->head != before))
        *tail = upick(best->head != before, etc_choose_tail(texels, metric, best->head, 0, 1), *tail);
}

/* Encodes texels that all weigh the same, whatever their alpha. */
LANE_FN void etc_encode_evenly(const vu *texels, EtcFormat format, int quality, const EncodeParams *params,
                               vu *block)
{
    EtcMetric metric = etc_metric(params, 0);
    if (quality != QUALITY_FAST) {
        etc_search(texels, format, quality, &metric, splat(1), block);
        return;
    }
    EtcBest best;
    vu tail;
    best.error = etc_quick_halves(texels, &metric, format == ETC_FORMAT_ONE_BIT, &best.head, &tail);
    if (format != ETC_FORMAT_ETC1)
        etc_quick_modes(texels, &metric, format == ETC_FORMAT_ONE_BIT, &best, &tail);
    block[0] = swap_bytes(best.head);
    block[1] = swap_bytes(tail);
}
