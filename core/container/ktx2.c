/* KTX 2.0: a header, an index of levels, a format descriptor, keys, then the levels from the smallest. */
#include "core/basis/basis_lz.h"
#include "core/container/descriptor.h"
#include "core/container/key_values.h"
#include "core/container/reader.h"
#include "core/container/supercompression.h"
#include "core/container/writer.h"

#define SIGNATURE "\xABKTX 20\xBB\r\n\x1A\n"

typedef struct {
    char signature[12];
    guint32 format, type_size, width, height, depth, layers, faces, levels, scheme;
    guint32 descriptor_offset, descriptor_size, keys_offset, keys_size;
    guint64 global_offset, global_size;
} Header;

typedef struct {
    guint64 offset, length, expanded_length;
} Level;

G_STATIC_ASSERT(sizeof(Header) == 80);

static gboolean holds(const MsFormat *format)
{
    return format->vulkan.linear || format->payload;
}

static gboolean read_format(MsReader *reader, const Header *header, GError **error)
{
    const char *schemes[] = {_("none"), "BasisLZ", "Zstandard", "zlib"};
    const guint8 *descriptor = reader->data + header->descriptor_offset;
    const MsFormat *basis = NULL;
    if (header->format == 0 && !ms_descriptor_find_basis(descriptor, header->descriptor_size, &basis, error))
        return FALSE;
    if (header->scheme >= G_N_ELEMENTS(schemes)) {
        g_autofree char *name = g_strdup_printf(_("supercompression scheme %u"), header->scheme);
        return ms_refuse_format(name, error);
    }
    if ((header->scheme == MS_SCHEME_BASIS_LZ) != (basis && basis->payload == MS_PAYLOAD_ETC1S))
        return ms_reader_damaged(reader, error, _("BasisLZ and ETC1S go together, but it claims only one"));
    ms_image_add_fact(reader->notes, "header", _("Header"), "KTX 2.0");
    if (basis)
        ms_reader_set_format(reader, (MsStored){basis}, "Basis Universal");
    else if (!ms_reader_set_code(reader, ms_stored_for_code(MS_CODE_VULKAN, header->format), MS_CODE_VULKAN,
                                 header->format, error))
        return FALSE;
    ms_image_add_fact(reader->notes, "supercompression", _("Supercompression"), "%s",
                      schemes[header->scheme]);
    ms_descriptor_read(reader, descriptor, header->descriptor_size);
    return TRUE;
}

static Level level_at(const MsReader *reader, int level)
{
    Level entry;
    memcpy(&entry, reader->data + sizeof(Header) + level * sizeof entry, sizeof entry);
    return entry;
}

