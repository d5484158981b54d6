/* ETC2's planar mode: each channel is a plane through its values at the origin, and four texels to
 * the right of it and below it. */
#pragma once

#include "kernels/etc/group.h"
#include "kernels/etc/pack.h"
#include "kernels/lanes/byte_columns.h"
#include "kernels/lanes/byte_sums.h"

#define etc_planar_bits(channel) ((channel) == 1 ? 7 : 6)

/* A channel's least-squares plane, whatever the texels weigh. */
typedef struct {
    vf mean, across, down;
    vf energy; /* the sum of the channel's squares */
} EtcPlane;

LANE_FN EtcPlane etc_fit_plane(const vu *texels, int channel)
{
    /* Twice the distance from the middle of the block, as signed bytes: -3, -1, 1 and 3. */
    const uint lever = 0x0301fffd;
    vi sum = isplat(0), across = sum, down = sum, squares = sum;
    UNROLL
    for (int y = 0; y < 4; y++) {
        vu row = gather_bytes(texels + 4 * y, channel);
        sum = add_small_products(sum, row, usplat(EACH_BYTE));
        across = add_small_products(across, row, usplat(lever));
        down = add_small_products(down, row, usplat((lever >> 8 * y & 255) * EACH_BYTE));
        squares = add_squares(squares, row);
    }
    /* The levers times the distances add up to 40. */
    return (EtcPlane){to_float(sum) * (1.f / 16), to_float(across) * (1.f / 40), to_float(down) * (1.f / 40),
                      to_float(squares)};
}

LANE_FN void etc_plane_corners(EtcPlane plane, vf *corners)
{
    corners[0] = vfma(plane.across + plane.down, -1.5f, plane.mean);
    corners[1] = vfma(plane.across, 4, corners[0]);
    corners[2] = vfma(plane.down, 4, corners[0]);
}

/* Rounds the corners. Gives the error, for texels of equal weight and with the
 * decoder's own rounding taken as noise.
 *
 * The corners' shares of a texel are 1 - x/4 - y/4, x/4 and y/4. Over the block, each one's square adds up
 * to 3.5, twice the product of the last two to 4.5, and twice that of the first and another to 0.5. So a miss
 * at one far corner is best met by -4.5 / 7 of it at the other. The noise is about 16 / 12, and a slope of 1
 * explains 20. */
LANE_FN vf etc_round_plane(EtcPlane plane, int bits, vf *level)
{
    vf corners[3], miss[3];
    etc_plane_corners(plane, corners);
    UNROLL
    for (int k = 0; k < 3; k++) {
        /* The two far corners lift much the same texels, so the second makes up for the first. */
        level[k] = etc_nearest_level(k == 2 ? vfma(miss[1], -0.64f, corners[k]) : corners[k], bits);
        miss[k] = etc_value_of(level[k], bits) - corners[k];
    }
    vf misses = vfma(miss[0], miss[0], vfma(miss[1], miss[1], miss[2] * miss[2]));
    vf error =
        vfma(misses, 3.5f, vfma(miss[1] * miss[2], 4.5f, vfma(miss[0] * 0.5f, miss[1] + miss[2], 1.25f)));
    vf slopes = vfma(plane.across, plane.across, plane.down * plane.down);
    return vfma(plane.mean * -16, plane.mean, plane.energy) + vfma(slopes, -20, error);
}

/* Tries `count` levels around each corner, as the decoder would paint them. Gives the error. */
LANE_FN vf etc_search_plane(const EtcGroup *group, int channel, EtcPlane plane, int bits, int count,
                            vf *level)
{
    vf corners[3], lowest[3], least = splat(ETC_HUGE);
    etc_plane_corners(plane, corners);
    UNROLL
    for (int k = 0; k < 3; k++) {
        vf first = vround(vfma(corners[k], etc_levels_per_value(bits), (float)(1 - count) * 0.5f));
        level[k] = lowest[k] = vclamp(first, 0, etc_top_level(bits) + (float)(1 - count));
    }
    NO_UNROLL
    for (int n = 0; n < count * count * count; n++) {
        int offsets[3] = {n % count, n / count % count, n / count / count};
        vf trial[3], error = splat(0);
        UNROLL
        for (int k = 0; k < 3; k++)
            trial[k] = lowest[k] + (float)offsets[k];
        etc_color_of(trial, bits, corners);
        vf across = (corners[1] - corners[0]) * 0.25f, down = (corners[2] - corners[0]) * 0.25f;
        UNROLL
        for (int i = 0; i < 16; i++) {
            /* The eighth makes halves round up. */
            vf exact = vfma(across, (float)(i & 3), vfma(down, (float)(i >> 2), corners[0] + 0.125f));
            vf miss =
                vround((i & 3) + (i >> 2) > 4 ? vclamp(exact, 0, 255) : exact) - group->color[i][channel];
            error = vfma(miss * group->weight[i], miss, error);
        }
        UNROLL
        for (int k = 0; k < 3; k++)
            level[k] = pick(error < least, trial[k], level[k]);
        least = vmin(least, error);
    }
    return least;
}

typedef struct {
    vu head, tail;
    vf error;
} EtcPlanar;

/* From each channel's corners and error. */
LANE_FN EtcPlanar etc_planar_block(const EtcMetric *metric, vf corners[3][3], const vf *errors)
{
    vu levels[3];
    UNROLL
    for (int k = 0; k < 3; k++) {
        vf level[3] = {corners[0][k], corners[1][k], corners[2][k]};
        levels[k] = etc_pack_levels(level);
    }
    EtcPlanar planar;
    etc_planar_words(levels[0], levels[1], levels[2], &planar.head, &planar.tail);
    planar.error = etc_luma(metric, errors);
    return planar;
}

LANE_FN EtcPlanar etc_round_planar(const EtcPlane *planes, const EtcMetric *metric)
{
    vf corners[3][3], errors[3];
    UNROLL
    for (int c = 0; c < 3; c++)
        errors[c] = etc_round_plane(planes[c], etc_planar_bits(c), corners[c]);
    return etc_planar_block(metric, corners, errors);
}

LANE_FN EtcPlanar etc_search_planar(const vu *texels, const EtcGroup *group, const EtcMetric *metric,
                                    int count)
{
    vf corners[3][3], errors[3];
    UNROLL
    for (int c = 0; c < 3; c++)
        errors[c] =
            etc_search_plane(group, c, etc_fit_plane(texels, c), etc_planar_bits(c), count, corners[c]);
    return etc_planar_block(metric, corners, errors);
}
