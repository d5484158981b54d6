/* Integer sequences. Each code keeps its low bits to itself, followed by a share of the 8 bits that
 * five digits of base 3 pack into, or of the 7 bits for three of base 5. */
#pragma once

#include "kernels/astc/tables.h"
#include "kernels/bptc/bits.h"
#include "kernels/lanes/arrays.h"

typedef struct {
    vi bits, base;
    vi last;           /* the last place in a group */
    vi shares, starts; /* a nibble for each place: how many of the group's bits follow it, and from where */
    vi table;
} Packing;

LANE_FN Packing packing_of(const GLOBAL AstcTables *tables, vi range)
{
    vi entry = lookup(tables->ranges, range), base = entry >> 8, quints = base == 5;
    return (Packing){entry & 255,
                     base,
                     ipick(quints, 2, 4),
                     ipick(quints, 0x223, ipick(base == 3, 0x12122, 0)),
                     ipick(quints, 0x530, 0x75420),
                     ipick(quints, ASTC_QUINTS, 0)};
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
    vi place = isplat(0), group = isplat(0);
    NO_UNROLL
    for (int i = 0; i < most; i++) {
        vu field = take_field(stream, 4, packing.bits + nibble_at(packing.shares, place));
        field = upick(i < count, field, 0);
        group = ipick(place == 0, 0, group) | as_vi(field) >> packing.bits
                                                                  << nibble_at(packing.starts, place);
        codes[i] = as_vi(low_bits(field, packing.bits)) | group << 8 | place << 16;
        place = ipick(place == packing.last, 0, place + 1);
    }
    NO_UNROLL
    for (int i = most - 1; i >= 0; i--) {
        place = codes[i] >> 16;
        group = ipick(place == packing.last, codes[i] >> 8 & 255, group);
        vi digit = lookup(tables->digits, packing.table + group) >> 3 * place & 7;
        codes[i] = ipick(i < count, (codes[i] & 255) | digit << packing.bits, 0);
    }
    return most;
}

/* The inverse, into an empty `stream`. Of the `most` codes, which it overwrites, those past a lane's own
 * must be 0. */
LANE_FN void write_sequence(const GLOBAL AstcTables *tables, vi range, int most, vi *codes, vu *stream)
{
    Packing packing = packing_of(tables, range);
    vi place = isplat(0), number = isplat(0), unit = isplat(1);
    NO_UNROLL
    for (int i = 0; i < most; i++) {
        number = ipick(place == 0, 0, number) + (codes[i] >> packing.bits) * unit;
        codes[i] = as_vi(low_bits(as_vu(codes[i]), packing.bits)) | number << 8 | place << 16;
        unit = ipick(place == packing.last, 1, unit * packing.base);
        place = ipick(place == packing.last, 0, place + 1);
    }
    vi group = isplat(0), length = isplat(0);
    vu fields = usplat(0); /* three at a time, of at most 8 bits each */
    NO_UNROLL
    for (int i = most - 1; i >= 0; i--) {
        place = codes[i] >> 16;
        vi ends = (place == packing.last) | (isplat(i) == most - 1), share = nibble_at(packing.shares, place);
        if (i % 5 == 4 || i % 3 == 2 || i == most - 1)
            group = ipick(ends, lookup(tables->groups, packing.table + (codes[i] >> 8 & 255)), group);
        vu part = low_bits(as_vu(group >> nibble_at(packing.starts, place)), share);
        fields = (fields << as_vu(share) | part) << as_vu(packing.bits) | as_vu(codes[i] & 255);
        length += packing.bits + share;
        if (i % 3 == 0) {
            push_field(stream, 4, length, fields);
            fields = usplat(0);
            length = isplat(0);
        }
    }
}

/* In the `wanted` lanes, pushes a whole group of under 32 bits. `fields` has its codes' own bits in their
 * places, and its digits spell `number`. */
LANE_FN void push_group(const GLOBAL AstcTables *tables, const Packing *packing, vi wanted, vi number,
                        vu fields, vu *stream)
{
    vu group = as_vu(lookup(tables->groups, packing->table + number)), spread = usplat(0);
    vi length = (packing->last + 1) * packing->bits;
    UNROLL
    for (int place = 4; place >= 0; place--) {
        vi share = nibble_at(packing->shares, isplat(place));
        vu mask = low_bits(usplat(~0U), share) << as_vu(nibble_at(packing->starts, isplat(place)));
        spread = (spread | (group & mask)) << as_vu(packing->bits);
        length += share;
    }
    push_field(stream, 4, ipick(wanted, length, 0), upick(wanted, fields | spread, 0));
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

/* The bits of a block that are neither weights nor endpoints. Partitions are `mixed` if each names its
 * own endpoint mode. */
LANE_FN vi header_bits(vi partitions, vi mixed, vi dual)
{
    return ipick(partitions == 1, 17, ipick(mixed, 25 + 3 * partitions, 29)) + ipick(dual, 2, 0);
}