/* All of it comes before any level is expanded, so that a lie is found at no cost. */
static gboolean check_index(MsReader *reader, MsScheme scheme, GError **error)
{
    if (!ms_reader_need_at(reader, sizeof(Header), reader->shape.levels * sizeof(Level), error))
        return FALSE;
    for (int level = 0; level < reader->shape.levels; level++) {
        Level entry = level_at(reader, level);
        if (level > 0 && (entry.length == 0 || entry.offset > reader->size ||
                          entry.length > reader->size - entry.offset)) {
            ms_reader_keep_levels(reader, level);
            break;
        }
        guint64 claimed = scheme == MS_SCHEME_NONE ? entry.length : entry.expanded_length;
        if (scheme != MS_SCHEME_BASIS_LZ && claimed != ms_reader_level_size(reader, level))
            return ms_reader_damaged(reader, error, _("level %d claims %.0f bytes but needs %.0f"), level,
                                     (double)claimed, (double)ms_reader_level_size(reader, level));
        if (entry.offset < sizeof(Header))
            return ms_reader_damaged(reader, error, _("level %d lies inside the header"), level);
        if (!ms_reader_need_at(reader, entry.offset, entry.length, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean read_level(MsReader *reader, MsScheme scheme, int level, GError **error)
{
    Level entry = level_at(reader, level);
    if (scheme == MS_SCHEME_NONE)
        return ms_reader_add_level(reader, level, entry.offset, error);
    g_autoptr(GBytes) expanded = ms_scheme_expand(reader, scheme, reader->data + entry.offset, entry.length,
                                                  entry.expanded_length, entry.expanded_length, error);
    return expanded && ms_reader_add_planes(reader, level, ms_shape_slices(&reader->shape, level), expanded,
                                            0, ms_reader_plane_size(reader, level), error);
}

static MsShape sketch_of(const MsShape *whole)
{
    int rows = (int)(MS_LARGEST_UNSKETCHED / 2 / (guint64)whole->width /
                     (guint64)ms_format_plain(whole->format->sample)->block_size);
    return (MsShape){whole->format, whole->width, MIN(rows, whole->height)};
}

/* Checks every level, but keeps only the first rows of the top one. */
static gboolean read_sketch(MsReader *reader, MsScheme scheme, GError **error)
{
    const MsShape whole = reader->shape;
    g_autoptr(GBytes) top = NULL;
    MsShape first_rows = sketch_of(&whole);
    gsize block_rows = (gsize)ms_shape_rows(&first_rows, 0);
    for (int level = whole.levels - 1; level >= 0; level--) {
        Level entry = level_at(reader, level);
        g_clear_pointer(&top, g_bytes_unref);
        top =
            ms_scheme_expand(reader, scheme, reader->data + entry.offset, entry.length, entry.expanded_length,
                             level == 0 ? block_rows * ms_reader_row_size(reader, 0) : 0, error);
        if (!top)
            return FALSE;
    }
    reader->sketched = whole;
    reader->shape = first_rows;
    return ms_reader_add_planes(reader, 0, 1, top, 0, 0, error);
}

static gboolean read_basis_lz(MsReader *reader, const Header *header, gboolean sketch, GError **error)
{
    if (!ms_reader_need_at(reader, header->global_offset, header->global_size, error))
        return FALSE;
    MsCoded global = {reader->data + header->global_offset, header->global_size};
    g_autofree MsCoded *levels = g_new(MsCoded, reader->shape.levels);
    for (int level = 0; level < reader->shape.levels; level++)
        levels[level] =
            (MsCoded){reader->data + level_at(reader, level).offset, level_at(reader, level).length};
    MsShape first_rows = sketch_of(&reader->shape);
    g_autoptr(GError) cause = NULL;
    if (!ms_basis_lz_read(&reader->shape, global, levels, sketch ? ms_shape_rows(&first_rows, 0) : 0,
                          reader->planes, &cause))
        return cause->code == MS_ERROR_DAMAGED ? ms_reader_damaged(reader, error, "%s", cause->message)
                                               : ms_fail(error, cause->code, "%s", cause->message);
    int endpoints = 0, selectors = 0;
    ms_basis_lz_count(global, &endpoints, &selectors);
    ms_image_add_fact(reader->notes, "endpoints", _("Endpoints"), "%d", endpoints);
    ms_image_add_fact(reader->notes, "selectors", _("Selectors"), "%d", selectors);
    if (sketch) {
        reader->sketched = reader->shape;
        reader->shape = first_rows;
    }
    return TRUE;
}

static gboolean read_ktx2(MsReader *reader, GError **error)
{
    Header header;
    if (!ms_reader_copy(reader, 0, &header, sizeof header, error))
        return FALSE;
    MsClaims claims = {header.width,  MAX(header.height, 1), header.depth,
                       header.layers, header.faces,          header.levels};
    if (!ms_reader_need_at(reader, header.descriptor_offset, header.descriptor_size, error) ||
        !ms_reader_need_at(reader, header.keys_offset, header.keys_size, error) ||
        !read_format(reader, &header, error) || !ms_reader_set_shape(reader, claims, error))
        return FALSE;
    ms_keys_read(reader, MS_CODE_VULKAN, header.keys_offset, header.keys_size, FALSE);
    ms_descriptor_read_channels(reader, reader->data + header.descriptor_offset, header.descriptor_size);

    gboolean ok = check_index(reader, header.scheme, error);
    gboolean sketch = reader->may_sketch && ms_shape_size(&reader->shape) > MS_LARGEST_UNSKETCHED;
    if (ok && header.scheme == MS_SCHEME_BASIS_LZ)
        return read_basis_lz(reader, &header, sketch, error);
    if (ok && sketch && header.scheme != MS_SCHEME_NONE)
        return read_sketch(reader, header.scheme, error);
    for (int level = 0; ok && level < reader->shape.levels; level++)
        ok = read_level(reader, header.scheme, level, error);
    return ok;
}

static Header header_of(const MsImage *image, MsScheme scheme, GBytes *descriptor, GBytes *keys)
{
    const MsShape *shape = &image->shape;
    Header header = {
        .format = ms_format_code(shape->format, MS_CODE_VULKAN, image->space),
        .type_size = MAX(shape->format->word_size, 1),
        .width = shape->width,
        .height = shape->height,
        .depth = ms_count_or_none(shape->depth),
        .layers = ms_count_or_none(shape->layers),
        .faces = shape->faces,
        .levels = shape->levels,
        .scheme = scheme,
        .descriptor_offset = sizeof header + shape->levels * sizeof(Level),
        .descriptor_size = g_bytes_get_size(descriptor),
        .keys_size = g_bytes_get_size(keys),
    };
    header.keys_offset = header.descriptor_offset + header.descriptor_size;
    memcpy(header.signature, SIGNATURE, sizeof header.signature);
    return header;
}

static gboolean add_level(GPtrArray *chunks, const MsImage *image, int level, MsScheme scheme,
                          GCancellable *cancellable, GError **error)
{
    g_autoptr(GPtrArray) slices = ms_chunks_new();
    ms_chunks_add_level(scheme == MS_SCHEME_NONE ? chunks : slices, image, level);
    if (scheme == MS_SCHEME_NONE)
        return TRUE;
    GBytes *frame = ms_zstd_compress(slices, NULL, cancellable, error);
    if (frame)
        g_ptr_array_add(chunks, frame);
    return frame != NULL;
}

static gboolean write_ktx2(const MsImage *image, const MsContainerOptions *options, GPtrArray *chunks,
                           GCancellable *cancellable, GError **error)
{
    const MsShape *shape = &image->shape;
    MsScheme scheme = ms_scheme_for(shape->format, options);
    g_autoptr(GPtrArray) coded =
        scheme == MS_SCHEME_BASIS_LZ ? ms_basis_lz_write(image, cancellable, error) : NULL;
    if (scheme == MS_SCHEME_BASIS_LZ && !coded)
        return FALSE;
    GBytes *descriptor = ms_descriptor_for(image), *keys = ms_keys_for(image, MS_CODE_VULKAN);
    Header header = header_of(image, scheme, descriptor, keys);
    if (coded) {
        header.global_offset = ms_round_up(header.keys_offset + header.keys_size, sizeof(guint64));
        header.global_size = g_bytes_get_size(coded->pdata[0]);
    }
    /* The index is filled in as the levels are added behind it. */
    Level *entries = g_new0(Level, shape->levels);
    ms_chunks_add_copy(chunks, &header, sizeof header);
    g_ptr_array_add(chunks, g_bytes_new_take(entries, shape->levels * sizeof *entries));
    g_ptr_array_add(chunks, descriptor);
    g_ptr_array_add(chunks, keys);
    if (coded) {
        ms_chunks_add_zeros(chunks, header.global_offset - ms_chunks_size(chunks));
        g_ptr_array_add(chunks, g_bytes_ref(coded->pdata[0]));
    }

    /* Levels that are not supercompressed start on a whole block and a whole word. */
    guint64 alignment = scheme == MS_SCHEME_NONE ? MAX(shape->format->block_size, 4) : 1;
    for (int level = shape->levels - 1; level >= 0; level--) {
        guint64 size = ms_chunks_size(chunks), offset = ms_round_up(size, alignment);
        ms_chunks_add_zeros(chunks, offset - size);
        if (coded)
            g_ptr_array_add(chunks, g_bytes_ref(coded->pdata[1 + level]));
        else if (!add_level(chunks, image, level, scheme, cancellable, error))
            return FALSE;
        entries[level] =
            (Level){offset, ms_chunks_size(chunks) - offset,
                    coded ? 0 : ms_shape_plane_size(shape, level) * ms_shape_slices(shape, level)};
    }
    return TRUE;
}

static MsContainerMarks marks(const MsImage *image, const MsContainerOptions *options)
{
    return MS_MARK_PREMULTIPLIED | MS_MARK_SWIZZLE |
           (ms_format_has_srgb(image->shape.format) ? MS_MARK_SRGB : 0);
}

static gboolean is_ours(const guint8 *start, gsize size)
{
    return size >= sizeof(Header) &&
           ms_keys_are_ours(start, size, ms_le32(start + offsetof(Header, keys_offset)),
                            ms_le32(start + offsetof(Header, keys_size)));
}

const MsContainer ms_ktx2_container = {
    .name = "ktx2",
    .label = "KTX2",
    .audience = MS_FOR_DESKTOPS,
    .mips = TRUE,
    .slices = TRUE,
    .orientation = TRUE,
    .zstd = TRUE,
    .volume_arrays = TRUE,
    .signature = SIGNATURE,
    .holds = holds,
    .marks = marks,
    .is_ours = is_ours,
    .read = read_ktx2,
    .write = write_ktx2,
};
