#include "core/texture/download.h"

#include "core/base/output.h"
#include "core/container/supercompression.h"

guint64 ms_download_size(const MsImage *blocks, const MsWriting *writing, GError **error)
{
    const MsContainer *ktx2 = ms_container_find("ktx2");
    MsContainerOptions options = {.zstd = writing->options.zstd && writing->container == ktx2};
    if (ms_scheme_for(blocks->shape.format, &options) != MS_SCHEME_NONE) {
        g_autoptr(GPtrArray) file = ms_container_serialize(ktx2, blocks, &options, error);
        return file ? ms_chunks_size(file) : 0;
    }
    g_autoptr(GPtrArray) chunks = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    for (guint i = 0; i < blocks->planes->len; i++)
        g_ptr_array_add(chunks, ms_plane_bytes(blocks->planes->pdata[i]));
    g_autoptr(GBytes) packed = ms_zstd_compress(chunks, error);
    return packed ? g_bytes_get_size(packed) : 0;
}
