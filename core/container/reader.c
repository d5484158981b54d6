#include "core/container/reader.h"

#include "core/container/blocks.h"

#define LONGEST_TEXT 240
#define PLANE_ALIGNMENT 4
/* More than this is no miscount, but a broken header. */
#define MOST_CLAIMED_LEVELS 20

MsReader ms_reader_start(const MsContainer *container, GBytes *bytes)
{
    return (MsReader){
        container,
        bytes,
        g_bytes_get_data(bytes, NULL),
        g_bytes_get_size(bytes),
        .notes = ms_image_new((MsShape){ms_format_plain(MS_SAMPLE_U8), 1, 1}, NULL),
        .row_alignment = 1,
        .planes = g_ptr_array_new_with_free_func((GDestroyNotify)ms_plane_unref),
    };
}

void ms_reader_clear(MsReader *reader)
{
    ms_image_unref(reader->notes);
    g_ptr_array_unref(reader->planes);
}

gboolean ms_reader_need_at(MsReader *reader, guint64 offset, guint64 length, GError **error)
{
    if (offset > reader->size || length > reader->size - offset)
        return ms_fail(
            error, MS_ERROR_DAMAGED,
            _("the %s file is truncated: it has %.0f bytes and needs at least %.0f; copy or export "
              "it again"),
            reader->container->label, (double)reader->size, (double)offset + (double)length);
    reader->end = MAX(reader->end, offset + length);
    return TRUE;
}

gboolean ms_reader_copy(MsReader *reader, guint64 offset, gpointer to, gsize size, GError **error)
{
    if (!ms_reader_need_at(reader, offset, size, error))
        return FALSE;
    memcpy(to, reader->data + offset, size);
    return TRUE;
}

gboolean ms_reader_damaged(const MsReader *reader, GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return ms_fail(error, MS_ERROR_DAMAGED, _("the %s file is damaged: %s; export it again"),
                   reader->container->label, cause);
}

void ms_reader_set_format(MsReader *reader, MsStored stored, const char *origin)
{
    reader->shape.format = reader->named_format = stored.format;
    reader->layout = ms_texel_layout_is_plain(&stored.layout) ? (MsTexelLayout){0} : stored.layout;
    reader->notes->space = stored.space;

    g_autofree char *suffix = origin ? g_strconcat(", ", origin, NULL) : g_strdup("");
    ms_image_add_fact(
        reader->notes, "stored_format", _("Stored as"), "%s%s",
        stored.layout.size ? ms_texel_layout_format(&stored.layout)->label : stored.format->label, suffix);
}

gboolean ms_reader_set_code(MsReader *reader, MsStored stored, MsCodeKind kind, guint32 code, GError **error)
{
    if (!stored.format)
        return ms_refuse_code(kind, code, error);
    g_autofree char *origin = ms_code_name(kind, code);
    ms_reader_set_format(reader, stored, origin);
    return TRUE;
}

static int full_levels(const MsShape *shape)
{
    return ms_full_levels(MAX(shape->width, shape->depth), shape->height);
}

gboolean ms_reader_set_shape(MsReader *reader, MsClaims claims, GError **error)
{
    guint32 faces = MAX(claims.faces, 1), layers = MAX(claims.layers, 1), depth = MAX(claims.depth, 1);
    if (faces != 1 && faces != 6)
        return ms_reader_damaged(reader, error, _("it claims %u faces, not 1 or 6"), faces);
    if (faces > 1 && depth > 1)
        return ms_reader_damaged(reader, error, _("it claims to be both a cubemap and a volume"));
    if (!ms_check_size(claims.width, claims.height, (guint64)faces * layers * depth, error))
        return FALSE;

    MsShape *shape = &reader->shape;
    *shape = (MsShape){shape->format, (int)claims.width, (int)claims.height, 1,
                       (int)faces,    (int)layers,       (int)depth};
    if (claims.levels > MOST_CLAIMED_LEVELS)
        return ms_reader_damaged(reader, error, _("it claims %u mip levels, but its size allows only %d"),
                                 claims.levels, full_levels(shape));
    reader->claimed_levels = MAX((int)claims.levels, 1);
    shape->levels = MIN(reader->claimed_levels, full_levels(shape));
    if (shape->levels < reader->claimed_levels)
        ms_image_add_problem(
            reader->notes,
            _("the header claims %d mip levels, but the size allows only %d; loaders may refuse it"),
            reader->claimed_levels, shape->levels);
    return !reader->shape_only;
}

