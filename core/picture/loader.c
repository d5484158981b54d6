#include "core/picture/loader.h"

#include "core/container/reader.h"

#include <lcms2.h>
#include <string.h>

/* Each publication wakes whoever waits, so rows go out in bands. */
#define PUBLISH_BYTES (256 * 1024)
#define TURN_TILE 32
/* A picture too large to read whole is sketched in this much, in runs of rows long enough to show edges. */
#define SKETCH_BYTES ((guint64)32 << 20)
#define SKETCH_RUN 16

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

static void note_orientation(MsLoader *loader)
{
    static const char *const names[] = {
        [MS_TOP_RIGHT] = N_("mirrored"),        [MS_BOTTOM_RIGHT] = N_("upside down"),
        [MS_BOTTOM_LEFT] = N_("bottom to top"), [MS_LEFT_TOP] = N_("turned left and mirrored"),
        [MS_RIGHT_TOP] = N_("turned left"),     [MS_RIGHT_BOTTOM] = N_("turned right and mirrored"),
        [MS_LEFT_BOTTOM] = N_("turned right"),
    };
    if (loader->orientation != MS_TOP_LEFT)
        ms_image_add_fact(loader->image, "orientation", _("Stored"), "%s", _(names[loader->orientation]));
}

void ms_loader_note_turn(MsLoader *loader)
{
    if (loader->orientation != MS_TOP_LEFT)
        ms_image_add_remark(loader->image, _("it was turned upright, as its orientation tag asks"));
}

static gboolean start_whole(MsLoader *loader, MsShape stored, MsShape upright, GError **error)
{
    loader->image = ms_image_new(upright, error);
    if (!loader->image)
        return FALSE;
    g_autoptr(MsImage) as_stored = is_turned(loader->orientation) || is_mirrored(loader->orientation)
                                       ? ms_image_new(stored, error)
                                       : ms_image_ref(loader->image);
    if (!as_stored)
        return FALSE;
    loader->stored = ms_plane_ref(ms_image_plane(as_stored, 0, 0));
    loader->upright = ms_plane_ref(ms_image_plane(loader->image, 0, 0));
    return TRUE;
}

/* A sketch stays as it is stored, since no guess depends on which way is up. */
static gboolean start_sketch(MsLoader *loader, MsShape stored, MsShape upright, GError **error)
{
    loader->stride = (int)(ms_shape_size(&stored) / SKETCH_BYTES) + 1;
    int period = loader->stride * SKETCH_RUN;
    stored.height = stored.height / period * SKETCH_RUN + MIN(stored.height % period, SKETCH_RUN);
    MsImage *sketch = ms_image_new(stored, error);
    if (!sketch)
        return FALSE;
    loader->image = ms_image_new_for_sketch(upright, sketch);
    loader->stored = ms_plane_ref(ms_image_plane(sketch, 0, 0));
    loader->upright = ms_plane_ref(loader->stored);
    loader->dropped = g_malloc0(loader->stored->pitch);
    return TRUE;
}

gboolean ms_loader_start(MsLoader *loader, MsOutline stored, GError **error)
{
    if (!ms_check_size(stored.width, stored.height, 1, error))
        return FALSE;
    loader->width = (int)stored.width;
    loader->height = (int)stored.height;
    loader->sample = stored.sample;
    loader->orientation = stored.orientation >= MS_TOP_LEFT && stored.orientation <= MS_LEFT_BOTTOM
                              ? stored.orientation
                              : MS_TOP_LEFT;

    const MsFormat *format = ms_format_plain(stored.sample);
    MsShape shape = {format, loader->width, loader->height};
    MsShape upright = is_turned(loader->orientation) ? (MsShape){format, shape.height, shape.width} : shape;
    /* Setting a picture upright takes it twice over. */
    guint64 copies = is_turned(loader->orientation) || is_mirrored(loader->orientation) ? 2 : 1;
    gboolean sketches = loader->may_sketch && copies * ms_shape_size(&shape) > MS_LARGEST_UNSKETCHED;
    if (!(sketches ? start_sketch : start_whole)(loader, shape, upright, error))
        return FALSE;

    loader->image->type = loader->type->name;
    loader->image->channels = stored.channels;
    loader->image->space = stored.sample == MS_SAMPLE_F32 ? MS_SPACE_LINEAR : MS_SPACE_UNKNOWN;
    note_orientation(loader);
    return TRUE;
}

