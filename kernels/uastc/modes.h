/* UASTC's modes, patterns and levels, as each lane's own. */
#pragma once

#include "kernels/lanes/lanes.h"
#include "kernels/uastc/layout.h"

TABLE int uastc_modes[UASTC_MODE_COUNT] = UASTC_MODES;
TABLE int uastc_range_bases[8] = UASTC_RANGE_BASES;
TABLE int uastc_range_bits[8] = UASTC_RANGE_BITS;

/* The low half marks the second subset's texels, and the high half the third's. A subset's anchor, whose
 * index is stored without its top bit, is its first texel. */
// clang-format off
TABLE int uastc_patterns[UASTC_PAIRS + UASTC_OTHER_PAIRS + UASTC_TRIPLES] = {
    0xcccc, 0x8888, 0x1111, 0xecc8, 0x377f, 0xfeec, 0x0137, 0x137f, 0xc800, 0x0013,
    0xfe80, 0x17ff, 0x0017, 0x00ff, 0xfff0, 0x0fff, 0xff71, 0x8eff, 0x08ce, 0x008c,
    0x7310, 0xceff, 0x7331, 0x088c, 0xceef, 0x6666, 0xf00f, 0x5555, 0x0f0f, 0x36c9,

    0x00f0, 0x4444, 0x0133, 0xcc80, 0xf0ff, 0x2222, 0xffc8, 0xccce, 0x3c03, 0x00ee,
    0x7700, 0x3003, 0x00ce, 0xff80, 0x6fff, 0x1333, 0x11ff, 0x136c, 0x00ef,

    (int)0xcc003300, (int)0xf00000ff, (int)0xf000000f, 0x00f0000f, 0x44443333, (int)0x88886666,
    0x2222cccc, 0x1111ee00, (int)0x99994444, 0x0f00f00f, (int)0xc00c0cc0,
};
// clang-format on

typedef struct {
    vi number, row;
    vi selector;
    vi channels, subsets, index_bits;
    vi dual;    /* mask: two planes of indices */
    vu members; /* as in uastc_patterns */
    vu lone;    /* 255 in the byte of the second plane's channel */
    vi legal;   /* mask */
} UastcMode;

LANE_FN UastcMode uastc_mode(vi number, vi selector)
{
    vi row = lookup(uastc_modes, number), dual = UASTC_SUBSETS(row) == 0;
    UastcMode mode = {
        number, row, selector, UASTC_CHANNELS(row), imax(UASTC_SUBSETS(row), 1), UASTC_INDEX_BITS(row), dual};
    vi other = number == UASTC_OTHER_PATTERNS, triple = mode.subsets == 3;
    vi first = ipick(triple, UASTC_PAIRS + UASTC_OTHER_PAIRS, ipick(other, UASTC_PAIRS, 0));
    vi count = ipick(triple, UASTC_TRIPLES, ipick(other, UASTC_OTHER_PAIRS, UASTC_PAIRS));
    mode.legal = (number != UASTC_RESERVED) & (selector < count);
    mode.members =
        upick(mode.subsets > 1, as_vu(lookup(uastc_patterns, first + imin(selector, count - 1))), 0);
    mode.lone = upick(dual, usplat(255) << as_vu(8 * ipick(mode.channels == 2, 3, selector & 3)), 0);
    return mode;
}

/* A bit for each texel of a subset. */
LANE_FN vu uastc_subset(const UastcMode *mode, int subset)
{
    return (subset == 0 ? ~(mode->members | mode->members >> 16) : mode->members >> (16 * subset - 16)) &
           0xffff;
}

/* The lowest bit of each subset. */
LANE_FN vu uastc_anchors(const UastcMode *mode)
{
    vu anchors = usplat(0);
    UNROLL
    for (int subset = 0; subset < 3; subset++)
        anchors |= uastc_subset(mode, subset) & (0 - uastc_subset(mode, subset));
    return anchors;
}

/* Where the selector starts. */
LANE_FN vi uastc_hints_end(vi row)
{
    return UASTC_CODE_BITS(row) + ipick(UASTC_HAS_ALL_HINTS(row), UASTC_ALL_HINT_BITS, UASTC_FEW_HINT_BITS) +
           ipick(UASTC_CHANNELS(row) == 3, 0, UASTC_ALPHA_HINT_BITS);
}

/* An index times this is its weight in 256ths, but for the 1 that ASTC adds in the upper half. */
TABLE int uastc_strides[8] = {0, 63 << 8, 21 << 8, 9 << 8, 17 << 6, 33 << 4};

/* ASTC's weights are evenly spaced in each half, with a wider gap between the two. This is how much wider, in
 * 256ths of a step, by the bits of an index. */
TABLE int uastc_gaps[8] = {0, 0, 12, 28, 112, 256};

LANE_FN vf uastc_gap(vi index_bits)
{
    return to_float(lookup8(uastc_gaps, index_bits)) * (1.f / 256);
}

/* The unrounded index of a place that is so many steps along. Closing the gap over twice its width leaves the
 * border in its middle. */
LANE_FN vf uastc_close_gap(vf steps, vf last, vf gap)
{
    return steps - vclamp(vfma(steps, .5f, (gap - last) * .25f), 0, gap);
}

/* The values that an endpoint's channel can have. Levels count upward, unlike the codes that store them. */
typedef struct {
    vf last;           /* level */
    vf step, per_step; /* between values */
} UastcRange;

/* ASTC's values mirror about the middle. Below it they are a level times its step, plus UASTC_LIFT, rounded
 * down; the steps, in 4096ths, are chosen to make that exact. */
TABLE int uastc_steps[8] = {94945, 69632, 33792, 26624, 22184, 6553, 5461, 4096};
#define UASTC_LIFT .19f

LANE_FN UastcRange uastc_range_of(vi levels, vi step)
{
    vf size = to_float(step) * (1.f / 4096);
    return (UastcRange){to_float(levels - 1), size, recip(size)};
}

LANE_FN UastcRange uastc_range(vi range)
{
    return uastc_range_of(lookup8(uastc_range_bases, range) << lookup8(uastc_range_bits, range),
                          lookup8(uastc_steps, range));
}

LANE_FN vf uastc_value_of(const UastcRange *range, vf level)
{
    vf mirrored = range->last - level, value = vfloor(vfma(vmin(level, mirrored), range->step, UASTC_LIFT));
    return pick(level < mirrored, value, 255 - value);
}

/* The nearest, or one as near within 1; and so the inverse of that. */
LANE_FN vf uastc_level_of(const UastcRange *range, vf value)
{
    vf dropped = vmin(range->step - 1, .35f); /* by rounding down, on average */
    vf mirrored = 255 - value, level = vround((vmax(vmin(value, mirrored), 0) + dropped) * range->per_step);
    return pick(value < mirrored, level, range->last - level);
}

LANE_FN vf uastc_snap(const UastcRange *range, vf value)
{
    return uastc_value_of(range, uastc_level_of(range, value));
}
