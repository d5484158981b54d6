#include "core/picture/deflate.h"

#include "core/base/isal.h"

#include <isa-l/igzip_lib.h>

typedef struct {
    struct isal_zstream stream;
    guint8 level_memory[ISAL_DEF_LVL2_DEFAULT];
} Workspace;

gsize ms_deflate(guint8 *bytes, gsize size, MsDeflating how, guint8 *to, gsize room)
{
    g_autofree Workspace *work = g_try_new(Workspace, 1);
    if (!work)
        return 0;
    struct isal_zstream *stream = &work->stream;
    isal_deflate_stateless_init(stream);
    stream->level = 2;
    stream->level_buf = work->level_memory;
    stream->level_buf_size = sizeof work->level_memory;
    stream->next_in = bytes;
    stream->avail_in = (guint32)size;
    stream->next_out = to;
    stream->avail_out = (guint32)room;
    stream->flush = FULL_FLUSH;
    stream->end_of_stream = how != MS_DEFLATE_PART;
    stream->gzip_flag = how == MS_DEFLATE_ZLIB ? IGZIP_ZLIB : IGZIP_DEFLATE;
    return MS_ISAL(isal_deflate_stateless(stream)) == COMP_OK ? stream->total_out : 0;
}
