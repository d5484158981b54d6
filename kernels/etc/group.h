/* The texels that share a palette, and the two steps that fit one to them: give each texel its nearest
 * paint, then move the base colour to suit those texels. Both know that paints clamp at 0 and 255. */
#pragma once

#include "kernels/etc/color.h"

/* The weighted sums of some texels. */
typedef struct {
    vf count, sum[3];
} EtcCluster;

/* Half a block or a whole one; routines take the size as a constant. */
typedef struct {
    vf color[16][3];
    vf weight[16];
    EtcCluster whole;
    vf energy; /* the error of painting it all black */
} EtcGroup;

/* A base colour in the units that the block stores, and its error. */
typedef struct {
    vf level[3];
    vf error;
} EtcBase;

/* One over a count that may be zero. */
LANE_FN vf etc_share(vf count)
{
    return recip(vmax(count, 1.f / 1024));
}

LANE_FN void etc_load_group(EtcGroup *group, int size, const EtcMetric *metric, const vu *texels)
{
    vf squares[3];
    group->whole.count = splat(0);
    UNROLL
    for (int c = 0; c < 3; c++)
        group->whole.sum[c] = squares[c] = splat(0);
    UNROLL
    for (int i = 0; i < size; i++) {
        group->weight[i] =
            metric->by_texel ? to_float(byte_of(texels[i], 3)) * (1.f / ETC_FULL_WEIGHT) : splat(1);
        group->whole.count += group->weight[i];
        etc_channels(texels[i], group->color[i]);
        UNROLL
        for (int c = 0; c < 3; c++) {
            vf weighted = group->color[i][c] * group->weight[i];
            group->whole.sum[c] += weighted;
            squares[c] = vfma(weighted, group->color[i][c], squares[c]);
        }
    }
    group->energy = etc_luma(metric, squares);
}

LANE_FN void etc_mean(EtcCluster cluster, vf *mean)
{
    vf share = etc_share(cluster.count);
    UNROLL
    for (int c = 0; c < 3; c++)
        mean[c] = cluster.sum[c] * share;
}

/* What painting some texels with one value adds to their energy, in one channel before its weight. */
LANE_FN vf etc_paint_cost(vf value, vf count, vf sum)
{
    return value * vfma(value, count, -2 * sum);
}

LANE_FN vf etc_flat_cost(const EtcMetric *metric, const vf *color, EtcCluster cluster)
{
    vf cost[3];
    UNROLL
    for (int c = 0; c < 3; c++)
        cost[c] = etc_paint_cost(color[c], cluster.count, cluster.sum[c]);
    return etc_luma(metric, cost);
}

/* A colour, prepared so that its distance from a texel takes three multiplications. */
typedef struct {
    vf slope[3], offset;
} EtcPaint;

LANE_FN EtcPaint etc_exact_paint(const EtcMetric *metric, const vf *color)
{
    EtcPaint paint;
    UNROLL
    for (int c = 0; c < 3; c++)
        paint.slope[c] = color[c] * metric->channel[c];
    paint.offset =
        vfma(paint.slope[0], color[0], vfma(paint.slope[1], color[1], paint.slope[2] * color[2])) * -0.5f;
    return paint;
}

LANE_FN EtcPaint etc_paint(const EtcMetric *metric, const vf *base, vf move)
{
    vf color[3];
    UNROLL
    for (int c = 0; c < 3; c++)
        color[c] = vclamp(base[c] + move, 0, 255);
    return etc_exact_paint(metric, color);
}

/* Half of what the paint takes off the texel's energy. */
LANE_FN vf etc_gain(const EtcPaint *paint, const vf *color)
{
    return vfma(paint->slope[0], color[0],
                vfma(paint->slope[1], color[1], vfma(paint->slope[2], color[2], paint->offset)));
}

LANE_FN vf etc_palette_error(const EtcGroup *group, int size, const EtcPaint *paints)
{
    vf gain = splat(0);
    UNROLL
    for (int i = 0; i < size; i++) {
        const vf *color = group->color[i];
        vf most = vmax(vmax(etc_gain(&paints[0], color), etc_gain(&paints[1], color)),
                       vmax(etc_gain(&paints[2], color), etc_gain(&paints[3], color)));
        gain = vfma(most, group->weight[i], gain);
    }
    return vfma(gain, -2, group->energy);
}

