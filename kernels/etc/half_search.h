/* Finds good base colours and tables for half an ETC1 block: a scan along the grey axis for those whose
 * paints do not clamp, then refits from a few starts for those whose paints do. */
#pragma once

#include "kernels/etc/effort.h"
#include "kernels/etc/half.h"
#include "kernels/lanes/at_once.h"

/* Enough for a round of starts, and for the scans of `normal`. */
#define ETC_AT_ONCE AT_ONCE(12)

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

/* Tries `count` base colours, each a level brighter than the last. */
LANE_FN void etc_try_bases(const EtcHalf *part, const EtcMetric *metric, const vf *darkest, int count,
                           int bits, vu *list, int kept)
{
    NO_UNROLL
    for (int first = 0; first < count; first += ETC_AT_ONCE) {
        int batch = batch_of(count - first, ETC_AT_ONCE);
        vf levels[ETC_AT_ONCE][3];
        EtcFlat bases[ETC_AT_ONCE];
        vi tables[ETC_AT_ONCE];
        FOR_BATCH (n, batch) {
            UNROLL
            for (int c = 0; c < 3; c++)
                levels[n][c] = vclamp(darkest[c] + (float)(first + n), 0, etc_top_level(bits));
            bases[n] = etc_flat(part, metric, levels[n], bits);
        }
        FOR_BATCH (n, batch)
            tables[n] = etc_best_table(part, metric, bases[n]);
        FOR_BATCH (n, batch)
            etc_shortlist(list, kept, etc_choice_with(tables[n], levels[n]));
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
        UNROLL
        for (int c = 0; c < 3; c++)
            level[c] = vround(exact[c] + slide) + first;
        etc_try_bases(part, metric, level, count, bits, list, kept);
    }
}

typedef struct {
    vf mean[3], center[3];
    vf inner[3], outer[3]; /* the darkest and brightest texels; the inner is nearer to mid-grey */
    vi light;              /* a mask: the outer is the brightest */
    vi table;              /* whose large moves just span the two */
    vf headroom;           /* how near they come to 0 or 255 in any channel */
} EtcOutline;

LANE_FN void etc_outline(const EtcHalf *part, const EtcMetric *metric, EtcOutline *outline)
{
    vf dark[3], bright[3], low = splat(256 * metric->total), high = splat(-1), range = splat(1);
    UNROLL
    for (int c = 0; c < 3; c++)
        dark[c] = bright[c] = splat(0);
    UNROLL
    for (int i = 0; i < 8; i++) {
        vi counts = part->group.weight[i] > 0;
        vi darker = counts & (part->luma[i] < low), brighter = counts & (part->luma[i] > high);
        low = pick(darker, part->luma[i], low);
        high = pick(brighter, part->luma[i], high);
        UNROLL
        for (int c = 0; c < 3; c++) {
            dark[c] = pick(darker, part->group.color[i][c], dark[c]);
            bright[c] = pick(brighter, part->group.color[i][c], bright[c]);
        }
    }
    etc_mean(part->group.whole, outline->mean);
    etc_center(metric, outline->mean, low, high, outline->center);
    outline->light = low + high > 255 * metric->total;
    outline->headroom = splat(255);
    UNROLL
    for (int c = 0; c < 3; c++) {
        outline->inner[c] = pick(outline->light, dark[c], bright[c]);
        outline->outer[c] = pick(outline->light, bright[c], dark[c]);
        outline->headroom = vmin(outline->headroom, vmin(dark[c], 255 - bright[c]));
        range = vmax(range, bright[c] - dark[c]);
    }
    outline->table = round_int(vclamp(etc_table_for(range * 0.5f), 0, 7));
}

/* Clamping lets one paint be black, white or saturated while the others match the remaining texels,
 * far from where the scan looks. A start puts one paint on one colour. From the top, its bits are: 2 for
 * the colour (the extreme nearer to mid-grey, the other extreme, the mean), 2 for the paint, counted
 * from the side that clamps, and 3 to add to the table that just spans the texels. Gives the table. */
LANE_FN vi etc_start(const EtcHalf *part, const EtcOutline *outline, int start, vf *level)
{
    int paint = start >> 3 & 3;
    vi table = (outline->table + start) & 7;
    vf moves[4];
    etc_table_moves(part, table, moves);
    vf move = paint < 2 ? (paint ? moves[1] : moves[0]) : (paint == 2 ? moves[2] : moves[3]);
    move = pick(outline->light, -move, move);
    UNROLL
    for (int c = 0; c < 3; c++) {
        vf anchor = start < 32 ? outline->inner[c] : start < 64 ? outline->outer[c] : outline->mean[c];
        level[c] = etc_nearest_level(anchor - move, 5);
    }
    return table;
}

