/* Finds good base colours and tables for half an ETC1 block: a scan along the grey axis for those whose
 * paints do not clamp, then refits from a few starts for those whose paints do. */
#pragma once

#include "kernels/etc/effort.h"
#include "kernels/etc/half.h"

/* A colour that slides along the grey axis rounds to three hues in turn. Gives the middle of the
 * slide for each, in levels; the longest comes first, since it is also the truest. */
LANE_FN void etc_hue_slides(const vf *level, vf *slides)
{
    vf part[3];
    UNROLL
    for (int c = 0; c < 3; c++)
        part[c] = level[c] - vfloor(level[c]);
    vf low = vmin(vmin(part[0], part[1]), part[2]), high = vmax(vmax(part[0], part[1]), part[2]);
    vf middle = vclamp(part[0], vmin(part[1], part[2]), vmax(part[1], part[2]));
    vf span[3] = {middle - low, high - middle, low + 1 - high};
    slides[0] = 0.5f - (low + middle) * 0.5f;
    slides[1] = 0.5f - (middle + high) * 0.5f;
    slides[2] = (high + low) * -0.5f;
    slides[2] -= vround(slides[2]);
    UNROLL
    for (int swap = 0; swap < 3; swap++) {
        int a = swap & 1, b = a + 1;
        vi longer = span[b] > span[a];
        vf slide = slides[a], shorter = vmin(span[a], span[b]);
        slides[a] = pick(longer, slides[b], slide);
        slides[b] = pick(longer, slide, slides[b]);
        span[a] = vmax(span[a], span[b]);
        span[b] = shorter;
    }
}

/* Tries base colours along the grey line through `center`. */
LANE_FN void etc_scan(const EtcHalf *part, const EtcMetric *metric, const vf *center, int bits,
                      const EtcScan *scan, vu *list, int kept)
{
    vf exact[3], slides[3], level[3];
    UNROLL
    for (int c = 0; c < 3; c++)
        exact[c] = center[c] * etc_levels_per_value(bits);
    etc_hue_slides(exact, slides);
    NO_UNROLL
    for (int hue = 0; hue < scan->hues; hue++) {
        vf slide = hue == 0 ? slides[0] : hue == 1 ? slides[1] : slides[2];
        int count = hue < scan->wide_hues ? 2 * scan->reach + 1 : 2;
        vf first = splat((float)-scan->reach);
        if (hue >= scan->wide_hues) {
            etc_unpack_levels(etc_choice_levels(list[0]), level);
            vf winner = (level[0] - exact[0] + (level[1] - exact[1]) + (level[2] - exact[2])) * (1.f / 3);
            first = vround(winner - slide - 0.5f);
        }
        NO_UNROLL
        for (int n = 0; n < count; n++) {
            UNROLL
            for (int c = 0; c < 3; c++)
                level[c] = vclamp(vround(exact[c] + slide) + first + (float)n, 0, etc_top_level(bits));
            etc_shortlist(list, kept, etc_try_base(part, metric, level, bits));
        }
    }
}

typedef struct {
    vf mean[3], dark[3], bright[3];
} EtcOutline;

LANE_FN void etc_outline(const EtcHalf *part, EtcOutline *outline)
{
    vf low = splat(ETC_HUGE), high = splat(-1);
    etc_mean(part->group.whole, outline->mean);
    UNROLL
    for (int c = 0; c < 3; c++)
        outline->dark[c] = outline->bright[c] = outline->mean[c];
    UNROLL
    for (int i = 0; i < 8; i++) {
        vi counts = part->group.weight[i] > 0;
        vi darker = counts & (part->luma[i] < low), brighter = counts & (part->luma[i] > high);
        low = pick(darker, part->luma[i], low);
        high = pick(brighter, part->luma[i], high);
        UNROLL
        for (int c = 0; c < 3; c++) {
            outline->dark[c] = pick(darker, part->group.color[i][c], outline->dark[c]);
            outline->bright[c] = pick(brighter, part->group.color[i][c], outline->bright[c]);
        }
    }
}

/* Clamping lets one paint be black, white or saturated while the others match the remaining texels,
 * far from where the scan looks. A start puts one paint on one colour. Its bits are: 2 for the colour
 * (the extreme nearer to mid-grey, the other extreme, the mean), 2 for the paint, counted from the side
 * that clamps, and 3 to add to the table that just spans the texels. These come first, having gained
 * most on photographs and game art. */
#define ETC_LIKELY_STARTS 8
TABLE int etc_likely_starts[ETC_LIKELY_STARTS] = {72, 24, 17, 16, 31, 34, 11, 44};

