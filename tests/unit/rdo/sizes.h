/* Encoding at a strength, and what the result takes in an archive. */
#pragma once

#include <zstd.h>

#include "tests/support/support.h"

static inline MsImage *encode_at(const MsContext *context, MsImage *plain, const char *format, int strength)
{
    EncodeParams params = MS_ENCODE_PARAMS_DEFAULT;
    params.rdo = strength;
    return test_encode(context, plain, format, MS_QUALITY_NORMAL, &params);
}

/* Over the format's colour channels. */
static inline double psnr_of(const MsImage *picture, MsImage *blocks)
{
    g_autoptr(MsImage) decoded = test_decode(test_cpu(), blocks);
    return test_psnr(picture, decoded, blocks->shape.format->channels & MS_RGB);
}

/* For each texel of the top level. */
static inline double zstd_bits(const MsImage *blocks)
{
    const MsPlane *plane = ms_image_plane(blocks, 0, 0);
    gsize room = ZSTD_compressBound(ms_plane_size(plane));
    g_autofree guint8 *packed = g_malloc(room);
    gsize size = ZSTD_compress(packed, room, plane->data, ms_plane_size(plane), 19);
    g_assert_false(ZSTD_isError(size));
    return 8. * (double)size / (blocks->shape.width * blocks->shape.height);
}
