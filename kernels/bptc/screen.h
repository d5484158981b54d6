/* Shortlists partitions at a few operations each, by how far apart they put their subsets' means.
 *
 * A split helps as far as it separates the texels across the block's line. So each texel's offset from the
 * mean is shrunk along that line and packed in one word, a byte a channel. A subset's summed offset is then
 * four look-ups, one for each row, and its squared length gives the variance between the subsets. */
#pragma once

#include "kernels/bptc/moments.h"
#include "kernels/bptc/partitions.h"

/* How much of an offset along the block's line is taken away. This is tuned: at `fast`, 0 costs 0.89 / 1.34
 * dB, 0.7 costs 0.10 / 0.12, and 1 costs 0.42 / 0.90. */
#define SHRINK .85f
/* Let a share p of the spread lie along the line and q across it. Then at most p * (1 - SHRINK * p)^2 + q
 * is left, which is less than ALONG_KEPT * p + ACROSS_KEPT * q for every p. Halving or doubling either
 * changes less than 0.01 dB. */
#define ALONG_KEPT .04f
#define ACROSS_KEPT 1.5f
/* The root of the sum of the offsets' squares, once scaled. Sixteen offsets add up to nothing, so any n of
 * them add up to at most sqrt(n * (16 - n) / 16) times this, or twice. That is 120, and leaves 7 of a signed
 * byte for their rounding. */
#define OFFSETS_LENGTH 60

/* Gives each texel's offset from the mean as four signed digits in base 256, small enough that the sum of
 * any of them still is. Offsets along the block's own line shrink, as one line already serves those. */
LANE_FN void whiten(const Source *source, const Moments *whole, int channels, vu *offsets)
{
    Scatter scatter = scatter_of(whole, channels);
    vf even[4] = {splat(1), splat(1), splat(1), splat(1)};
    Spread spread = spread_of(&scatter, splat(16), even, channels);
    /* Each row is 64 * (identity - SHRINK * covariance / trace), so no eigenvector is needed. The scatter is
     * 16 times the spread, which leaves 4 of the 64. */
    vf shrink = rough_recip(spread.along + spread.across + 1.f / 64) * (-4 * SHRINK);
    /* A bound on the sum of the offsets' squares; the quarter keeps it from 0. */
    vf energy = vfma(spread.along, ALONG_KEPT, vfma(spread.across, ACROSS_KEPT, .25f));
    /* 2^18 and the rows' 64 put the result in the top byte. */
    vi scale = to_int(rsqrt_of(energy) * (OFFSETS_LENGTH * 0x1p18f));
    UNROLL
    for (int i = 0; i < 16; i++)
        offsets[i] = usplat(0);
    UNROLL
    for (int c = 3; c >= 0; c--) {
        if (c == 3 && !has_alpha(source, channels))
            continue;
        vu row = usplat(0);
        vf mean = splat(0);
        UNROLL
        for (int other = 0; other < channels; other++) {
            vf factor = vround(vfma(scatter.of[pair_of(c, other)], shrink, c == other ? 64.f : 0));
            row |= as_vu(round_int(factor) & 255) << 8 * other;
            mean = vfma(factor, whole->sums[other], mean);
        }
        vi start = round_int(mean * (-1.f / 16));
        UNROLL
        for (int i = 0; i < 16; i++) {
            vu offset = as_vu(add_small_products(start, source->texels[i], row)) * as_vu(scale) + (1 << 23);
            offsets[i] = as_vu(as_vi(offset) >> 24) + (offsets[i] << 8);
        }
    }
}

SHARED_FN void find_offsets(const Source *source, const Moments *whole, vu *offsets)
{
    if (NEEDS_ALPHA(source))
        whiten(source, whole, 4, offsets);
    else
        whiten(source, whole, 3, offsets);
}

/* For each row, the summed offsets of every choice of its texels. */
typedef struct {
    vu of[4][16];
} RowSums;

LANE_FN void sum_rows(const vu *offsets, RowSums *sums)
{
    UNROLL
    for (int y = 0; y < 4; y++) {
        sums->of[y][0] = usplat(y ? 0 : 128 * EACH_BYTE);
        UNROLL
        for (int choice = 1; choice < 16; choice++) {
            int x = (choice > 1) + (choice > 3) + (choice > 7);
            sums->of[y][choice] = sums->of[y][choice - (1 << x)] + offsets[4 * y + x];
        }
    }
}

LANE_FN int count_members(uint members)
{
    uint pairs = members - (members >> 1 & 0x5555), fours = (pairs & 0x3333) + (pairs >> 2 & 0x3333);
    return (int)(fours * 0x1111 >> 12 & 15);
}

/* The squared length of a subset's summed offsets. */
LANE_FN vi separation(const RowSums *sums, uint members)
{
    vu sum = (sums->of[0][members & 15] + sums->of[1][members >> 4 & 15]) +
             (sums->of[2][members >> 8 & 15] + sums->of[3][members >> 12 & 15]);
    return squared_length(sum ^ 128 * EACH_BYTE);
}

/* The variance between a partition's subsets, in a unit that leaves the low six bits clear. 4096 and 128 are
 * fixed-point ones, for dividing by the subsets' sizes. */
LANE_FN vi partition_score(const RowSums *sums, int subsets, uint all)
{
    uint second = all & 0xffff, third = all >> 16, first = second ^ third ^ 0xffff;
    int size = count_members(second);
    /* The offsets add up to nothing, so one of two subsets tells all. */
    if (subsets == 2)
        return separation(sums, second) * (64 * (4096 / (size * (16 - size))));
    return separation(sums, first) * (64 * (128 / count_members(first))) +
           separation(sums, second) * (64 * (128 / size)) +
           separation(sums, third) * (64 * (128 / count_members(third)));
}

/* Deals the first `count` partitions into `size` hands, and keeps the best of each, in the low six bits. */
LANE_FN void shortlist_partitions(const RowSums *sums, int subsets, int count, int size, vi *shortlist)
{
    UNROLL
    for (int group = 0; group < count; group += 16) {
        UNROLL
        for (int i = 0; i < 16; i++) {
            int partition = group + i;
            int members = subsets == 2 ? two_subsets[partition] : three_subsets[partition];
            vi key = partition_score(sums, subsets, (uint)members) + partition;
            shortlist[partition % size] = partition < size ? key : imax(key, shortlist[partition % size]);
        }
    }
}
