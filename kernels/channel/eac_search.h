/* Searches EAC's tables, multipliers and bases by exact error.
 *
 * A start lays one table over the values' range, stretched and shifted, and rounds that to a multiplier and a
 * base. Each value's miss follows from the table's symmetry in two steps. The base then moves by the mean
 * miss, unless the palette does better where it is, clamped at a limit. The one knob is how many starts a
 * level tries.
 *
 * Values count in 8-bit steps, also when `eleven` says that the block holds 11 bits.
 * Pairs of figures in dB are changes on photographs / game art, measured as docs/architecture.md says. */
#pragma once

#include "kernels/channel/eac_layout.h"
#include "kernels/channel/range.h"

typedef struct {
    vf base, multiplier;
    vi table;
    vf error;
} EacChoice;

/* A table's values lie in pairs, at four distances either side of a centre. */
typedef struct {
    vf centre, distances[4];
} EacPalette;

LANE_FN float eac_top(int eleven)
{
    return eleven ? 2047.f / 8 : 255;
}

/* With 11 bits, a multiplier of 0 stands for an eighth. */
LANE_FN vf eac_scale(vf multiplier)
{
    return vmax(multiplier, 0.125f);
}

/* From the centre to the base. */
LANE_FN vf eac_lift(vf multiplier, int eleven)
{
    return vfma(eac_scale(multiplier), 0.5f, eleven ? -0.5f : 0.f);
}

LANE_FN EacPalette eac_palette(EacChoice choice, int eleven)
{
    EacPalette palette = {choice.base - eac_lift(choice.multiplier, eleven)};
    vi digits = lookup16(eac_tables, choice.table);
    UNROLL
    for (int i = 0; i < 4; i++)
        palette.distances[i] = (to_float(digits >> 4 * i & 15) + 0.5f) * eac_scale(choice.multiplier);
    return palette;
}

LANE_FN vf with_sign_of(vf size, vf sign)
{
    return bits_float(float_bits(size) | as_vi(as_vu(float_bits(sign)) & 0x80000000));
}

/* Each value less the nearest in the palette, were that not clamped. */
LANE_FN void eac_misses(const vf *values, EacPalette palette, vf *misses)
{
    const vf *d = palette.distances;
    vf inner = (d[0] + d[1]) * 0.5f, outer = (d[2] + d[3]) * 0.5f, border = (d[1] + d[2]) * 0.5f;
    UNROLL
    for (int i = 0; i < 16; i++) {
        /* Step to the middle of the nearest two values, then to one of them. */
        vf miss = values[i] - palette.centre;
        vi far = vabs(miss) > border;
        miss -= with_sign_of(pick(far, outer, inner), miss);
        misses[i] = miss - with_sign_of(pick(far, d[3] - outer, d[1] - inner), miss);
    }
}

/* A palette that overshoots the range holds its limits instead. 1024 puts a limit out of reach. */
LANE_FN vf eac_clamped_error(const vf *values, const vf *misses, vi has_zero, vi has_top, int eleven)
{
    vf zero = pick(has_zero, 0, -1024), top = pick(has_top, eac_top(eleven), 1024),
       sums[2] = {splat(0.f), splat(0.f)};
    UNROLL
    for (int i = 0; i < 16; i++) {
        vf miss = vmin(vabs(misses[i]), vmin(values[i] - zero, top - values[i]));
        sums[i % 2] = vfma(miss, miss, sums[i % 2]);
    }
    return sums[0] + sums[1];
}

/* Also moves the base by the mean miss, whose effect is known without another look at the values. */
LANE_FN void eac_try(const vf *values, EacChoice choice, int eleven, EacChoice *best)
{
    EacPalette palette = eac_palette(choice, eleven);
    vf misses[16], sums[2], squares[2];
    eac_misses(values, palette, misses);
    UNROLL
    for (int i = 0; i < 16; i++) {
        sums[i % 2] = i < 2 ? misses[i] : sums[i % 2] + misses[i];
        squares[i % 2] = vfma(misses[i], misses[i], i < 2 ? splat(0.f) : squares[i % 2]);
    }
    vf sum = sums[0] + sums[1];
    vf move = vclamp(vround(sum * 0.0625f), -choice.base, 255 - choice.base);
    vf error = vfma(move, vfma(move, 16, -2 * sum), squares[0] + squares[1]);
    vi has_zero = palette.centre < palette.distances[3];
    vi has_top = palette.centre + palette.distances[3] > eac_top(eleven);
    if (any_lane(has_zero | has_top)) {
        vf clamped = eac_clamped_error(values, misses, has_zero, has_top, eleven);
        vi stays = (has_zero | has_top) & (clamped < error);
        move = pick(stays, 0, move);
        error = pick(stays, clamped, error);
    }
    vi better = error < best->error;
    best->base = pick(better, choice.base + move, best->base);
    best->multiplier = pick(better, choice.multiplier, best->multiplier);
    best->table = ipick(better, choice.table, best->table);
    best->error = vmin(error, best->error);
}

