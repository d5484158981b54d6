/* Any bytes as a Y4M stream: the header, each frame, and its widening. */
#include "core/video/source.h"

/* Larger frames only cost memory; the input cannot fill them. */
#define MOST_BYTES (1 << 20)

int LLVMFuzzerTestOneInput(const guint8 *data, size_t size);

int LLVMFuzzerTestOneInput(const guint8 *data, size_t size)
{
    static MsContext context;
    if (!context.devices)
        context.devices = ms_devices_new(&(MsDevicesParams){"cpu", 1}, NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(GInputStream) input = g_memory_input_stream_new_from_data(data, (gssize)size, NULL);
    g_autoptr(MsFrameSource) source = ms_frame_source_new(input, NULL, NULL, &error);
    g_assert(source || error);
    if (source && ms_frame_size(&source->spec) <= MOST_BYTES) {
        g_auto(MsFrame) frame = {source->spec};
        while (ms_frame_begin(&frame, context.devices, &error) &&
               ms_frame_source_read(source, &frame, NULL, &error))
            ms_image_unref(ms_frame_picture(&frame, &context, NULL));
    }
    g_assert(!error || g_utf8_validate(error->message, -1, NULL));
    return 0;
}
