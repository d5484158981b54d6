#include "core/picture/png_rows.h"

#include "core/base/isal.h"
#include "core/picture/png_filter.h"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <png.h>

#define INPUT_SIZE (64 * 1024)
/* The inflater saves its window after each call, so it is asked for many rows at once. */
#define BAND_BYTES (256 * 1024)
#define ZLIB_HEADER_SIZE 2
/* A texel of Paeth's filter waits for the one on its left, so rows are taken together to fill the time. */
#define TOGETHER 3

typedef struct {
    MsLoader *loader;
    char name[4]; /* of the current chunk */
    guint32 left; /* of its data */
    guint32 crc;
    gsize header_left; /* of zlib's, whose checksum is left out too: each chunk has a CRC */
    struct inflate_state inflater;
    guint8 input[INPUT_SIZE];
} Chunks;

static gboolean is_in(const Chunks *chunks, const char *name)
{
    return memcmp(chunks->name, name, sizeof chunks->name) == 0;
}

static gboolean enter_chunk(Chunks *chunks, GError **error)
{
    guint8 head[PNG_CHUNK_HEAD];
    if (!ms_loader_read(chunks->loader, head, sizeof head, error))
        return FALSE;
    chunks->left = ms_be32(head);
    memcpy(chunks->name, head + 4, sizeof chunks->name);
    chunks->crc = MS_ISAL(crc32_gzip_refl(0, head + 4, sizeof chunks->name));
    return TRUE;
}

static gboolean leave_chunk(Chunks *chunks, GError **error)
{
    guint8 crc[PNG_CHUNK_CRC];
    return ms_loader_read(chunks->loader, crc, sizeof crc, error) &&
           (ms_be32(crc) == chunks->crc || !is_in(chunks, "IDAT") ||
            ms_loader_damaged(chunks->loader, _("a checksum is wrong"), error));
}

/* Gives the inflater more of the current chunk, or else enters the next one. */
static gboolean advance(Chunks *chunks, GError **error)
{
    if (chunks->left == 0)
        return leave_chunk(chunks, error) && enter_chunk(chunks, error);
    guint32 size = MIN(chunks->left, INPUT_SIZE), header = MIN(size, chunks->header_left);
    if (!ms_loader_read(chunks->loader, chunks->input, size, error))
        return FALSE;
    chunks->left -= size;
    chunks->header_left -= header;
    chunks->crc = MS_ISAL(crc32_gzip_refl(chunks->crc, chunks->input, size));
    chunks->inflater.next_in = chunks->input + header;
    chunks->inflater.avail_in = size - header;
    return ms_loader_progress(chunks->loader, 0, error);
}

static gboolean inflate_band(Chunks *chunks, guint8 *band, gsize size, GError **error)
{
    struct inflate_state *inflater = &chunks->inflater;
    inflater->next_out = band;
    inflater->avail_out = (guint32)size;
    while (MS_ISAL(isal_inflate(inflater)) == ISAL_DECOMP_OK) {
        if (inflater->avail_out == 0)
            return TRUE;
        if (inflater->block_state == ISAL_BLOCK_FINISH || !is_in(chunks, "IDAT"))
            break;
        if (inflater->avail_in == 0 && !advance(chunks, error))
            return FALSE;
    }
    return ms_loader_damaged(chunks->loader, _("its texels cannot be decoded"), error);
}

/* Here and below, the lanes beyond a texel hold nothing of use, and the next store covers them. */
static inline void unfilter_paeth(const guint8 *stored, int count, gsize size, gsize step,
                                  guint8 *const *rows)
{
    PngLanes left[1 + TOGETHER] = {0};
    for (gsize i = 0; i < size; i += step) {
        PngLanes up = png_lanes_load(rows[0] + i);
        for (int r = 0; r < count; r++) {
            PngLanes guess = png_lanes_paeth(left[r + 1], up, left[r]);
            left[r] = up;
            up = (png_lanes_load(stored + r * (1 + size) + 1 + i) + guess) & 255;
            png_lanes_store(rows[r + 1] + i, up);
        }
        left[count] = up;
    }
}

