#include "core/batch/input.h"

#include "core/base/output.h"
#include "core/picture/read.h"

/* A file this large is looked at before it is loaded. */
#define LARGE_FILE ((guint64)64 << 20)

void ms_batch_input_free(MsBatchInput *input)
{
    g_free(input->path);
    g_free(input->name);
    g_free(input->real);
    g_free(input->problem);
    g_free(input);
}

guint64 ms_batch_input_stamp(const MsBatchInput *input)
{
    return ms_file_status(input->path, NULL).stamp;
}

static GBytes *load(const MsBatchInput *input, MsFingerprint *print, GCancellable *cancellable,
                    GError **error)
{
    if (input->size < LARGE_FILE || ms_file_is_image(input->path))
        return ms_load_file(input->path, print, cancellable, error);
    g_autoptr(MsImage) image = ms_image_read(input->path, NULL, cancellable, error);
    return image ? ms_load_file(input->path, print, cancellable, error) : NULL;
}

GPtrArray *ms_batch_input_load(const MsBatchInput *input, MsFingerprint *print, GCancellable *cancellable,
                               GError **error)
{
    GBytes *bytes = load(input, print, cancellable, error);
    GPtrArray *content = bytes ? ms_parts_new() : NULL;
    if (bytes)
        g_ptr_array_add(content, bytes);
    return content;
}

guint64 ms_batch_input_foresee(const GPtrArray *content)
{
    return ms_image_foresee_size(content->pdata[0]);
}

MsImage *ms_batch_input_decode(const MsBatchInput *input, const GPtrArray *content, gboolean sketches,
                               const MsContext *context, GError **error)
{
    MsReading reading = {.sketches = sketches, .cancellable = context->cancellable};
    return ms_image_load_bytes(content->pdata[0], &reading, error);
}

MsImage *ms_batch_input_read(const MsBatchInput *input, const MsContext *context, GError **error)
{
    g_autoptr(GPtrArray) content =
        ms_batch_input_load(input, &(MsFingerprint){0}, context->cancellable, error);
    return content ? ms_batch_input_decode(input, content, FALSE, context, error) : NULL;
}
