/* libpng compresses on one thread. Here bands of rows are deflated apart, each into a chunk of its
 * own that ends on a byte, and together they are one zlib stream. */
#include "core/picture/png_write.h"

#include "core/base/isal.h"
#include "core/picture/deflate.h"
#include "core/picture/pack.h"
#include "core/picture/png_filter.h"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <png.h>
#include <string.h>
#include <zlib.h>

#define BAND_BYTES (512 * 1024)
#define CHUNK_FRAME (PNG_CHUNK_HEAD + PNG_CHUNK_CRC)

typedef struct {
    GBytes *chunk; /* NULL if memory ran out */
    guint32 adler;
    gsize size; /* before deflating */
} Band;

typedef struct {
    const MsImage *image;
    MsPacking packing;
    gsize row_size;
    int band_rows;
    Band *bands;
} Writer;

/* Takes a buffer that holds `size` bytes of data, with room for the frame around them. */
static GBytes *frame_chunk(const char *name, guint8 *buffer, gsize size)
{
    png_save_uint_32(buffer, (guint32)size);
    memcpy(buffer + 4, name, 4);
    png_save_uint_32(buffer + PNG_CHUNK_HEAD + size, MS_ISAL(crc32_gzip_refl(0, buffer + 4, size + 4)));
    return g_bytes_new_take(g_realloc(buffer, size + CHUNK_FRAME), size + CHUNK_FRAME);
}

static void add_chunk(GPtrArray *parts, const char *name, gconstpointer data, gsize size)
{
    guint8 *buffer = g_malloc(size + CHUNK_FRAME);
    memcpy(buffer + PNG_CHUNK_HEAD, data, size);
    g_ptr_array_add(parts, frame_chunk(name, buffer, size));
}

/* Both rows have a texel of zeros before them. */
static void filter_paeth(const guint8 *row, const guint8 *above, gsize size, gsize step, guint8 *to)
{
    for (gsize i = 0; i < size; i += PNG_LANES) {
        PngLanes guess = png_lanes_paeth(png_lanes_load(row + i - step), png_lanes_load(above + i),
                                         png_lanes_load(above + i - step));
        png_lanes_store(to + i, png_lanes_load(row + i) - guess);
    }
}

static void filter_rows(const Writer *writer, int top, int end, guint8 *to)
{
    gsize step = ms_packed_size(writer->packing, 1), pitch = step + writer->row_size + PNG_LANES;
    g_autofree guint8 *pair = g_malloc0(2 * pitch);
    guint8 *rows[2] = {pair + step, pair + pitch + step};
    if (top > 0)
        ms_pack_row(writer->packing, writer->image, top - 1, rows[(top + 1) % 2]);
    for (int y = top; y < end; y++, to += 1 + writer->row_size) {
        ms_pack_row(writer->packing, writer->image, y, rows[y % 2]);
        to[0] = PNG_FILTER_VALUE_PAETH;
        filter_paeth(rows[y % 2], rows[(y + 1) % 2], writer->row_size, step, to + 1);
    }
}

static void deflate_band(int index, gpointer data)
{
    Writer *writer = data;
    Band *band = &writer->bands[index];
    int top = index * writer->band_rows, end = MIN(top + writer->band_rows, writer->image->shape.height);
    band->size = (gsize)(end - top) * (1 + writer->row_size);
    gsize room = compressBound(band->size) + ISAL_DEF_MAX_HDR_SIZE;
    g_autofree guint8 *rows = g_try_malloc(band->size + PNG_LANES),
                      *buffer = g_try_malloc(room + CHUNK_FRAME);
    if (!rows || !buffer)
        return;
    filter_rows(writer, top, end, rows);
    band->adler = MS_ISAL(isal_adler32(1, rows, band->size));
    MsDeflating how = end == writer->image->shape.height ? MS_DEFLATE_LAST_PART : MS_DEFLATE_PART;
    gsize size = ms_deflate(rows, band->size, how, buffer + PNG_CHUNK_HEAD, room);
    if (size > 0)
        band->chunk = frame_chunk("IDAT", g_steal_pointer(&buffer), size);
}

static void add_profile(GPtrArray *parts, GBytes *profile)
{
    static const char head[] = "ICC\0"; /* a name, its end, and the method of compression */
    uLongf size = compressBound(g_bytes_get_size(profile));
    g_autofree guint8 *data = g_malloc(sizeof head + size);
    memcpy(data, head, sizeof head);
    compress(data + sizeof head, &size, g_bytes_get_data(profile, NULL), g_bytes_get_size(profile));
    add_chunk(parts, "iCCP", data, sizeof head + size);
}

static void add_header(GPtrArray *parts, const MsImage *image, MsPacking packing)
{
    g_ptr_array_add(parts, g_bytes_new_static("\x89PNG\r\n\x1a\n", 8));
    guint8 header[13] = {[8] = 8 * packing.sample_size,
                         (packing.colours == 3 ? PNG_COLOR_MASK_COLOR : 0) |
                             (packing.alpha ? PNG_COLOR_MASK_ALPHA : 0)};
    png_save_uint_32(header, (guint32)image->shape.width);
    png_save_uint_32(header + 4, (guint32)image->shape.height);
    add_chunk(parts, "IHDR", header, sizeof header);
    if (image->profile)
        add_profile(parts, image->profile);
    else if (image->space == MS_SPACE_SRGB)
        add_chunk(parts, "sRGB", (guint8[]){PNG_sRGB_INTENT_PERCEPTUAL}, 1);
}

gboolean ms_png_serialize(const MsImage *image, MsPool *pool, GPtrArray *parts)
{
    Writer writer = {
        image, {ms_is_grey(image) ? 1 : 3, image->channels & MS_ALPHA, image->shape.format->block_size / 4}};
    writer.row_size = ms_packed_size(writer.packing, image->shape.width);
    writer.band_rows = (int)(BAND_BYTES / writer.row_size) + 1;
    int count = (image->shape.height + writer.band_rows - 1) / writer.band_rows;
    g_autofree Band *bands = writer.bands = g_new0(Band, count);
    ms_pool_for(pool, count, deflate_band, &writer);

    add_header(parts, image, writer.packing);
    add_chunk(parts, "IDAT", "\x78\x01", 2); /* zlib's header: deflate, fastest */
    gboolean whole = TRUE;
    uLong adler = 1;
    for (int i = 0; i < count; i++) {
        adler = adler32_combine(adler, bands[i].adler, (z_off_t)bands[i].size);
        if (bands[i].chunk)
            g_ptr_array_add(parts, bands[i].chunk);
        else
            whole = FALSE;
    }
    guint8 trailer[4];
    png_save_uint_32(trailer, (guint32)adler);
    add_chunk(parts, "IDAT", trailer, sizeof trailer);
    add_chunk(parts, "IEND", "", 0);
    return whole;
}
