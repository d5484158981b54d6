/* The sums behind the score, of in[0] against the reference in[1], which have one sample type.
 *
 * An item walks down MEASURE_STRIP rows, in cells of 4x4 texels. A cell is detail unless the reference shows
 * one colour throughout it. Its error is canvas only if the other picture shows one colour there too, so
 * that ringing beside an edge is charged to the detail that caused it. Where alpha is opacity, the error is
 * the mean of those over a black and a white ground. */
#include "kernels/measure/block_error.h"
#include "kernels/measure/sight.h"

/* Its square is still a normal float. */
#define LEAST_DIFFERENCE 1e-15f

typedef struct {
    vf error, peak;
    vi shown;
    vu varies[2], unequal; /* not 0 where the reference and the other vary, and where they differ */
    Texel first[2];
    vu first_word[2];
} Cell;

LANE_FN vu byte_mask(int channels)
{
    uint mask = 0;
    UNROLL
    for (int c = 0; c < 4; c++)
        mask |= (channels >> c & 1 ? 0xffu : 0) << 8 * c;
    return usplat(mask);
}

/* The usual case needs no floats. */
LANE_FN void add_bytes(Cell *cell, const vu *words, vi inside, int is_first, int channels)
{
    vu mask = upick(inside, byte_mask(channels), 0);
    UNROLL
    for (int side = 0; side < 2; side++) {
        if (is_first)
            cell->first_word[side] = words[side];
        cell->varies[side] |= (words[side] ^ cell->first_word[side]) & mask;
    }
    vb a = as_vb(words[0]), b = as_vb(words[1]);
    vu difference = as_vu(bmax(a, b) - bmin(a, b)) & mask;
    vh even = as_vh(difference & 0x00ff00ff), odd = as_vh(difference >> 8 & 0x00ff00ff);
    cell->error += to_float(hdot(even, even) + hdot(odd, odd));
    cell->shown += ipick(inside, 1, 0);
}

LANE_FN vf light_error(Texel a, Texel b, const ScoreParams *params)
{
    vu bits[2][4];
    UNROLL
    for (int c = 0; c < 4; c++) {
        bits[0][c] = as_vu(float_bits(a.c[c]));
        bits[1][c] = as_vu(float_bits(b.c[c]));
    }
    ErrorSums sums = no_error();
    add_float_error(&sums, bits[0], bits[1]);
    vf error = splat(0);
    UNROLL
    for (int c = 0; c < 4; c++)
        if (params->channels >> c & 1)
            error = vfma(sums.wide[c], c == 3 && params->sight.alpha != SIGHT_PLAIN ? 1.5f : 1, error);
    return error * (1.f / (2 * EXPOSURE_STOPS + 1));
}

LANE_FN vf square_of(vf difference, int size, const ScoreParams *params)
{
    if (size == 4)
        difference = vclamp(vabs(difference), LEAST_DIFFERENCE, params->most);
    return difference * difference;
}

LANE_FN vf value_error(Texel a, Texel b, int size, const ScoreParams *params)
{
    vf error = splat(0);
    if (params->sight.alpha == SIGHT_PLAIN) {
        UNROLL
        for (int c = 0; c < 4; c++)
            if (params->channels >> c & 1)
                error += square_of(a.c[c] - b.c[c], size, params);
        return error * (255.f * 255);
    }
    UNROLL
    for (int c = 0; c < 3; c++) {
        vf on_black = a.c[c] - b.c[c];
        error += square_of(on_black, size, params) + square_of(on_black - (a.c[3] - b.c[3]), size, params);
    }
    return error * (255.f * 255 / 2);
}

LANE_FN void add_values(Cell *cell, Texel *texels, vi inside, int is_first, int size,
                        const ScoreParams *params)
{
    UNROLL
    for (int side = 0; side < 2; side++) {
        texels[side] = as_seen(size == 4 ? finite_texel(texels[side]) : texels[side], params->sight);
        if (is_first)
            cell->first[side] = texels[side];
        vi changed = isplat(0);
        UNROLL
        for (int c = 0; c < 4; c++)
            if (params->channels >> c & 1)
                changed |= float_bits(texels[side].c[c]) ^ float_bits(cell->first[side].c[c]);
        cell->varies[side] |= upick(inside, as_vu(changed), 0);
    }
    Texel a = texels[0], b = texels[1];
    vf error = size == 4 && params->light ? light_error(a, b, params) : value_error(a, b, size, params);
    cell->error += pick(inside, error, 0);
    /* Premultiplied colour adds light even where it covers nothing. */
    vf brightest = vmax(vmax(vabs(a.c[0]), vabs(a.c[1])), vabs(a.c[2]));
    vi shows = params->sight.alpha == SIGHT_PLAIN ? inside : inside & (vmax(a.c[3], brightest) > 0);
    cell->shown += ipick(shows, 1, 0);
    cell->peak = vmax(cell->peak, pick(inside, brightest, 0));
}

