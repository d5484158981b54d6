#include "core/container/blocks.h"

#include "core/astc/uastc.h"
#include "core/container/bytes.h"

#include <math.h>

/* The low bit of the index of each texel in a block's first columns and rows. */
static guint32 indices_within(int columns, int rows)
{
    guint32 row = 0x55u >> 2 * (4 - CLAMP(columns, 1, 4));
    return row * (0x01010101u >> 8 * (4 - CLAMP(rows, 1, 4)));
}

static gboolean plane_has_clear_texels(const MsPlane *plane, int width, int height)
{
    for (int y = 0; y < plane->height; y++) {
        const guint8 *block = ms_plane_row(plane, y);
        for (int x = 0; x < plane->width; x++, block += 8) {
            guint32 colors = ms_le32(block), indices = ms_le32(block + 4);
            if ((colors & 0xFFFF) <= colors >> 16 &&
                (indices & indices >> 1 & indices_within(width - 4 * x, height - 4 * y)))
                return TRUE;
        }
    }
    return FALSE;
}

gboolean ms_bc1_has_clear_texels(const MsImage *image)
{
    const MsShape *shape = &image->shape;
    for (int level = 0; level < shape->levels; level++)
        for (int slice = 0; slice < ms_shape_slices(shape, level); slice++)
            if (plane_has_clear_texels(ms_image_plane(image, level, slice),
                                       ms_level_side(shape->width, level),
                                       ms_level_side(shape->height, level)))
                return TRUE;
    return FALSE;
}

#define RED_AND_BLUE 0xF81FF81Fu
#define FULL_RED 0xF800F800u
#define MOST_LEAN 0.08

gboolean ms_bc3_looks_like_dxt5nm(const MsPlane *plane)
{
    double x_sum = 0, count = (double)plane->width * plane->height;
    gboolean x_varies = FALSE, y_varies = FALSE;
    for (int y = 0; y < plane->height; y++) {
        const guint8 *block = ms_plane_row(plane, y);
        for (int x = 0; x < plane->width; x++, block += 16) {
            guint32 colors = ms_le32(block + 8);
            if ((colors & RED_AND_BLUE) != FULL_RED)
                return FALSE;
            x_sum += (block[0] + block[1]) / (2 * 255.0);
            x_varies |= block[0] != plane->data[0];
            y_varies |= colors != ms_le32(plane->data + 8);
        }
    }
    return x_varies && y_varies && fabs(x_sum / count - 0.5) < MOST_LEAN;
}

gboolean ms_astc_has_hdr_blocks(const MsImage *image)
{
    const MsFormat *format = image->shape.format;
    for (guint i = 0; i < image->planes->len; i++) {
        const MsPlane *plane = image->planes->pdata[i];
        for (int y = 0; y < plane->height; y++)
            for (int x = 0; x < plane->width; x++)
                if (ms_astc_read_header(ms_plane_row(plane, y) + 16 * x, format->block_width,
                                        format->block_height)
                        .hdr)
                    return TRUE;
    }
    return FALSE;
}

gboolean ms_uastc_has_alpha(const MsImage *image)
{
    for (guint i = 0; i < image->planes->len; i++) {
        const MsPlane *plane = image->planes->pdata[i];
        for (int y = 0; y < plane->height; y++)
            for (int x = 0; x < plane->width; x++)
                if (!ms_uastc_read_header(ms_plane_row(plane, y) + 16 * x).opaque)
                    return TRUE;
    }
    return FALSE;
}
