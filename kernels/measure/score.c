/* The sums behind the score, of in[0] against the reference in[1], which have one sample type.
 *
 * An item walks down MEASURE_STRIP rows, in cells of 4x4 texels. A cell is canvas if the reference shows one
 * colour throughout it, and otherwise detail. Where alpha is opacity, the error is the mean of those over a
 * black and a white ground. Bytes whose alpha does nothing to their colour need none of this: block_error.h
 * has their sums. */
#include "kernels/measure/block_error.h"
#include "kernels/measure/sight.h"

/* Its square is still a normal float. */
#define LEAST_DIFFERENCE 1e-15f

typedef struct {
    vf error, peak;
    vi shown;
    vu varies, unequal; /* not 0 where the reference varies, and where the other differs from it */
} Cell;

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

LANE_FN vf seen_error(Texel a, Texel b, int size, const ScoreParams *params)
{
    if (size == 4 && params->light)
        return light_error(a, b, params);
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

LANE_FN Texel seen_texel(const vu *words, int size, const ScoreParams *params)
{
    Texel texel = unpack_texel(words, size);
    return as_seen(size == 4 ? finite_texel(texel) : texel, params->sight);
}

/* `block` is the item of one cell, whose texels have `size` words. */
LANE_FN Cell score_cell(const Item *block, int size, const ScoreParams *params)
{
    vu words[2][64];
    load_block(&block->in[1], block, size, words[0]);
    load_block(&block->in[0], block, size, words[1]);
    prefetch_block_below(&block->in[1], block, size);
    prefetch_block_below(&block->in[0], block, size);
    Cell cell = {splat(0), splat(0), isplat(0), usplat(0), usplat(0)};
    Texel first = seen_texel(words[0], size, params);
    NO_UNROLL
    for (int i = 0; i < 16; i++) {
        const vu *of_a = words[0] + i * size, *of_b = words[1] + i * size;
        vi inside = in_region(params->region, 4 * item_x(block) + i % 4, 4 * block->y + i / 4);
        Texel a = seen_texel(of_a, size, params), b = seen_texel(of_b, size, params);
        UNROLL
        for (int c = 0; c < 4; c++)
            cell.varies |= as_vu(float_bits(a.c[c]) ^ float_bits(first.c[c]));
        cell.unequal |= upick(inside, inequality(of_a, of_b, size, params->channels), 0);
        cell.error += pick(inside, seen_error(a, b, size, params), 0);
        /* Premultiplied colour adds light even where it covers nothing. */
        vf brightest = pick(inside, vmax(vmax(vabs(a.c[0]), vabs(a.c[1])), vabs(a.c[2])), 0);
        vf presence = params->sight.alpha == SIGHT_PLAIN ? splat(1) : vmax(a.c[3], brightest);
        cell.shown += ipick(inside & (presence > 0), 1, 0);
        cell.peak = vmax(cell.peak, brightest);
    }
    return cell;
}

LANE_FN void score_strip(const Item *at, int size, const ScoreParams *params)
{
    vf detail_error = splat(0), canvas_error = splat(0), peak = splat(0);
    vi counts = isplat(0);
    Item block = *at;
    NO_UNROLL
    for (int row = 0; row < MEASURE_STRIP / 4; row++) {
        block.y = at->y * (MEASURE_STRIP / 4) + row;
        if (4 * block.y >= params->region.bottom)
            break;
        Cell cell = score_cell(&block, size, params);
        vi is_detail = cell.varies != 0;
        detail_error += pick(is_detail, cell.error, 0);
        canvas_error += pick(is_detail, 0, cell.error);
        counts += ipick(is_detail, cell.shown, 0) + (cell.shown << 8);
        counts |= ipick(cell.unequal != 0, 1 << 16, 0);
        peak = vmax(peak, cell.peak);
    }
    vu words[4] = {as_vu(float_bits(detail_error)), as_vu(float_bits(canvas_error)), as_vu(counts),
                   as_vu(float_bits(peak))};
    store_item(&at->out[0], at, 4, words);
}

LANE_FN void score_rgba8(const Item *at, const ScoreParams *params)
{
    score_strip(at, 1, params);
}
KERNEL(score_rgba8, ScoreParams)

LANE_FN void score_rgba16(const Item *at, const ScoreParams *params)
{
    score_strip(at, 2, params);
}
KERNEL(score_rgba16, ScoreParams)

LANE_FN void score_rgba32f(const Item *at, const ScoreParams *params)
{
    score_strip(at, 4, params);
}
KERNEL(score_rgba32f, ScoreParams)
