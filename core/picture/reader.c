#include "core/picture/reader.h"

#include <errno.h>
#include <string.h>

/* Each publication wakes whoever waits, so rows go out in bands. */
#define PUBLISH_BYTES (256 * 1024)
#define TURN_TILE 32

static gboolean is_turned(int orientation)
{
    return orientation >= MS_LEFT_TOP;
}

static gboolean is_mirrored(int orientation)
{
    return orientation == MS_TOP_RIGHT || orientation == MS_BOTTOM_RIGHT || orientation >= MS_RIGHT_BOTTOM;
}

static gboolean is_reversed(int orientation)
{
    return orientation == MS_BOTTOM_RIGHT || orientation == MS_BOTTOM_LEFT || orientation == MS_RIGHT_TOP ||
           orientation == MS_RIGHT_BOTTOM;
}

static void note_orientation(MsReader *reader)
{
    static const char *const names[] = {
        [MS_TOP_RIGHT] = N_("mirrored"),        [MS_BOTTOM_RIGHT] = N_("upside down"),
        [MS_BOTTOM_LEFT] = N_("bottom to top"), [MS_LEFT_TOP] = N_("turned left and mirrored"),
        [MS_RIGHT_TOP] = N_("turned left"),     [MS_RIGHT_BOTTOM] = N_("turned right and mirrored"),
        [MS_LEFT_BOTTOM] = N_("turned right"),
    };
    if (reader->orientation != MS_TOP_LEFT)
        ms_image_add_fact(reader->image, "orientation", _("Stored"), "%s", _(names[reader->orientation]));
}

gboolean ms_reader_start(MsReader *reader, MsStored stored, GError **error)
{
    if (!ms_check_size(stored.width, stored.height, 1, error))
        return FALSE;
    reader->width = (int)stored.width;
    reader->height = (int)stored.height;
    reader->sample = stored.sample;
    reader->orientation = stored.orientation >= MS_TOP_LEFT && stored.orientation <= MS_LEFT_BOTTOM
                              ? stored.orientation
                              : MS_TOP_LEFT;

    const MsFormat *format = ms_format_plain(stored.sample);
    MsShape shape = {format, reader->width, reader->height};
    gboolean turned = is_turned(reader->orientation);
    reader->image = ms_image_new(turned ? (MsShape){format, shape.height, shape.width} : shape, error);
    if (!reader->image)
        return FALSE;
    g_autoptr(MsImage) as_stored =
        turned || is_mirrored(reader->orientation) ? ms_image_new(shape, error) : ms_image_ref(reader->image);
    if (!as_stored)
        return FALSE;
    reader->stored = ms_plane_ref(ms_image_plane(as_stored, 0, 0));
    reader->upright = ms_plane_ref(ms_image_plane(reader->image, 0, 0));

    reader->image->type = reader->type->name;
    reader->image->channels = stored.channels;
    reader->image->space = stored.sample == MS_SAMPLE_F32 ? MS_SPACE_LINEAR : MS_SPACE_UNKNOWN;
    note_orientation(reader);
    return TRUE;
}

gpointer ms_reader_row(const MsReader *reader, int y)
{
    return ms_plane_row(reader->stored, is_reversed(reader->orientation) ? reader->height - 1 - y : y);
}

gboolean ms_reader_progress(MsReader *reader, int rows, GError **error)
{
    if (g_atomic_int_get(&reader->abandoned)) {
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_CANCELLED, _("nobody wants the picture any more"));
        return FALSE;
    }
    /* The last row waits until the rest of the file has proved sound. */
    rows = MIN(rows, reader->height - 1);
    if (reader->shared && reader->orientation == MS_TOP_LEFT &&
        (gssize)(rows - reader->published) * (gssize)reader->stored->pitch >= PUBLISH_BYTES) {
        reader->published = rows;
        ms_plane_publish(reader->shared, rows);
    }
    return !g_cancellable_set_error_if_cancelled(reader->cancellable, error);
}

/* Rows are in order already. Goes by bands of them, so that a turn writes whole cache lines. */
static gboolean set_upright(MsReader *reader, GError **error)
{
    const MsPlane *from = reader->stored, *to = reader->upright;
    gsize size = (gsize)from->texel_size;
    gsize across = is_turned(reader->orientation) ? to->pitch : size;
    gsize down = is_turned(reader->orientation) ? size : to->pitch;
    for (int top = 0; top < from->height; top += TURN_TILE) {
        for (int x = 0; x < from->width; x++) {
            guint8 *line = to->data + (is_mirrored(reader->orientation) ? from->width - 1 - x : x) * across;
            for (int y = top; y < MIN(top + TURN_TILE, from->height); y++)
                for (gsize word = 0; word < size; word += 4)
                    memcpy(line + y * down + word, ms_plane_row(from, y) + x * size + word, 4);
        }
        if (!ms_reader_progress(reader, 0, error))
            return FALSE;
    }
    return TRUE;
}

