#include "core/container/writer.h"

void ms_parts_add_copy(GPtrArray *parts, const void *data, gsize size)
{
    g_ptr_array_add(parts, g_bytes_new(data, size));
}

void ms_parts_add_plane(GPtrArray *parts, MsPlane *plane)
{
    gsize row_size = (gsize)plane->width * plane->texel_size;
    g_autoptr(GBytes) whole = ms_plane_bytes(plane);
    if (plane->pitch == row_size)
        g_ptr_array_add(parts, g_bytes_ref(whole));
    else
        for (int y = 0; y < plane->height; y++)
            g_ptr_array_add(parts, g_bytes_new_from_bytes(whole, y * plane->pitch, row_size));
}

void ms_parts_add_level(GPtrArray *parts, const MsImage *image, int level)
{
    for (int slice = 0; slice < ms_shape_slices(&image->shape, level); slice++)
        ms_parts_add_plane(parts, ms_image_plane(image, level, slice));
}

guint64 ms_shape_level_size(const MsShape *shape, int level)
{
    return ms_shape_plane_size(shape, level) * ms_shape_slices(shape, level);
}
