/* Writes a BC7 block from its fitted lines. */
#pragma once

#include "kernels/bptc/bits.h"
#include "kernels/bptc/line.h"

typedef struct {
    vu ends[6];    /* two for each line */
    Bytes indices; /* the first set in the low half of each byte, and the second in the high half */
} Encoding;

/* Turns the line round if its anchor's index has the top bit, which is not stored. */
LANE_FN void add_line(Encoding *encoding, const Shape *shape, const Line *line, int number, const Fit *fit)
{
    vi anchor = shape->anchors << 4 >> 4 * number & 15;
    vu top_bits = usplat(0);
    UNROLL
    for (int y = 0; y < 4; y++)
        top_bits |= (fit->indices.rows[y] >> as_vu(line->index_bits - 1) & EACH_BYTE) << y;
    vi turned = (top_bits >> as_vu(8 * (anchor & 3) + (anchor >> 2)) & 1) != 0;
    vu flip = upick(turned, as_vu(line->last_index) * EACH_BYTE, 0);
    vu exchange = upick(turned, fit->ends[0] ^ fit->ends[1], 0);
    UNROLL
    for (int y = 0; y < 4; y++)
        encoding->indices.rows[y] |= ((fit->indices.rows[y] ^ flip) & line->mask.rows[y])
                                     << as_vu(4 * line->index_set);
    UNROLL
    for (int end = 0; end < 6; end++)
        encoding->ends[end] |=
            (fit->ends[end % 2] ^ exchange) & line->channels & (end / 2 == number ? ~0U : 0);
}

/* Closes up the bytes of a row into four fields of `bits` each. */
LANE_FN vu close_up(vu row, vi bits)
{
    vu pairs = (row & 0x000f000f) | (row & 0x0f000f00) >> as_vu(8 - bits);
    return (pairs & 0xffff) | pairs >> 16 << as_vu(2 * bits);
}

/* Drops the top bit of an anchor's index, if it is among these eight. */
LANE_FN vu drop_anchor_bit(vu indices, vi anchor, vi bits, vi *count)
{
    vi here = (anchor & ~7) == 0;
    vu above = indices >> as_vu(((anchor & 7) + 1) * bits - 1) << as_vu(((anchor & 7) + 1) * bits - 1);
    *count -= ipick(here, 1, 0);
    return upick(here, indices - (above >> 1), indices);
}

/* Gives the indices of the upper and lower eight texels, and how many bits each take. */
LANE_FN void close_up_indices(const Encoding *encoding, int set, vi bits, vi anchors, vu *halves, vi *counts)
{
    vi second = ipick(anchors != 0, anchors & 15, -1), third = ipick(anchors > 15, anchors >> 4, -1);
    UNROLL
    for (int i = 0; i < 2; i++) {
        halves[i] = close_up(encoding->indices.rows[2 * i] >> 4 * set, bits) |
                    close_up(encoding->indices.rows[2 * i + 1] >> 4 * set, bits) << as_vu(4 * bits);
        counts[i] = 8 * bits;
        if (set == 0) {
            halves[i] = drop_anchor_bit(halves[i], imax(second, third) - 8 * i, bits, &counts[i]);
            halves[i] = drop_anchor_bit(halves[i], imin(second, third) - 8 * i, bits, &counts[i]);
        }
    }
    halves[0] = drop_anchor_bit(halves[0], isplat(0), bits, &counts[0]);
}

LANE_FN void push_indices(const Encoding *encoding, const Shape *shape, vu *block)
{
    vu halves[2];
    vi counts[2];
    close_up_indices(encoding, 1, imax(shape->layout.second_index_bits, 2), shape->anchors, halves, counts);
    block[0] = halves[1];
    block[1] = block[2] = block[3] = usplat(0);
    push_field(block, 2, counts[0], halves[0]);
    /* Only mode 6 has 32 bits in a half, and then nothing follows them. */
    close_up_indices(encoding, 0, shape->layout.index_bits, shape->anchors, halves, counts);
    push_field(block, 2, counts[1] & 31, halves[1]);
    push_field(block, 3, counts[0], halves[0]);
}

SHARED_FN void pack_block(const Source *source, const Shape *shape, const Encoding *encoding, vu *block)
{
    const Layout *layout = &shape->layout;
    vu ends[6];
    UNROLL
    for (int end = 0; end < 6; end++) {
        ends[end] = encoding->ends[end];
        if (end < 2) {
            ends[end] |= upick(shape->dual, encoding->ends[end + 2], 0);
            ends[end] = upick(source->opaque, ends[end] | 0xff000000, ends[end]);
            ends[end] = rotate_channels(ends[end], ipick(shape->dual, shape->selector & 3, 0));
        }
    }
    push_indices(encoding, shape, block);

    vu parities = usplat(0);
    UNROLL
    for (int end = 0; end < 6; end++)
        parities |= (ends[end] >> as_vu((7 - layout->color_bits) & 7) & 1)
                    << upick(layout->parity_bits == 1, end / 2, end);
    vi count = layout->subsets * layout->parity_bits;
    push_field(block, 4, count, low_bits(parities, count));
    UNROLL
    for (int c = 3; c >= 0; c--) {
        vi bits = c < 3 ? layout->color_bits : layout->alpha_bits;
        vu fields = usplat(0);
        UNROLL
        for (int end = 5; end >= 0; end--)
            fields = fields << as_vu(bits) | as_vu(byte_of(ends[end], c) >> (8 - bits));
        count = 2 * layout->subsets * bits;
        push_field(block, 4, count, low_bits(fields, count));
    }
    push_field(block, 4, layout->selector_bits + shape->mode + 1,
               as_vu((2 * shape->selector + 1) << shape->mode));
}

/* Mode 5 has every colour: a third of the way from the 7-bit value on one side to that on the other. */
LANE_FN void pack_solid(vu texel, vu *block)
{
    block[0] = usplat(1 << 5);
    block[1] = block[2] = block[3] = usplat(0);
    UNROLL
    for (int c = 0; c < 3; c++) {
        vi value = byte_of(texel, c), code = value >> 1;
        put_field(block, 8 + 14 * c, 14, as_vu(code | (code + value - widen(code, isplat(7))) << 7));
    }
    put_field(block, 50, 16, (texel >> 24) * 0x101);
    /* Every colour index is 1, and the first has only one bit. */
    put_field(block, 66, 31, usplat(0x2aaaaaab));
}