void ms_reader_keep_levels(MsReader *reader, int levels)
{
    if (levels >= reader->shape.levels)
        return;
    ms_image_add_problem(
        reader->notes,
        _("the file is truncated: only %d of its %d mip levels are whole, and the rest are left out"), levels,
        reader->shape.levels);
    reader->shape.levels = levels;
    reader->lost_levels = TRUE;
}

guint64 ms_reader_row_size(const MsReader *reader, int level)
{
    int size = reader->layout.size ? reader->layout.size : reader->shape.format->block_size;
    return ms_round_up((guint64)ms_shape_columns(&reader->shape, level) * size, reader->row_alignment);
}

guint64 ms_reader_plane_size(const MsReader *reader, int level)
{
    return ms_reader_row_size(reader, level) * ms_shape_rows(&reader->shape, level);
}

guint64 ms_reader_level_size(const MsReader *reader, int level)
{
    return ms_reader_plane_size(reader, level) * ms_shape_slices(&reader->shape, level);
}

/* Blocks cannot be mirrored without encoding them again. */
static gboolean mirrors(const MsReader *reader)
{
    return reader->right_to_left && !ms_format_is_compressed(reader->shape.format);
}

static void mirror_row(guint8 *row, int width, int size)
{
    for (int left = 0, right = width - 1; left < right; left++, right--) {
        for (int i = 0; i < size; i++) {
            guint8 byte = row[left * size + i];
            row[left * size + i] = row[right * size + i];
            row[right * size + i] = byte;
        }
    }
}

static MsPlane *new_plane(const MsReader *reader, int level, GBytes *source, guint64 offset)
{
    const guint8 *stored = (const guint8 *)g_bytes_get_data(source, NULL) + offset;
    int width = ms_shape_columns(&reader->shape, level), height = ms_shape_rows(&reader->shape, level);
    int size = reader->shape.format->block_size;
    gsize pitch = ms_reader_row_size(reader, level);
    gboolean ready = !reader->layout.size && !mirrors(reader) &&
                     pitch == ms_round_up((guint64)width * size, PLANE_ALIGNMENT);
    if (ready && (guintptr)stored % PLANE_ALIGNMENT == 0)
        return ms_plane_new_for_data(width, height, size, pitch, (gpointer)stored,
                                     (GDestroyNotify)g_bytes_unref, g_bytes_ref(source));

    MsPlane *plane = ms_plane_new(width, height, size);
    for (int y = 0; plane->data && y < height; y++, stored += pitch) {
        if (reader->layout.size)
            ms_texel_layout_expand(&reader->layout, stored, (gsize)width, ms_plane_row(plane, y));
        else
            memcpy(ms_plane_row(plane, y), stored, (gsize)width * size);
        if (mirrors(reader))
            mirror_row(ms_plane_row(plane, y), width, size);
    }
    return plane;
}

gboolean ms_reader_add_planes(MsReader *reader, int level, int count, GBytes *source, guint64 offset,
                              guint64 stride, GError **error)
{
    for (int i = 0; i < count; i++) {
        MsPlane *plane = new_plane(reader, level, source, offset + i * stride);
        g_ptr_array_add(reader->planes, plane);
        if (!plane->data)
            return ms_fail(error, MS_ERROR_TOO_LARGE, _("there is not enough memory for %dx%d texels"),
                           reader->shape.width, reader->shape.height);
    }
    return TRUE;
}

gboolean ms_reader_add_level(MsReader *reader, int level, guint64 offset, GError **error)
{
    return ms_reader_need_at(reader, offset, ms_reader_level_size(reader, level), error) &&
           ms_reader_add_planes(reader, level, ms_shape_slices(&reader->shape, level), reader->bytes, offset,
                                ms_reader_plane_size(reader, level), error);
}

static const MsFormat *format_by_blocks(const MsImage *image, gboolean has_black)
{
    const MsFormat *format = image->shape.format;
    if (has_black && !image->alpha_unread)
        return ms_format_superset(format);
    /* HDR blocks are errors in an sRGB texture. */
    if (format->family == MS_FAMILY_ASTC && format->sample == MS_SAMPLE_U8 && image->space != MS_SPACE_SRGB &&
        ms_astc_has_hdr_blocks(image))
        return ms_format_hdr_twin(format);
    return format;
}

