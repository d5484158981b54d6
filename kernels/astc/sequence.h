/* Integer sequences. Each code keeps its low bits to itself, followed by a share of the 8 bits that
 * five digits of base 3 pack into, or of the 7 bits for three of base 5. */
#pragma once

#include "kernels/astc/tables.h"
#include "kernels/bptc/bits.h"
#include "kernels/lanes/arrays.h"

typedef struct {
    vi bits, base;
    vi last;   /* the last place in a group */
    vi shares; /* as in ASTC_TRIT_SHARES */
} Packing;

LANE_FN Packing packing_of(const GLOBAL AstcTables *tables, vi range)
{
    vi entry = lookup(tables->ranges, range), base = entry >> 8, quints = base == 5;
    return (Packing){entry & 255, base, ipick(quints, 2, 4),
                     ipick(quints, ASTC_QUINT_SHARES, ipick(base == 3, ASTC_TRIT_SHARES, 0))};
}

LANE_FN vi nibble_at(vi nibbles, vi place)
{
    return nibbles >> (place << 2) & 15;
}

/* Takes `count` codes from the low end of `stream`. Returns how many entries it wrote, which is the
 * most that any lane has; the rest of a lane's are 0. */
LANE_FN int read_sequence(const GLOBAL AstcTables *tables, vi range, vi count, vu *stream, vi *codes)
{
    Packing packing = packing_of(tables, range);
    int most = lane_max(count);
    vi place = isplat(0), group = isplat(0), quints = packing.base == 5;
    vi starts = ipick(quints, 0x530, 0x75420); /* of each place's share, among the group's bits */
    NO_UNROLL
    for (int i = 0; i < most; i++) {
        vu field = take_field(stream, 4, packing.bits + nibble_at(packing.shares, place));
        field = upick(i < count, field, 0);
        group = ipick(place == 0, 0, group) | as_vi(field) >> packing.bits << nibble_at(starts, place);
        codes[i] = as_vi(low_bits(field, packing.bits)) | group << 8 | place << 16;
        place = ipick(place == packing.last, 0, place + 1);
    }
    NO_UNROLL
    for (int i = most - 1; i >= 0; i--) {
        place = codes[i] >> 16;
        group = ipick(place == packing.last, codes[i] >> 8 & 255, group);
        vi digit = lookup(tables->digits, ipick(quints, ASTC_QUINTS, 0) + group) >> 3 * place & 7;
        codes[i] = ipick(i < count, (codes[i] & 255) | digit << packing.bits, 0);
    }
    return most;
}

/* Writes a sequence from its last code to its first, into a stream that starts empty. */
typedef struct {
    Packing packing;
    vi groups; /* where the range's entries start in that table */
    vi widths; /* a nibble for each place: a code's own bits and its share */
    vi place;  /* of the next code, times 4 */
    vi number; /* what the group's digits spell so far */
} Writer;

/* For 1 to 64 codes. */
LANE_FN Writer writer_of(const GLOBAL AstcTables *tables, vi range, vi count)
{
    Packing packing = packing_of(tables, range);
    vi whole_groups = (count - 1) * ipick(packing.base == 5, 43, 26) >> 7;
    return (Writer){packing, range * 256, packing.shares + packing.bits * 0x11111,
                    4 * (count - 1 - whole_groups * (packing.last + 1)), isplat(0)};
}

/* In the `wanted` lanes. It leaves room for the group's bits, which the group's first code brings. */
LANE_FN void write_code(const GLOBAL AstcTables *tables, Writer *writer, vi wanted, vi code, int words,
                        vu *stream)
{
    vi bits = writer->packing.bits, first = wanted & (writer->place == 0);
    push_field(stream, words, ipick(wanted, writer->widths >> writer->place & 15, 0),
               upick(wanted, low_bits(as_vu(code), bits), 0));
    writer->number = ipick(wanted, writer->number * writer->packing.base + (code >> bits), writer->number);
    writer->place -= ipick(wanted, 4, 0);
    if (!any_lane(first))
        return;
    vu group = upick(first, as_vu(lookup(tables->groups, writer->groups + writer->number)), 0);
    stream[0] |= group << as_vu(bits);
    stream[1] |= group >> 1 >> as_vu(31 - bits);
    writer->number = ipick(first, 0, writer->number);
    writer->place = ipick(first, 4 * writer->packing.last, writer->place);
}

/* Weights run from the block's highest bit down. */
LANE_FN void reverse_block(const vu *block, vu *reversed)
{
    UNROLL
    for (int i = 0; i < 4; i++) {
        vu word = swap_bytes(block[3 - i]);
        word = (word & 0x0f0f0f0f) << 4 | (word >> 4 & 0x0f0f0f0f);
        word = (word & 0x33333333) << 2 | (word >> 2 & 0x33333333);
        reversed[i] = (word & 0x55555555) << 1 | (word >> 1 & 0x55555555);
    }
}

/* `mixed` and `dual` are masks. */
LANE_FN vi header_bits(vi partitions, vi mixed, vi dual)
{
    return ASTC_HEADER_BITS(partitions, ipick(mixed, 1, 0), ipick(dual, 1, 0));
}