/* Takes the first few of the stored rows to rows[1] and on, below rows[0]. Says how many: 0 for an unknown
 * filter. */
static int unfilter(const guint8 *stored, int available, gsize size, gsize step, guint8 *const *rows)
{
    int run = 0;
    while (run < MIN(available, TOGETHER) && stored[run * (1 + size)] == PNG_FILTER_VALUE_PAETH)
        run++;
    const guint8 *from = stored + 1, *above = rows[0];
    guint8 *row = rows[1];
    PngLanes left = {0};
    switch (stored[0]) {
    case PNG_FILTER_VALUE_NONE:
        memcpy(row, from, size);
        return 1;
    case PNG_FILTER_VALUE_SUB:
        for (gsize i = 0; i < size; i += step) {
            left = (png_lanes_load(from + i) + left) & 255;
            png_lanes_store(row + i, left);
        }
        return 1;
    case PNG_FILTER_VALUE_UP:
        for (gsize i = 0; i < size; i += PNG_LANES)
            png_lanes_store(row + i, png_lanes_load(from + i) + png_lanes_load(above + i));
        return 1;
    case PNG_FILTER_VALUE_AVG:
        for (gsize i = 0; i < size; i += step) {
            left = (png_lanes_load(from + i) + ((left + png_lanes_load(above + i)) >> 1)) & 255;
            png_lanes_store(row + i, left);
        }
        return 1;
    case PNG_FILTER_VALUE_PAETH:
        if (run == TOGETHER) {
            unfilter_paeth(stored, TOGETHER, size, step, rows);
            return TOGETHER;
        }
        unfilter_paeth(stored, 1, size, step, rows);
        return 1;
    default:
        return 0;
    }
}

static gboolean read_bands(Chunks *chunks, const MsRaster *raster, GError **error)
{
    MsLoader *loader = chunks->loader;
    gsize size = ms_raster_row_size(raster, (guint64)loader->width), step = ms_raster_row_size(raster, 1);
    int band_rows = MIN(((int)(BAND_BYTES / size) / TOGETHER + 1) * TOGETHER, loader->height);
    g_autofree guint8 *band = g_malloc0(band_rows * (1 + size) + PNG_LANES);
    g_autofree guint8 *ring = g_malloc0((1 + TOGETHER) * (size + PNG_LANES));
    for (int y = 0; y < loader->height;) {
        int available = MIN(band_rows - y % band_rows, loader->height - y);
        const guint8 *stored = band + y % band_rows * (1 + size);
        if (stored == band && !inflate_band(chunks, band, available * (1 + size), error))
            return FALSE;
        guint8 *rows[1 + TOGETHER];
        for (int r = 0; r <= TOGETHER; r++)
            rows[r] = ring + (y + r) % (1 + TOGETHER) * (size + PNG_LANES);
        int count = unfilter(stored, available, size, step, rows);
        if (count == 0)
            return ms_loader_damaged(loader, _("a row has an unknown filter"), error);
        for (int r = 1; r <= count; r++)
            ms_unpack_row(raster, rows[r], loader->width, ms_loader_row(loader, y++));
        if (!ms_loader_progress(loader, y, error))
            return FALSE;
    }
    return TRUE;
}

gboolean ms_png_read_rows(MsLoader *loader, const MsRaster *raster, GError **error)
{
    g_autofree Chunks *chunks = g_new(Chunks, 1);
    chunks->loader = loader;
    chunks->header_left = ZLIB_HEADER_SIZE;
    isal_inflate_init(&chunks->inflater);
    if (!ms_loader_seek(loader, ms_loader_tell(loader) - PNG_CHUNK_HEAD, error) ||
        !enter_chunk(chunks, error) || !read_bands(chunks, raster, error))
        return FALSE;
    while (!is_in(chunks, "IEND"))
        if (!advance(chunks, error))
            return FALSE;
    return leave_chunk(chunks, error);
}
