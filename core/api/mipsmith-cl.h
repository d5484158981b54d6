/* Encodes frames that are already on an OpenCL device: from your buffer into your buffer, on your
 * queue. The blocks are those that a file of the same frame would get. Link OpenCL too. */
#ifndef MIPSMITH_CL_H
#define MIPSMITH_CL_H

#include "mipsmith.h"

#include <CL/cl.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct MipsmithClEncoder MipsmithClEncoder;

/* Samples have 8 bits. Zero is the default for all but the first four. */
typedef struct {
    cl_mem buffer;
    /* "rgb", "rgba", "yuv444" or "uyvy"; or "yuv444p", "yuv422p" or "yuv420p", whose three planes
     * follow one another. */
    const char *layout;
    int width, height;
    /* Bytes from row to row, or 0 for rows with no gap. Either way a multiple of 4, also for chroma
     * planes, which have half this pitch where they have half the width. */
    size_t pitch;
    int bottom_up;
    int bt601;      /* rather than BT.709 */
    int full_range; /* rather than 16 to 235 */
} MipsmithClFrame;

/* Blocks while kernels compile, and retains the queue, which may be out of order. `format` is any BC,
 * ETC or EAC format but "bc6h". `quality` is "fast", "normal" or "best". */
MipsmithStatus mipsmith_cl_open(cl_command_queue queue, const char *format, const char *quality,
                                MipsmithClEncoder **encoder);
/* Work that is enqueued still completes. Leaves NULL, and allows it. */
void mipsmith_cl_close(MipsmithClEncoder **encoder);

/* Bytes of blocks for a frame: rows of 4x4 blocks from the top, with no gaps and no mips. */
size_t mipsmith_cl_encoded_size(const MipsmithClEncoder *encoder, int width, int height);

/* Enqueues the work to start after the given events, and returns without waiting or flushing. If
 * `done` is not NULL, it gets an event for you to release. */
MipsmithStatus mipsmith_cl_encode(MipsmithClEncoder *encoder, const MipsmithClFrame *frame, cl_mem blocks,
                                  cl_uint after_count, const cl_event *after, cl_event *done);

#ifdef __cplusplus
}
#endif

#endif