/* In colour, and in alpha if that is wanted. */
LANE_FN vu inequality(const vu *a, const vu *b, int size, int channels)
{
    int alpha = channels >> 3 & 1;
    if (size == 1)
        return (a[0] ^ b[0]) & (alpha ? 0xffffffffu : 0xffffffu);
    if (size == 2)
        return (a[0] ^ b[0]) | ((a[1] ^ b[1]) & (alpha ? 0xffffffffu : 0xffffu));
    vu any = usplat(0);
    UNROLL
    for (int c = 0; c < 4; c++)
        if (c < 3 || alpha)
            any |= upick(floats_differ(a[c], b[c]), 1, 0);
    return any;
}

LANE_FN void add_texel(Cell *cell, const vu *a, const vu *b, vi inside, int is_first, int size, int as_bytes,
                       const ScoreParams *params)
{
    cell->unequal |= upick(inside, inequality(a, b, size, params->channels), 0);
    if (as_bytes) {
        vu words[2] = {a[0], b[0]};
        add_bytes(cell, words, inside, is_first, params->channels);
    } else {
        Texel texels[2] = {unpack_texel(a, size), unpack_texel(b, size)};
        add_values(cell, texels, inside, is_first, size, params);
    }
}

LANE_FN void add_row(Cell *cell, const Item *at, int y, int size, int as_bytes, const ScoreParams *params)
{
    vu a[16], b[16];
    load_run(&at->in[1], at->x, y, 4, size, a);
    load_run(&at->in[0], at->x, y, 4, size, b);
    vi x = 4 * item_x(at);
    int starts = y % 4 == 0;
    if (size == 1) {
        UNROLL
        for (int i = 0; i < 4; i++)
            add_texel(cell, a + i, b + i, in_region(params->region, x + i, y), starts && i == 0, 1, as_bytes,
                      params);
        return;
    }
    NO_UNROLL
    for (int i = 0; i < 4; i++)
        add_texel(cell, a + i * size, b + i * size, in_region(params->region, x + i, y), starts && i == 0,
                  size, 0, params);
}

LANE_FN void score_strip(const Item *at, int size, int as_bytes, const ScoreParams *params)
{
    vf detail_error = splat(0), canvas_error = splat(0);
    vi counts = isplat(0);
    Cell cell = {splat(0), splat(0), isplat(0), {usplat(0), usplat(0)}, usplat(0)};
    int top = at->y * MEASURE_STRIP;
    NO_UNROLL
    for (int y = top; y < top + MEASURE_STRIP && (y & ~3) < params->region.bottom; y++) {
        add_row(&cell, at, y, size, as_bytes, params);
        if (y % 4 < 3)
            continue;
        vi is_canvas = (cell.varies[0] | cell.varies[1]) == 0;
        detail_error += pick(is_canvas, 0, cell.error);
        canvas_error += pick(is_canvas, cell.error, 0);
        counts += ipick(cell.varies[0] != 0, cell.shown, 0) + (cell.shown << 8);
        cell.error = splat(0);
        cell.shown = isplat(0);
        cell.varies[0] = cell.varies[1] = usplat(0);
    }
    vu words[4] = {as_vu(float_bits(detail_error)), as_vu(float_bits(canvas_error)),
                   as_vu(counts) | upick(cell.unequal != 0, 1 << 16, 0), as_vu(float_bits(cell.peak))};
    store_item(&at->out[0], at, 4, words);
}

LANE_FN void score_bytes(const Item *at, const ScoreParams *params)
{
    score_strip(at, 1, 1, params);
}
KERNEL(score_bytes, ScoreParams)

LANE_FN void score_rgba8(const Item *at, const ScoreParams *params)
{
    score_strip(at, 1, 0, params);
}
KERNEL(score_rgba8, ScoreParams)

LANE_FN void score_rgba16(const Item *at, const ScoreParams *params)
{
    score_strip(at, 2, 0, params);
}
KERNEL(score_rgba16, ScoreParams)

LANE_FN void score_rgba32f(const Item *at, const ScoreParams *params)
{
    score_strip(at, 4, 0, params);
}
KERNEL(score_rgba32f, ScoreParams)