LANE_FN void etc_try_starts(const EtcHalf *part, const EtcMetric *metric, const EtcOutline *outline,
                            int count, vu *list, int kept)
{
    const vf *dark = outline->dark, *bright = outline->bright;
    vi light = etc_luma(metric, dark) + etc_luma(metric, bright) > 255 * metric->total;
    vf range = vmax(vmax(bright[0] - dark[0], bright[1] - dark[1]), vmax(bright[2] - dark[2], 1));
    vi spanning = round_int(vclamp(etc_table_for(range * 0.5f), 0, 7));
    NO_UNROLL
    for (int n = 0; n < count; n++) {
        int start = count <= ETC_LIKELY_STARTS ? etc_likely_starts[n] : n, paint = start >> 3 & 3;
        vi table = (spanning + start) & 7;
        vf moves[4], level[3], color[3];
        etc_table_moves(part, table, moves);
        vf move = paint < 2 ? (paint ? moves[1] : moves[0]) : (paint == 2 ? moves[2] : moves[3]);
        move = pick(light, -move, move);
        UNROLL
        for (int c = 0; c < 3; c++) {
            vf inner = pick(light, dark[c], bright[c]), outer = pick(light, bright[c], dark[c]);
            level[c] = etc_nearest_level((start < 32   ? inner
                                          : start < 64 ? outer
                                                       : outline->mean[c]) -
                                             move,
                                         5);
        }
        etc_color_of(level, 5, color);
        EtcPaint paints[4];
        UNROLL
        for (int k = 0; k < 4; k++)
            paints[k] = etc_paint(metric, color, moves[k]);
        etc_shortlist(list, kept, etc_choice(etc_palette_error(&part->group, 8, paints), table, level));
    }
}

/* How near the darkest or brightest texel comes to 0 or 255 in any channel. */
LANE_FN vf etc_headroom(const EtcOutline *outline)
{
    vf room = splat(255);
    UNROLL
    for (int c = 0; c < 3; c++)
        room = vmin(room, vmin(outline->dark[c], 255 - outline->bright[c]));
    return room;
}

/* Gives a shortlist of 5-bit choices and, unless `coarse` is unwanted, the best 4-bit one. */
LANE_FN void etc_search_half(const EtcHalf *part, const EtcMetric *metric, const EtcEffort *effort,
                             int want_coarse, vu *fine, vu *coarse)
{
    EtcOutline outline;
    etc_outline(part, &outline);
    vf center[3];
    etc_center(metric, outline.mean, etc_luma(metric, outline.dark), etc_luma(metric, outline.bright),
               center);
    vu starts[ETC_MOST_REFITS];
    UNROLL
    for (int i = 0; i < effort->shortlist; i++)
        fine[i] = usplat(ETC_NO_CHOICE);
    UNROLL
    for (int i = 0; i < effort->refits; i++)
        starts[i] = usplat(ETC_NO_CHOICE);
    *coarse = usplat(ETC_NO_CHOICE);
    etc_scan(part, metric, center, 5, &effort->fine, fine, effort->shortlist);
    if (want_coarse)
        etc_scan(part, metric, center, 4, &effort->coarse, coarse, 1);

    /* A clamped paint is at least the headroom away from its texels. */
    vf room = etc_headroom(&outline);
    vi clamps = room * room * (effort->clamp_doubt * metric->total) < etc_choice_error(fine[0]) + 1;
    if (!effort->starts || !any_lane(clamps))
        return;
    etc_try_starts(part, metric, &outline, effort->starts, starts, effort->refits);
    NO_UNROLL
    for (int turn = 0; turn < effort->refits + effort->polishes; turn++) {
        /* The last turns go over the winners once more. */
        int polish = turn - effort->refits, bits = polish >= 0 && polish & 1 && want_coarse ? 4 : 5;
        vu start = polish < 0 ? starts[turn] : bits == 4 ? *coarse : fine[0];
        vf level[3], color[3];
        etc_unpack_levels(etc_choice_levels(start), level);
        etc_color_of(level, bits, color);
        EtcRefit fit;
        vi table = etc_choice_table(start);
        etc_refit(part, metric, color, table, &fit);
        UNROLL
        for (bits = 5; bits >= 5 - want_coarse; bits--) {
            EtcBase base = etc_round_freely(metric, fit.clusters, fit.moves, 4, fit.ideal, bits);
            vu choice =
                upick(clamps, etc_choice(base.error + part->group.energy, table, base.level), ETC_NO_CHOICE);
            etc_shortlist(bits == 5 ? fine : coarse, bits == 5 ? effort->shortlist : 1, choice);
        }
    }
}
