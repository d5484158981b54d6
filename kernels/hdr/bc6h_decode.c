/* Decodes BC6H, signed and unsigned. Each lane follows its own mode through the same steps. */
#include "kernels/codec.h"
#include "kernels/hdr/layout.h"

LANE_FN vi extend_sign(vu value, vi bits)
{
    return as_vi(value << as_vu(32 - bits)) >> (32 - bits);
}

LANE_FN void read_endpoints(const vu *block, const Mode *mode, int is_signed, vi *ends)
{
    vu fields[12];
    read_fields(block, mode, fields);
    UNROLL
    for (int f = 0; f < 12; f++) {
        vi width = field_bits(mode, f);
        vu value = upick(width == mode->bits, 0, fields[f % 3]) + as_vu(extend_sign(fields[f], width));
        ends[f] = is_signed ? widen_signed_endpoint(extend_sign(value, mode->bits), mode->bits)
                            : widen_endpoint(as_vi(low_bits(value, mode->bits)), mode->bits);
    }
}

/* An interpolated value, scaled to a half float, as the bits of a float. */
LANE_FN vu finish(vi value, int is_signed)
{
    vi size = is_signed ? iabs(value) * 31 >> 5 : value * 31 >> 6;
    vi bits = ipick(size < 0x400, float_bits(to_float(size) * 0x1p-24f), (size << 13) + 0x38000000);
    if (!is_signed)
        return as_vu(bits);
    return upick(size == 0x7c00, 0x7f800000, as_vu(bits)) | (as_vu(value) & 0x80000000);
}

LANE_FN void decode_block(const vu *block, int is_signed, vu *texels)
{
    Mode mode = mode_of(mode_number(block[0]));
    vi ends[12];
    read_endpoints(block, &mode, is_signed, ends);
    /* Reserved modes are black. */
    UNROLL
    for (int f = 0; f < 6; f++)
        ends[f] = ipick(mode.number == MODE_COUNT, 0, ends[f]);

    vi paired = mode.number < FIRST_SINGLE_MODE, partition = as_vi(get_field(block, PARTITION_AT, 5));
    vi members = ipick(paired, lookup(two_subsets, partition), 0);
    vi anchors = 1 | isplat(1) << ipick(paired, lookup(two_subset_anchors, partition), 0);
    vi index_bits = ipick(paired, 3, 4), stride = weight_step(index_bits);
    vu indices[2] = {block[2], block[3]};
    take_field(indices, 2, ipick(paired, 18, 1));
    UNROLL
    for (int i = 0; i < 16; i++) {
        vi weight = index_weight(as_vi(take_field(indices, 2, index_bits - (anchors >> i & 1))), stride);
        vi second = (members & 1 << i) != 0;
        UNROLL
        for (int c = 0; c < 3; c++) {
            vi from = ipick(second, ends[6 + c], ends[c]), to = ipick(second, ends[9 + c], ends[3 + c]);
            texels[4 * i + c] = finish(interpolate(from, to, weight), is_signed);
        }
        texels[4 * i + 3] = as_vu(float_bits(splat(1.f)));
    }
}

LANE_FN void decode(const vu *block, vu *texels)
{
    decode_block(block, 0, texels);
}

LANE_FN void decode_signed(const vu *block, vu *texels)
{
    decode_block(block, 1, texels);
}

DECODER(bc6h, decode, 4, 4)
DECODER(bc6hs, decode_signed, 4, 4)
