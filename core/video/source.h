/* Reads frames one after another: Y4M, or raw texels. */
#pragma once

#include "core/video/frame.h"

#define MS_Y4M_MAGIC "YUV4MPEG2 "

typedef struct {
    MsFrameSpec spec; /* the caller may change what the bytes mean, but not their layout or size */

    /*< private >*/
    GInputStream *input;
    gboolean y4m;
    guint64 frames;
} MsFrameSource;

/* `raw` describes frames that have no header; NULL means Y4M, whose header is read now. */
MsFrameSource *ms_frame_source_new(GInputStream *input, const MsFrameSpec *raw, GCancellable *cancellable,
                                   GError **error);
void ms_frame_source_free(MsFrameSource *source);

/* Fills a frame that is begun. Gives FALSE with no error after the last one. Input with no frames, or
 * that ends inside one, is an error. */
gboolean ms_frame_source_read(MsFrameSource *source, MsFrame *frame, GCancellable *cancellable,
                              GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsFrameSource, ms_frame_source_free)