static void add_facts(const MsReader *reader, MsImage *image)
{
    const char *spaces[] = {_("not stated"), _("yes"), _("no")};
    if (image->shape.format != reader->named_format)
        ms_image_add_fact(image, "read_as", _("Read as"), "%s", image->shape.format->label);
    ms_image_add_fact(image, "srgb", _("sRGB tag"), "%s", spaces[reader->notes->space]);
    ms_image_add_fact(image, "stored_levels", _("Levels"), _("%d of %d"), image->shape.levels,
                      full_levels(&image->shape));
    const char *orientations[2][2] = {{_("top-down"), _("bottom-up")},
                                      {_("top-down, right to left"), _("bottom-up, right to left")}};
    ms_image_add_fact(image, "orientation", _("Orientation"), "%s",
                      orientations[reader->right_to_left][image->bottom_up]);
    if (image->premultiplied)
        ms_image_add_fact(image, "alpha_mode", _("Alpha"), _("premultiplied"));
    if (image->alpha_unread)
        ms_image_add_fact(image, "alpha_mode", _("Alpha"),
                          _("must not be read; it is 0 in some black texels"));
    if (image->swizzle[0])
        ms_image_add_fact(image, "swizzle", _("Swizzle"), "%s", image->swizzle);
    ms_image_add_fact(image, "expected_size", _("Expected size"), _("%.0f bytes"), (double)reader->end);
    ms_image_add_fact(image, "actual_size", _("Actual size"), _("%.0f bytes"), (double)reader->size);
}

static void add_problems(const MsReader *reader, MsImage *image)
{
    const MsShape *shape = &image->shape;
    if (shape->levels > 1 && shape->levels < full_levels(shape) && !reader->lost_levels)
        ms_image_add_problem(image, _("the mip chain is partial, %d of %d levels; Godot refuses that"),
                             shape->levels, full_levels(shape));
    if (shape->faces > 1 && shape->width != shape->height)
        ms_image_add_problem(image, _("the cubemap's faces are not square"));
    if (reader->right_to_left && !mirrors(reader))
        ms_image_add_problem(image,
                             _("the blocks are stored right to left, so the picture appears mirrored"));
    if (reader->size > reader->end)
        ms_image_add_problem(image, _("there are trailing bytes after the last level: %.0f"),
                             (double)(reader->size - reader->end));
}

MsImage *ms_reader_finish(MsReader *reader)
{
    MsImage *notes = reader->notes;
    MsImage *image = ms_image_new_for_planes(reader->shape, (MsPlane *const *)reader->planes->pdata);
    gboolean has_black = reader->may_hide_alpha && ms_bc1_has_clear_texels(image);
    notes->alpha_unread &= has_black;
    ms_image_copy_meaning(image, notes);
    const MsFormat *format = image->shape.format = format_by_blocks(image, has_black);
    if (reader->sketched.format) {
        reader->sketched.format = format;
        image = ms_image_new_for_sketch(reader->sketched, image);
        ms_image_copy_meaning(image, notes);
    }
    if (format->sample == MS_SAMPLE_F32)
        image->space = MS_SPACE_LINEAR;
    image->channels = reader->layout.size ? ms_texel_layout_channels(&reader->layout) : format->channels;
    if (reader->channels)
        image->channels = reader->channels;
    image->lossy = ms_format_is_compressed(format);
    image->type = reader->container->label;
    memcpy(image->swizzle, notes->swizzle, sizeof image->swizzle);
    image->xy_normal = notes->xy_normal;
    image->is_signed = format->flags & MS_FORMAT_SIGNED || reader->layout.number == MS_NUMBER_SNORM;
    /* BGRA is only RGBA in another order. */
    if (reader->layout.size && (reader->layout.size != format->block_size || image->is_signed))
        image->stored = ms_texel_layout_format(&reader->layout);

    g_ptr_array_extend_and_steal(image->facts, g_ptr_array_ref(notes->facts));
    ms_tell_all(image->findings, notes->findings);
    add_facts(reader, image);
    add_problems(reader, image);
    return image;
}

char *ms_file_text(const void *bytes, gsize size)
{
    gsize length = strnlen(bytes, size);
    g_autofree char *valid = g_utf8_make_valid(bytes, (gssize)MIN(length, LONGEST_TEXT));
    GString *text = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at))
        g_string_append_unichar(text, g_unichar_isprint(g_utf8_get_char(at)) ? g_utf8_get_char(at) : ' ');
    if (length > LONGEST_TEXT)
        g_string_append(text, "…");
    return g_string_free(text, FALSE);
}
