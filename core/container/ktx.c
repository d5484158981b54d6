/* KTX 1.1: OpenGL's arguments in either byte order, then each level behind its size. */
#include "core/container/key_values.h"
#include "core/container/reader.h"
#include "core/container/writer.h"

#define SIGNATURE "\xABKTX 11\xBB\r\n\x1A\n"
#define BYTE_ORDER_MARK 0x04030201u
#define ALIGNMENT 4

typedef struct {
    char signature[12];
    guint32 byte_order, type, type_size, format, internal_format, base_format;
    guint32 width, height, depth, layers, faces, levels, keys_size;
} Header;

static gboolean holds(const MsFormat *format)
{
    return format->gl.linear != 0;
}

/* A cubemap that is no array gives the size of one face, and pads each. */
static gboolean counts_by_face(const Header *header)
{
    return header->faces > 1 && header->layers == 0;
}

static gboolean read_header(MsReader *reader, Header *header, gboolean *big_endian, GError **error)
{
    guint32 words[sizeof *header / 4];
    if (!ms_reader_need_at(reader, 0, sizeof words, error))
        return FALSE;
    *big_endian = ms_le32(reader->data + offsetof(Header, byte_order)) != BYTE_ORDER_MARK;
    for (gsize i = 0; i < G_N_ELEMENTS(words); i++)
        words[i] = ms_word(reader->data + 4 * i, *big_endian);
    memcpy(header, words, sizeof words);
    if (header->byte_order != BYTE_ORDER_MARK)
        return ms_reader_damaged(reader, error, _("its byte order mark is not valid"));
    ms_image_add_fact(reader->notes, "header", _("Header"), "KTX 1.1, %s",
                      *big_endian ? _("big-endian") : _("little-endian"));
    return TRUE;
}

static guint32 base_format(const MsFormat *format)
{
    static const guint32 bases[] = {
        [MS_RED] = 0x1903, [MS_RG] = 0x8227, [MS_RGB] = 0x1907, [MS_RGBA] = 0x1908};
    return bases[format->channels];
}

/* OpenGL converts texels as it loads them, so they need not lie as their internal format does. */
static gboolean lies_as(const MsFormat *format, const Header *header, gboolean big_endian)
{
    return header->type == format->gl_type && header->format == base_format(format) &&
           (!big_endian || format->word_size == 1);
}

static gboolean read_format(MsReader *reader, const Header *header, gboolean big_endian, GError **error)
{
    MsStored stored = ms_stored_for_code(MS_CODE_GL, header->internal_format);
    gboolean compressed = stored.format && ms_format_is_compressed(stored.format);
    if (compressed && (header->type != 0 || header->format != 0))
        ms_image_add_problem(reader->notes, _("a compressed format should have no OpenGL type or format"));
    if (!compressed && !(stored.format && lies_as(stored.format, header, big_endian)))
        stored = ms_stored_for_gl(header->format, header->type, header->internal_format, big_endian);
    return ms_reader_set_code(reader, stored, MS_CODE_GL, header->internal_format, error);
}

/* Writers disagree on whether a level's size counts all its slices. */
static gboolean size_fits(const MsReader *reader, int level, guint32 size)
{
    return size == ms_reader_level_size(reader, level) || size == ms_reader_plane_size(reader, level);
}

/* Of the levels from `first` up to `end`, each behind its size. */
static guint64 levels_size(const MsReader *reader, int first, int end)
{
    guint64 size = 0;
    for (int level = first; level < end; level++)
        size += sizeof(guint32) + ms_round_up(ms_reader_level_size(reader, level), ALIGNMENT);
    return size;
}

static gboolean read_levels(MsReader *reader, const Header *header, gboolean big_endian, GError **error)
{
    guint64 offset = sizeof *header + (guint64)header->keys_size;
    gboolean unpadded = FALSE, miscounted = FALSE;
    int level = 0;
    for (; level < reader->shape.levels; level++) {
        if (level > 0 && offset + sizeof(guint32) + ms_reader_level_size(reader, level) > reader->size)
            break;
        if (!ms_reader_need_at(reader, offset, sizeof(guint32), error))
            return FALSE;
        guint32 size = ms_word(reader->data + offset, big_endian);
        offset += sizeof size;

        reader->row_alignment = ALIGNMENT;
        guint64 padded_size = ms_reader_level_size(reader, level);
        if (!size_fits(reader, level, size)) {
            reader->row_alignment = 1;
            unpadded = TRUE;
        }
        if (!size_fits(reader, level, size))
            return ms_reader_damaged(reader, error, _("level %d claims %.0f bytes but needs %.0f"), level,
                                     (double)size, (double)padded_size);

        int slices = ms_shape_slices(&reader->shape, level);
        guint64 plane = ms_reader_plane_size(reader, level);
        guint64 stride = counts_by_face(header) ? ms_round_up(plane, ALIGNMENT) : plane;
        miscounted |= size != (counts_by_face(header) ? plane : plane * slices);
        if (!ms_reader_need_at(reader, offset, stride * (slices - 1) + plane, error) ||
            !ms_reader_add_planes(reader, level, slices, reader->bytes, offset, stride, error))
            return FALSE;
        offset += ms_round_up(stride * slices, ALIGNMENT);
    }
    reader->end = level < reader->shape.levels
                      ? offset + levels_size(reader, level, reader->shape.levels)
                      : MIN(offset + levels_size(reader, level, reader->claimed_levels), reader->size);
    ms_reader_keep_levels(reader, level);
    if (unpadded)
        ms_image_add_problem(reader->notes,
                             _("rows are not padded to 4 bytes, so OpenGL loaders misread them"));
    if (miscounted)
        ms_image_add_problem(reader->notes,
                             _("the sizes of the levels count the wrong number of faces or layers"));
    return TRUE;
}