gpointer ms_loader_row(const MsLoader *loader, int y)
{
    if (loader->stride) {
        int run = y / SKETCH_RUN, row = run / loader->stride * SKETCH_RUN + y % SKETCH_RUN;
        return run % loader->stride == 0 && row < loader->stored->height ? ms_plane_row(loader->stored, row)
                                                                         : loader->dropped;
    }
    return ms_plane_row(loader->stored, is_reversed(loader->orientation) ? loader->height - 1 - y : y);
}

gboolean ms_loader_drops_rows(const MsLoader *loader)
{
    return loader->stride > 0;
}

int ms_loader_keep_first_rows(MsLoader *loader)
{
    loader->stride = MIN(loader->stride, 1);
    return loader->stored->height;
}

gboolean ms_loader_progress(MsLoader *loader, int rows, GError **error)
{
    if (g_atomic_int_get(&loader->abandoned)) {
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_CANCELLED, _("nobody wants the picture any more"));
        return FALSE;
    }
    /* The last row waits until the rest of the file has proved sound. */
    rows = MIN(rows, loader->height - 1);
    if (loader->shared && loader->orientation == MS_TOP_LEFT &&
        (gssize)(rows - loader->published) * (gssize)loader->stored->pitch >= PUBLISH_BYTES) {
        loader->published = rows;
        ms_plane_publish(loader->shared, rows);
    }
    return !g_cancellable_set_error_if_cancelled(loader->cancellable, error);
}

/* Rows are in order already. Goes by bands of them, so that a turn writes whole cache lines. */
static gboolean set_upright(MsLoader *loader, GError **error)
{
    const MsPlane *from = loader->stored, *to = loader->upright;
    gsize size = (gsize)from->texel_size;
    gsize across = is_turned(loader->orientation) ? to->pitch : size;
    gsize down = is_turned(loader->orientation) ? size : to->pitch;
    for (int top = 0; top < from->height; top += TURN_TILE) {
        for (int x = 0; x < from->width; x++) {
            guint8 *line = to->data + (is_mirrored(loader->orientation) ? from->width - 1 - x : x) * across;
            for (int y = top; y < MIN(top + TURN_TILE, from->height); y++)
                for (gsize word = 0; word < size; word += 4)
                    memcpy(line + y * down + word, ms_plane_row(from, y) + x * size + word, 4);
        }
        if (!ms_loader_progress(loader, 0, error))
            return FALSE;
    }
    return TRUE;
}

gboolean ms_loader_decode(MsLoader *loader, GError **error)
{
    return loader->type->decode(loader, error) &&
           (loader->stored == loader->upright || set_upright(loader, error));
}

void ms_loader_clear(MsLoader *loader)
{
    if (loader->state && loader->type->close)
        loader->type->close(loader->state);
    g_clear_pointer(&loader->state, g_free);
    g_clear_pointer(&loader->file, ms_input_close);
    g_clear_pointer(&loader->image, ms_image_unref);
    g_clear_pointer(&loader->stored, ms_plane_unref);
    g_clear_pointer(&loader->upright, ms_plane_unref);
    g_clear_pointer(&loader->dropped, g_free);
    g_clear_object(&loader->cancellable);
}

gboolean ms_loader_read(MsLoader *loader, gpointer data, gsize size, GError **error)
{
    gssize got = ms_input_read(loader->file, data, size, error);
    return got >= 0 && ((gsize)got == size || ms_loader_truncated(loader, error));
}

gboolean ms_loader_seek(MsLoader *loader, guint64 offset, GError **error)
{
    ms_input_seek(loader->file, offset);
    return offset <= loader->size || ms_loader_truncated(loader, error);
}

guint64 ms_loader_tell(MsLoader *loader)
{
    return MIN(ms_input_tell(loader->file), loader->size);
}

