/* Any bytes as a Y4M stream: the header, each frame, and its widening. */
#include "core/video/frame_reader.h"
#include "tests/fuzz/fuzz.h"

/* Larger frames only cost memory; the input cannot fill them. */
#define MOST_BYTES (1 << 20)

void fuzz_read(GBytes *bytes)
{
    static MsContext context;
    if (!context.devices)
        context.devices = ms_devices_new(&(MsDevicesParams){"cpu", 1}, NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(GInputStream) input = g_memory_input_stream_new_from_bytes(bytes);
    g_autoptr(MsFrameReader) source = ms_frame_reader_new(input, NULL, NULL, &error);
    g_assert(source || error);
    if (source && ms_frame_size(&source->spec) <= MOST_BYTES) {
        g_auto(MsFrame) frame = {source->spec};
        while (ms_frame_begin(&frame, context.devices, &error) &&
               ms_frame_reader_read(source, &frame, NULL, &error))
            ms_image_unref(ms_frame_picture(&frame, &context, NULL));
    }
    g_assert(!error || g_utf8_validate(error->message, -1, NULL));
}

void fuzz_make_seeds(void)
{
    static const char *const streams[] = {
        "YUV4MPEG2 W2 H2 F25:1 Ip A1:1 C444\nFRAME\nyyyyuuuuvvvvFRAME\nyyyyuuuuvvvv",
        "YUV4MPEG2 W2 H2 C422 XCOLORRANGE=FULL\nFRAME Ip\nyyyyuuvv",
        "YUV4MPEG2 W3 H1 C420jpeg\nFRAME\nyyyuuvv",
    };
    for (gsize i = 0; i < G_N_ELEMENTS(streams); i++)
        fuzz_add_seed(g_bytes_new_static(streams[i], strlen(streams[i])));
}
