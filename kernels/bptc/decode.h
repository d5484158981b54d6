/* Decodes BC7. Each lane follows its own mode's layout through the same steps. */
#pragma once

#include "kernels/bptc/bits.h"
#include "kernels/bptc/modes.h"

/* Reads two endpoints for each of three subsets, as texels; those of missing subsets mean nothing. */
LANE_FN void take_endpoints(vu *bits, const Layout *layout, vu *ends)
{
    vu channels[4];
    UNROLL
    for (int c = 0; c < 4; c++)
        channels[c] =
            take_field(bits, 4, 2 * layout->subsets * (c < 3 ? layout->color_bits : layout->alpha_bits));
    vu parities = take_field(bits, 4, layout->subsets * layout->parity_bits);
    vi extra = imin(layout->parity_bits, 1);
    UNROLL
    for (int end = 0; end < 6; end++) {
        vi parity = as_vi(upick(layout->parity_bits == 1, parities >> end / 2, parities >> end) & 1);
        ends[end] = upick(layout->alpha_bits == 0, 0xff000000, 0);
        UNROLL
        for (int c = 0; c < 4; c++) {
            vi count = c < 3 ? layout->color_bits : layout->alpha_bits;
            vi value = as_vi(take_field(&channels[c], 1, count)) << extra | parity;
            ends[end] |= as_vu(widen(value, count + extra)) << 8 * c;
        }
    }
}

/* Interpolates the even bytes of two words, each by its half of `weights`. */
LANE_FN vu interpolate_pair(vu first, vu second, vh weights)
{
    vh from = as_vh(first & 0xff00ff), to = as_vh(second & 0xff00ff);
    return as_vu(from + (((to - from) * weights + hsplat(32)) >> hsplat(6)));
}

LANE_FN void decode_bc7(const vu *block, vu *texels)
{
    vu bits[4] = {block[0], block[1], block[2], block[3]}, ends[6];
    vi marks = as_vi(block[0] & 255);
    vi mode = ((float_bits(to_float(marks & -marks)) >> 23) - 127) & 7;
    Layout layout = layout_of(mode);
    take_field(bits, 4, mode + 1);
    vi selector = as_vi(take_field(bits, 4, layout.selector_bits));
    take_endpoints(bits, &layout, ends);

    vi dual = layout.second_index_bits != 0;
    vi rotation = ipick(dual, selector & 3, 0), swapped = dual & (selector > 3);
    vu members = subset_members(layout.subsets, selector);
    vi anchors = subset_anchors(layout.subsets, selector);
    vi anchor_marks = 1 | isplat(1) << (anchors & 15) | isplat(1) << (anchors >> 4);

    /* Without a second set of indices, alpha reads the first again. */
    vu second[3] = {bits[0], bits[1], bits[2]};
    take_field(second, 3, ipick(dual, 31, 0));
    vi second_bits = ipick(dual, layout.second_index_bits, layout.index_bits);
    vi stride = weight_step(layout.index_bits), second_stride = weight_step(second_bits);
    UNROLL
    for (int i = 0; i < 16; i++) {
        vi anchor = anchor_marks >> i & 1;
        vi weight = index_weight(as_vi(take_field(bits, 2, layout.index_bits - anchor)), stride);
        vi other = index_weight(as_vi(take_field(second, 2, second_bits - anchor)), second_stride);
        vi color = ipick(swapped, other, weight), alpha = ipick(swapped, weight, other);
        vi in_second = (members & 1U << i) != 0, in_third = (members & 0x10000U << i) != 0;
        vu from = upick(in_third, ends[4], upick(in_second, ends[2], ends[0]));
        vu to = upick(in_third, ends[5], upick(in_second, ends[3], ends[1]));
        vu texel = interpolate_pair(from, to, hpack(color, color)) |
                   interpolate_pair(from >> 8, to >> 8, hpack(color, alpha)) << 8;
        /* The reserved mode is clear black. */
        texels[i] = upick(marks == 0, 0, rotate_channels(texel, rotation));
    }
}
