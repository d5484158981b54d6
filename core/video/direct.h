/* Encodes frames that are already on an OpenCL device: from the caller's buffer into the caller's
 * buffer, on the caller's queue. The blocks are those that a file of the same frame would get. */
#pragma once

#include <CL/cl.h>
#include <glib.h>

G_BEGIN_DECLS

typedef struct MsDirectEncoder MsDirectEncoder;

/* Zero is the default for all but the first four. */
typedef struct {
    cl_mem buffer;
    /* "rgb", "rgba", "yuv444" or "uyvy"; or "yuv444p", "yuv422p" or "yuv420p", whose three planes
     * follow one another. */
    const char *layout;
    int width, height;
    /* Bytes from row to row, or 0 for rows with no gap. Either way a multiple of 4, also for chroma
     * planes, which have half this pitch where they have half the width. */
    size_t pitch;
    gboolean bottom_up;
    gboolean bt601;      /* rather than BT.709 */
    gboolean full_range; /* rather than 16 to 235 */
} MsDirectFrame;

/* Blocks while kernels compile, and retains the queue, which may be out of order. `format` is any BC,
 * ETC or EAC format but "bc6h". `quality` is "fast", "normal" or "best". */
MsDirectEncoder *ms_direct_encoder_new(cl_command_queue queue, const char *format, const char *quality,
                                       GError **error);
/* Work that is enqueued still completes. */
void ms_direct_encoder_free(MsDirectEncoder *encoder);

/* Bytes of blocks for a frame: rows of 4x4 blocks from the top, with no gaps. */
size_t ms_direct_encoder_size(const MsDirectEncoder *encoder, int width, int height);

/* Enqueues the work to start after the given events, and returns without waiting or flushing. If
 * `done` is not NULL, it gets an event for the caller to release. Safe from any thread. */
gboolean ms_direct_encode(MsDirectEncoder *encoder, const MsDirectFrame *frame, cl_mem blocks,
                          cl_uint after_count, const cl_event *after, cl_event *done, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsDirectEncoder, ms_direct_encoder_free)

G_END_DECLS
