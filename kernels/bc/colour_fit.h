/* The steps of fitting a palette: texels to places on a line, places to a line, a line to RGB565.
 * A place counts from 0 at the low end to `top` at the high end: 3, or 2 in a three-colour block. */
#pragma once

#include "kernels/bc/colour_patch.h"

/* Each texel's nearest place, by column. With a top of 2, places past the end may be 3. */
LANE_FN void place_texels(const Patch *patch, const Line *line, vf top, vu *places)
{
    vf along[3], weighted[3];
    UNROLL
    for (int c = 0; c < 3; c++) {
        along[c] = line->high[c] - line->low[c];
        weighted[c] = along[c] * patch->weights[c];
    }
    /* A place is 16384 wide. The floor keeps the factors within int16: 3 * 16384 / sqrt(2.5) is 31087. */
    vf floor_length = vmax(vmax(patch->weights[0], patch->weights[1]), patch->weights[2]) * 2.5f;
    vf scale = coarse_recip(vmax(dot3(along, weighted), floor_length)) * (top * 16384);
    vi factors[3], start = round_int(vfma(dot3(weighted, line->low), scale * -0.125f, 1024)) * 8;
    UNROLL
    for (int c = 0; c < 3; c++)
        factors[c] = round_int(weighted[c] * scale);
    UNROLL
    for (int x = 0; x < 4; x++) {
        vi positions[4];
        UNROLL
        for (int y = 0; y < 4; y++)
            positions[y] = add_rgb_products(start, patch->texels[4 * y + x], factors, patch->channels);
        places[x] = quarters_of(positions);
    }
}

/* Sums over the texels, each by its share: of places, their squares, and their products with colour. */
typedef struct {
    vf places, squares, products[3];
} Moments;

/* The shares of the texels whose place has the given bit, and 0 for the others. */
LANE_FN vu shares_with_bit(const Patch *patch, const vu *places, int x, int bit)
{
    vu ones = places[x] >> bit & EACH_BYTE;
    return patch->even ? ones : ((ones << 7) - ones) & patch->shares[x];
}

LANE_FN Moments moments_of(const Patch *patch, const vu *places)
{
    vu shared[4];
    UNROLL
    for (int x = 0; x < 4; x++)
        shared[x] = patch->even
                        ? places[x]
                        : shares_with_bit(patch, places, x, 0) + 2 * shares_with_bit(patch, places, x, 1);
    Moments moments = {column_sum(shared), column_dot(places, shared)};
    UNROLL
    for (int c = 0; c < 3; c++)
        moments.products[c] = column_dot(patch->columns[c], shared);
    return moments;
}

/* A least-squares line. If one end has to move, the other should move by a multiple of that. */
typedef struct {
    Line line; /* the end that texels depend on more comes first, as `low` */
    vi turned; /* which reversed it */
    vf lean;   /* that multiple, for `high` */
} Fit;

LANE_FN Fit fit_line(const Patch *patch, const Moments *moments, vf top)
{
    vf centre = moments->places * patch->each;
    vf spread = vfma(-centre, moments->places, moments->squares);
    /* Unless all places are equal, the spread is nearly 1 or more. */
    vf gain = coarse_recip(vmax(spread, 0.5f));
    Fit fit;
    fit.turned = centre + centre > top;
    vf from = pick(fit.turned, top - centre, -centre), to = pick(fit.turned, -centre, top - centre);
    UNROLL
    for (int c = 0; c < 3; c++) {
        vf slope = vfma(-centre, patch->sums[c], moments->products[c]) * gain;
        fit.line.low[c] = vfma(slope, from, patch->mean[c]);
        fit.line.high[c] = vfma(slope, to, patch->mean[c]);
    }
    vf lever = from * patch->count;
    fit.lean = vfma(lever, to, spread) * coarse_recip(vmax(vfma(lever, from, spread), 0.5f));
    return fit;
}

#define top_code(c) ((c) == 1 ? 63.f : 31.f)
#define codes_per_value(c) (top_code(c) / 255)

/* Bit replication, which is 65/16 or 33/4 of the code, rounded down. The offsets make rounding do that. */
LANE_FN vf value_of_code(vf code, int c)
{
    return vround(c == 1 ? vfma(code, 4.0625f, -0.46875f) : vfma(code, 8.25f, -0.375f));
}

LANE_FN vf nearest_565(vf value, int c)
{
    return value_of_code(vround(vclamp(value * codes_per_value(c), 0, top_code(c))), c);
}

LANE_FN vf high_given_low(const Fit *fit, vf low, int c)
{
    return vfma(low - fit->line.low[c], fit->lean, fit->line.high[c]);
}

/* Rounds one end, and lets the other make up for that. */
LANE_FN Line snap_line(const Patch *patch, const Fit *fit)
{
    Line line = {{splat(0)}};
    UNROLL
    for (int c = 0; c < 3; c++) {
        if (c >= patch->channels)
            continue;
        line.low[c] = nearest_565(fit->line.low[c], c);
        line.high[c] = nearest_565(high_given_low(fit, line.low[c], c), c);
    }
    return line;
}

/* The two RGB565 words of a line whose ends are such colours. */
LANE_FN vu pack_ends(const Line *line)
{
    vu pairs[3];
    UNROLL
    for (int c = 0; c < 3; c++)
        pairs[c] = join_halves(as_vu(round_int(line->low[c])), as_vu(round_int(line->high[c])), 0);
    return (pairs[0] << 8 & 0xf800f800u) | (pairs[1] << 3 & 0x07e007e0) | (pairs[2] >> 3 & 0x001f001f);
}

/* Two bits a texel, row by row. */
LANE_FN vu pack_places(const vu *columns)
{
    return columns[0] | columns[1] << 2 | columns[2] << 4 | columns[3] << 6;
}

/* A block before it is put in the format's order. */
typedef struct {
    vu ends;   /* RGB565: low, then high */
    vu places; /* in a three-colour block, place 3 is clear */
    vi three;  /* a mask */
} Encoding;

/* The order of the ends tells the mode. Equal ends mean three colours, so they must not come with
 * places 2 and 3 of four; the fits give such a block place 0 or 1 throughout. */
LANE_FN void pack_block(const Encoding *encoding, vu *block)
{
    vu turned = as_vu(hswap(as_vh(encoding->ends)));
    vu upper = encoding->places >> 1 & 0x55555555, lower = encoding->places & 0x55555555;
    vu inner = upick(encoding->three, lower, upper ^ lower);
    vi turn = (encoding->ends > turned) ^ encoding->three;
    block[0] = upick(turn, turned, encoding->ends);
    block[1] = inner << 1 | (upper ^ upick(turn, upick(encoding->three, ~lower, ~0u) & 0x55555555, 0));
}
