/* Sums the error of decoded 4x4 blocks against the reference picture in in[1]. An item covers a
 * column of blocks, MEASURE_STRIP texels high, and writes, channel by channel:
 *
 *   8-bit   four words of squared error, with the largest error in the top byte; then, for the score, four of
 *           that in blocks where the reference is flat, with the count of their texels in the top byte
 *   16-bit  four floats of squared error, then four of the largest error
 *   float   four floats of squared error over all exposures, three of squared stops, and the
 *           largest error at the middle exposure */
#pragma once

#include "kernels/kernel.h"
#include "kernels/measure/light.h"
#include "kernels/measure/region.h"

/* For an item that walks down a column of blocks, and then starts on the next. */
LANE_FN void prefetch_block_below(const Plane *plane, const Item *block, int size)
{
    int y = 4 * block->y + 8, next = y % MEASURE_STRIP < 8;
    UNROLL
    for (int i = 0; i < 4; i++)
        prefetch_run(plane, block->x + next * LANES, y + i - next * MEASURE_STRIP, 4, size);
}

typedef struct {
    vi both[2], high[2]; /* red with blue, green with alpha; and the second of each alone */
    vi flat_both[2], flat_high[2], flat_texels;
    vb largest;
    vf wide[8];
} ErrorSums;

LANE_FN ErrorSums no_error(void)
{
    vi none = isplat(0);
    ErrorSums sums = {{none, none}, {none, none}, {none, none}, {none, none}, none, as_vb(none)};
    UNROLL
    for (int i = 0; i < 8; i++)
        sums.wide[i] = splat(0);
    return sums;
}

LANE_FN void add_byte_error(ErrorSums *sums, vu a, vu b)
{
    vb difference = bmax(as_vb(a), as_vb(b)) - bmin(as_vb(a), as_vb(b));
    sums->largest = bmax(sums->largest, difference);
    UNROLL
    for (int i = 0; i < 2; i++) {
        vu pair = as_vu(difference) >> 8 * i & 0x00ff00ff;
        sums->both[i] += hdot(as_vh(pair), as_vh(pair));
        sums->high[i] += hdot(as_vh(pair >> 16), as_vh(pair >> 16));
    }
}

/* `inside` counts the block's texels within the region. */
LANE_FN void add_byte_block(ErrorSums *sums, const vu *texels, const vu *reference, vi inside)
{
    ErrorSums before = *sums;
    vu varies = usplat(0);
    UNROLL
    for (int i = 0; i < 16; i++) {
        add_byte_error(sums, texels[i], reference[i]);
        varies |= reference[i] ^ reference[0];
    }
    UNROLL
    for (int i = 0; i < 2; i++) {
        sums->flat_both[i] += ipick(varies == 0, sums->both[i] - before.both[i], 0);
        sums->flat_high[i] += ipick(varies == 0, sums->high[i] - before.high[i], 0);
    }
    sums->flat_texels += ipick(varies == 0, inside, 0);
}

LANE_FN void add_short_error(ErrorSums *sums, const vu *a, const vu *b)
{
    UNROLL
    for (int c = 0; c < 4; c++) {
        int shift = 16 * (c % 2);
        vf difference = to_float(as_vi(a[c / 2] >> shift & 0xffff) - as_vi(b[c / 2] >> shift & 0xffff));
        sums->wide[c] = vfma(difference, difference, sums->wide[c]);
        sums->wide[4 + c] = vmax(sums->wide[4 + c], vabs(difference));
    }
}

/* The squared error of floats that differ, though no exposure shows it: far too little to move a figure, but
 * only equal pictures are lossless. */
#define LEAST_FLOAT_ERROR 1e-10f

