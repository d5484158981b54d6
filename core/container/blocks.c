#include "core/container/blocks.h"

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

/* Colour endpoint modes 2, 3, 7, 11, 14 and 15. */
#define HDR_ENDPOINT_MODES 0xC88C

static guint32 astc_bits(const guint8 *block, int first, int count)
{
    guint32 value = 0;
    for (int i = 0; i < count; i++)
        value |= (block[(first + i) / 8] >> (first + i) % 8 & 1u) << i;
    return value;
}

/* The number of weights in one plane, by the specification's table of 2D block modes; 0 if reserved. */
static int astc_grid_size(int mode)
{
    int a = mode >> 5 & 3, b = mode >> 7 & 3;
    if (mode & 3) {
        const int sides[] = {b + 4, b + 8, b + 8, (b & 1) + (b & 2 ? 2 : 6)};
        return sides[mode >> 2 & 3] * (a + 2);
    }
    const int sizes[] = {12 * (a + 2), 12 * (a + 2), (a + 6) * ((mode >> 9 & 3) + 6), a < 2 ? 60 : 0};
    return mode & 15 ? sizes[b] : 0;
}

static int astc_weight_bits(int mode)
{
    /* Bits of a weight, in fifteenths, since a trit takes 8/5 of a bit and a quint 7/3. */
    static const int fifteenths[2][8] = {{0, 0, 15, 24, 30, 35, 39, 45}, {0, 0, 50, 54, 60, 65, 69, 75}};
    int range = (mode >> 4 & 1) | (mode & 3 ? mode & 3 : mode >> 2 & 3) << 1;
    gboolean large_grid = (mode & 0x183) == 0x100;
    int precise = !large_grid && (mode & 0x200), planes = !large_grid && (mode & 0x400) ? 2 : 1;
    return (astc_grid_size(mode) * planes * fifteenths[precise][range] + 14) / 15;
}

static gboolean astc_block_is_hdr(const guint8 *block)
{
    guint32 head = ms_le32(block);
    if ((head & 0x1FF) == 0x1FC)
        return (head & 0x200) != 0;
    int partitions = (int)(head >> 11 & 3) + 1;
    guint32 selector = head >> 23 & 3;
    if (partitions == 1 || selector == 0)
        return HDR_ENDPOINT_MODES >> (head >> (partitions == 1 ? 13 : 25) & 15) & 1;

    /* Partitions with modes of their own keep the rest of those bits just below the weights. */
    int weight_bits = astc_weight_bits((int)(head & 0x7FF)), extra = 3 * partitions - 4;
    if (weight_bits < 24 || weight_bits > 96)
        return FALSE;
    guint32 modes = (head >> 25 & 15) | astc_bits(block, 128 - weight_bits - extra, extra) << 4;
    for (int i = 0; i < partitions; i++) {
        guint32 group = selector - 1 + (modes >> i & 1);
        if (HDR_ENDPOINT_MODES >> (group << 2 | (modes >> (partitions + 2 * i) & 3)) & 1)
            return TRUE;
    }
    return FALSE;
}

gboolean ms_astc_has_hdr_blocks(const MsImage *image)
{
    for (guint i = 0; i < image->planes->len; i++) {
        const MsPlane *plane = image->planes->pdata[i];
        for (int y = 0; y < plane->height; y++)
            for (int x = 0; x < plane->width; x++)
                if (astc_block_is_hdr(ms_plane_row(plane, y) + 16 * x))
                    return TRUE;
    }
    return FALSE;
}
