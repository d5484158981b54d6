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

LANE_FN void pack_weights(const Source *source, const Trial *trial, const vu *nodes, vi *codes, vu *stream)
{
    vi planes = ipick(trial->dual, 2, 1), count = trial->across.nodes * trial->down.nodes * planes;
    vi node = isplat(node_at(source, 0, 0)), column = isplat(0), plane = isplat(0);
    Levels levels = levels_of(trial->weight_range);
    Packing packing = packing_of(source->tables, trial->weight_range);
    int most = lane_max(count);
    NO_UNROLL
    for (int i = 0; i < most; i++) {
        vi value = as_vi(own_element(nodes, ipick(i < count, node, 0)) >> as_vu(8 * plane) & 255);
        codes[i] = ipick(i < count, weight_code(&levels, &packing, value), 0);
        plane = ipick(plane + 1 == planes, 0, 1);
        column += 1 - plane;
        node += 1 - plane + ipick(column == trial->across.nodes, source->width + 1 - column, 0);
        column = ipick(column == trial->across.nodes, 0, column);
    }
    write_sequence(source->tables, trial->weight_range, most, codes, stream);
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

STAGE_FN void pack_block(const Source *source, Choice choice, const Stored *stored, const vu *nodes,
                         vi *codes, vu *block)
{
    Trial trial = trial_of(source, choice);
    vi partitions = partitions_of(choice.pattern), single = partitions == 1, mixed = choice.formats >= MIXED;
    vi formats = ipick(mixed, mixed_formats(choice.formats, partitions), (choice.formats & 15) << 2);
    vu weights[4] = {usplat(0), usplat(0), usplat(0), usplat(0)}, top[4];
    pack_weights(source, &trial, nodes, codes, weights);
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
LANE_FN void pack_constant(vi wanted, const vi *colour, vu *block)
{
    block[0] = upick(wanted, 0xfffffdfc, block[0]);
    block[1] = upick(wanted, 0xffffffff, block[1]);
    block[2] = upick(wanted, pack_bytes(colour[0], colour[0], colour[1], colour[1]), block[2]);
    block[3] = upick(wanted, pack_bytes(colour[2], colour[2], colour[3], colour[3]), block[3]);
}
