/* Finds the partition patterns that suit a block.
 *
 * Each texel gets two 16-bit features: its place along the block's first and second axes, scaled to equal
 * spread. The squared sums of those over each partition tell how well some straight cut through the colours
 * gives that pattern. With the sums of every subset of each four texels at hand, a pattern costs one
 * addition for four texels. The best of each share of the patterns is then measured by its own lines. */
#pragma once

#include "kernels/astc/line.h"

/* The root of a feature's sum of squares. No subset of 144 texels then overflows. */
#define FEATURE_SIZE 4096

STAGE_FN void sum_features(const Source *source, const Moments *whole, vi *sums)
{
    Line axes[2];
    vf matrix[10], factors[2][4], origins[2];
    scatter_of(whole, source->roots, &axes[0], matrix);
    UNROLL
    for (int f = 0; f < 2; f++) {
        find_axis(matrix, &axes[f]);
        vf spread = f ? vfma(axes[0].along, SCREEN_FLOOR, axes[0].astray) : axes[0].along;
        vf scale = FEATURE_SIZE * rsqrt_of(spread + 1);
        UNROLL
        for (int a = 0; a < 4; a++) {
            factors[f][a] = axes[f].axis[a] * source->roots[a] * scale;
            UNROLL
            for (int b = 0; b <= a; b++)
                matrix[PRODUCT(a, b)] =
                    vfma(-axes[f].along * axes[f].axis[a], axes[f].axis[b], matrix[PRODUCT(a, b)]);
        }
        origins[f] = dot4(factors[f], axes[0].mean);
    }
    NO_UNROLL
    for (int first = 0; first < source->count; first += 4, sums += 16) {
        vi subsets[16] = {isplat(0)};
        UNROLL
        for (int bit = 0; bit < 4; bit++) {
            int i = first + bit < source->count ? first + bit : first;
            vf samples[4] = {sample_of(source, i, 0), sample_of(source, i, 1), sample_of(source, i, 2),
                             sample_of(source, i, 3)};
            vi both = as_vi(as_vu(round_int(dot4(factors[0], samples) - origins[0])) +
                            (as_vu(round_int(dot4(factors[1], samples) - origins[1])) << 16));
            UNROLL
            for (int others = 0; others < 1 << bit; others++)
                subsets[others | 1 << bit] = as_vi(as_vu(subsets[others]) + as_vu(both));
        }
        UNROLL
        for (int i = 0; i < 16; i++)
            sums[i] = subsets[i];
    }
}

LANE_FN vf squared_sum(vu both)
{
    return to_float(hdot(as_vh(both), as_vh(both)));
}

/* Returns the larger of `best` and the octet's keys: a score, with the pattern in its low bits. */
LANE_FN vi screen_octet(const GLOBAL AstcOctet *octet, const vi *sums, int groups, int partitions, vi best)
{
    vu totals[8] = {usplat(0)};
    NO_UNROLL
    for (int group = 0; group < groups; group++, sums += 16) {
        uint members = (uint)octet->members[group];
        UNROLL
        for (int i = 0; i < 8; i++)
            totals[i] += as_vu(sums[members >> 4 * i & 15]);
    }
    if (partitions == 2) {
        UNROLL
        for (int i = 0; i < 8; i++)
            best = imax(best, (float_bits(squared_sum(totals[i]) * octet->factors[i]) & -4096) |
                                  octet->patterns[i]);
        return best;
    }
    UNROLL
    for (int i = 0; i < 4; i++) {
        vf score = squared_sum(totals[2 * i] + totals[2 * i + 1]) * octet->factors[3 * i];
        score = vfma(squared_sum(totals[2 * i]), octet->factors[3 * i + 1], score);
        score = vfma(squared_sum(totals[2 * i + 1]), octet->factors[3 * i + 2], score);
        best = imax(best, (float_bits(score) & -4096) | octet->patterns[i]);
    }
    return best;
}

/* Gives `shapes` keys, the best first, with the pattern in their low 12 bits. */
STAGE_FN void rank_patterns(const Source *source, const Moments *whole, const vi *sums, int partitions,
                            AstcPatternEffort effort, vi *keys)
{
    int octets = source->search->octet_counts[partitions - 2];
    octets = effort.octets < octets ? effort.octets : octets;
    for (int i = 0; i < effort.shapes; i++)
        keys[i] = float_bits(splat(HOPELESS)) & -4096;
    NO_UNROLL
    for (int share = 0; share < effort.measured && share < octets; share++) {
        vi best = isplat(0);
        NO_UNROLL
        for (int i = share; i < octets; i += effort.measured)
            best = screen_octet(&source->search->octets[partitions - 2][i], sums, (source->count + 3) / 4,
                                partitions, best);
        Line lines[MOST_PARTITIONS];
        lines_of(source, whole, best & 4095, partitions, source->roots, lines);
        vf cost = splat(0);
        for (int k = 0; k < partitions; k++)
            cost += vfma(lines[k].along, RANK_ALONG * (float)source->count, lines[k].astray);
        rank_key(keys, effort.shapes, cost, best & 4095, 12);
    }
}