/* Whole figures that a block can hold. Alpha may not have a multiplier of 0. */
LANE_FN EacChoice eac_snap(vi table, vf multiplier, vf centre, int eleven)
{
    multiplier = vround(vclamp(multiplier, eleven ? 0.f : 1.f, 15));
    return (EacChoice){vround(vclamp(centre + eac_lift(multiplier, eleven), 0, 255)), multiplier, table};
}

/* A table laid over the values' range, then stretched and shifted by quarters of a step. */
typedef struct {
    int table, stretch, shift;
} EacStart;

/* One over each table's width. */
TABLE float eac_densities[16] = {1.f / 29, 1.f / 25, 1.f / 25, 1.f / 25, 1.f / 23, 1.f / 21,
                                 1.f / 21, 1.f / 21, 1.f / 19, 1.f / 19, 1.f / 19, 1.f / 19,
                                 1.f / 19, 1.f / 19, 1.f / 17, 1.f / 17};

LANE_FN EacChoice eac_lay(ValueRange range, EacStart start, int eleven)
{
    vf fitting = (range.high - range.low) * eac_densities[start.table];
    vf multiplier = vfma(vmax(fitting * 0.25f, 1), (float)start.stretch * 0.25f, fitting);
    /* An eighth is the next multiplier below 1, and serves a range that it nearly spans. Half this threshold
     * costs 0.01 / 0.05 dB, and twice it 0.02 / 0.11. */
    if (eleven)
        multiplier = pick(fitting < 0.15f, 0, vmax(multiplier, 1));
    vf centre = vfma(vmax(fitting, 1), (float)start.shift * 0.25f, (range.low + range.high) * 0.5f);
    return eac_snap(isplat(start.table), multiplier, centre, eleven);
}

/* The first two hold any constant, and any mix of the two limits. The rest were picked one by one for the
 * most gain on photographs, painted textures, masks and alpha. Against 48 starts in R11, 10 cost
 * 0.76 / 1.14 dB, 24 cost 0.25 / 0.28, and all 368 gain 0.29 / 0.39. */
#define EAC_FIRST_STARTS 10
#define EAC_LIKELY_STARTS 48
TABLE EacStart eac_likely_starts[EAC_LIKELY_STARTS] = {
    {13, -1, 0}, {3, 1, 0},   {9, 0, 1},   {1, 1, -5}, {5, 0, 2},  {11, -1, 0}, {15, 0, 0},  {2, 0, 1},
    {11, 2, -6}, {9, 1, -2},  {14, 0, 0},  {0, 0, 0},  {9, 1, 3},  {1, -1, 1},  {11, 2, 6},  {10, 0, 1},
    {7, 0, 0},   {8, 0, -1},  {13, 5, 3},  {6, 3, -6}, {1, 2, 6},  {11, 0, 2},  {10, 1, -3}, {8, 1, -2},
    {4, 0, -1},  {8, 0, 2},   {2, 2, 7},   {4, 3, -9}, {7, 2, 2},  {5, 0, -1},  {2, -1, -2}, {13, 5, -1},
    {8, 2, -6},  {14, -1, 1}, {7, 2, 5},   {10, 1, 5}, {7, 2, -4}, {9, -1, -1}, {2, 2, -8},  {14, 0, -2},
    {0, 1, 4},   {8, 2, 6},   {11, 1, -3}, {15, 2, 6}, {2, 1, 4},  {9, 1, -5},  {1, 0, -2},  {4, 2, 6},
};

/* After them, every table is laid in each of these ways: a stretch and a shift. */
#define EAC_WAYS 20
TABLE int eac_ways[EAC_WAYS][2] = {
    {1, 3},  {3, 11}, {1, -4},  {5, -17}, {2, -11}, {-1, -1}, {1, 5},   {8, -21}, {1, 1},  {2, 8},
    {3, 15}, {3, -7}, {8, -10}, {6, 18},  {4, -2},  {-1, 2},  {10, 21}, {3, -16}, {0, -2}, {6, 0},
};
#define EAC_ALL_STARTS (EAC_LIKELY_STARTS + 16 * EAC_WAYS)

LANE_FN EacStart eac_start_at(int number)
{
    int cell = number - EAC_LIKELY_STARTS;
    if (cell < 0)
        return eac_likely_starts[number];
    return (EacStart){cell % 16, eac_ways[cell / 16][0], eac_ways[cell / 16][1]};
}

/* The best from the first `count` starts. */
LANE_FN EacChoice eac_search(const vf *values, int count, int eleven)
{
    ValueRange range = value_range(values);
    EacChoice best = {splat(0.f), splat(0.f), isplat(0), splat(1e9f)};
    NO_UNROLL
    for (int i = 0; i < count; i++) {
        if (all_lanes(best.error == 0))
            break;
        eac_try(values, eac_lay(range, eac_start_at(i), eleven), eleven, &best);
    }
    return best;
}