gboolean ms_reader_decode(MsReader *reader, GError **error)
{
    return reader->type->decode(reader, error) &&
           (reader->stored == reader->upright || set_upright(reader, error));
}

void ms_reader_clear(MsReader *reader)
{
    if (reader->state && reader->type->close)
        reader->type->close(reader->state);
    g_clear_pointer(&reader->state, g_free);
    g_clear_pointer(&reader->file, fclose);
    g_clear_pointer(&reader->image, ms_image_unref);
    g_clear_pointer(&reader->stored, ms_plane_unref);
    g_clear_pointer(&reader->upright, ms_plane_unref);
    g_clear_object(&reader->cancellable);
}

gboolean ms_reader_read(MsReader *reader, gpointer data, gsize size, GError **error)
{
    if (fread_unlocked(data, 1, size, reader->file) == size)
        return TRUE;
    if (!ferror(reader->file))
        return ms_reader_truncated(reader, error);
    int code = errno;
    g_set_error(error, G_IO_ERROR, g_io_error_from_errno(code), _("cannot read it: %s"), g_strerror(code));
    return FALSE;
}

gboolean ms_reader_seek(MsReader *reader, guint64 offset, GError **error)
{
    return (offset <= reader->size && fseeko(reader->file, (off_t)offset, SEEK_SET) == 0) ||
           ms_reader_truncated(reader, error);
}

guint64 ms_reader_tell(MsReader *reader)
{
    return MIN((guint64)ftello(reader->file), reader->size);
}

gboolean ms_reader_expect(MsReader *reader, guint64 size, GError **error)
{
    return size <= reader->size - ms_reader_tell(reader) || ms_reader_truncated(reader, error);
}

gboolean ms_reader_skip(MsReader *reader, guint64 size, GError **error)
{
    return ms_reader_expect(reader, size, error) &&
           ms_reader_seek(reader, ms_reader_tell(reader) + size, error);
}

GBytes *ms_reader_bytes(MsReader *reader, guint64 size, GError **error)
{
    if (!ms_reader_expect(reader, size, error))
        return NULL;
    g_autofree guint8 *data = g_try_malloc(MAX(size, 1));
    if (!data) {
        ms_fail(error, MS_ERROR_TOO_LARGE, _("there is not enough memory to read it"));
        return NULL;
    }
    const guint64 step = 16 << 20;
    for (guint64 done = 0; done < size; done += step)
        if (!ms_reader_progress(reader, 0, error) ||
            !ms_reader_read(reader, data + done, MIN(step, size - done), error))
            return NULL;
    return g_bytes_new_take(g_steal_pointer(&data), size);
}

gboolean ms_reader_truncated(const MsReader *reader, GError **error)
{
    return ms_fail(error, MS_ERROR_DAMAGED, _("the file is truncated; copy or save it again"));
}

gboolean ms_reader_damaged(const MsReader *reader, const char *detail, GError **error)
{
    /* Libraries quote the file, which may hold anything. */
    g_autofree char *line = g_utf8_make_valid(detail, -1);
    for (char *c = line; *c; c++)
        if (g_ascii_iscntrl(*c))
            *c = ' ';
    return ms_fail(error, MS_ERROR_DAMAGED, _("the %s file is damaged (%s); save it again"),
                   reader->type->name, g_strstrip(line));
}

gboolean ms_reader_unsupported(const MsReader *reader, const char *kind, GError **error)
{
    return ms_fail(error, MS_ERROR_UNSUPPORTED,
                   _("%s files with %s are not supported; save it as RGB or grey"), reader->type->name, kind);
}

void ms_reader_describe(MsReader *reader, const char *model, int bits)
{
    ms_image_add_fact(reader->image, "color_model", _("Colour model"), "%s", model);
    ms_image_add_fact(reader->image, "bit_depth", _("Bit depth"), "%d", bits);
}

void ms_reader_note_compression(MsReader *reader, const char *name)
{
    ms_image_add_fact(reader->image, "compression", _("Compression"), "%s", name);
}

void ms_reader_note_frames(MsReader *reader, guint frames)
{
    if (frames <= 1)
        return;
    ms_image_add_fact(reader->image, "frames", _("Pictures in the file"), "%u", frames);
    ms_image_add_problem(reader->image, _("the file holds %u pictures, and only the first is used"), frames);
}

void ms_reader_set_profile(MsReader *reader, const guint8 *profile, gsize size)
{
    enum { HEADER_SIZE = 128, DATA_SPACE = 16 };
    if (size < HEADER_SIZE || reader->image->profile)
        return;
    if (memcmp(profile + DATA_SPACE, "RGB ", 4) == 0 || memcmp(profile + DATA_SPACE, "GRAY", 4) == 0)
        reader->image->profile = g_bytes_new(profile, size);
}
