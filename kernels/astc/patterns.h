/* Finds the partition patterns that suit a block.
 *
 * Each texel gets two 16-bit features: its place along the block's first and second axes, scaled to a like
 * spread. The squared sums of those over each partition tell how well some straight cut through the colours
 * gives that pattern. With the sums of every subset of each four texels at hand, a pattern costs one
 * addition for four texels. The patterns are dealt into shares. In each, the best by both features and the
 * best by the first alone are then measured by their own lines. */
#pragma once

#include "kernels/astc/line.h"

/* The root of a feature's sum of squares. No subset of 144 texels then overflows. */
#define FEATURE_SIZE 4096
#define PATTERN_BITS 4095

STAGE_FN void sum_features(const Source *source, const Moments *whole, vu *sums)
{
    Line axes[2];
    vf matrix[10], factors[2][4], origins[2][2];
    scatter_of(whole, source->roots, &axes[0], matrix);
    UNROLL
    for (int f = 0; f < 2; f++) {
        find_axis(matrix, &axes[f]);
        vf spread = f ? vfma(axes[0].along, SECOND_FLOOR, axes[0].astray) : axes[0].along;
        vf scale = (f ? FEATURE_SIZE : FEATURE_SIZE * FIRST_FEATURE) * rsqrt_of(spread + 1);
        UNROLL
        for (int a = 0; a < 4; a++) {
            factors[f][a] = axes[f].axis[a] * source->roots[a] * scale;
            UNROLL
            for (int b = 0; b <= a; b++)
                matrix[product(a, b)] =
                    vfma(-axes[f].along * axes[f].axis[a], axes[f].axis[b], matrix[product(a, b)]);
        }
        origins[f][0] = -vfma(factors[f][2], axes[0].mean[2],
                              vfma(factors[f][1], axes[0].mean[1], factors[f][0] * axes[0].mean[0]));
        origins[f][1] = -factors[f][3] * axes[0].mean[3];
    }
    NO_UNROLL
    for (int first = 0; first < source->count; first += 4, sums += 16) {
        vu subsets[16] = {usplat(0)};
        UNROLL
        for (int bit = 0; bit < 4; bit++) {
            int i = first + bit < source->count ? first + bit : first;
            vu both = as_vu(round_int(project_seen(source, i, factors[0], origins[0]))) +
                      (as_vu(round_int(project_seen(source, i, factors[1], origins[1]))) << 16);
            UNROLL
            for (int others = 0; others < 1 << bit; others++)
                subsets[others | 1 << bit] = subsets[others] + both;
        }
        UNROLL
        for (int i = 0; i < 16; i++)
            sums[i] = subsets[i];
    }
}

/* Of both features, and of the first alone. */
LANE_FN void add_scores(vu both, float factor, vf *scores)
{
    vf first = to_float(hlow(as_vh(both)));
    scores[0] = vfma(to_float(hdot(as_vh(both), as_vh(both))), factor, scores[0]);
    scores[1] = vfma(first * first, factor, scores[1]);
}

/* A key is the bits of a positive float, which sort as it does, with a pattern in place of the lowest. */
LANE_FN vi key_of(vf value, vi pattern)
{
    return (float_bits(value) & ~PATTERN_BITS) | pattern;
}

LANE_FN void keep_scores(const vf *scores, int pattern, vi *best)
{
    best[0] = imax(best[0], key_of(scores[0], isplat(pattern)));
    best[1] = imax(best[1], key_of(scores[1], isplat(pattern)));
}

LANE_FN void screen_octet(const GLOBAL AstcOctet *octet, const vu *sums, int groups, int partitions, vi *best)
{
    vu totals[8] = {usplat(0)};
    NO_UNROLL
    for (int group = 0; group < groups; group++, sums += 16) {
        uint members = (uint)octet->members[group];
        UNROLL
        for (int i = 0; i < 8; i++)
            totals[i] += sums[members >> 4 * i & 15];
    }
    if (partitions == 2) {
        UNROLL
        for (int i = 0; i < 8; i++) {
            vf scores[2] = {splat(0), splat(0)};
            add_scores(totals[i], octet->factors[i], scores);
            keep_scores(scores, octet->patterns[i], best);
        }
        return;
    }
    UNROLL
    for (int i = 0; i < 4; i++) {
        vf scores[2] = {splat(0), splat(0)};
        add_scores(totals[2 * i] + totals[2 * i + 1], octet->factors[3 * i], scores);
        add_scores(totals[2 * i], octet->factors[3 * i + 1], scores);
        add_scores(totals[2 * i + 1], octet->factors[3 * i + 2], scores);
        keep_scores(scores, octet->patterns[i], best);
    }
}

/* Gives `shapes` keys, the best first. One that is HOPELESS holds a pattern, but none worth having. */
STAGE_FN void rank_patterns(const Source *source, const Moments *whole, const vu *sums, int partitions,
                            AstcPatternEffort effort, vi *keys)
{
    const GLOBAL AstcOctet *list = source->search->octets[partitions - 2];
    int octets = source->search->octet_counts[partitions - 2];
    octets = effort.octets < octets ? effort.octets : octets;
    NO_UNROLL
    for (int i = 0; i < effort.shapes; i++)
        keys[i] = key_of(splat(HOPELESS), isplat(list->patterns[0]));
    vi best[2] = {isplat(0), isplat(0)};
    NO_UNROLL
    for (int turn = 0; turn < effort.measured; turn++) {
        if (turn % 2 == 0) {
            best[0] = best[1] = isplat(0);
            NO_UNROLL
            for (int i = turn / 2; i < octets; i += effort.measured / 2)
                screen_octet(&list[i], sums, (source->count + 3) / 4, partitions, best);
        }
        vi pattern = (turn % 2 ? best[1] : best[0]) & PATTERN_BITS;
        vf cost = turn % 2 ? pick(pattern == (best[0] & PATTERN_BITS), HOPELESS, 0) : splat(0);
        Moments rest = *whole;
        NO_UNROLL
        for (int k = partitions - 1; k >= 0; k--) {
            Moments part = next_moments(source, pattern, k, &rest);
            Line line;
            vf matrix[10];
            scatter_of(&part, source->roots, &line, matrix);
            cost += vfma(vmax(trace_of(matrix), 0), MISSED_ALONG * (float)source->count,
                         astray_without(matrix, NO_CHANNEL));
        }
        vi key = key_of(cost, pattern);
        NO_UNROLL
        for (int i = 0; i < effort.shapes; i++) {
            vi least = imin(keys[i], key);
            key = imax(keys[i], key);
            keys[i] = least;
        }
    }
}