gboolean ms_loader_expect(MsLoader *loader, guint64 size, GError **error)
{
    return size <= loader->size - ms_loader_tell(loader) || ms_loader_truncated(loader, error);
}

gboolean ms_loader_skip(MsLoader *loader, guint64 size, GError **error)
{
    return ms_loader_expect(loader, size, error) &&
           ms_loader_seek(loader, ms_loader_tell(loader) + size, error);
}

GBytes *ms_loader_bytes(MsLoader *loader, guint64 size, GError **error)
{
    if (!ms_loader_expect(loader, size, error))
        return NULL;
    g_autofree guint8 *data = g_try_malloc(MAX(size, 1));
    if (!data) {
        ms_fail(error, MS_ERROR_TOO_LARGE, _("there is not enough memory to read it"));
        return NULL;
    }
    const guint64 step = 16 << 20;
    for (guint64 done = 0; done < size; done += step)
        if (!ms_loader_progress(loader, 0, error) ||
            !ms_loader_read(loader, data + done, MIN(step, size - done), error))
            return NULL;
    return g_bytes_new_take(g_steal_pointer(&data), size);
}

gboolean ms_loader_truncated(const MsLoader *loader, GError **error)
{
    return ms_fail(error, MS_ERROR_DAMAGED, _("the file is truncated; copy or save it again"));
}

gboolean ms_loader_damaged(const MsLoader *loader, const char *detail, GError **error)
{
    /* Libraries quote the file, which may hold anything. */
    g_autofree char *line = ms_file_text(detail, strlen(detail));
    return ms_fail(error, MS_ERROR_DAMAGED, _("the %s file is damaged (%s); save it again"),
                   loader->type->name, line);
}

gboolean ms_loader_unsupported(const MsLoader *loader, const char *kind, GError **error)
{
    return ms_fail(error, MS_ERROR_UNSUPPORTED,
                   _("this kind of %s file is not supported (%s); save it as ordinary RGB"),
                   loader->type->name, kind);
}

void ms_loader_describe(MsLoader *loader, const char *model, int bits)
{
    ms_image_add_fact(loader->image, "color_model", _("Colour model"),
                      !(loader->image->channels & MS_ALPHA) ? "%s"
                      : g_str_equal(model, "RGB")           ? "%sA"
                                                            : _("%s with alpha"),
                      model);
    ms_image_add_fact(loader->image, "bit_depth", _("Bit depth"), "%d", bits);
}

void ms_loader_note_compression(MsLoader *loader, const char *name)
{
    ms_image_add_fact(loader->image, "compression", _("Compression"), "%s", name);
}

void ms_loader_note_unused(MsLoader *loader, int channels)
{
    if (channels > 0)
        ms_image_add_problem(loader->image, _("channels beyond colour and alpha are left out: %d"), channels);
}

void ms_loader_note_frames(MsLoader *loader, guint frames)
{
    if (frames <= 1)
        return;
    ms_image_add_fact(loader->image, "frames", _("Pictures in the file"), "%u", frames);
    ms_image_add_problem(loader->image, _("the file holds %u pictures, and only the first is used"), frames);
}

void ms_loader_set_profile(MsLoader *loader, const guint8 *profile, gsize size)
{
    if (loader->image->profile)
        return;
    cmsHPROFILE parsed = size <= G_MAXUINT32 ? cmsOpenProfileFromMem(profile, (guint32)size) : NULL;
    gboolean usable =
        parsed && (cmsGetColorSpace(parsed) == cmsSigRgbData || cmsGetColorSpace(parsed) == cmsSigGrayData) &&
        cmsIsIntentSupported(parsed, INTENT_PERCEPTUAL, LCMS_USED_AS_INPUT);
    g_clear_pointer(&parsed, cmsCloseProfile);
    if (usable)
        loader->image->profile = g_bytes_new(profile, size);
    else
        ms_loader_note_bad_profile(loader);
}

void ms_loader_note_bad_profile(MsLoader *loader)
{
    ms_image_add_problem(loader->image, _("its colour profile cannot be used, and is ignored"));
}
