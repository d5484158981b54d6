#include "core/container/reader.h"
#include "core/picture/exr_shim.h"
#include "core/picture/unpack.h"

#include <string.h>

/* A flag of the version: headers follow each other, up to an empty one. */
#define MULTIPART 0x1000

typedef struct {
    ExrInput *input;
    ExrInfo info;
} Exr;

static gboolean recognise(const guint8 *start)
{
    return memcmp(start, "\x76\x2f\x31\x01", 4) == 0;
}

static gboolean fail(MsLoader *loader, GError **error)
{
    Exr *self = loader->state;
    return exr_input_truncated(self->input)
               ? ms_loader_truncated(loader, error)
               : ms_loader_damaged(loader, exr_input_failure(self->input), error);
}

static void describe(MsLoader *loader, const ExrInfo *info)
{
    MsImage *image = loader->image;
    image->lossy = info->lossy;
    ms_loader_describe(loader, info->colour ? "RGB" : _("grey"), info->bits);
    ms_loader_note_compression(loader, info->compression);
    ms_image_add_fact(image, "storage", _("Storage"), "%s", info->tiled ? _("tiles") : _("rows"));
    if (info->layer[0]) {
        g_autofree char *layer = ms_file_text(info->layer, strlen(info->layer) - 1);
        ms_image_add_fact(image, "layer", _("Layer"), "%s", layer);
    }
    ms_loader_note_unused(loader, info->unused_channels);
    if (info->cropped)
        ms_image_add_problem(image,
                             _("its data window differs from its display window; the data window is used"));
    if (info->foreign_primaries)
        ms_image_add_problem(image, _("its primaries are not those of sRGB, and are not converted"));
}

/* Gives the length of the text, up to its NUL or the end of the file. */
static gsize skip_text(MsLoader *loader)
{
    gsize length = 0;
    while (getc_unlocked(loader->file) > 0)
        length++;
    return length;
}

/* OpenEXR allocates whatever size an attribute claims, so the claims are first held against the file. */
static gboolean check_attributes(MsLoader *loader, GError **error)
{
    guint8 start[8], size[4];
    if (!ms_loader_read(loader, start, sizeof start, error))
        return FALSE;
    for (gboolean more = TRUE; more;) {
        more = FALSE;
        while (skip_text(loader) > 0) {
            skip_text(loader);
            if (!ms_loader_read(loader, size, sizeof size, error) ||
                !ms_loader_skip(loader, ms_le32(size), error))
                return FALSE;
            more = (ms_le32(start + 4) & MULTIPART) != 0;
        }
    }
    return ms_loader_seek(loader, 0, error);
}

static gboolean open_exr(MsLoader *loader, GError **error)
{
    Exr *self = loader->state;
    const ExrInfo *info = &self->info;
    if (!check_attributes(loader, error))
        return FALSE;
    self->input = exr_input_new(loader->file);
    if (!exr_input_describe(self->input, &self->info))
        return fail(loader, error);
    if (info->deep)
        return ms_loader_unsupported(loader, _("deep samples"), error);
    MsOutline stored = {(guint64)info->width, (guint64)info->height, MS_SAMPLE_F32,
                        ms_channels_of(info->colour, info->alpha)};
    if (!ms_loader_start(loader, stored, error))
        return FALSE;
    int parts = exr_input_start(self->input);
    if (parts == 0)
        return fail(loader, error);
    describe(loader, info);
    ms_loader_note_frames(loader, (guint)parts);
    loader->streams = TRUE;
    return TRUE;
}

/* The format defines colour as premultiplied. */
static void finish_row(const MsLoader *loader, const ExrInfo *info, float *texels)
{
    for (int i = 0; !info->colour && i < 4 * loader->width; i += 4) {
        texels[i + 1] = texels[i + 2] = texels[i];
        if (!info->alpha)
            texels[i + 3] = 1;
    }
    if (info->alpha)
        ms_remove_matte(MS_MATTE_BLACK, MS_SAMPLE_F32, loader->width, texels);
}

static gboolean decode(MsLoader *loader, GError **error)
{
    Exr *self = loader->state;
    for (int top = 0; top < loader->height; top += EXR_BAND_ROWS) {
        int end = MIN(top + EXR_BAND_ROWS, loader->height);
        if (!exr_input_read(self->input, top, end - top, ms_loader_row(loader, 0)))
            return fail(loader, error);
        for (int y = top; y < end; y++)
            finish_row(loader, &self->info, ms_loader_row(loader, y));
        if (!ms_loader_progress(loader, end, error))
            return FALSE;
    }
    return TRUE;
}

static void close_exr(gpointer state)
{
    exr_input_free(((Exr *)state)->input);
}

const MsLoaderType ms_exr_loader = {"EXR", recognise, sizeof(Exr), open_exr, decode, close_exr};
