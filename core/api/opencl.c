/* The calls that take the caller's OpenCL buffers. */
#include "core/api/call.h"
#include "core/api/mipsmith-cl.h"
#include "core/video/direct.h"

MipsmithStatus mipsmith_cl_open(cl_command_queue queue, const char *format, const char *quality,
                                MipsmithClEncoder **encoder)
{
    g_auto(ApiCall) call = {0};
    if (!API_REQUIRE(&call, encoder))
        return api_call_status(&call, NULL);
    *encoder = NULL;
    if (API_REQUIRE(&call, queue) && API_REQUIRE(&call, format) && API_REQUIRE(&call, quality))
        *encoder = (MipsmithClEncoder *)ms_direct_encoder_new(queue, format, quality, &call.error);
    return api_call_status(&call, NULL);
}

void mipsmith_cl_close(MipsmithClEncoder **encoder)
{
    if (encoder && *encoder)
        ms_direct_encoder_free((MsDirectEncoder *)g_steal_pointer(encoder));
}

size_t mipsmith_cl_encoded_size(const MipsmithClEncoder *encoder, int width, int height)
{
    return ms_direct_encoder_size((const MsDirectEncoder *)encoder, width, height);
}

MipsmithStatus mipsmith_cl_encode(MipsmithClEncoder *encoder, const MipsmithClFrame *frame, cl_mem blocks,
                                  cl_uint after_count, const cl_event *after, cl_event *done)
{
    g_auto(ApiCall) call = {0};
    if (API_REQUIRE(&call, encoder) && API_REQUIRE(&call, frame) && API_REQUIRE(&call, frame->layout) &&
        (after_count == 0 || API_REQUIRE(&call, after))) {
        MsDirectFrame direct = {frame->buffer,     frame->layout,         frame->width,
                                frame->height,     frame->pitch,          frame->bottom_up != 0,
                                frame->bt601 != 0, frame->full_range != 0};
        ms_direct_encode((MsDirectEncoder *)encoder, &direct, blocks, after_count, after, done, &call.error);
    }
    return api_call_status(&call, NULL);
}
