/* Reads the fields of any LDR block. */
#pragma once

#include "kernels/astc/sequence.h"
#include "kernels/astc/texel.h"

typedef struct {
    vi legal;
    vi mode; /* an entry of the table */
    vi partitions, pattern;
    vi formats; /* each partition's endpoint mode, in a nibble */
    vi pairs, colour_range;
    vu second_plane; /* the byte of a texel that it serves */
} Header;

/* The 16 bits below the weights, which take at most 96. */
LANE_FN vi below_weights(const vu *block, vi weight_bits)
{
    vi at = 112 - weight_bits, word = at >> 5;
    vu low = upick(word == 0, block[0], upick(word == 1, block[1], block[2]));
    vu high = upick(word == 0, block[1], upick(word == 1, block[2], block[3]));
    return as_vi((low >> as_vu(at & 31) | high << 1 << as_vu(31 - (at & 31))) & 0xffff);
}

LANE_FN Header read_header(const GLOBAL AstcTables *tables, const vu *block)
{
    Header header;
    vi head = as_vi(block[0] & 0x1fffffff);
    header.mode = lookup(tables->modes, head & 0x7ff);
    header.partitions = (head >> 11 & 3) + 1;
    header.pattern = (head >> 13 & 1023) | (header.partitions - 1) << 10;
    vi single = header.partitions == 1, dual = ASTC_MODE_DUAL(header.mode) != 0;
    vi selector = head >> 23 & 3, mixed = mask_not(single) & (selector != 0);
    vi weight_bits = imax(ASTC_MODE_BITS(header.mode), 24), below = below_weights(block, weight_bits);
    vi extra = ipick(mixed, 3 * header.partitions - 4, 0), own = head >> 25 | below >> (16 - extra) << 4;
    header.second_plane = upick(dual, usplat(255) << as_vu(8 * (below >> (14 - extra) & 3)), 0);
    header.formats = header.pairs = isplat(0);
    UNROLL
    for (int k = 0; k < 4; k++) {
        vi format = (selector - 1 + (own >> k & 1)) * 4 | (own >> (header.partitions + 2 * k) & 3);
        format = ipick(mixed, format, ipick(single, head >> 13, head >> 25)) & 15;
        header.formats |= format << 4 * k;
        header.pairs += ipick(k < header.partitions, (format >> 2) + 1, 0);
    }
    vi spare = imax(128 - weight_bits - header_bits(header.partitions, mixed, dual), 0);
    header.colour_range = lookup(tables->colour_ranges, imin(header.pairs, ASTC_MOST_PAIRS) * 128 + spare);
    header.legal = (header.mode != 0) & (header.pairs <= ASTC_MOST_PAIRS) & (header.colour_range != 0) &
                   mask_not(dual & (header.partitions == 4));
    return header;
}

LANE_FN vu pack_endpoint(const vi *rgba, vi contract)
{
    vi red = ipick(contract, (rgba[0] + rgba[2]) >> 1, rgba[0]);
    vi green = ipick(contract, (rgba[1] + rgba[2]) >> 1, rgba[1]);
    return pack_bytes(iclamp(red, 0, 255), iclamp(green, 0, 255), iclamp(rgba[2], 0, 255),
                      iclamp(rgba[3], 0, 255));
}

