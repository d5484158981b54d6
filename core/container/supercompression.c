#include "core/container/supercompression.h"

#include "core/base/output.h"
#include "core/container/reader.h"

#include <zstd.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ZSTD_CCtx, ZSTD_freeCCtx)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ZSTD_DCtx, ZSTD_freeDCtx)

/* The most that one byte can stand for: Zstandard's smallest block has 4 bytes. */
#define ZSTD_BEST_RATIO (ZSTD_BLOCKSIZE_MAX / 4)
#define ZLIB_BEST_RATIO 1032
/* zlib counts bytes in 32 bits. */
#define ZLIB_STEP ((gsize)1 << 30)
#define SPARE_SIZE 16384

static gpointer allocate(gsize size, GError **error)
{
    gpointer data = g_try_malloc(size);
    if (!data)
        ms_fail(error, MS_ERROR_TOO_LARGE, _("there is not enough memory for %.0f bytes"), (double)size);
    return data;
}

MsScheme ms_scheme_for(const MsFormat *format, const MsContainerOptions *options)
{
    return format->payload == MS_PAYLOAD_ETC1S ? MS_SCHEME_BASIS_LZ
           : options->zstd                     ? MS_SCHEME_ZSTD
                                               : MS_SCHEME_NONE;
}

/* Feeds a chunk a few milliseconds' worth at a time. */
static gboolean compress_chunk(ZSTD_CCtx *context, GBytes *chunk, gboolean last, ZSTD_outBuffer *out,
                               GCancellable *cancellable, GError **error)
{
    enum { AT_ONCE = 4 << 20 };
    gsize size = 0, left = 0;
    ZSTD_inBuffer in = {g_bytes_get_data(chunk, &size)};
    do {
        if (g_cancellable_set_error_if_cancelled(cancellable, error))
            return FALSE;
        in.size = MIN(in.pos + AT_ONCE, size);
        left =
            ZSTD_compressStream2(context, out, &in, last && in.size == size ? ZSTD_e_end : ZSTD_e_continue);
        if (ZSTD_isError(left))
            return ms_fail(error, MS_ERROR_TOO_LARGE, _("Zstandard failed: %s"), ZSTD_getErrorName(left));
    } while (in.pos < size || (last && left > 0));
    return TRUE;
}

GBytes *ms_zstd_compress(const GPtrArray *chunks, GBytes *history, GCancellable *cancellable, GError **error)
{
    gsize size = ms_chunks_size(chunks), capacity = ZSTD_compressBound(size);
    g_autofree guint8 *data = allocate(capacity, error);
    if (!data)
        return NULL;
    g_autoptr(ZSTD_CCtx) context = ZSTD_createCCtx();
    ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1);
    ZSTD_CCtx_setPledgedSrcSize(context, size);
    if (history)
        ZSTD_CCtx_refPrefix(context, g_bytes_get_data(history, NULL), g_bytes_get_size(history));

    ZSTD_outBuffer out = {data, capacity};
    for (guint i = 0; i < chunks->len; i++)
        if (!compress_chunk(context, chunks->pdata[i], i + 1 == chunks->len, &out, cancellable, error))
            return NULL;
    return g_bytes_new_take(g_realloc(g_steal_pointer(&data), out.pos), out.pos);
}

/* Goes by the frames' headers, without decoding. */
static gboolean zstd_can_give(const guint8 *data, gsize length, gsize size)
{
    gsize frame_length = ZSTD_findFrameCompressedSize(data, length);
    if (ZSTD_isError(frame_length) || size / ZSTD_BEST_RATIO > length)
        return FALSE;
    guint64 stated = ZSTD_getFrameContentSize(data, length);
    return frame_length < length || stated == ZSTD_CONTENTSIZE_UNKNOWN || stated == size;
}

/* Where bytes go as they are expanded: the first to their place, and the rest over each other. */
typedef struct {
    guint8 *target;
    gsize kept, size, given;
    guint8 spare[SPARE_SIZE];
} Sink;

static ZSTD_outBuffer room_in(Sink *sink)
{
    if (sink->given < sink->kept)
        return (ZSTD_outBuffer){sink->target + sink->given, MIN(sink->kept - sink->given, ZLIB_STEP)};
    return (ZSTD_outBuffer){sink->spare, sizeof sink->spare};
}

static gboolean inflate_exactly(const guint8 *data, gsize length, Sink *sink)
{
    g_autoptr(GZlibDecompressor) zlib = g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_ZLIB);
    GConverterResult result = G_CONVERTER_CONVERTED;
    for (gsize taken = 0; result == G_CONVERTER_CONVERTED && sink->given <= sink->size;) {
        gsize in = 0;
        ZSTD_outBuffer out = room_in(sink);
        result = g_converter_convert(G_CONVERTER(zlib), data + taken, MIN(length - taken, ZLIB_STEP), out.dst,
                                     out.size, G_CONVERTER_NO_FLAGS, &in, &out.pos, NULL);
        taken += in;
        sink->given += out.pos;
    }
    return result == G_CONVERTER_FINISHED && sink->given == sink->size;
}

static gboolean unzstd_exactly(const guint8 *data, gsize length, Sink *sink)
{
    if (sink->kept == sink->size)
        return ZSTD_decompress(sink->target, sink->size, data, length) == sink->size;
    g_autoptr(ZSTD_DCtx) context = ZSTD_createDCtx();
    ZSTD_DCtx_setParameter(context, ZSTD_d_windowLogMax,
                           ZSTD_dParam_getBounds(ZSTD_d_windowLogMax).upperBound);
    ZSTD_inBuffer in = {data, length};
    while (sink->given <= sink->size) {
        ZSTD_outBuffer out = room_in(sink);
        gsize left = ZSTD_decompressStream(context, &out, &in);
        sink->given += out.pos;
        if (ZSTD_isError(left) || (in.pos == in.size && (left == 0 || out.pos < out.size)))
            return left == 0 && sink->given == sink->size;
    }
    return FALSE;
}

GBytes *ms_scheme_expand(const MsReader *reader, MsScheme scheme, const guint8 *data, gsize length,
                         gsize size, gsize kept, GError **error)
{
    gboolean zstd = scheme == MS_SCHEME_ZSTD;
    if (zstd ? zstd_can_give(data, length, size) : size / ZLIB_BEST_RATIO < length) {
        g_autofree guint8 *target = allocate(MAX(kept, 1), error);
        if (!target)
            return NULL;
        if ((zstd ? unzstd_exactly : inflate_exactly)(data, length, &(Sink){target, kept, size}))
            return g_bytes_new_take(g_steal_pointer(&target), kept);
    }
    ms_reader_damaged(reader, error, _("its compressed data does not expand to the %.0f bytes of a level"),
                      (double)size);
    return NULL;
}
