/* Encodes BC6H.
 *
 * Every level fits one line through the block. `normal` and `best` also rank the 32 partitions by the error
 * that a line through each region would leave, and fit the likeliest. A fit spans the texels along their main
 * axis, takes the mode that best trades precision against reach, rounds the ends, places the texels, and does
 * that once more from the least-squares ends. `best` then shakes and steps the ends of both winners
 * (search.h).
 *
 * The knobs are the two counts below. Figures in dB are changes in the error in stops of two HDR photographs.
 */
#pragma once

#include "kernels/codec.h"
#include "kernels/hdr/search.h"

/* Against 3 partitions, 1 costs 0.09 dB and 8 gain 0.03. */
enum { NORMAL_PARTITIONS = 3, BEST_PARTITIONS = 8 };

/* `regions` is the most that any lane has. */
LANE_FN void write_block(const Trial *trial, int regions, vu *block)
{
    Mode mode = mode_of(trial->mode);
    vu fields[12];
    UNROLL
    for (int f = 0; f < 12; f++) {
        vi width = field_bits(&mode, f);
        fields[f] = low_bits(
            as_vu(trial->endpoints[f] - ipick(width == mode.bits, 0, trial->endpoints[f % 3])), width);
        if (f >= R2)
            fields[f] = upick(mode.number < FIRST_SINGLE_MODE, fields[f], 0);
    }
    write_fields(fields, &mode, regions, block);
    vu indices[2] = {(trial->indices[0] & ~15U) | (trial->indices[0] & 7) << 1, trial->indices[1]};
    if (regions == 2) {
        vu paired[2] = {usplat(0), usplat(0)};
        UNROLL
        for (int i = 15; i >= 0; i--)
            push_field(paired, 2, ipick(trial->split.anchor == i, 2, i == 0 ? 2 : 3),
                       trial->indices[i / 8] >> 4 * (i % 8) & 7);
        push_field(paired, 2, isplat(18), as_vu(trial->split.partition) << (PARTITION_AT - 64));
        UNROLL
        for (int i = 0; i < 2; i++)
            indices[i] = upick(mode.number < FIRST_SINGLE_MODE, paired[i], indices[i]);
    }
    block[2] |= indices[0];
    block[3] |= indices[1];
}

LANE_FN void search_further(const Patch *patch, const Moments *whole, int quality, Trial *best)
{
    const int count = quality == QUALITY_BEST ? BEST_PARTITIONS : NORMAL_PARTITIONS;
    vi ranks[BEST_PARTITIONS];
    rank_partitions(patch, whole, BEST_PARTITIONS, ranks);
    Trial paired = no_trial();
    NO_UNROLL
    for (int k = 0; k < count; k++)
        try_split(patch, whole, split_of(ranks[k] & 31), 2, &paired);
    if (quality == QUALITY_BEST) {
        shake(patch, 1, best);
        polish(patch, 1, best);
        shake(patch, 2, &paired);
        polish(patch, 2, &paired);
    }
    keep_better(&paired, best);
}

LANE_CALL void encode_patch(const Patch *patch, int quality, vu *block)
{
    Moments whole = moments_of(patch);
    Trial best = no_trial();
    try_split(patch, &whole, ONE_REGION, 1, &best);
    /* Within a level of each of its 48 samples, a block is as exact as half floats are. */
    best.error = pick(best.error <= 48, 0, best.error);
    if (quality == QUALITY_FAST || all_lanes(best.error == 0)) {
        write_block(&best, 1, block);
        return;
    }
    search_further(patch, &whole, quality, &best);
    write_block(&best, 2, block);
}

LANE_FN void encode(const vu *texels, int quality, const EncodeParams *params, vu *block)
{
    Patch patch;
    if (has_sign())
        load_signed(texels, &patch);
    else
        load_unsigned(texels, &patch);
    encode_patch(&patch, quality, block);
}