/* From the eight values that start at a partition's first. */
LANE_FN void read_endpoints(vi format, const vi *values, vu *ends)
{
    vi grey = format < 6, scaled = (format == 6) | (format == 10), offset = (format & 1) != 0;
    vi first[4], second[4];
    UNROLL
    for (int c = 0; c < 4; c++) {
        vi a = values[2 * c], b = values[2 * c + 1];
        first[c] = ipick(offset, a >> 1 | (b & 128), a);
        second[c] = ipick(offset, first[c] + ((b >> 1 & 63) ^ 32) - 32, b);
    }
    first[0] = ipick(format == 1, values[0] >> 2 | (values[1] & 0xc0), first[0]);
    second[0] = ipick(format == 1, first[0] + (values[1] & 63), second[0]);
    vi opaque = (format < 4) | ((format >= 6) & (format < 10));
    first[3] = ipick(opaque, 255, ipick(grey, first[1], ipick(scaled, first[2], first[3])));
    second[3] = ipick(opaque, 255, ipick(grey, second[1], ipick(scaled, second[2], second[3])));
    vi contract =
        mask_not(grey | scaled) & (second[0] + second[1] + second[2] < first[0] + first[1] + first[2]);
    UNROLL
    for (int c = 2; c >= 0; c--) {
        first[c] = ipick(grey, first[0], ipick(scaled, values[c] * values[3] >> 8, first[c]));
        second[c] = ipick(grey, second[0], ipick(scaled, values[c], second[c]));
    }
    vu a = pack_endpoint(first, contract), b = pack_endpoint(second, contract);
    vi hdr = (isplat(ASTC_HDR_FORMATS) >> format & 1) != 0;
    ends[0] = upick(hdr, ASTC_ERROR_COLOUR, upick(contract, b, a));
    ends[1] = upick(hdr, ASTC_ERROR_COLOUR, upick(contract, a, b));
}

/* The one colour of a block that has no endpoints. */
LANE_FN vu constant_colour(const vu *block)
{
    vu left = get_field(block, 12, 13), right = get_field(block, 25, 13);
    vu top = get_field(block, 38, 13), bottom = get_field(block, 51, 13);
    vi extent = ((left & right & top & bottom) == 0x1fff) | ((left < right) & (top < bottom));
    vu colour =
        pack_bytes(byte_of(block[2], 1), byte_of(block[2], 3), byte_of(block[3], 1), byte_of(block[3], 3));
    return upick(((block[0] & 0xfff) == 0xdfc) & extent, colour, ASTC_ERROR_COLOUR);
}

/* Two for each of four partitions. */
LANE_FN void read_colours(const GLOBAL AstcTables *tables, const Header *header, const vu *block, vu *ends)
{
    vu stream[4] = {block[0], block[1], block[2], block[3]};
    vi values[2 * ASTC_MOST_PAIRS] = {isplat(0)};
    take_field(stream, 4, ipick(header->partitions == 1, 17, 29));
    int count = read_sequence(tables, header->colour_range, ipick(header->legal, 2 * header->pairs, 0),
                              stream, values);
    NO_UNROLL
    for (int i = 0; i < count; i++)
        values[i] = lookup(tables->colour_values, header->colour_range * 256 + values[i]);
    vi first = isplat(0);
    UNROLL
    for (int k = 0; k < 4; k++) {
        vu read[2] = {usplat(0), usplat(0)};
        if (any_lane(header->legal & (k < header->partitions))) {
            vi format = header->formats >> 4 * k & 15, own[8];
            UNROLL
            for (int i = 0; i < 8; i++)
                own[i] = as_vi(own_element(values, imin(first + i, 2 * ASTC_MOST_PAIRS - 1)));
            read_endpoints(format, own, read);
            first += (format >> 2) * 2 + 2;
        }
        ends[2 * k] = upick(header->legal, read[0], constant_colour(block));
        ends[2 * k + 1] = upick(header->legal, read[1], constant_colour(block));
    }
}

/* Each entry gets its own weight and the next three, which covers two nodes in either plane. */
LANE_FN void read_weights(const GLOBAL AstcTables *tables, vi mode, vi count, const vu *block, vi *weights)
{
    vu stream[4], run = usplat(0);
    reverse_block(block, stream);
    weights[0] = isplat(0);
    NO_UNROLL
    for (int i = read_sequence(tables, ASTC_MODE_RANGE(mode), count, stream, weights) - 1; i >= 0; i--) {
        run = run << 8 | as_vu(lookup(tables->weight_values, ASTC_MODE_RANGE(mode) * 32 + weights[i]));
        weights[i] = as_vi(run);
    }
}
