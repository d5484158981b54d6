/* A block's texels as the BC7 encoder reads them, and how much each sample matters.
 *
 * Many routines take `channels`, which is 3 to skip alpha and 4 otherwise. A block that is wholly opaque
 * or wholly clear gives alpha no weight, and so gets the same bytes either way.
 *
 * A block that mixes only those two is a stencil, and its alpha must come back exactly: 254 shows as a seam
 * and fails a test for full opacity. Every mode with alpha can do that. A line with both kinds of texel gives
 * each kind one end, and a line with one kind has that alpha at both. */
#pragma once

#include "kernels/bptc/bytes.h"
#include "kernels/encode_params.h"

typedef struct {
    const vu *texels;
    Bytes planes[4];                  /* red, green, blue, alpha */
    vf weights[4];                    /* of each channel's squared error, at the mean visibility */
    vi solid, opaque, clear, stencil; /* masks, of the block as a whole */
    int translucent;                  /* some lane has alpha to encode */
    int graded;                       /* and colour error counts by visibility() */
    vf per_visibility;                /* the reciprocal of its mean */
} Source;

/* A CPU compiles a SHARED_FN once for all levels. An OpenCL kernel has only one call to each, which must be
 * inlined to keep its arguments in registers. It has no copy for three channels either: work-items that
 * disagreed would wait for both, which halves the speed on sprites. It asks has_alpha() instead. */
#ifdef __OPENCL_VERSION__
#define SHARED_FN LANE_FN
#define NEEDS_ALPHA(source) (1)
#else
#define SHARED_FN LANE_CALL
#define NEEDS_ALPHA(source) ((source)->translucent)
#endif

/* Whether the steps that serve alpha alone are worth taking. */
LANE_FN int has_alpha(const Source *source, int channels)
{
    return channels == 4 && source->translucent;
}

/* How much the colours of a row count: from 1 under clear texels to 16 under opaque ones. */
LANE_FN vu visibility(const Source *source, int y)
{
    return (source->planes[3].rows[y] >> 4 & 15 * EACH_BYTE) + EACH_BYTE;
}

LANE_FN Bytes visibilities(const Source *source)
{
    return (Bytes){
        {visibility(source, 0), visibility(source, 1), visibility(source, 2), visibility(source, 3)}};
}

/* A stencil's alpha weighs this much more in a fit, so that axes, indices and parity bits all serve it first.
 * Its measured error counts that much more again: then a miss of 1 costs 2^24 / 3 of the colours' weights,
 * and all that colour can lose is 16 * 255^2, or 2^20. One factor of 2^24 would overflow in principal_axis().
 */
LANE_FN vf alpha_stress(const Source *source)
{
    return pick(source->stencil, 4096, 1);
}

LANE_FN Source source_of(const vu *texels, const EncodeParams *params)
{
    vu in_all = texels[0], in_any = texels[0];
    UNROLL
    for (int i = 1; i < 16; i++) {
        in_all &= texels[i];
        in_any |= texels[i];
    }
    Source source;
    source.texels = texels;
    UNROLL
    for (int i = 0; i < 16; i++)
        source.planes[i % 4].rows[i / 4] = gather_bytes(texels + i / 4 * 4, i % 4);
    source.solid = in_all == in_any;
    source.opaque = in_all >> 24 == 255;
    source.clear = in_any >> 24 == 0;
    source.translucent = !all_lanes(source.solid | source.opaque | source.clear);
    source.graded = source.translucent && params->alpha_weighted;
    source.stencil = isplat(0);
    if (source.translucent)
        source.stencil = only_extremes(&source.planes[3]) & mask_not(source.opaque | source.clear);

    vf mean = params->alpha_weighted ? sum_of_small(visibilities(&source)) * (1.f / 16) : splat(16);
    source.per_visibility = recip_fine(mean);
    UNROLL
    for (int c = 0; c < 3; c++)
        source.weights[c] = mean * ((float)params->weights[c] * (1.f / 16));
    float total = (float)(params->weights[0] + params->weights[1] + params->weights[2]);
    source.weights[3] = pick(source.opaque | source.clear, 0, total * (1.f / 3));
    return source;
}

/* 1/x to 6 bits and never too large, which is enough for an estimate: recip() with one step less. */
LANE_FN vf rough_recip(vf x)
{
    vf y = bits_float(0x7ef311c7 - float_bits(x));
    return y * vfma(-x, y, 2);
}
