/* The colour block of the BC formats, by plain scalar code that shares nothing with the kernels. */
#pragma once

#include "tests/support/support.h"

static inline int widen_code(int code, int bits)
{
    return code << (8 - bits) | code >> (2 * bits - 8);
}

/* The value `place` steps of `top` from a to b; halves round up. */
static inline int value_between(int a, int b, int place, int top)
{
    return (2 * (a * (top - place) + b * place) + top) / (2 * top);
}

typedef struct {
    guint16 ends[2];
    guint32 indices;
} ColourBlock;

static inline ColourBlock colour_block_at(const MsImage *encoded, int x, int y)
{
    const MsPlane *plane = ms_image_plane(encoded, 0, 0);
    ColourBlock block;
    memcpy(&block, ms_plane_row(plane, y) + (x + 1) * plane->texel_size - sizeof block, sizeof block);
    return block;
}

static inline guint8 *texel_at(const MsImage *plain, int x, int y)
{
    return ms_plane_row(ms_image_plane(plain, 0, 0), y) + 4 * x;
}

/* Encodes and decodes on the CPU. */
static inline MsImage *round_trip(MsImage *plain, const char *format, MsQuality quality,
                                  const EncodeParams *params)
{
    g_autoptr(MsImage) blocks = test_encode(test_cpu(), plain, format, quality, params);
    return test_decode(test_cpu(), blocks);
}
