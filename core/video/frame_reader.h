/* Reads frames one after another: Y4M, or raw texels. */
#pragma once

#include "core/picture/read.h"
#include "core/video/frame.h"

typedef struct {
    MsFrameSpec spec; /* the caller may change what the bytes mean, but not their layout or size */

    /*< private >*/
    GInputStream *input;
    gboolean y4m;
    guint64 frames;
} MsFrameReader;

/* `raw` describes frames that have no header; NULL means Y4M, whose header is read now. */
MsFrameReader *ms_frame_reader_new(GInputStream *input, const MsFrameSpec *raw, GCancellable *cancellable,
                                   GError **error);
void ms_frame_reader_free(MsFrameReader *reader);

/* Fills a frame that is begun. Gives FALSE with no error after the last one. Input with no frames, or
 * that ends inside one, is an error. */
gboolean ms_frame_reader_read(MsFrameReader *reader, MsFrame *frame, GCancellable *cancellable,
                              GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsFrameReader, ms_frame_reader_free)
