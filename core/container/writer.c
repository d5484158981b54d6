#include "core/container/writer.h"

void ms_chunks_add_copy(GPtrArray *chunks, const void *data, gsize size)
{
    g_ptr_array_add(chunks, g_bytes_new(data, size));
}

void ms_chunks_add_zeros(GPtrArray *chunks, gsize size)
{
    static const guint8 zeros[16];
    g_return_if_fail(size <= sizeof zeros);
    if (size > 0)
        g_ptr_array_add(chunks, g_bytes_new_static(zeros, size));
}

void ms_chunks_add_rows(GPtrArray *chunks, MsPlane *plane, gsize alignment)
{
    gsize row_size = (gsize)plane->width * plane->texel_size;
    gsize padding = ms_round_up(row_size, alignment) - row_size;
    g_autoptr(GBytes) whole = ms_plane_bytes(plane);
    if (plane->pitch == row_size && padding == 0) {
        g_ptr_array_add(chunks, g_bytes_ref(whole));
        return;
    }
    for (int y = 0; y < plane->height; y++) {
        g_ptr_array_add(chunks, g_bytes_new_from_bytes(whole, y * plane->pitch, row_size));
        ms_chunks_add_zeros(chunks, padding);
    }
}

void ms_chunks_add_level(GPtrArray *chunks, const MsImage *image, int level)
{
    for (int slice = 0; slice < ms_shape_slices(&image->shape, level); slice++)
        ms_chunks_add_rows(chunks, ms_image_plane(image, level, slice), 1);
}
