/* Writes the block. */
#pragma once

#include "kernels/astc/trial.h"

/* Into an empty `stream`. */
LANE_FN void pack_weights(const Source *source, const Trial *trial, const Nodes *nodes, vu *stream)
{
    Writer writer = writer_of(source->tables, trial->weight_range,
                              trial->across.nodes * trial->down.nodes << ipick(trial->dual, 1, 0));
    NO_UNROLL
    for (int row = trial->down.most - 1; row >= 0; row--) {
        NO_UNROLL
        for (int column = trial->across.most - 1; column >= 0; column--) {
            vi present = (row < trial->down.nodes) & (column < trial->across.nodes);
            UNROLL
            for (int plane = 1; plane >= 0; plane--) {
                if (plane >= trial->planes)
                    continue;
                vi value = from_byte(nodes->planes[plane].bytes[row * source->width + column]);
                write_code(source->tables, &writer, plane ? present & trial->dual : present,
                           lookup(source->tables->weight_codes, trial->weight_range * 65 + value), 3, stream);
            }
        }
    }
}

/* Likewise. */
LANE_FN void pack_endpoints(const Source *source, const Trial *trial, const Stored *stored, vu *stream)
{
    Writer writer = writer_of(source->tables, trial->colour_range, 2 * pairs_in_all(&trial->choice));
    NO_UNROLL
    for (int k = trial->partitions - 1; k >= 0; k--) {
        vi pairs =
            ipick(k < partitions_of(trial->choice.pattern), pairs_of(trial->choice.formats >> 4 * k), 0);
        vu first = stored[k].codes[0], second = stored[k].codes[1];
        NO_UNROLL
        for (int pair = lane_max(pairs) - 1; pair >= 0; pair--) {
            vu codes = (pair < 2 ? first : second) >> 16 * (pair & 1);
            UNROLL
            for (int i = 1; i >= 0; i--)
                write_code(source->tables, &writer, pair < pairs, byte_of(codes, i), 4, stream);
        }
    }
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

STAGE_FN void pack_block(const Source *source, Choice choice, const Stored *stored, const Nodes *nodes,
                         vu *block)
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
    pack_endpoints(source, &trial, stored, block);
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
