/* Colours as three floats, and the levels that a block stores them as. */
#pragma once

#include "kernels/encode_params.h"
#include "kernels/etc/layout.h"

#define ETC_HUGE 1e30f
#define ETC_FULL_WEIGHT 128

/* The weights of squared error. Luma here is the sum of channels by these weights. */
typedef struct {
    float channel[3];
    float total;
    vf share;      /* one over the total */
    uint as_bytes; /* for bdot() with a texel */
    int by_texel;  /* a constant: the top byte of each texel is its weight, up to ETC_FULL_WEIGHT */
} EtcMetric;

LANE_FN EtcMetric etc_metric(const EncodeParams *params, int by_texel)
{
    const int *weights = params->weights;
    float total = (float)(weights[0] + weights[1] + weights[2]);
    return (EtcMetric){{(float)weights[0], (float)weights[1], (float)weights[2]},
                       total,
                       recip(splat(total)),
                       (uint)(weights[0] | weights[1] << 8 | weights[2] << 16),
                       by_texel};
}

LANE_FN vu etc_weigh(vu texel, vi weight)
{
    return (texel & 0xffffff) | as_vu(weight) << 24;
}

LANE_FN void etc_channels(vu texel, vf *color)
{
    UNROLL
    for (int c = 0; c < 3; c++)
        color[c] = to_float(byte_of(texel, c));
}

LANE_FN vf etc_luma(const EtcMetric *metric, const vf *color)
{
    return vfma(color[0], metric->channel[0],
                vfma(color[1], metric->channel[1], color[2] * metric->channel[2]));
}

LANE_FN vf etc_texel_luma(const EtcMetric *metric, vu texel)
{
    return to_float(bdot(as_vb(texel), as_vb(usplat(metric->as_bytes))));
}

/* etc_widen() for floats: repeating the top bits multiplies by 2^(8 - bits) + 2^(8 - 2 * bits). */
LANE_FN vf etc_value_of(vf level, int bits)
{
    return bits == 4 ? level * 17 : vfloor(level * (bits == 5 ? 8.25f : bits == 6 ? 4.0625f : 2.015625f));
}

LANE_FN void etc_color_of(const vf *level, int bits, vf *color)
{
    UNROLL
    for (int c = 0; c < 3; c++)
        color[c] = etc_value_of(level[c], bits);
}

LANE_FN float etc_top_level(int bits)
{
    return (float)((1 << bits) - 1);
}

LANE_FN float etc_levels_per_value(int bits)
{
    return etc_top_level(bits) * (1.f / 255);
}

LANE_FN vf etc_nearest_level(vf value, int bits)
{
    return vround(vclamp(value * etc_levels_per_value(bits), 0, etc_top_level(bits)));
}

/* The table whose large move is about this much, unrounded: the moves grow nearly as squares. Halving a
 * float's bits gives its root within 5%, and the line takes the exact roots of the first seven moves to
 * within 0.06 of 0 to 6. */
LANE_FN vf etc_table_for(vf move)
{
    vf root = bits_float((float_bits(move) >> 1) + 0x1fbd1df5);
    return vfma(root, 0.813f, -2.32f);
}

#define ETC_NEIGHBOURS 27

/* One of the colours at most a level away in each channel. */
LANE_FN void etc_neighbour(const vf *level, int bits, int n, vf *neighbour)
{
    int moves[3] = {n % 3 - 1, n / 3 % 3 - 1, n / 9 - 1};
    UNROLL
    for (int c = 0; c < 3; c++)
        neighbour[c] = vclamp(level[c] + (float)moves[c], 0, etc_top_level(bits));
}

/* Red in byte 2 and blue in byte 0. */
LANE_FN vu etc_pack_levels(const vf *level)
{
    return as_vu(to_int(vfma(level[0], 65536, vfma(level[1], 256, level[2]))));
}

LANE_FN void etc_unpack_levels(vu levels, vf *level)
{
    UNROLL
    for (int c = 0; c < 3; c++)
        level[c] = to_float(byte_of(levels, 2 - c));
}

/* The mean, slid along the grey axis to the middle of a range of luma. Paints lie evenly about their
 * base colour, so this is a better guess at it than the mean is. */
LANE_FN void etc_center(const EtcMetric *metric, const vf *mean, vf low, vf high, vf *center)
{
    vf slide = vfma(low + high, 0.5f, -etc_luma(metric, mean));
    UNROLL
    for (int c = 0; c < 3; c++)
        center[c] = vfma(slide, metric->share, mean[c]);
}
