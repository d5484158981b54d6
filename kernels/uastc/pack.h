/* Writes a UASTC block, but for its hints. */
#pragma once

#include "kernels/uastc/block.h"

LANE_FN void uastc_push_indices(const UastcBlock *block, vu *words)
{
    const UastcMode *mode = &block->mode;
    vu anchors = uastc_anchors(mode);
    UNROLL
    for (int y = 3; y >= 0; y--) {
        vu row = usplat(0);
        vi length = isplat(0);
        UNROLL
        for (int x = 3; x >= 0; x--) {
            vi width = mode->index_bits - as_vi(anchors >> (4 * y + x) & 1),
               pair = ipick(mode->dual, 2 * width, width);
            row = row << as_vu(pair) | as_vu(byte_of(block->indices[1].rows[y], x) << width |
                                             byte_of(block->indices[0].rows[y], x));
            length += pair;
        }
        push_field(words, 3, length, row);
    }
}

LANE_FN void uastc_push_ends(const UastcBlock *block, vu *words)
{
    const UastcMode *mode = &block->mode;
    UastcCoding coding = uastc_coding(mode);
    UastcRange range = uastc_range(UASTC_RANGE(mode->row));
    /* The last digit's place in its group. Every mode with base 5 fills its groups. */
    vi last = 2 * mode->subsets * mode->channels - 1,
       place = ipick(coding.base == 3, last - (last * 205 >> 10) * 5, 2);
    vi group = isplat(0), digits = isplat(0);
    UNROLL
    for (int subset = 2; subset >= 0; subset--) {
        NO_UNROLL
        for (int c = any_lane(mode->subsets > subset) ? 3 : -1; c >= 0; c--) {
            vi present = (mode->subsets > subset) & (mode->channels > c), codes = isplat(0);
            vu shift = upick(mode->channels == 2, 24 * (c & 1), 8 * c);
            UNROLL
            for (int end = 1; end >= 0; end--) {
                vf level =
                    uastc_level_of(&range, to_float(as_vi(block->ends[2 * subset + end] >> shift & 255)));
                vi inward = round_int(vmin(level, range.last - level)),
                   high = uastc_over_base(&coding, inward);
                codes = codes << coding.bits | ipick(coding.base == 1, round_int(level),
                                                     2 * high + ipick(level + level > range.last, 1, 0));
                group = ipick(present, (group - high) * coding.base + inward, group);
                vi whole = present & (place == 0);
                digits = ipick(whole, as_vi(as_vu(digits) << as_vu(coding.group_bits)) | group, digits);
                group = ipick(whole, 0, group);
                place = ipick(whole, coding.group, place) - ipick(present, 1, 0);
            }
            push_field(words, 4, ipick(present, 2 * coding.bits, 0), upick(present, as_vu(codes), 0));
        }
    }
    push_field(words, 4, coding.digit_bits, low_bits(as_vu(digits), coding.digit_bits));
}

/* Not for solid blocks. */
LANE_FN void uastc_pack(const UastcBlock *block, vu *words)
{
    vi row = block->mode.row;
    words[0] = words[1] = words[2] = words[3] = usplat(0);
    uastc_push_indices(block, words);
    uastc_push_ends(block, words);
    push_field(words, 4, UASTC_SELECTOR_BITS(row), as_vu(block->mode.selector));
    push_field(words, 4, uastc_hints_end(row), as_vu(UASTC_CODE(row)));
}
