/* A UASTC block taken apart, and the texels that it gives. */
#pragma once

#include "kernels/astc/texel.h"
#include "kernels/bptc/bits.h"
#include "kernels/bptc/bytes.h"
#include "kernels/uastc/modes.h"

/* A solid or illegal block has its one colour at every end. */
typedef struct {
    UastcMode mode;
    vu ends[6];       /* as texels, two for each subset */
    Bytes indices[2]; /* of each plane */
} UastcBlock;

/* How a range's levels are stored. With a digit, the lowest bit tells the upper half from the lower, and the
 * rest and the digit count from the nearer end. */
typedef struct {
    vi bits, base;
    vi group, group_bits; /* so many digits share so many bits */
    vi digit_bits;        /* of the whole block */
} UastcCoding;

LANE_FN UastcCoding uastc_coding(const UastcMode *mode)
{
    vi base = lookup8(uastc_range_bases, UASTC_RANGE(mode->row)), trits = base == 3;
    vi count = 2 * mode->subsets * mode->channels;
    return (UastcCoding){lookup8(uastc_range_bits, UASTC_RANGE(mode->row)), base, ipick(trits, 5, 3),
                         ipick(trits, 8, 7),
                         ipick(base == 1, 0, ipick(trits, UASTC_TRIT_BITS(count), UASTC_QUINT_BITS(count)))};
}

/* For a number up to 255. */
LANE_FN vi uastc_over_base(const UastcCoding *coding, vi number)
{
    return number * ipick(coding->base == 3, 342, 205) >> 10;
}

/* Leaves `bits` at the endpoints. */
LANE_FN UastcMode uastc_take_mode(vu *bits)
{
    vi number = isplat(UASTC_RESERVED), row = isplat(uastc_modes[UASTC_RESERVED]);
    UNROLL
    for (int i = 0; i < UASTC_RESERVED; i++) {
        int own = uastc_modes[i];
        vi found = (as_vi(bits[0]) & ((1 << UASTC_CODE_BITS(own)) - 1)) == UASTC_CODE(own);
        number = ipick(found, i, number);
        row = ipick(found, own, row);
    }
    take_field(bits, 4, uastc_hints_end(row));
    return uastc_mode(number, as_vi(take_field(bits, 4, UASTC_SELECTOR_BITS(row))));
}

LANE_FN void uastc_take_ends(vu *bits, const UastcMode *mode, vu *ends)
{
    UastcCoding coding = uastc_coding(mode);
    UastcRange range = uastc_range(UASTC_RANGE(mode->row));
    vu digits = take_field(bits, 4, coding.digit_bits);
    vi group = isplat(0), left = isplat(0);
    UNROLL
    for (int subset = 0; subset < 3; subset++) {
        vu *pair = ends + 2 * subset;
        pair[0] = pair[1] = usplat(0);
        NO_UNROLL
        for (int c = 0; any_lane((mode->subsets > subset) & (mode->channels > c)); c++) {
            vi present = (mode->subsets > subset) & (mode->channels > c);
            vu both = take_field(bits, 4, ipick(present, 2 * coding.bits, 0));
            UNROLL
            for (int end = 0; end < 2; end++) {
                vi anew = present & (left == 0), code = as_vi(take_field(&both, 1, coding.bits));
                group = ipick(anew, as_vi(take_field(&digits, 1, ipick(anew, coding.group_bits, 0))), group);
                vi rest = uastc_over_base(&coding, group);
                vf inward = to_float(((code >> 1) - rest) * coding.base + group);
                vf level = pick(coding.base == 1, to_float(code),
                                pick((code & 1) != 0, range.last - inward, inward));
                pair[end] |= upick(present, as_vu(round_int(uastc_value_of(&range, level))), 0) << 8 * c;
                group = ipick(present, rest, group);
                left = ipick(anew, coding.group, left) - ipick(present, 1, 0);
            }
        }
        UNROLL
        for (int end = 0; end < 2; end++)
            pair[end] = upick(mode->channels == 2, (pair[end] & 255) * 0x10101 | pair[end] >> 8 << 24,
                              pair[end] | upick(mode->channels == 3, 0xff000000, 0));
    }
}

LANE_FN UastcBlock uastc_unpack(const vu *words)
{
    UastcBlock block;
    vu bits[4] = {words[0], words[1], words[2], words[3]};
    block.mode = uastc_take_mode(bits);
    const UastcMode *mode = &block.mode;
    uastc_take_ends(bits, mode, block.ends);
    vu colour = upick(mode->legal, get_field(words, UASTC_SOLID_COLOUR, 32), ASTC_ERROR_COLOUR);
    UNROLL
    for (int end = 0; end < 6; end++)
        block.ends[end] = upick(mode->legal & (mode->number != UASTC_SOLID), block.ends[end], colour);

    vu anchors = uastc_anchors(mode);
    block.indices[0] = block.indices[1] = same_bytes(usplat(0));
    UNROLL
    for (int y = 0; y < 4; y++) {
        vi widths[4];
        UNROLL
        for (int x = 0; x < 4; x++)
            widths[x] = imax(mode->index_bits - as_vi(anchors >> (4 * y + x) & 1), 0);
        vu row =
            take_field(bits, 3, (widths[0] + widths[1] + widths[2] + widths[3]) << ipick(mode->dual, 1, 0));
        UNROLL
        for (int i = 0; i < 8; i++)
            block.indices[i % 2].rows[y] |=
                take_field(&row, 1, i % 2 ? ipick(mode->dual, widths[i / 2], 0) : widths[i / 2])
                << 8 * (i / 2);
    }
    return block;
}

/* Of 64. */
LANE_FN vi uastc_weight(vi index, vi stride)
{
    vi weight = index * stride >> 8;
    return weight + (weight >> 5);
}

/* Transcoders widen endpoints as for linear ASTC, whatever the file's transfer function. */
LANE_FN void uastc_texels(const UastcBlock *block, vu *texels)
{
    const UastcMode *mode = &block->mode;
    vi stride = lookup8(uastc_strides, mode->index_bits);
    UNROLL
    for (int i = 0; i < 16; i++) {
        vi second = (mode->members & 1U << i) != 0, third = (mode->members & 0x10000U << i) != 0;
        vu low = upick(third, block->ends[4], upick(second, block->ends[2], block->ends[0]));
        vu high = upick(third, block->ends[5], upick(second, block->ends[3], block->ends[1]));
        texels[i] =
            blend_texel(low, high, uastc_weight(byte_of(block->indices[0].rows[i / 4], i % 4), stride), 0);
    }
    if (!any_lane(mode->dual))
        return;
    UNROLL
    for (int i = 0; i < 16; i++) {
        vi weight = uastc_weight(byte_of(block->indices[1].rows[i / 4], i % 4), stride);
        texels[i] ^= (texels[i] ^ blend_texel(block->ends[0], block->ends[1], weight, 0)) & mode->lone;
    }
}

LANE_FN void decode_uastc(const vu *words, vu *texels)
{
    UastcBlock block = uastc_unpack(words);
    uastc_texels(&block, texels);
}