static gboolean read_ktx(MsReader *reader, GError **error)
{
    Header header;
    gboolean big_endian = FALSE;
    if (!read_header(reader, &header, &big_endian, error) || !read_format(reader, &header, big_endian, error))
        return FALSE;
    MsClaims claims = {header.width,  MAX(header.height, 1), header.depth,
                       header.layers, header.faces,          header.levels};
    if (!ms_reader_set_shape(reader, claims, error) ||
        !ms_reader_need_at(reader, sizeof header, header.keys_size, error))
        return FALSE;
    ms_keys_read(reader, MS_CODE_GL, sizeof header, header.keys_size, big_endian);
    return read_levels(reader, &header, big_endian, error);
}

static Header header_of(const MsImage *image, gsize keys_size)
{
    const MsShape *shape = &image->shape;
    const MsFormat *format = shape->format;
    Header header = {
        .byte_order = BYTE_ORDER_MARK,
        .type = format->gl_type,
        .type_size = MAX(format->word_size, 1),
        .format = format->gl_type ? base_format(format) : 0,
        .internal_format = ms_format_code(format, MS_CODE_GL, image->space),
        .base_format = base_format(format),
        .width = shape->width,
        .height = shape->height,
        .depth = ms_count_or_none(shape->depth),
        .layers = ms_count_or_none(shape->layers),
        .faces = shape->faces,
        .levels = shape->levels,
        .keys_size = (guint32)keys_size,
    };
    memcpy(header.signature, SIGNATURE, sizeof header.signature);
    return header;
}

/* Once rows are padded, faces and levels need no padding of their own. */
static gboolean write_ktx(const MsImage *image, const MsContainerOptions *options, GPtrArray *chunks,
                          GCancellable *cancellable, GError **error)
{
    const MsShape *shape = &image->shape;
    GBytes *keys = ms_keys_for(image, MS_CODE_GL);
    Header header = header_of(image, g_bytes_get_size(keys));
    ms_chunks_add_copy(chunks, &header, sizeof header);
    g_ptr_array_add(chunks, keys);
    for (int level = 0; level < shape->levels; level++) {
        const MsPlane *first = ms_image_plane(image, level, 0);
        int slices = ms_shape_slices(shape, level);
        guint64 size = ms_round_up((guint64)first->width * first->texel_size, ALIGNMENT) * first->height *
                       (counts_by_face(&header) ? 1 : slices);
        if (size > G_MAXUINT32)
            return ms_fail(error, MS_ERROR_TOO_LARGE,
                           _("KTX files cannot hold a level of 4 GiB or more; use KTX2"));
        ms_chunks_add_copy(chunks, &(guint32){(guint32)size}, sizeof(guint32));
        for (int slice = 0; slice < slices; slice++)
            ms_chunks_add_rows(chunks, ms_image_plane(image, level, slice), ALIGNMENT);
    }
    return TRUE;
}

static MsContainerMarks marks(const MsImage *image, const MsContainerOptions *options)
{
    return MS_MARK_PREMULTIPLIED | MS_MARK_SWIZZLE | (image->shape.format->gl.srgb ? MS_MARK_SRGB : 0);
}

static gboolean is_ours(const guint8 *start, gsize size)
{
    return size >= sizeof(Header) &&
           ms_keys_are_ours(start, size, sizeof(Header), ms_le32(start + offsetof(Header, keys_size)));
}

const MsContainer ms_ktx_container = {
    .name = "ktx",
    .label = "KTX",
    .audience = MS_FOR_PHONES,
    .mips = TRUE,
    .slices = TRUE,
    .orientation = TRUE,
    .signature = SIGNATURE,
    .holds = holds,
    .marks = marks,
    .is_ours = is_ours,
    .read = read_ktx,
    .write = write_ktx,
};
