#include "core/container/peek.h"

#include "core/base/file.h"
#include "core/container/dds.h"
#include "core/container/reader.h"

/* Our keys end well before this. */
#define HEADER_BYTES 4096
#define KTX_KEYS_SIZE_AT 60
#define KTX_KEYS_AT 64
#define KTX2_KEYS_OFFSET_AT 56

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

static gboolean dds_is_ours(const guint8 *data, gsize size)
{
    return size >= sizeof(DdsHeader) &&
           memcmp(data + offsetof(DdsHeader, marks.writer), DDS_OUR_MARK, strlen(DDS_OUR_MARK)) == 0;
}

static gboolean keys_are_ours(const guint8 *data, gsize size, guint64 at)
{
    static const char pair[] = "KTXwriter\0Mipsmith ";
    guint64 end = MIN(at + ms_le32(data + KTX_KEYS_SIZE_AT), size);
    for (; at + 4 + sizeof pair <= end; at += 4 + ms_round_up(ms_le32(data + at), 4))
        if (memcmp(data + at + 4, pair, sizeof pair - 1) == 0)
            return TRUE;
    return FALSE;
}

static gboolean ktx_is_ours(const guint8 *data, gsize size)
{
    return size >= KTX_KEYS_AT && keys_are_ours(data, size, KTX_KEYS_AT);
}

static gboolean ktx2_is_ours(const guint8 *data, gsize size)
{
    return size >= KTX_KEYS_AT && keys_are_ours(data, size, ms_le32(data + KTX2_KEYS_OFFSET_AT));
}

typedef gboolean (*MarkTest)(const guint8 *data, gsize size);

/* NULL for a container that has no place for a mark. */
static MarkTest mark_test_of(const MsContainer *container)
{
    static const struct {
        const char *container;
        MarkTest test;
    } tests[] = {{"dds", dds_is_ours}, {"ktx", ktx_is_ours}, {"ktx2", ktx2_is_ours}};
    for (gsize i = 0; container && i < G_N_ELEMENTS(tests); i++)
        if (g_str_equal(tests[i].container, container->name))
            return tests[i].test;
    return NULL;
}

gboolean ms_texture_is_foreign(const char *path)
{
    if (!mark_test_of(ms_container_for_path(path)) || ms_file_status(path, NULL).size == 0)
        return FALSE;
    g_autoptr(GBytes) start = ms_load_start(path, HEADER_BYTES);
    gsize size = 0;
    const guint8 *data = start ? g_bytes_get_data(start, &size) : NULL;
    MarkTest is_ours = data ? mark_test_of(ms_container_recognise(data, size)) : NULL;
    return !is_ours || !is_ours(data, size);
}
