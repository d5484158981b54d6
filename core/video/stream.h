/* Keeps several frames in flight, each on a thread and in runs of its own, so that one is read or
 * uploaded while another is encoded and a third comes back. */
#pragma once

#include "core/video/frame.h"

typedef struct {
    MsFrameSpec spec;
    /* One at a time, in order. Gives FALSE with no error at the end. */
    gboolean (*read)(gpointer data, MsFrame *frame, GCancellable *cancellable, GError **error);
    /* On several threads at once. */
    MsImage *(*work)(gpointer data, MsFrame *frame, const MsContext *context, GError **error);
    /* One at a time, in order. The image's memory is used again afterwards. */
    gboolean (*deliver)(gpointer data, MsImage *image, guint64 number, GError **error);
    gpointer data;
} MsStream;

/* Blocks until the end or the first frame that fails; every frame before that one is delivered. The
 * context's progress function is not called. */
gboolean ms_stream_run(const MsStream *stream, const MsContext *context, GError **error);
