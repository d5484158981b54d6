#include "core/video/frame_reader.h"

#include "core/base/error.h"

#define LONGEST_LINE 1024

/* Reads a line that has to start with `start`, and gives the rest of it; NULL if there is no such
 * line. *ended tells whether the input was over before it began. */
static char *read_line(GInputStream *input, const char *start, gboolean *ended, GCancellable *cancellable,
                       GError **error)
{
    char line[LONGEST_LINE];
    gsize known = strlen(start);
    for (gsize length = 0; length < sizeof line; length++) {
        int byte = g_buffered_input_stream_read_byte(G_BUFFERED_INPUT_STREAM(input), cancellable, error);
        *ended = byte < 0 && length == 0;
        if (byte < 0 || (length < known && byte != start[length]))
            break;
        if (byte == '\n')
            return g_strndup(line + known, length - known);
        /* Parts of it end up in messages. */
        line[length] = g_ascii_isgraph(byte) || byte == ' ' || byte == '\r' ? (char)byte : '?';
    }
    return NULL;
}

static const MsFrameLayout *y4m_layout(const char *chroma, GError **error)
{
    static const char *const layouts[][2] = {
        {"444", "yuv444p"},     {"422", "yuv422p"},      {"420", "yuv420p"},
        {"420jpeg", "yuv420p"}, {"420mpeg2", "yuv420p"}, {"420paldv", "yuv420p"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(layouts); i++)
        if (g_str_equal(chroma, layouts[i][0]))
            return ms_frame_layout_find(layouts[i][1], error);
    ms_fail(error, MS_ERROR_UNSUPPORTED,
            _("Y4M of the kind “%.20s” is not supported; export it as 8-bit 4:4:4, 4:2:2 or 4:2:0"), chroma);
    return NULL;
}

static gboolean parse_header(const char *header, MsFrameSpec *spec, GError **error)
{
    g_auto(GStrv) fields = g_strsplit_set(header, " \r", -1);
    guint64 width = 0, height = 0;
    const char *chroma = "420";
    for (char **next = fields; *next; next++) {
        const char *field = *next;
        if ((*field == 'W' || *field == 'H') &&
            !g_ascii_string_to_unsigned(field + 1, 10, 1, G_MAXUINT64, *field == 'W' ? &width : &height,
                                        NULL))
            return ms_fail(error, MS_ERROR_DAMAGED,
                           _("“%.20s” in the Y4M header is not a size; export it again"), field);
        if (*field == 'C')
            chroma = field + 1;
        spec->full_range |= g_str_equal(field, "XCOLORRANGE=FULL");
    }
    if (width == 0 || height == 0)
        return ms_fail(error, MS_ERROR_DAMAGED,
                       _("the Y4M header lacks a width or a height; export it again"));
    if (!ms_check_size(width, height, 1, error))
        return FALSE;
    spec->width = (int)width;
    spec->height = (int)height;
    spec->layout = y4m_layout(chroma, error);
    return spec->layout != NULL;
}

static gboolean read_header(MsFrameReader *reader, GCancellable *cancellable, GError **error)
{
    GError *failure = NULL;
    gboolean ended = FALSE;
    g_autofree char *header = read_line(reader->input, MS_Y4M_MAGIC, &ended, cancellable, &failure);
    if (header)
        return parse_header(header, &reader->spec, error);
    if (failure)
        g_propagate_error(error, failure);
    else if (ended)
        ms_fail(error, MS_ERROR_DAMAGED, _("is empty; check the program that writes it"));
    else
        ms_fail_as(error, MS_ERROR_UNSUPPORTED, MS_NOTICE_NO_FRAME_HEADER, _("has no Y4M header"));
    return FALSE;
}

MsFrameReader *ms_frame_reader_new(GInputStream *input, const MsFrameSpec *raw, GCancellable *cancellable,
                                   GError **error)
{
    g_autoptr(MsFrameReader) reader = g_new0(MsFrameReader, 1);
    /* Reads larger than its buffer go straight to their place. */
    reader->input = g_buffered_input_stream_new(input);
    reader->y4m = !raw;
    if (raw)
        reader->spec = *raw;
    gboolean ok = raw ? ms_check_size((guint64)raw->width, (guint64)raw->height, 1, error)
                      : read_header(reader, cancellable, error);
    return ok ? g_steal_pointer(&reader) : NULL;
}

void ms_frame_reader_free(MsFrameReader *reader)
{
    g_object_unref(reader->input);
    g_free(reader);
}

/* Stops early at the end of the input. */
static gboolean read_texels(MsFrameReader *reader, MsFrame *frame, guint64 *total, GCancellable *cancellable,
                            GError **error)
{
    for (int i = 0; i < ms_frame_planes(&reader->spec); i++) {
        const MsPlane *plane = frame->packed[i];
        gsize row_size = (gsize)ms_frame_plane(&reader->spec, i).row_size;
        int rows = row_size == plane->pitch ? plane->height : 1;
        for (int y = 0; y < plane->height; y += rows) {
            gsize size = row_size * (gsize)rows, got = 0;
            if (!g_input_stream_read_all(reader->input, ms_plane_row(plane, y), size, &got, cancellable,
                                         error))
                return FALSE;
            *total += got;
            if (got < size)
                return TRUE;
        }
    }
    return TRUE;
}

static gboolean fail_inside_frame(const MsFrameReader *reader, guint64 got, GError **error)
{
    return ms_fail_as(error, MS_ERROR_DAMAGED, reader->y4m ? MS_NOTICE_LOSS : MS_NOTICE_SHORT_RAW_FRAME,
                      reader->y4m ? _("frame %.0f ends after %.0f of its %.0f bytes; export it again")
                                  : _("frame %.0f ends after %.0f of its %.0f bytes"),
                      (double)reader->frames + 1, (double)got, (double)ms_frame_size(&reader->spec));
}

gboolean ms_frame_reader_read(MsFrameReader *reader, MsFrame *frame, GCancellable *cancellable,
                              GError **error)
{
    GError *failure = NULL;
    gboolean ended = FALSE;
    guint64 got = 0;
    g_autofree char *marker =
        reader->y4m ? read_line(reader->input, "FRAME", &ended, cancellable, &failure) : NULL;
    if (marker || !reader->y4m)
        read_texels(reader, frame, &got, cancellable, &failure);
    if (failure) {
        g_propagate_error(error, failure);
        return FALSE;
    }
    if (reader->y4m ? ended : got == 0)
        return reader->frames == 0 &&
               ms_fail(error, MS_ERROR_DAMAGED, _("holds no frames; check the program that writes it"));
    if (reader->y4m && !marker)
        return ms_fail(error, MS_ERROR_DAMAGED, _("frame %.0f lacks its FRAME line; export it again"),
                       (double)reader->frames + 1);
    if (got < ms_frame_size(&reader->spec))
        return fail_inside_frame(reader, got, error);
    reader->frames++;
    return TRUE;
}
