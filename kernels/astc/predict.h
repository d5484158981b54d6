/* Measures one shape, so that its modes can be ranked. A shape is a pattern, or the channel of a second
 * plane, with the ideal endpoints that follow from it. */
#pragma once

#include "kernels/astc/levels.h"
#include "kernels/astc/modes.h"

typedef struct {
    int number, partitions, dual;
    vi pattern, channel;
    vi wanted;   /* the lanes that may take it */
    vi measured; /* those for which measure_rounding() is worth its time */
} Shape;

typedef struct {
    vf places[ASTC_MOST_TEXELS] __attribute__((aligned(16))); /* of each texel along its line */
    WeightCosts costs;
} Forecast;

/* Writes the places of one partition's texels, and gives the least and the greatest. */
LANE_FN void place_texels(const Source *source, Part part, const Line *line, vf *places, vf *range)
{
    vf factors[4], low = splat(0), high = splat(0);
    UNROLL
    for (int c = 0; c < 4; c++)
        factors[c] = line->axis[c] * source->roots[c];
    vf origin = -dot4(factors, line->mean);
    EACH_SOURCE_TEXEL (source, i) {
        vf place = pick(in_part(source, &part, i), project(source, i, factors, origin), 0);
        places[i] = part.number ? places[i] + place : place;
        low = vmin(low, place);
        high = vmax(high, place);
    }
    range[0] = low;
    range[1] = high;
}

/* Drawn blocks often have a few distinct colours, which coarse levels may hit exactly. */
LANE_FN void measure_rounding(const Source *source, Part part, const vf *places, const vf *range,
                              vf *measured)
{
    vf length = range[1] - range[0], shrink = recip(length + 1e-3f), errors[MEASURED_RANGES] = {splat(0)};
    EACH_SOURCE_TEXEL (source, i) {
        vf weight = pick(in_part(source, &part, i), (places[i] - range[0]) * shrink, 0);
        UNROLL
        for (int r = 0; r < MEASURED_RANGES; r++) {
            float steps = (float)(weight_levels[r] - 1);
            vf miss = vfma(weight, steps, 0x1.8p23f - vfma(weight, steps, 0x1.8p23f));
            errors[r] = vfma(miss, miss, errors[r]);
        }
    }
    UNROLL
    for (int r = 0; r < MEASURED_RANGES; r++) {
        vf step = length * recip(splat((float)(weight_levels[r] - 1)));
        measured[r] = vfma(errors[r] * MEASURED_NOISE, step * step, measured[r]);
    }
}

/* What a grid loses of a texel's colour counts only as far as that shows. */
LANE_FN void fade_places(const Source *source, Part part, const Line *line, vf *places)
{
    vf colour = vfma(-line->axis[3], line->axis[3], 1);
    NO_UNROLL
    for (int i = 0; i < source->count; i++) {
        vf seen = vfma(visibility(source, i) - 1, colour, 1);
        places[i] *= pick(source->graded & in_part(source, &part, i), seen * rsqrt_of(seen), 1);
    }
}

/* Gives a line for each partition, and returns what lies off them. */
LANE_FN vf find_lines(const Source *source, const Moments *whole, const Shape *shape, Line *lines)
{
    Moments rest = *whole;
    vf scales[4], astray = splat(0);
    UNROLL
    for (int c = 0; c < 4; c++)
        scales[c] = pick(shape->channel == c, 0, source->roots[c]);
    NO_UNROLL
    for (int k = shape->partitions - 1; k >= 0; k--) {
        Moments part = next_moments(source, shape->pattern, k, &rest);
        lines[k] = line_of(&part, scales);
        astray += lines[k].astray;
    }
    return astray;
}

/* Stores the shape in the list, with those of its modes that belong there. */
STAGE_FN void predict_shape(const Source *source, const Moments *whole, const Shape *shape, int trials,
                            Forecast *forecast, Shortlist *list)
{
    Line lines[MOST_PARTITIONS];
    vf astray = pick(shape->wanted, find_lines(source, whole, shape, lines), HOPELESS);
    vi *words = list->shapes + shape->number * SHAPE_WORDS;
    words[0] = shape->pattern | shape->channel << 12;
    /* The other shapes' ends go into the plan, even if no mode of theirs is listed. */
    if (shape->partitions > 1 && !any_lane(astray < list->errors[trials - 1]))
        return;

    WeightCosts *costs = &forecast->costs;
    UNROLL
    for (int r = 0; r < MEASURED_RANGES; r++)
        costs->measured[r] = pick(shape->measured, 0, HOPELESS);
    Price prices[MOST_PARTITIONS * KINDS], offers[ASTC_OFFERS];
    Ends ends;
    vf lengths = splat(0), spread = splat(0);
    NO_UNROLL
    for (int n = 0; n < shape->partitions + shape->dual; n++) {
        int k = shape->partitions > 1 ? n : 0, second = n != k;
        Part part = part_of(shape->partitions, shape->pattern, k);
        Line line = lines[k];
        UNROLL
        for (int c = 0; c < 4; c++)
            line.axis[c] = second ? pick(shape->channel == c, 1, 0) : line.axis[c];
        vf range[2];
        place_texels(source, part, &line, forecast->places, range);
        if (any_lane(shape->wanted & shape->measured))
            measure_rounding(source, part, forecast->places, range, costs->measured);
        if (any_lane(source->graded))
            fade_places(source, part, &line, forecast->places);
        UNROLL
        for (int c = 0; c < 4; c++) {
            vf direction = line.axis[c] * recip_fine(source->roots[c] + 1e-6f);
            ends.low[c] = vfma(direction, range[0], second ? ends.low[c] : line.mean[c]);
            ends.high[c] = vfma(direction, range[1], second ? ends.high[c] : line.mean[c]);
        }
        vf length = range[1] - range[0];
        vf count = vfma(line.axis[3] * line.axis[3], line.texels - line.count, line.count);
        lengths = vfma(length * length, count, lengths);
        /* Weights that are spread evenly have a variance of 1/12. */
        spread = second ? vmax(spread, line.count * 0.08f) : line.along * recip(vfma(length, length, 1e-3f));
        if (k == shape->partitions - 1)
            add_losses(source, forecast->places, !second, &costs->losses);
        if (shape->dual && !second)
            continue;
        price_kinds(source, &ends, &line, spread, prices + k * KINDS);
        store_shape_ends(words + 1 + 4 * k, &ends);
    }
    make_offers(prices, shape->partitions, astray, offers);
    const GLOBAL AstcModeList *modes = &source->search->lists[shape->partitions - shape->dual];
    if (shape->partitions == 1)
        rank_modes(modes, shape->number, costs, lengths, offers, ASTC_ALIKE_OFFERS, trials, list);
    else
        rank_modes(modes, shape->number, costs, lengths, offers, ASTC_OFFERS, trials, list);
}
