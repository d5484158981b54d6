#include "core/container/peek.h"

#include "core/base/file.h"
#include "core/container/reader.h"

/* Our keys end well before this. */
#define HEADER_BYTES 4096

guint64 ms_texture_foresee_size(const MsContainer *container, GBytes *bytes)
{
    g_auto(MsReader) reader = ms_reader_start(container, bytes);
    reader.shape_only = TRUE;
    container->read(&reader, NULL);
    if (reader.shape.levels == 0)
        return 0;
    MsShape decoded = reader.shape;
    decoded.format = ms_format_plain(decoded.format->sample);
    return ms_shape_size(&decoded) +
           (decoded.format == reader.shape.format ? 0 : ms_shape_size(&reader.shape));
}

gboolean ms_texture_is_foreign(const char *path)
{
    const MsContainer *named = ms_container_for_path(path);
    if (!named || !named->is_ours || ms_file_status(path, NULL).size == 0)
        return FALSE;
    g_autoptr(GBytes) start = ms_load_start(path, HEADER_BYTES);
    gsize size = 0;
    const guint8 *data = start ? g_bytes_get_data(start, &size) : NULL;
    const MsContainer *found = data ? ms_container_recognise(data, size) : NULL;
    return !found || !found->is_ours || !found->is_ours(data, size);
}
