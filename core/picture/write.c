#include "core/picture/write.h"

#include "core/base/error.h"
#include "core/base/output.h"
#include "core/picture/exr_write.h"
#include "core/picture/pack.h"
#include "core/picture/png_write.h"
#include "core/picture/tga.h"

#include <string.h>

/* The rows one after another, with no padding. */
static gboolean add_rows(const MsImage *image, MsPacking packing, gboolean bottom_up, GPtrArray *parts)
{
    gsize pitch = ms_packed_size(packing, image->shape.width);
    int height = image->shape.height;
    guint8 *data = g_try_malloc_n((gsize)height, pitch);
    if (!data)
        return FALSE;
    for (int y = 0; y < height; y++)
        ms_pack_row(packing, image, bottom_up ? height - 1 - y : y, data + y * pitch);
    g_ptr_array_add(parts, g_bytes_new_take(data, height * pitch));
    return TRUE;
}

static gboolean serialize_tga(const MsImage *image, MsPool *pool, GPtrArray *parts)
{
    /* Few programs read grey with alpha, and a few ignore an origin at the top. */
    gboolean grey = image->channels == MS_RED, alpha = image->channels & MS_ALPHA;
    MsPacking packing = {grey ? 1 : 3, alpha, 1, .blue_first = !grey};
    const guint8 header[TGA_HEADER_SIZE] = {
        [TGA_TYPE] = grey ? TGA_GREY : TGA_COLOUR,
        [TGA_WIDTH] = image->shape.width & 255,
        image->shape.width >> 8,
        [TGA_HEIGHT] = image->shape.height & 255,
        image->shape.height >> 8,
        [TGA_BITS] = 8 * ms_packed_size(packing, 1),
        [TGA_DESCRIPTOR] = alpha ? 8 : 0,
    };
    g_ptr_array_add(parts, g_bytes_new(header, sizeof header));
    return add_rows(image, packing, TRUE, parts);
}

static gboolean serialize_ppm(const MsImage *image, MsPool *pool, GPtrArray *parts)
{
    gboolean wide = image->shape.format->sample == MS_SAMPLE_U16;
    char *header =
        g_strdup_printf("P6\n%d %d\n%d\n", image->shape.width, image->shape.height, wide ? 65535 : 255);
    g_ptr_array_add(parts, g_bytes_new_take(header, strlen(header)));
    return add_rows(image, (MsPacking){3, FALSE, wide ? 2 : 1}, FALSE, parts);
}

static const MsPictureType types[] = {
    {".png", MS_SAMPLE_U8, MS_SAMPLE_U16, TRUE, ms_png_serialize},
    {".tga", MS_SAMPLE_U8, MS_SAMPLE_U8, TRUE, serialize_tga},
    {".ppm", MS_SAMPLE_U8, MS_SAMPLE_U16, FALSE, serialize_ppm},
    {".exr", MS_SAMPLE_F32, MS_SAMPLE_F32, TRUE, ms_exr_serialize},
};

const MsPictureType *ms_picture_type_for_path(const char *path)
{
    const char *extension = strrchr(path, '.');
    for (gsize i = 0; extension && i < G_N_ELEMENTS(types); i++)
        if (g_ascii_strcasecmp(extension, types[i].extension) == 0)
            return &types[i];
    return NULL;
}

MsSample ms_picture_type_sample(const MsPictureType *type, MsSample sample)
{
    return CLAMP(sample, type->least, type->most);
}

GPtrArray *ms_picture_serialize(const MsPictureType *type, const MsImage *image, MsPool *pool, GError **error)
{
    const MsFormat *format = image->shape.format;
    g_return_val_if_fail(format == ms_format_plain(ms_picture_type_sample(type, format->sample)), NULL);
    if (!ms_plane_wait(ms_image_plane(image, 0, 0), G_MAXINT, NULL, error))
        return NULL;
    g_autoptr(GPtrArray) parts = ms_chunks_new();
    g_autoptr(MsPool) alone = ms_pool_new(1);
    if (type->serialize(image, pool ? pool : alone, parts))
        return g_steal_pointer(&parts);
    ms_fail(error, MS_ERROR_TOO_LARGE, _("there is not enough memory to write it"));
    return NULL;
}
