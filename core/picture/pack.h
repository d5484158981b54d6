/* Turns RGBA texels of 8 or 16 bits into rows as picture files pack them. */
#pragma once

#include "core/image/image.h"

typedef struct {
    int colours; /* 1 or 3 */
    gboolean alpha;
    int sample_size; /* 1, or 2 for big-endian words */
    gboolean blue_first;
} MsPacking;

static inline gboolean ms_is_grey(const MsImage *image)
{
    return (image->channels & MS_RGB) == MS_RED;
}

/* Picture files are upright, whichever way the image is stored. */
static inline const guint8 *ms_upright_row(const MsImage *image, int y)
{
    return ms_plane_row(ms_image_plane(image, 0, 0), image->bottom_up ? image->shape.height - 1 - y : y);
}

static inline gsize ms_packed_size(MsPacking packing, int width)
{
    return (gsize)width * (gsize)(packing.colours + (packing.alpha ? 1 : 0)) * (gsize)packing.sample_size;
}

void ms_pack_row(MsPacking packing, const MsImage *image, int y, guint8 *row);
