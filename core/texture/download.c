#include "core/texture/download.h"

#include "core/base/output.h"
#include "core/container/supercompression.h"

/* The window of Zstandard's default level. A piece that also sees so much of what precedes it finds the
 * matches that one stream would: on photographs and game art the sizes were within 0.05%. */
#define PIECE_SIZE ((gsize)2 << 20)

typedef struct {
    GBytes *history;
    GPtrArray *chunks;
    GCancellable *cancellable;
    guint64 packed;
    GError *error;
} Piece;

static void clear_piece(gpointer data)
{
    Piece *piece = data;
    g_bytes_unref(piece->history);
    g_ptr_array_unref(piece->chunks);
    g_clear_error(&piece->error);
}

/* The cuts depend on the blocks alone, so that the sum does not depend on the threads. */
static GArray *cut_into_pieces(const MsImage *blocks, GCancellable *cancellable)
{
    GArray *pieces = g_array_new(FALSE, FALSE, sizeof(Piece));
    g_array_set_clear_func(pieces, clear_piece);
    gsize room = 0;
    for (guint i = 0; i < blocks->planes->len; i++) {
        g_autoptr(GBytes) plane = ms_plane_bytes(blocks->planes->pdata[i]);
        for (gsize at = 0, size = 0; at < g_bytes_get_size(plane); at += size, room -= size) {
            if (room == 0) {
                gsize seen = MIN(at, PIECE_SIZE);
                Piece piece = {g_bytes_new_from_bytes(plane, at - seen, seen), ms_chunks_new(), cancellable};
                g_array_append_val(pieces, piece);
                room = PIECE_SIZE;
            }
            size = MIN(room, g_bytes_get_size(plane) - at);
            g_ptr_array_add(g_array_index(pieces, Piece, pieces->len - 1).chunks,
                            g_bytes_new_from_bytes(plane, at, size));
        }
    }
    return pieces;
}

static void pack_piece(int index, gpointer pieces)
{
    Piece *piece = (Piece *)pieces + index;
    g_autoptr(GBytes) packed =
        ms_zstd_compress(piece->chunks, piece->history, piece->cancellable, &piece->error);
    piece->packed = packed ? g_bytes_get_size(packed) : 0;
}

gboolean ms_compresses_itself(const MsFormat *format, const MsWriting *writing)
{
    MsContainerOptions options = {.zstd = writing->options.zstd && writing->container &&
                                          writing->container->zstd};
    return ms_scheme_for(format, &options) != MS_SCHEME_NONE;
}

guint64 ms_download_size(const MsImage *blocks, const MsWriting *writing, const MsContext *context,
                         GError **error)
{
    if (ms_compresses_itself(blocks->shape.format, writing)) {
        g_autoptr(GPtrArray) file = ms_container_serialize(ms_container_find("ktx2"), blocks,
                                                           &writing->options, context->cancellable, error);
        return file ? ms_chunks_size(file) : 0;
    }
    g_autoptr(GArray) pieces = cut_into_pieces(blocks, context->cancellable);
    ms_pool_for(ms_devices_pool(context->devices), (int)pieces->len, pack_piece, pieces->data);
    guint64 size = 0;
    for (guint i = 0; i < pieces->len; i++) {
        Piece *piece = &g_array_index(pieces, Piece, i);
        if (piece->error) {
            g_propagate_error(error, g_steal_pointer(&piece->error));
            return 0;
        }
        size += piece->packed;
    }
    return size;
}
