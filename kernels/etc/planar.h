/* ETC2's planar mode: each channel is a plane through its values at the origin, and four texels to
 * the right of it and below it. */
#pragma once

#include "kernels/etc/group.h"
#include "kernels/etc/pack.h"

/* A channel's least-squares plane, whatever the texels weigh. */
typedef struct {
    vf mean, across, down;
} EtcPlane;

LANE_FN EtcPlane etc_fit_plane(const EtcGroup *group, int channel)
{
    vf rows[4], across = splat(0);
    UNROLL
    for (int y = 0; y < 4; y++) {
        vf p[4];
        UNROLL
        for (int x = 0; x < 4; x++)
            p[x] = group->color[4 * y + x][channel];
        rows[y] = p[0] + p[1] + (p[2] + p[3]);
        across += vfma(p[3] - p[0], 3, p[2] - p[1]);
    }
    vf down = vfma(rows[3] - rows[0], 3, rows[2] - rows[1]);
    return (EtcPlane){(rows[0] + rows[1] + (rows[2] + rows[3])) * (1.f / 16), across * (1.f / 40),
                      down * (1.f / 40)};
}

LANE_FN void etc_plane_corners(EtcPlane plane, vf *corners)
{
    corners[0] = vfma(plane.across + plane.down, -1.5f, plane.mean);
    corners[1] = vfma(plane.across, 4, corners[0]);
    corners[2] = vfma(plane.down, 4, corners[0]);
}

/* Rounds the corners. Gives the error less the energy, for texels of equal weight and with the
 * decoder's own rounding taken as noise. */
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
    return vfma(plane.mean * -16, plane.mean, vfma(slopes, -20, error));
}

/* Tries `count` levels around each corner, as the decoder would paint them. Gives the error. */
LANE_FN vf etc_search_plane(const vf *values, const vf *weights, EtcPlane plane, int bits, int count,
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
            vf miss = vround((i & 3) + (i >> 2) > 4 ? vclamp(exact, 0, 255) : exact) - values[i];
            error = vfma(miss * weights[i], miss, error);
        }
        UNROLL
        for (int k = 0; k < 3; k++)
            level[k] = pick(error < least, trial[k], level[k]);
        least = vmin(least, error);
    }
    return least;
}

/* Gives the error, and the block's two words. */
LANE_FN vf etc_try_planar(const EtcGroup *group, const EtcMetric *metric, int count, vu *head, vu *tail)
{
    vf level[3][3], cost[3];
    UNROLL
    for (int c = 0; c < 3; c++) {
        vf values[16], corners[3];
        UNROLL
        for (int i = 0; i < 16; i++)
            values[i] = group->color[i][c];
        EtcPlane plane = etc_fit_plane(group, c);
        int bits = c == 1 ? 7 : 6;
        cost[c] = count == 1 ? etc_round_plane(plane, bits, corners)
                             : etc_search_plane(values, group->weight, plane, bits, count, corners);
        UNROLL
        for (int k = 0; k < 3; k++)
            level[k][c] = corners[k];
    }
    etc_planar_words(etc_pack_levels(level[0]), etc_pack_levels(level[1]), etc_pack_levels(level[2]), head,
                     tail);
    return count == 1 ? etc_luma(metric, cost) + group->energy : etc_luma(metric, cost);
}
