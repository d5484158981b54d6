/* Predicts the error of every mode for one shape, and keeps a shortlist of the best.
 *
 * A shape is a pattern, or the channel of a second plane, with the ideal endpoints that follow from it. A
 * mode's error is taken to be the sum of what lies off the lines, what the grid loses, the rounding of the
 * weights, and the price of the endpoints in the bits that are left. */
#pragma once

#include "kernels/astc/formats.h"
#include "kernels/astc/loss.h"

#define MOST_SHAPES 16
#define MOST_TRIALS 16
/* The ranges of weights, from the coarsest, whose rounding error is measured and not only estimated. */
#define MEASURED_RANGES 6
#define NO_CHANNEL 4
#define FEWEST_WEIGHT_BITS 24

TABLE int weight_levels[16] = {2, 3, 4, 5, 6, 8, 10, 12, 16, 20, 24, 32};

/* A shape is stored as its pattern, with the second plane's channel above that, and then a word for each
 * partition and channel: both endpoints, in 32nds. */
#define SHAPE_WORDS (1 + 4 * MOST_PARTITIONS)

typedef struct {
    vf errors[MOST_TRIALS];
    vi names[MOST_TRIALS]; /* the mode, then five bits for the shape, then the formats from bit 16 */
    vi shapes[MOST_SHAPES * SHAPE_WORDS];
} Shortlist;

LANE_FN vi shape_named(vi name)
{
    return name >> 11 & 31;
}

typedef struct {
    vf places[ASTC_MOST_TEXELS]; /* of each texel along its line */
    vf losses[LOSS_CELLS];
    Price prices[MOST_PARTITIONS * KINDS];
    Offer offers[MOST_OFFERS];
} Forecast;

typedef struct {
    vf lengths;                   /* the sum over texels of their line's squared length */
    vf measured[MEASURED_RANGES]; /* the error of rounding the weights as they are */
} Rounding;

/* Writes the places of one partition's texels, and gives the least and the greatest. */
LANE_FN void place_texels(const Source *source, vi pattern, int partition, const Line *line, vf *places,
                          vf *range)
{
    vf factors[4], low = splat(0), high = splat(0);
    UNROLL
    for (int c = 0; c < 4; c++)
        factors[c] = line->axis[c] * source->roots[c];
    vf origin = dot4(factors, line->mean);
    vi members = isplat(0);
    NO_UNROLL
    for (int i = 0; i < source->count; i++) {
        members = next_members(source->tables, pattern, i, members);
        vf place = pick((members & 3) == partition, project(source, i, factors) - origin, 0);
        places[i] = partition ? places[i] + place : place;
        low = vmin(low, place);
        high = vmax(high, place);
    }
    range[0] = low;
    range[1] = high;
}

/* Drawn blocks often have a few distinct colours, which coarse levels may hit exactly. */
LANE_FN void measure_rounding(const Source *source, vi pattern, int partition, const vf *places,
                              const vf *range, Rounding *rounding)
{
    vf length = range[1] - range[0], shrink = recip(length + 1e-3f), errors[MEASURED_RANGES] = {splat(0)};
    vi members = isplat(0);
    NO_UNROLL
    for (int i = 0; i < source->count; i++) {
        members = next_members(source->tables, pattern, i, members);
        vf weight = pick((members & 3) == partition, (places[i] - range[0]) * shrink, 0);
        UNROLL
        for (int r = 0; r < MEASURED_RANGES; r++) {
            float steps = (float)(weight_levels[r] - 1);
            vf miss = vfma(weight, steps, 0x1.8p23f - vfma(weight, steps, 0x1.8p23f));
            errors[r] = vfma(miss, miss, errors[r]);
        }
    }
    UNROLL
    for (int r = 0; r < MEASURED_RANGES; r++)
        rounding->measured[r] = vfma(errors[r], length * length, rounding->measured[r]);
}

/* What a grid loses of a texel's colour counts only as far as that shows. */
LANE_FN void fade_places(const Source *source, vi pattern, int partition, const Line *line, vf *places)
{
    vf colour = vfma(-line->axis[3], line->axis[3], 1);
    vi members = isplat(0);
    NO_UNROLL
    for (int i = 0; i < source->count; i++) {
        members = next_members(source->tables, pattern, i, members);
        vf seen = vfma(visibility(source, i) - 1, colour, 1);
        places[i] *= pick(source->graded & ((members & 3) == partition), seen * rsqrt_of(seen), 1);
    }
}

/* Puts a candidate in its place, after any that are as good. */
LANE_FN void shortlist(Shortlist *list, int length, vf error, vi name)
{
    int i = length - 1;
    NO_UNROLL
    for (; i > 0 && any_lane(error < list->errors[i - 1]); i--) {
        vi earlier = error < list->errors[i - 1], here = error < list->errors[i];
        list->names[i] = ipick(earlier, list->names[i - 1], ipick(here, name, list->names[i]));
        list->errors[i] = vmax(list->errors[i - 1], vmin(error, list->errors[i]));
    }
    list->names[i] = ipick(error < list->errors[i], name, list->names[i]);
    list->errors[i] = vmin(error, list->errors[i]);
}

/* The error of the cheapest offer beside weights of that many bits. It never falls as they get more. */
LANE_FN vf price_colours(const Source *source, const Offer *offers, int count, int bits, vi *formats)
{
    vf least = splat(HOPELESS);
    *formats = isplat(0);
    NO_UNROLL
    for (const Offer *offer = offers; offer < offers + count; offer++) {
        Price price = offer->price;
        vf error = vfma(price.noise, source->search->colour_noise[offer->table - bits], price.miss);
        error = bits > offer->most_bits ? splat(HOPELESS) : error;
        *formats = ipick(error < least, price.formats, *formats);
        least = vmin(least, error);
    }
    return least;
}