LANE_FN void etc_add_texel(EtcCluster *cluster, const vf *color, vf weight)
{
    cluster->count += weight;
    UNROLL
    for (int c = 0; c < 3; c++)
        cluster->sum[c] = vfma(color[c], weight, cluster->sum[c]);
}

LANE_FN EtcCluster etc_cluster_without(EtcCluster whole, EtcCluster part)
{
    whole.count -= part.count;
    UNROLL
    for (int c = 0; c < 3; c++)
        whole.sum[c] -= part.sum[c];
    return whole;
}

LANE_FN EtcCluster etc_no_texels(void)
{
    return (EtcCluster){splat(0), {splat(0), splat(0), splat(0)}};
}

/* Sorts the texels by their nearest of four paints. */
LANE_FN void etc_assign(const EtcGroup *group, int size, const EtcPaint *paints, EtcCluster *clusters)
{
    EtcCluster first = etc_no_texels(), last_two = first, last = first;
    UNROLL
    for (int i = 0; i < size; i++) {
        vf gain[4];
        UNROLL
        for (int k = 0; k < 4; k++)
            gain[k] = etc_gain(&paints[k], group->color[i]);
        vf late = pick(vmax(gain[2], gain[3]) > vmax(gain[0], gain[1]), group->weight[i], 0);
        etc_add_texel(&first, group->color[i], pick(gain[0] > gain[1], group->weight[i] - late, 0));
        etc_add_texel(&last_two, group->color[i], late);
        etc_add_texel(&last, group->color[i], pick(gain[3] > gain[2], late, 0));
    }
    clusters[0] = first;
    clusters[1] = etc_cluster_without(etc_cluster_without(group->whole, last_two), first);
    clusters[2] = etc_cluster_without(last_two, last);
    clusters[3] = last;
}

/* The unrounded base colour for clusters that lie at these moves from it. A cluster whose paint
 * clamps in a channel has no say there. */
LANE_FN void etc_ideal_base(const EtcCluster *clusters, const vf *moves, int count, vf *ideal)
{
    vf texels = splat(0);
    UNROLL
    for (int k = 0; k < count; k++)
        texels += clusters[k].count;
    vf share = etc_share(texels);
    UNROLL
    for (int c = 0; c < 3; c++) {
        vf wish[4], plain = splat(0), voters = splat(0), votes = splat(0);
        UNROLL
        for (int k = 0; k < count; k++) {
            wish[k] = vfma(clusters[k].count, -moves[k], clusters[k].sum[c]);
            plain += wish[k];
        }
        plain *= share;
        UNROLL
        for (int k = 0; k < count; k++) {
            vi inside = vabs(plain - 127.5f + moves[k]) < 127.5f;
            voters = pick(inside, voters + clusters[k].count, voters);
            votes = pick(inside, votes + wish[k], votes);
        }
        ideal[c] = pick(voters > 0, votes * etc_share(voters), plain);
    }
}

/* Rounds each channel down or up, whichever is better, to a level from `low` to `high`. The error
 * leaves out the clusters' energy. */
LANE_FN EtcBase etc_round_base(const EtcMetric *metric, const EtcCluster *clusters, const vf *moves,
                               int count, const vf *ideal, int bits, const vf *low, const vf *high)
{
    EtcBase base;
    base.error = splat(0);
    UNROLL
    for (int c = 0; c < 3; c++) {
        vf below = vclamp(vfloor(ideal[c] * etc_levels_per_value(bits)), low[c], high[c] - 1);
        vf cost[2];
        UNROLL
        for (int up = 0; up < 2; up++) {
            vf value = etc_value_of(below + (float)up, bits);
            cost[up] = splat(0);
            UNROLL
            for (int k = 0; k < count; k++)
                cost[up] +=
                    etc_paint_cost(vclamp(value + moves[k], 0, 255), clusters[k].count, clusters[k].sum[c]);
        }
        base.level[c] = pick(cost[1] < cost[0], below + 1, below);
        base.error = vfma(vmin(cost[0], cost[1]), metric->channel[c], base.error);
    }
    return base;
}

LANE_FN EtcBase etc_round_freely(const EtcMetric *metric, const EtcCluster *clusters, const vf *moves,
                                 int count, const vf *ideal, int bits)
{
    vf top = splat(etc_top_level(bits));
    vf low[3] = {splat(0), splat(0), splat(0)}, high[3] = {top, top, top};
    return etc_round_base(metric, clusters, moves, count, ideal, bits, low, high);
}
