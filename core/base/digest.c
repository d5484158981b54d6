#include "core/base/digest.h"

#include "core/base/isal.h"

#include <isa-l/crc64.h>

guint64 ms_digest(guint64 so_far, gconstpointer data, gsize size)
{
    return MS_ISAL(crc64_ecma_refl(so_far, data, size));
}

guint64 ms_digest_chunks(const GPtrArray *chunks)
{
    guint64 digest = 0;
    for (guint i = 0; i < chunks->len; i++)
        digest =
            ms_digest(digest, g_bytes_get_data(chunks->pdata[i], NULL), g_bytes_get_size(chunks->pdata[i]));
    return digest;
}
