/* The bits that zstd spends on a unit.
 *
 * A literal costs what its value's frequency among the region's literals gives under Huffman coding. A match
 * of three bytes or more costs its three codes and the bits of its offset. One of the last three offsets
 * needs no such bits, and a match that only goes on from the unit before costs next to nothing. A lender that
 * lies later in the file costs about the same, since it then becomes the match. */
#pragma once

#include "kernels/lanes/byte_sums.h"
#include "kernels/plain/logarithm.h"
#include "kernels/rdo/ledger.h"

#define SHORTEST_MATCH 3

typedef struct {
    vi offsets[3]; /* of the strip's latest matches, the newest first */
    vi literals;   /* a bit for each byte of its latest unit that is in no match */
} History;

LANE_FN History read_history(const RdoTarget *target)
{
    const GLOBAL uint *words = ledger_of(target) + RDO_PRICES + target->at->x;
    vh first = as_vh(read_field(target->params, words, 0));
    vu second = read_field(target->params, words, 1);
    return (History){{hlow(first), hhigh(first), hlow(as_vh(second))}, as_vi(second >> 16)};
}

LANE_FN void write_history(const RdoTarget *target, const History *history)
{
    write_field(target, RDO_PRICES, 0, as_vu(hpack(history->offsets[0], history->offsets[1])));
    write_field(target, RDO_PRICES, 1, as_vu(history->offsets[2] & 0xffff) | as_vu(history->literals) << 16);
}

LANE_FN void remember(History *history, vi offset, vi used)
{
    used &= offset != history->offsets[0];
    history->offsets[2] =
        ipick(used & (offset != history->offsets[1]), history->offsets[1], history->offsets[2]);
    history->offsets[1] = ipick(used, history->offsets[0], history->offsets[1]);
    history->offsets[0] = ipick(used, offset, history->offsets[0]);
}

/* To a tenth, for x >= 1. */
LANE_FN vf rough_log2(vf x)
{
    return vfma(to_float(float_bits(x) >> 8), 0x1p-15f, -127);
}

LANE_FN vf new_match_bits(const RdoTarget *target, vi offset)
{
    vf bytes = to_float(iabs(offset) * (4 * rdo_unit().words) + 3);
    vi one_row = iabs(offset) == target->params->blocks_across << target->params->halved;
    return rough_log2(bytes) + pick(offset > 0, FORWARD_BITS, 0) +
           pick(one_row, MATCH_BITS - ROW_DISCOUNT, MATCH_BITS);
}

LANE_FN vf match_bits(const RdoTarget *target, const History *history, vi offset)
{
    vi repeats =
        (offset == history->offsets[0]) | (offset == history->offsets[1]) | (offset == history->offsets[2]);
    return pick(repeats, REPEAT_BITS, new_match_bits(target, offset));
}

LANE_FN vf in_bits(vi price)
{
    return to_float(price) * (1.f / RDO_BIT);
}

/* Where a unit may take its first bytes from, or its last. */
typedef struct {
    vi offset;
    vu unit[4];
} Lender;

/* Makes `history` that after the unit. */
LANE_FN vf bits_of(const RdoTarget *target, const vu *unit, const Lender *head, const Lender *tail,
                   History *history)
{
    int size = 4 * rdo_unit().words;
    vi prices[16], total = isplat(0), covered = isplat(0), same = head->offset != 0, run = isplat(0);
    UNROLL
    for (int i = 0; i < size; i++) {
        prices[i] = as_vi(gather(ledger_of(target), byte_of(unit[i / 4], i % 4)));
        total += prices[i];
        same &= ((unit[i / 4] ^ head->unit[i / 4]) & 255U << 8 * (i % 4)) == 0;
        covered += ipick(same, prices[i], 0);
        run |= ipick(same, 1 << i, 0);
    }
    vi onward = (head->offset == history->offsets[0]) & (history->literals >> (size - 1) == 0);
    vf saved = in_bits(covered) - pick(onward, ONWARD_BITS, match_bits(target, history, head->offset));
    vi used = (saved > 0) & (onward | (run >> (SHORTEST_MATCH - 1) != 0));
    vi matched = ipick(used, run, 0);
    vf bits = in_bits(total) - pick(used, saved, 0);
    remember(history, head->offset, used);

    same = tail->offset != 0;
    covered = run = isplat(0);
    UNROLL
    for (int i = size - 1; i >= 0; i--) {
        same &= (((unit[i / 4] ^ tail->unit[i / 4]) & 255U << 8 * (i % 4)) | as_vu(matched & 1 << i)) == 0;
        covered += ipick(same, prices[i], 0);
        run |= ipick(same, 1 << i, 0);
    }
    saved = in_bits(covered) - match_bits(target, history, tail->offset) + TAIL_DISCOUNT;
    used = (saved > 0) & ((run & 1 << (size - SHORTEST_MATCH)) != 0);
    remember(history, tail->offset, used);
    history->literals = ((1 << size) - 1) ^ (matched | ipick(used, run, 0));
    return bits - pick(used, saved, 0);
}

/* Each of the first items counts one byte value among the last pass's literals, and moves its price. */
LANE_FN void renew_prices(const RdoTarget *target)
{
    const RdoParams *params = target->params;
    const GLOBAL uint *ledger = ledger_of(target);
    int columns = params->columns, stride = columns / SAMPLED_STRIPS + 1;
    NO_UNROLL
    for (int first = target->at->x; first < RDO_PRICES; first += columns) {
        vu values = as_vu(first + lane_index()) * EACH_BYTE;
        vi count = isplat(0);
        int total = 0;
        for (int strip = 0; strip < columns && params->place > 0; strip += stride) {
            uint literals = ledger[RDO_PRICES + columns + strip] >> 16;
            if (literals == 0)
                continue;
            EACH_WORD (w) {
                uint counted = (literals >> 4 * w & 15) * 0x204081 & EACH_BYTE;
                vu apart = values ^ ledger[units_at(params, params->place - 1) + w * columns + strip];
                vu equal = ~(((apart & 127 * EACH_BYTE) + 127 * EACH_BYTE) | apart) >> 7 & counted;
                count = add_small_products(count, equal, usplat(EACH_BYTE));
                total += (int)(counted * EACH_BYTE >> 24);
            }
        }
        vu price = read_field(params, ledger + first, 0);
        vf share = vfma(exp2_of(-in_bits(as_vi(price))), PRICE_MEMORY, to_float(count)) *
                   recip(splat(PRICE_MEMORY + (float)total));
        price = as_vu(round_int(vclamp(-log2_of(share), 1, RDO_LONGEST_CODE) * (RDO_BIT >> 8))) << 8 |
                (values & 255);
        store_words(row_of(&target->at->out[0], target->at->y) + first, 1, &price);
    }
}
