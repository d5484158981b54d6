#include "tests/unit/video/common.h"

MsFrameSpec spec_of(const char *layout, int width, int height)
{
    return (MsFrameSpec){ms_frame_layout_find(layout, NULL), width, height};
}

static void append_sample(GByteArray *bytes, const MsImage *image, int x, int y, int channel)
{
    guint8 byte = (guint8)test_sample(image, 0, MIN(x, image->shape.width - 1), y, channel);
    g_byte_array_append(bytes, &byte, 1);
}

void append_frame(GByteArray *bytes, const MsFrameSpec *spec, const MsImage *components)
{
    const char *name = spec->layout->name;
    if (g_str_has_suffix(name, "p")) {
        for (int c = 0; c < 3; c++)
            for (int y = 0; y<spec->height; y += c> 0 && strstr(name, "420") ? 2 : 1)
                for (int x = 0; x<spec->width; x += c> 0 && strstr(name, "42") ? 2 : 1)
                    append_sample(bytes, components, x, y, c);
        return;
    }
    gboolean uyvy = g_str_equal(name, "uyvy");
    int count = uyvy || g_str_equal(name, "rgba") ? 4 : 3;
    for (int y = 0; y < spec->height; y++)
        for (int x = 0; x < spec->width; x += uyvy ? 2 : 1)
            for (int i = 0; i < count; i++)
                append_sample(bytes, components, x + (uyvy && i == 3), y, uyvy ? (int[]){1, 0, 2, 0}[i] : i);
}

MsFrameReader *open_bytes(const GByteArray *bytes, const MsFrameSpec *raw, GError **error)
{
    g_autoptr(GBytes) copy = g_bytes_new(bytes->data, bytes->len);
    g_autoptr(GInputStream) input = g_memory_input_stream_new_from_bytes(copy);
    return ms_frame_reader_new(input, raw, NULL, error);
}

MsImage *next_image(MsFrameReader *source, const char *format, const MsContext *context, GError **error)
{
    g_auto(MsFrame) frame = {source->spec};
    if (!ms_frame_begin(&frame, context->devices, error) ||
        !ms_frame_reader_read(source, &frame, NULL, error))
        return NULL;
    if (!format)
        return ms_frame_picture(&frame, context, error);
    MsRecipe recipe = {{.alpha_cutoff = 0.5}, {ms_format_find(format), MS_QUALITY_FAST}};
    g_assert_true(ms_frame_settle(&frame.spec, &recipe, NULL));
    return ms_frame_blocks(&frame, &recipe, context, error);
}
