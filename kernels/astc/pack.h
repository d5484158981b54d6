/* Writes the block. */
#pragma once

#include "kernels/astc/weights.h"

/* A range with both a digit and bits counts its levels from the nearer end, which its lowest bit names.
 * The digit turns fastest. */
LANE_FN vi weight_code(const Levels *levels, const Packing *packing, vi value)
{
    vi upper = value > 32, k = round_int(vfma(-vabs(to_float(value - 32)), levels->per_step, levels->lead));
    vi plain = ipick(upper, (packing->base << packing->bits) - 1 - k, k);
    vi turns = k * ipick(packing->base == 3, 11, 7) >> 5; /* k / base, for the few that there are */
    vi spread = (k - turns * packing->base) << packing->bits | turns << 1 | ipick(upper, 1, 0);
    return ipick((packing->base > 1) & (packing->bits > 0), spread, plain);
}

/* Into an empty `stream`, from the last to the first. Unlike endpoints, a group of weights fits in a word. */
LANE_FN void pack_weights(const Source *source, const Trial *trial, const Byte *nodes, vu *stream)
{
    Levels levels = levels_of(trial->weight_range);
    Packing packing = packing_of(source->tables, trial->weight_range);
    vi dual = ipick(trial->dual, 1, 0), count = trial->across.nodes * trial->down.nodes << dual;
    /* In 1024ths, and so rounded that it gives every node's row. */
    vi rows_a_node = to_int(1024 * recip(to_float(trial->across.nodes)) + 1.1f);
    vi number = isplat(0);
    vu fields = usplat(0);
    NO_UNROLL
    for (uint i = (uint)lane_max(count); i-- > 0;) {
        vi own = imin((int)i, count - 1), node = own >> dual;
        node += (node * rows_a_node >> 10) * (source->width - trial->across.nodes) + node_at(source, 0, 0);
        vi value = from_byte(own_element(nodes, (own & dual) * MOST_NODES + node));
        vi code = ipick((int)i < count, weight_code(&levels, &packing, value), 0);
        vi place = ipick(packing.base == 5, (int)(i % 3), (int)(i % 5));
        number = number * packing.base + (code >> packing.bits);
        fields = fields << as_vu(packing.bits + nibble_at(packing.shares, place)) |
                 low_bits(as_vu(code), packing.bits);
        if (!any_lane(place == 0))
            continue;
        push_group(source->tables, &packing, place == 0, number, fields, stream);
        number = ipick(place == 0, 0, number);
        fields = upick(place == 0, 0, fields);
    }
}

LANE_FN void pack_endpoints(const Source *source, const Trial *trial, const Stored *stored, vi *codes,
                            vu *stream)
{
    vi partitions = partitions_of(trial->choice.pattern), k = isplat(0), pair = isplat(0);
    int count = 0;
    NO_UNROLL
    for (; any_lane(k < partitions); count += 2) {
        vu word = usplat(0);
        NO_UNROLL
        for (int other = 0; other < trial->partitions; other++)
            word = upick((k == other) & (k < partitions),
                         upick(pair < 2, stored[other].codes[0], stored[other].codes[1]), word);
        word >>= as_vu(16 * (pair & 1));
        codes[count] = byte_of(word, 0);
        codes[count + 1] = byte_of(word, 1);
        vi last = pair + 1 == pairs_of(trial->choice.formats >> 4 * imin(k, 3));
        k = ipick(last, k + 1, k);
        pair = ipick(last, 0, pair + 1);
    }
    write_sequence(source->tables, trial->colour_range, count, codes, stream);
}

/* For partitions that each name their format: the lowest class, a bit for each that is in the next, and two
 * for each within its class. */
LANE_FN vi mixed_formats(vi formats, vi partitions)
{
    vi lowest = isplat(2), field = isplat(0);
    UNROLL
    for (int k = 0; k < MOST_PARTITIONS; k++)
        lowest = imin(lowest, ipick(k < partitions, formats >> (4 * k + 2) & 3, 3));
    UNROLL
    for (int k = 0; k < MOST_PARTITIONS; k++) {
        vi format = ipick(k < partitions, (formats >> 4 * k & 15) - 4 * lowest, 0);
        field |= format >> 2 << k | (format & 3) << (partitions + 2 * k);
    }
    return field << 2 | (lowest + 1);
}

STAGE_FN void pack_block(const Source *source, Choice choice, const Stored *stored, const Byte *nodes,
                         vi *codes, vu *block)
{
    Trial trial = trial_of(source, choice);
    vi partitions = partitions_of(choice.pattern), single = partitions == 1, mixed = choice.formats >= MIXED;
    vi formats = ipick(mixed, mixed_formats(choice.formats, partitions), (choice.formats & 15) << 2);
    vu weights[4] = {usplat(0), usplat(0), usplat(0), usplat(0)}, top[4];
    pack_weights(source, &trial, nodes, weights);
    reverse_block(weights, top);
    UNROLL
    for (int i = 0; i < 4; i++)
        block[i] = usplat(0);
    pack_endpoints(source, &trial, stored, codes, block);
    vi head = ipick(single, choice.formats & 15, (choice.pattern & 1023) | (formats & 63) << 10) << 13;
    push_field(block, 4, ipick(single, 17, 29), as_vu(head | (partitions - 1) << 11 | choice.mode));

    /* No block of ours has both of the things that go just below the weights. */
    vu extra = as_vu(ipick(trial.dual, choice.channel, formats >> 6));
    vi at = 128 - ASTC_MODE_BITS(lookup(source->tables->modes, choice.mode)) -
            ipick(single, 2, 3 * partitions - 4);
    UNROLL
    for (int i = 0; i < 4; i++)
        block[i] |= top[i] | upick(at >> 5 == i, extra << as_vu(at & 31), 0) |
                    upick(at >> 5 == i - 1, extra >> 1 >> as_vu(31 - (at & 31)), 0);
}

/* One colour for the whole block, with no extent. */
LANE_FN void pack_constant(const Source *source, vi wanted, vu *block)
{
    vi colour[4];
    UNROLL
    for (int c = 0; c < 4; c++)
        colour[c] = to_int(source->centre[c]);
    block[0] = upick(wanted, 0xfffffdfc, block[0]);
    block[1] = upick(wanted, 0xffffffff, block[1]);
    block[2] = upick(wanted, pack_bytes(colour[0], colour[0], colour[1], colour[1]), block[2]);
    block[3] = upick(wanted, pack_bytes(colour[2], colour[2], colour[3], colour[3]), block[3]);
}
