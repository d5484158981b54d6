#include "core/container/blocks.h"
#include "core/container/dds.h"
#include "core/container/reader.h"

const DdsVariant ms_dds_variants[] = {
    {"DXT2", "DXT3", TRUE, ""}, {"DXT4", "DXT5", TRUE, ""}, {"RXGB", "DXT5", FALSE, DDS_RXGB_SWIZZLE}, {0}};

#define IS(field, text) (memcmp(&(field), text, sizeof(field)) == 0)

static gboolean refuse_fourcc(const char *fourcc, const char *origin, GError **error)
{
    static const char *const families[][2] = {
        {"PTC", "PVRTC"}, {"ATC", "ATC"}, {"UYVY", "YUV"}, {"YUY2", "YUV"}, {"CTX1", "CTX1"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(families); i++)
        if (strncmp(fourcc, families[i][0], strlen(families[i][0])) == 0)
            return ms_refuse_format(families[i][1], error);
    return ms_refuse_format(origin, error);
}

static const MsFormat *format_for_fourcc(const char *fourcc, MsImage *notes)
{
    for (const DdsVariant *variant = ms_dds_variants; variant->fourcc; variant++) {
        if (strncmp(fourcc, variant->fourcc, 4) == 0) {
            notes->premultiplied = variant->premultiplied;
            g_strlcpy(notes->swizzle, variant->swizzle, sizeof notes->swizzle);
            fourcc = variant->usual;
        }
    }
    for (const MsFormat *format = ms_formats; format->name; format++) {
        if (format->fourcc && strncmp(fourcc, format->fourcc, 4) == 0)
            return format;
        for (const char *other = format->other_fourccs; other && *other; other += 4)
            if (strncmp(fourcc, other, 4) == 0)
                return format;
    }
    return NULL;
}

static gboolean read_fourcc(MsReader *reader, const DdsPixelFormat *pixel, GError **error)
{
    guint32 number = ms_le32(pixel->fourcc);
    if (number <= G_MAXUINT8)
        return ms_reader_set_code(reader, ms_stored_for_code(MS_CODE_D3D, number), MS_CODE_D3D, number,
                                  error);

    g_autofree char *text = ms_file_text(pixel->fourcc, sizeof pixel->fourcc);
    g_autofree char *origin = g_strdup_printf("FourCC '%s'", text);
    const MsFormat *format = format_for_fourcc(pixel->fourcc, reader->notes);
    if (!format)
        return refuse_fourcc(pixel->fourcc, origin, error);
    ms_reader_set_format(reader, (MsStored){format}, origin);
    return TRUE;
}

/* D3DX exchanged the red and blue masks of 10-bit texels, and Microsoft's tools have kept to that. */
static gboolean has_exchanged_masks(const DdsHeader *header)
{
    const guint32 *masks = header->pixel.masks;
    return masks[1] == 0x000FFC00 && (masks[0] | masks[2]) == 0x3FF003FF &&
           strncmp(header->marks.writer, "NVT", 3) != 0 && !IS(header->marks.gimp, DDS_GIMP_MARK);
}

static gboolean read_masks(MsReader *reader, const DdsHeader *header, GError **error)
{
    const DdsPixelFormat *pixel = &header->pixel;
    if (pixel->flags & (DDS_PIXEL_PALETTE | DDS_PIXEL_YUV))
        return ms_refuse_format(pixel->flags & DDS_PIXEL_YUV ? "YUV" : _("palette colour"), error);
    gboolean alpha =
        pixel->flags & (DDS_PIXEL_ALPHA | DDS_PIXEL_ONLY_ALPHA | DDS_PIXEL_SIGNED) ? TRUE : FALSE;
    gboolean grey = (pixel->flags & DDS_PIXEL_LUMINANCE) ||
                    (pixel->masks[0] == pixel->masks[1] && pixel->masks[0] == pixel->masks[2]);
    int red = has_exchanged_masks(header) ? 2 : 0;
    const guint32 masks[4] = {pixel->masks[red], grey ? 0 : pixel->masks[1], grey ? 0 : pixel->masks[2 - red],
                              alpha ? pixel->masks[3] : 0};
    MsTexelLayout layout = ms_texel_layout_from_masks(
        pixel->bits, masks, pixel->flags & DDS_PIXEL_SIGNED ? MS_NUMBER_SNORM : MS_NUMBER_UNORM);

    if (!layout.size && (pixel->flags & DDS_PIXEL_LUMINANCE) && (pixel->bits == 8 || pixel->bits == 16)) {
        layout = ms_texel_layout_parse(alpha ? "L8A8" : pixel->bits == 8 ? "L8" : "L16", MS_NUMBER_UNORM);
        ms_image_add_problem(reader->notes,
                             _("the channel masks do not fit the texels; they are read as grey"));
    }
    if (!layout.size)
        return ms_reader_damaged(reader, error, _("its channel masks do not fit texels of %u bits"),
                                 pixel->bits);
    g_autofree char *origin = g_strdup_printf(_("%d-bit channel masks"), 8 * layout.size);
    ms_reader_set_format(reader, ms_stored_for_layout(layout), origin);
    return TRUE;
}

static gboolean read_dxgi(MsReader *reader, guint32 code, GError **error)
{
    MsStored stored = ms_stored_for_code(MS_CODE_DXGI, code);
    if (!stored.format) {
        /* Where a typeless number has one reading, that is the next number. */
        MsStored typed = ms_stored_for_code(MS_CODE_DXGI, code + 1);
        if (typed.format && (ms_format_is_compressed(typed.format) || typed.space != MS_SPACE_UNKNOWN))
            stored = (MsStored){typed.format, typed.layout};
    }
    return ms_reader_set_code(reader, stored, MS_CODE_DXGI, code, error);
}

static void read_bc3_marks(MsReader *reader, const DdsHeader *header)
{
    const DdsMarks *marks = &header->marks;
    if (IS(marks->gimp, DDS_GIMP_MARK) && IS(marks->gimp_encoding, DDS_SCALED_YCOCG))
        reader->shape.format = ms_format_with(MS_FORMAT_YCOCG);
    else if (IS(marks->gimp, DDS_GIMP_MARK) &&
             (IS(marks->gimp_encoding, "YCG1") || IS(marks->gimp_encoding, "AEXP")))
        ms_image_add_problem(reader->notes,
                             _("GIMP's %.4s colour encoding is not undone; channels appear as stored"),
                             marks->gimp_encoding);
    else if (!reader->notes->swizzle[0] && ((header->pixel.flags & DDS_PIXEL_NORMAL) ||
                                            IS(header->pixel.bits, "A2D5") || IS(header->pixel.bits, "xGxR")))
        strcpy(reader->notes->swizzle, DDS_DXT5NM_SWIZZLE);
}

static gboolean read_format(MsReader *reader, const DdsHeader *header, const DdsExtension *extension,
                            GError **error)
{
    const DdsPixelFormat *pixel = &header->pixel;
    gboolean named = (pixel->flags & DDS_PIXEL_FOURCC) || pixel->bits == 0;
    if (!(extension                         ? read_dxgi(reader, extension->format, error)
          : named && ms_le32(pixel->fourcc) ? read_fourcc(reader, pixel, error)
                                            : read_masks(reader, header, error)))
        return FALSE;

    guint32 alpha_mode = extension ? extension->alpha_mode & DDS_ALPHA_MASK : 0;
    if (alpha_mode == DDS_ALPHA_PREMULTIPLIED || (pixel->flags & DDS_PIXEL_PREMULTIPLIED))
        reader->notes->premultiplied = TRUE;
    if (!extension && (pixel->flags & DDS_PIXEL_SRGB))
        reader->notes->space = MS_SPACE_SRGB;

    if (reader->shape.format->flags & MS_FORMAT_HOLDS_DXT5NM) {
        read_bc3_marks(reader, header);
        if (!reader->shape.format->dxgi.srgb)
            reader->notes->space = MS_SPACE_UNKNOWN;
    } else if (g_strcmp0(reader->shape.format->fourcc, "DXT1") == 0) {
        if ((pixel->flags & DDS_PIXEL_ALPHA) || alpha_mode == DDS_ALPHA_STRAIGHT ||
            reader->notes->premultiplied)
            reader->shape.format = ms_format_superset(reader->shape.format);
        else
            reader->may_hide_alpha = TRUE;
        /* The legacy header cannot say so, but we flag all alpha that is meant. */
        reader->notes->alpha_unread =
            alpha_mode == DDS_ALPHA_OPAQUE || IS(header->marks.writer, DDS_OUR_MARK);
    }
    return TRUE;
}

static gboolean read_shape(MsReader *reader, const DdsHeader *header, const DdsExtension *extension,
                           GError **error)
{
    MsClaims claims = {header->width, header->height, .levels = header->levels};
    if (extension ? extension->dimension == DDS_DIMENSION_3D : (header->caps2 & DDS_CAPS2_VOLUME) != 0)
        claims.depth = header->depth;
    if (extension) {
        claims.layers = extension->layers;
        claims.faces = (extension->flags & DDS_EXTENSION_CUBE) || (header->caps2 & DDS_CAPS2_CUBE) ? 6 : 1;
        if (extension->dimension == DDS_DIMENSION_1D)
            claims.height = 1;
    } else if (header->caps2 & DDS_CAPS2_CUBE) {
        guint32 faces = (guint32)__builtin_popcount(header->caps2 & DDS_CAPS2_FACES);
        if (faces == 0 || faces == 6) {
            claims.faces = 6;
        } else {
            claims.layers = faces;
            ms_image_add_problem(reader->notes,
                                 _("the cubemap has only %u of 6 faces; they are read as layers"), faces);
        }
    }
    return ms_reader_set_shape(reader, claims, error);
}

/* The bytes of the first levels of one layer or face, with all of a volume's depth. */
static guint64 chain_size(const MsReader *reader, int levels)
{
    guint64 size = 0;
    for (int level = 0; level < levels; level++)
        size += ms_reader_plane_size(reader, level) * ms_level_side(reader->shape.depth, level);
    return size;
}

static int chain_count(const MsShape *shape)
{
    return shape->layers * shape->faces;
}

/* Old writers pad rows, which only the file's length can confirm. */
static void notice_padded_rows(MsReader *reader, const DdsHeader *header, guint64 length)
{
    MsShape *shape = &reader->shape;
    guint64 packed_row = ms_reader_row_size(reader, 0);
    if (!ms_format_is_compressed(shape->format) && header->pitch_or_size != packed_row &&
        header->pitch_or_size == ms_round_up(packed_row, 4)) {
        reader->row_alignment = 4;
        if (length == chain_size(reader, shape->levels) * chain_count(shape))
            ms_image_add_problem(reader->notes,
                                 _("the rows are padded to 4 bytes, which most loaders misread"));
        else
            reader->row_alignment = 1;
    }
}

/* How many levels lie between one layer or face and the next. Where the header's count is wrong, only the
 * file's length can tell. */
static int levels_in_chain(const MsReader *reader, guint64 length)
{
    guint64 share = length / chain_count(&reader->shape);
    if (chain_size(reader, reader->claimed_levels) <= share)
        return reader->claimed_levels;
    for (int levels = reader->claimed_levels - 1; levels > 0 && chain_count(&reader->shape) > 1; levels--)
        if (chain_size(reader, levels) * chain_count(&reader->shape) == length)
            return levels;
    return reader->shape.levels;
}

static gboolean read_planes(MsReader *reader, guint64 start, GError **error)
{
    const MsShape *shape = &reader->shape;
    int stored = levels_in_chain(reader, reader->size - start), whole = MIN(stored, shape->levels);
    guint64 chain = chain_size(reader, stored), last = start + chain * (chain_count(shape) - 1);
    while (whole > 0 && last + chain_size(reader, whole) > reader->size)
        whole--;
    if (whole == 0)
        return ms_reader_need_at(reader, last, chain, error);
    reader->end = start + chain_size(reader, MAX(stored, shape->levels)) * chain_count(shape);
    ms_reader_keep_levels(reader, whole);
    for (int level = 0; level < shape->levels; level++) {
        guint64 offset = start + chain_size(reader, level);
        for (int i = 0; i < chain_count(shape); i++)
            if (!ms_reader_add_planes(reader, level, ms_level_side(shape->depth, level), reader->bytes,
                                      offset + i * chain, ms_reader_plane_size(reader, level), error))
                return FALSE;
    }
    return TRUE;
}

static void add_writer(MsImage *notes, const DdsMarks *marks)
{
    const guint8 *version = (const guint8 *)marks->writer + 4;
    g_autofree char *writer = NULL;
    if (IS(marks->writer, DDS_OUR_MARK))
        writer = g_strdup("Mipsmith");
    else if (strncmp(marks->writer, "NVTT", 4) == 0)
        writer = g_strdup_printf("NVIDIA Texture Tools %d.%d.%d", version[2], version[1], version[0]);
    else if (strncmp(marks->writer, "NVT3", 4) == 0)
        writer = g_strdup("NVIDIA Texture Tools 3");
    else if (IS(marks->gimp, DDS_GIMP_MARK))
        writer = g_strdup("GIMP");
    else if (g_ascii_isalpha(marks->gimp[0]))
        writer = ms_file_text(marks, sizeof *marks);
    if (writer)
        ms_image_add_fact(notes, "writer", _("Writer"), "%s", writer);
}

static void check_header(const MsReader *reader, const DdsHeader *header)
{
    MsImage *notes = reader->notes;
    if (header->size != DDS_HEADER_SIZE || header->pixel.size != DDS_PIXEL_FORMAT_SIZE)
        ms_image_add_problem(notes, _("the header gives its sizes as %u and %u bytes, not 124 and 32"),
                             header->size, header->pixel.size);
    if ((header->flags & DDS_REQUIRED) != DDS_REQUIRED)
        ms_image_add_problem(notes, _("the header lacks flags that every DDS file should have"));
    if (header->levels > 1 && !(header->flags & DDS_HAS_LEVELS))
        ms_image_add_problem(notes,
                             _("the mip count is not flagged, so some loaders see only the top level"));

    guint64 plane = ms_reader_plane_size(reader, 0), row = ms_reader_row_size(reader, 0);
    if ((header->flags & DDS_HAS_LINEAR_SIZE) && header->pitch_or_size != plane)
        ms_image_add_problem(notes,
                             _("the linear size is %u but should be %.0f; Godot and raylib rely on it"),
                             header->pitch_or_size, (double)plane);
    else if ((header->flags & (DDS_HAS_PITCH | DDS_HAS_LINEAR_SIZE)) == DDS_HAS_PITCH &&
             header->pitch_or_size != row)
        ms_image_add_problem(notes, _("the pitch is %u but should be %.0f"), header->pitch_or_size,
                             (double)row);
}

/* Microsoft's texconv writes DXT5nm with no mark at all. */
static void notice_unmarked_normals(const MsReader *reader, const DdsMarks *marks)
{
    MsImage *notes = reader->notes;
    if (!(reader->shape.format->flags & MS_FORMAT_HOLDS_DXT5NM) || IS(marks->writer, DDS_OUR_MARK) ||
        notes->swizzle[0] || notes->premultiplied || notes->space == MS_SPACE_SRGB ||
        !ms_bc3_looks_like_dxt5nm(reader->planes->pdata[0]))
        return;
    strcpy(notes->swizzle, DDS_DXT5NM_SWIZZLE);
    ms_image_add_problem(
        notes, _("it is taken for a DXT5nm normal map by its blocks, though the header does not say so"));
}

gboolean ms_dds_read(MsReader *reader, GError **error)
{
    DdsHeader header;
    if (!ms_reader_copy(reader, 0, &header, sizeof header, error))
        return FALSE;

    DdsExtension dx10;
    const DdsExtension *extension = IS(header.pixel.fourcc, "DX10") ? &dx10 : NULL;
    gsize start = sizeof header + (extension ? sizeof dx10 : 0);
    if (!ms_reader_copy(reader, sizeof header, &dx10, start - sizeof header, error))
        return FALSE;

    ms_image_add_fact(reader->notes, "header", _("Header"), "%s", extension ? "DX10" : "legacy");
    if (!read_format(reader, &header, extension, error) || !read_shape(reader, &header, extension, error))
        return FALSE;
    add_writer(reader->notes, &header.marks);
    notice_padded_rows(reader, &header, reader->size - start);
    check_header(reader, &header);
    if (!read_planes(reader, start, error))
        return FALSE;
    notice_unmarked_normals(reader, &header.marks);
    return TRUE;
}