LANE_FN void add_float_error(ErrorSums *sums, const vu *a, const vu *b)
{
    Exposures e[3];
    UNROLL
    for (int c = 0; c < 3; c++) {
        vf first = bits_float(as_vi(a[c])), second = bits_float(as_vi(b[c]));
        vf stops = stops_between(first, second);
        sums->wide[4 + c] = vfma(stops, stops, sums->wide[4 + c]);
        e[c] = unclipped_exposures(first, second);
        sums->wide[7] = vmax(sums->wide[7], vabs(vmin(e[c].high, 255) - vmin(e[c].low, 255)));
    }
    while (any_lane(next_exposure(&e[0]) | next_exposure(&e[1]) | next_exposure(&e[2])))
        continue;
    UNROLL
    for (int c = 0; c < 3; c++)
        sums->wide[c] += e[c].error;
    UNROLL
    for (int c = 0; c < 4; c++)
        sums->wide[c] += pick(floats_differ(a[c], b[c]), LEAST_FLOAT_ERROR, 0);
    vf alpha = 255 * (vmin(finite_light(bits_float(as_vi(a[3]))), 1) -
                      vmin(finite_light(bits_float(as_vi(b[3]))), 1));
    sums->wide[3] = vfma(alpha * (2 * EXPOSURE_STOPS + 1), alpha, sums->wide[3]);
}

/* `block` is the item of one block, whose texels of `size` words are overwritten. */
LANE_FN void add_block_error(ErrorSums *sums, const Item *block, const ErrorParams *params, int size,
                             vu *texels)
{
    vu reference[64];
    load_block(&block->in[1], block, size, reference);
    prefetch_block_below(&block->in[1], block, size);
    vi x = 4 * item_x(block);
    int y = 4 * block->y;
    if (!all_lanes(in_region(*params, x, y) & in_region(*params, x + 3, y + 3))) {
        UNROLL
        for (int i = 0; i < 16 * size; i++)
            texels[i] =
                upick(in_region(*params, x + i / size % 4, y + i / size / 4), texels[i], reference[i]);
    }
    if (size == 4) {
        NO_UNROLL
        for (int i = 0; i < 16; i++)
            add_float_error(sums, texels + 4 * i, reference + 4 * i);
        return;
    }
    if (size == 1) {
        vi across = imin(x + 4, params->right) - imax(x, params->left);
        vi down = imin(isplat(y + 4), params->bottom) - imax(isplat(y), params->top);
        add_byte_block(sums, texels, reference, imax(across, 0) * imax(down, 0));
        return;
    }
    UNROLL
    for (int i = 0; i < 16; i++)
        add_short_error(sums, texels + 2 * i, reference + 2 * i);
}

LANE_FN void store_error(const Item *at, const ErrorSums *sums, int size)
{
    vu words[8];
    UNROLL
    for (int i = 0; i < 8; i++)
        words[i] = as_vu(float_bits(sums->wide[i]));
    UNROLL
    for (int c = 0; c < 4 && size == 1; c++) {
        vi squares = c < 2 ? sums->both[c] - sums->high[c] : sums->high[c - 2];
        words[c] = as_vu(squares) | as_vu(byte_of(as_vu(sums->largest), c)) << 24;
        vi flat = c < 2 ? sums->flat_both[c] - sums->flat_high[c] : sums->flat_high[c - 2];
        words[4 + c] = as_vu(flat) | as_vu(sums->flat_texels) << 24;
    }
    store_item(&at->out[0], at, 8, words);
}

/* Defines the body of an error kernel around fetch(block, texels), which gives one block's texels. */
#define SUM_ERRORS(at, params, fetch, texel_words)                   \
    ErrorSums sums = no_error();                                     \
    Item block = *(at);                                              \
    NO_UNROLL                                                        \
    for (int row = 0; row < MEASURE_STRIP / 4; row++) {              \
        vu texels[16 * (texel_words)];                               \
        block.y = (at)->y * (MEASURE_STRIP / 4) + row;               \
        if (4 * block.y >= (params)->bottom)                         \
            break;                                                   \
        fetch(&block, texel_words, texels);                          \
        add_block_error(&sums, &block, params, texel_words, texels); \
    }                                                                \
    store_error(at, &sums, texel_words)
