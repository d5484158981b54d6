/* One step of the search for a colour block: the best RGB565 ends for given places, by exact error. */
#pragma once

#include "kernels/bc/colour_fit.h"

typedef struct {
    Line line; /* its ends are RGB565 colours */
    vf top;
    vf error; /* less a constant of the block */
} Candidate;

/* The entry next to the low end, rounded as the decoder does. `part` is 1 / top. The eighth makes halves
 * round up, and leaves thirds alone. */
LANE_FN vf inner_entry(vf low, vf high, vf part)
{
    return vround(vfma(high - low, part, low + 0.125f));
}

LANE_FN vf part_of(vf top)
{
    return pick(top == 3, 1.f / 3, 0.5f);
}

/* Each texel's nearest entry in the palette as decoded, which rounding moves a little off the line. */
LANE_FN void match_texels(const Patch *patch, const Line *line, vf top, vu *places)
{
    /* A key is four times the error beyond that of place 0, plus the place. */
    vi factors[3][3], starts[3];
    vf part = part_of(top);
    UNROLL
    for (int place = 1; place < 4; place++) {
        vf start = splat(0);
        UNROLL
        for (int c = 0; c < 3; c++) {
            vf low = line->low[c], high = line->high[c], inner = inner_entry(low, high, part);
            vf entry = place == 1 ? inner : place == 2 ? pick(top == 3, low + high - inner, high) : high;
            vf factor = (entry - low) * patch->weights[c];
            factors[place - 1][c] = round_int(factor * -8);
            start = vfma(factor, entry + low, start);
        }
        starts[place - 1] = round_int(start) * 4 + place;
    }
    UNROLL
    for (int x = 0; x < 4; x++) {
        vu keys[4];
        UNROLL
        for (int y = 0; y < 4; y++) {
            vi key = isplat(0);
            UNROLL
            for (int i = 0; i < 3; i++)
                key = imin(
                    key, add_rgb_products(starts[i], patch->texels[4 * y + x], factors[i], patch->channels));
            keys[y] = as_vu(key);
        }
        places[x] = gather_bytes(keys, 0) & 3 * EACH_BYTE;
    }
}

/* A sum over the texels at each place. The high end is the last, also in a three-colour block. */
typedef struct {
    vf at[4];
} Tally;

/* From sums over all texels, and over those whose place has bit 0, bit 1 and both. */
LANE_FN Tally tally_of(vf total, vf odd, vf upper, vf both, vf top)
{
    vf high = pick(top == 3, both, upper), second = odd - both;
    return (Tally){{total - upper - second, second, upper - high, high}};
}

LANE_FN Tally tally_turned(Tally tally, vi turned, vf top)
{
    vi inner = turned & (top == 3);
    return (Tally){{pick(turned, tally.at[3], tally.at[0]), pick(inner, tally.at[2], tally.at[1]),
                    pick(inner, tally.at[1], tally.at[2]), pick(turned, tally.at[0], tally.at[3])}};
}

LANE_FN vf tally_moment(Tally tally, float third, vf last)
{
    return vfma(tally.at[3], last, vfma(tally.at[2], third, tally.at[1]));
}

/* Half the squared error in one channel, less a constant. `halves` is half the count at each place. */
LANE_FN vf channel_error(Tally halves, Tally sums, vf low, vf high, vf part)
{
    vf inner = inner_entry(low, high, part), outer = low + high - inner;
    vf error = low * vfma(halves.at[0], low, -sums.at[0]);
    error = vfma(high, vfma(halves.at[3], high, -sums.at[3]), error);
    error = vfma(inner, vfma(halves.at[1], inner, -sums.at[1]), error);
    return vfma(outer, vfma(halves.at[2], outer, -sums.at[2]), error);
}

/* `first` spares the comparison. */
LANE_FN void keep_better_ends(Line *line, int c, vf *least, vf low, vf high, vf error, int first)
{
    line->low[c] = first ? low : pick(error < *least, low, line->low[c]);
    line->high[c] = first ? high : pick(error < *least, high, line->high[c]);
    *least = first ? error : vmin(error, *least);
}

/* The first of `count` consecutive codes around a value. */
LANE_FN vf first_code(vf value, int count, int c)
{
    vf code = vfma(value, codes_per_value(c), 0.5f - 0.5f * (float)count);
    return vround(vclamp(code, 0, top_code(c) + 1 - (float)count));
}

/* With the places fixed, the channels are independent. Each tries `reach` low ends around the
 * least-squares one, and for each the two high ends around the best. */
LANE_FN Candidate fit_places(const Patch *patch, const vu *places, vf top, int reach)
{
    vu odd[4], upper[4], both[4];
    UNROLL
    for (int x = 0; x < 4; x++) {
        odd[x] = shares_with_bit(patch, places, x, 0);
        upper[x] = shares_with_bit(patch, places, x, 1);
        both[x] = odd[x] & upper[x];
    }
    Tally counts = tally_of(patch->count, column_sum(odd), column_sum(upper), column_sum(both), top), sums[3];
    Moments moments = {tally_moment(counts, 2, top), tally_moment(counts, 4, top * top)};
    UNROLL
    for (int c = 0; c < 3; c++) {
        const vu *columns = patch->columns[c];
        sums[c] = tally_of(patch->sums[c], column_dot(columns, odd), column_dot(columns, upper),
                           column_dot(columns, both), top);
        moments.products[c] = tally_moment(sums[c], 2, top);
    }
    Fit fit = fit_line(patch, &moments, top);
    Tally halves = tally_turned(counts, fit.turned, top);
    UNROLL
    for (int i = 0; i < 4; i++)
        halves.at[i] *= 0.5f;

    Candidate found = {.top = top, .error = splat(0)};
    vf part = part_of(top);
    UNROLL
    for (int c = 0; c < 3; c++) {
        if (c >= patch->channels)
            continue;
        Tally turned = tally_turned(sums[c], fit.turned, top);
        vf least = splat(0), first_low = first_code(fit.line.low[c], reach, c);
        UNROLL
        for (int i = 0; i < reach; i++) {
            vf low = value_of_code(first_low + (float)i, c),
               first_high = first_code(high_given_low(&fit, low, c), 2, c);
            UNROLL
            for (int k = 0; k < 2; k++) {
                vf high = value_of_code(first_high + (float)k, c);
                vf error = channel_error(halves, turned, low, high, part);
                keep_better_ends(&found.line, c, &least, low, high, error, i + k == 0);
            }
        }
        found.error = vfma(least, patch->weights[c], found.error);
    }
    return found;
}

LANE_FN void keep_better(Candidate *best, Candidate other)
{
    vi better = other.error < best->error;
    UNROLL
    for (int c = 0; c < 3; c++) {
        best->line.low[c] = pick(better, other.line.low[c], best->line.low[c]);
        best->line.high[c] = pick(better, other.line.high[c], best->line.high[c]);
    }
    best->top = pick(better, other.top, best->top);
    best->error = vmin(other.error, best->error);
}
