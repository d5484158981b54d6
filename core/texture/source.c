#include "core/texture/source.h"

#include "core/picture/read.h"

MsImage *ms_source_open(const char *path, MsPart part, const MsContext *context, GError **error)
{
    MsReading reading = {part.name, .streams = TRUE, .timeline = context->timeline,
                         .cancellable = context->cancellable};
    g_autoptr(MsImage) whole = ms_image_load(path, &reading, error);
    return whole ? ms_image_part(whole, part, error) : NULL;
}