typedef struct {
    int number, partitions, dual;
    vi pattern, channel;
    vi wanted;   /* the lanes that may take it */
    vi measured; /* those for which measure_rounding() is worth its time */
} Shape;

STAGE_FN void rank_modes(const Source *source, const Shape *shape, const Rounding *rounding, vf astray,
                         int trials, Forecast *forecast, Shortlist *list)
{
    const GLOBAL AstcModeList *modes = &source->search->lists[shape->partitions > 1 ? 2 : shape->dual];
    vf worst = list->errors[trials - 1], estimated[ASTC_WEIGHT_RANGES], measured[ASTC_WEIGHT_RANGES];
    int offers =
        make_offers(forecast->prices, shape->partitions, shape->dual, astray, worst, forecast->offers);
    UNROLL
    for (int r = 0; r < ASTC_WEIGHT_RANGES; r++) {
        float steps = (float)(weight_levels[r] - 1);
        estimated[r] =
            rounding->lengths * (recip(splat((steps + 1) * (steps + 1))) * (WEIGHT_NOISE * (1.f / 12)));
        measured[r] = r < MEASURED_RANGES
                          ? rounding->measured[r] * (recip(splat(steps * steps)) * MEASURED_NOISE)
                          : splat(HOPELESS);
        measured[r] = pick(shape->measured, measured[r], HOPELESS);
    }
    vi formats;
    vf cheapest = price_colours(source, forecast->offers, offers, FEWEST_WEIGHT_BITS, &formats);
    NO_UNROLL
    for (int g = 0; g < modes->grid_count; g++) {
        AstcGrid grid = modes->grids[g];
        vf loss = forecast->losses[grid.cell], base = loss + astray;
        if (!any_lane(base + cheapest < worst))
            continue;
        NO_UNROLL
        for (int m = grid.first; m < grid.end; m++) {
            int mode = modes->modes[m], range = mode >> 11 & 15, bits = mode >> 16;
            vf error = base + vmin(estimated[range] * grid.noise, vfma(loss, MEASURED_BLUR, measured[range]));
            if (!any_lane(error + cheapest < worst))
                continue;
            error += price_colours(source, forecast->offers, offers, bits, &formats);
            if (!any_lane(error < worst))
                continue;
            shortlist(list, trials, error, formats << 16 | shape->number << 11 | (mode & 2047));
            worst = list->errors[trials - 1];
        }
    }
}

LANE_FN void store_shape_ends(vi *words, const Ends *ends)
{
    UNROLL
    for (int c = 0; c < 4; c++)
        words[c] = as_vi(hpack(round_int(vclamp(ends->low[c], -999, 999) * 32),
                               round_int(vclamp(ends->high[c], -999, 999) * 32)));
}

/* Gives what lies off its lines. */
STAGE_FN vf predict_shape(const Source *source, const Moments *whole, const Shape *shape, int trials,
                          Forecast *forecast, Shortlist *list)
{
    Line lines[MOST_PARTITIONS];
    vf scales[4], astray = pick(shape->wanted, 0, HOPELESS);
    UNROLL
    for (int c = 0; c < 4; c++)
        scales[c] = pick(shape->channel == c, 0, source->roots[c]);
    lines_of(source, whole, shape->pattern, shape->partitions, scales, lines);
    NO_UNROLL
    for (int k = 0; k < shape->partitions; k++)
        astray += lines[k].astray;
    if (shape->dual) {
        lines[1] = lines[0];
        UNROLL
        for (int c = 0; c < 4; c++)
            lines[1].axis[c] = pick(shape->channel == c, 1, 0);
    }
    vi *words = list->shapes + shape->number * SHAPE_WORDS;
    words[0] = shape->pattern | shape->channel << 12;
    /* Hard alpha may need the ends of two planes even if no mode of theirs is listed. */
    if (!any_lane((astray < list->errors[trials - 1]) | (source->hard & (isplat(shape->dual) != 0))))
        return astray;

    Rounding rounding = {splat(0)};
    Ends ends;
    vf spread = splat(0);
    NO_UNROLL
    for (int n = 0; n < shape->partitions + shape->dual; n++) {
        int k = shape->dual ? 0 : n, second = n != k;
        Line line = lines[n];
        vf range[2];
        place_texels(source, shape->pattern, k, &line, forecast->places, range);
        if (any_lane(shape->wanted & shape->measured))
            measure_rounding(source, shape->pattern, k, forecast->places, range, &rounding);
        if (any_lane(source->graded))
            fade_places(source, shape->pattern, k, &line, forecast->places);
        UNROLL
        for (int c = 0; c < 4; c++) {
            vf direction = line.axis[c] * recip_fine(source->roots[c] + 1e-6f);
            ends.low[c] = vfma(direction, range[0], second ? ends.low[c] : line.mean[c]);
            ends.high[c] = vfma(direction, range[1], second ? ends.high[c] : line.mean[c]);
        }
        vf length = range[1] - range[0];
        vf count = vfma(line.axis[3] * line.axis[3], line.texels - line.count, line.count);
        rounding.lengths = vfma(length * length, count, rounding.lengths);
        /* Weights that are spread evenly have a variance of 1/12. */
        spread = second ? vmax(spread, line.count * 0.08f) : line.along * recip(vfma(length, length, 1e-3f));
        if (k == shape->partitions - 1)
            add_losses(source, forecast->places, !second, forecast->losses);
        if (shape->dual && !second)
            continue;
        price_kinds(source, &ends, &line, spread, forecast->prices + k * KINDS);
        store_shape_ends(words + 1 + 4 * k, &ends);
    }
    rank_modes(source, shape, &rounding, astray, trials, forecast, list);
    return astray;
}