/* With only one round, these are the starts: they gained most on photographs and game art. Otherwise a
 * round has all the starts of one table, so that every table gets its refits. The 12 starts of the spanning
 * table would cost 0.02 / 0.04 dB in their place. */
#define ETC_ROUND_STARTS 12
TABLE int etc_likely_starts[ETC_ROUND_STARTS] = {72, 24, 17, 16, 31, 34, 11, 44, 10, 9, 32, 25};

/* Lists the best starts of a round. */
LANE_FN void etc_try_starts(const EtcHalf *part, const EtcMetric *metric, const EtcEffort *effort,
                            const EtcOutline *outline, int turn, vu *list)
{
    etc_empty_list(list, effort->refits);
    NO_UNROLL
    for (int first = 0; first < ETC_ROUND_STARTS; first += ETC_AT_ONCE) {
        int batch = batch_of(ETC_ROUND_STARTS - first, ETC_AT_ONCE);
        vf levels[ETC_AT_ONCE][3], errors[ETC_AT_ONCE];
        vi tables[ETC_AT_ONCE];
        FOR_BATCH (n, batch) {
            int start = effort->rounds == 1 ? etc_likely_starts[first + n] : 8 * (first + n) + turn;
            tables[n] = etc_start(part, outline, start, levels[n]);
        }
        FOR_BATCH (n, batch)
            errors[n] = etc_true_error(part, metric, levels[n], 5, tables[n]);
        FOR_BATCH (n, batch)
            etc_shortlist(list, effort->refits, etc_choice(errors[n], tables[n], levels[n]));
    }
}

/* Rounding a refit cannot foresee texels changing paint, so the best choices try their neighbours. */
LANE_FN void etc_explore(const EtcHalf *part, const EtcMetric *metric, int bits, int count, vu *list,
                         int kept)
{
    vu leaders[ETC_MOST_EXPLORED];
    UNROLL
    for (int i = 0; i < count; i++)
        leaders[i] = list[i];
    NO_UNROLL
    for (int n = 0; n < count * ETC_NEIGHBOURS; n++) {
        vu leader = leaders[n / ETC_NEIGHBOURS];
        vf level[3];
        etc_unpack_levels(etc_choice_levels(leader), level);
        etc_neighbour(level, bits, n % ETC_NEIGHBOURS, level);
        vi table = etc_choice_table(leader);
        etc_shortlist(list, kept, etc_choice(etc_true_error(part, metric, level, bits, table), table, level));
    }
}

/* Gives a shortlist of 5-bit choices and, if wanted, the best 4-bit one. */
LANE_FN void etc_search_half(const EtcHalf *part, const EtcMetric *metric, const EtcEffort *effort,
                             int want_coarse, vu *fine, vu *coarse)
{
    EtcOutline outline;
    etc_outline(part, metric, &outline);
    etc_empty_list(fine, effort->shortlist);
    etc_empty_list(coarse, 1);
    etc_scan(part, metric, outline.center, 5, &effort->fine, fine, effort->shortlist);
    if (want_coarse)
        etc_scan(part, metric, outline.center, 4, &effort->coarse, coarse, 1);

    /* A clamped paint is at least the headroom away from its texels. */
    vf nearest = outline.headroom * outline.headroom * metric->total;
    vi clamps = nearest * effort->clamp_doubt < etc_choice_error(fine[0]) + 1;
    int rounds = any_lane(clamps) ? effort->rounds : 0;
    NO_UNROLL
    for (int turn = 0; turn < rounds; turn++) {
        vu starts[ETC_MOST_REFITS];
        etc_try_starts(part, metric, effort, &outline, turn, starts);
        NO_UNROLL
        for (int first = 0; first < effort->refits; first += ETC_AT_ONCE) {
            int batch = batch_of(effort->refits - first, ETC_AT_ONCE);
            EtcRefit fits[AT_ONCE(ETC_MOST_REFITS)];
            FOR_BATCH (n, batch) {
                vf level[3];
                etc_unpack_levels(etc_choice_levels(starts[first + n]), level);
                etc_attract(part, metric, level, etc_choice_table(starts[first + n]), &fits[n]);
            }
            FOR_BATCH (n, batch)
                etc_ideal_base(fits[n].clusters, fits[n].moves, 4, fits[n].ideal);
            FOR_BATCH (n, batch) {
                vi table = etc_choice_table(starts[first + n]);
                etc_shortlist(
                    fine, effort->shortlist,
                    upick(clamps, etc_round_refit(part, metric, &fits[n], table, 5), ETC_NO_CHOICE));
                if (want_coarse)
                    etc_shortlist(
                        coarse, 1,
                        upick(clamps, etc_round_refit(part, metric, &fits[n], table, 4), ETC_NO_CHOICE));
            }
        }
    }
    etc_explore(part, metric, 5, effort->explored, fine, effort->shortlist);
    etc_explore(part, metric, 4, effort->explored && want_coarse, coarse, 1);
}
