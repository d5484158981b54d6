#include "core/container/reader.h"
#include "core/picture/exr_shim.h"
#include "core/picture/loader.h"

#include <string.h>

/* A flag of the version: headers follow each other, up to an empty one. */
#define MULTIPART 0x1000

/* The most that a band may take, where it cannot be read into its place. */
#define BAND_BYTES (16 << 20)
#define TEXEL_SIZE (4 * sizeof(float))
#define MOST_NAMES 100

typedef struct {
    ExrInput *input;
    ExrInfo info;
} Exr;

static gboolean fail(MsLoader *loader, GError **error)
{
    Exr *self = loader->state;
    return exr_input_truncated(self->input)
               ? ms_loader_truncated(loader, error)
               : ms_loader_damaged(loader, exr_input_failure(self->input), error);
}

static gboolean is_cropped(const ExrInfo *info)
{
    return info->data_left || info->data_top || info->data_width != info->width ||
           info->data_height != info->height;
}

static char *list_layers(const ExrInput *input, int count)
{
    GString *list = g_string_new(NULL);
    for (int i = 0; i < MIN(count, MOST_NAMES); i++) {
        const char *name = exr_input_layer_name(input, i);
        g_autofree char *text = ms_file_text(name, strlen(name));
        g_string_append_printf(list, "%s%s", i ? ", " : "", text);
    }
    return g_string_free(g_string_append(list, count > MOST_NAMES ? ", …" : ""), FALSE);
}

static void describe_layers(MsLoader *loader, const Exr *self, int count)
{
    MsImage *image = loader->image;
    g_autofree char *names = list_layers(self->input, count);
    g_autofree char *layer = ms_file_text(self->info.layer, strlen(self->info.layer));
    if (count > 1)
        ms_image_add_fact(image, "parts", _("Parts and layers"), "%s", names);
    if (count > 1 || !g_str_equal(layer, "rgba"))
        ms_image_add_fact(image, "layer", _("Layer"), "%s", layer);
    if (count > 1 && !image->part)
        ms_image_add_remark(image, _("“%s” was taken from the file’s parts and layers: %s"), layer, names);
}

static void describe(MsLoader *loader, const ExrInfo *info)
{
    MsImage *image = loader->image;
    image->lossy = info->lossy;
    image->associated = info->has[3];
    ms_loader_describe(loader, info->colour ? "RGB" : _("grey"), info->bits);
    ms_loader_note_compression(loader, info->compression);
    ms_image_add_fact(image, "storage", _("Storage"), "%s", info->tiled ? _("tiles") : _("rows"));
    if (is_cropped(info))
        ms_image_add_remark(image, _("its data window of %dx%d was placed in its display window of %dx%d"),
                            (int)info->data_width, (int)info->data_height, loader->width, loader->height);
    if (info->foreign_primaries)
        ms_image_add_problem(image, _("its primaries are not those of sRGB, and are not converted"));
}

/* Gives the length of the text, up to its NUL or the end of the file. */
static gsize skip_text(MsLoader *loader)
{
    gsize length = 0;
    while (ms_input_byte(loader->file) > 0)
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
    int count = exr_input_list(self->input);
    const char *part =
        count && loader->part && exr_input_has_layer(self->input, loader->part) ? loader->part : NULL;
    if (loader->part && !part && count > 1) {
        g_autofree char *names = list_layers(self->input, count);
        g_autofree char *wanted = ms_file_text(loader->part, strlen(loader->part));
        return ms_fail(error, MS_ERROR_REFUSED, _("there is no part or layer “%s”; the file has: %s"), wanted,
                       names);
    }
    if (count == 0 || !exr_input_choose(self->input, part, &self->info))
        return fail(loader, error);
    if (info->deep)
        return ms_loader_unsupported(loader, _("deep samples"), error);
    MsOutline stored = {(guint64)info->width, (guint64)info->height, MS_SAMPLE_F32,
                        ms_channels_of(info->colour, info->has[3])};
    if (!ms_check_size((guint64)info->data_width, (guint64)info->data_height, 1, error) ||
        !ms_loader_start(loader, stored, error))
        return FALSE;
    if (!exr_input_start(self->input))
        return fail(loader, error);
    loader->image->part = g_intern_string(part);
    describe(loader, info);
    describe_layers(loader, self, count);
    loader->streams = TRUE;
    return TRUE;
}

static void fill_missing_channels(const ExrInfo *info, float *texels, gsize count)
{
    for (int c = 0; c < 4; c++)
        for (gsize i = 0; !info->has[c] && i < 4 * count; i += 4)
            texels[i + c] = c == 3 ? 1 : info->colour ? 0 : texels[i];
}

static gboolean decode_in_place(MsLoader *loader, GError **error)
{
    Exr *self = loader->state;
    for (int top = 0; top < loader->height; top += EXR_BAND_ROWS) {
        int end = MIN(top + EXR_BAND_ROWS, loader->height);
        if (!exr_input_read(self->input, top, end - top, ms_loader_row(loader, top)))
            return fail(loader, error);
        for (int y = top; y < end; y++)
            fill_missing_channels(&self->info, ms_loader_row(loader, y), (gsize)loader->width);
        if (!ms_loader_progress(loader, end, error))
            return FALSE;
    }
    return TRUE;
}

/* Outside the data window, which `data` is a row of or NULL, the picture is black, and clear if it has alpha.
 */
static void place_row(const MsLoader *loader, const ExrInfo *info, const float *data, float *texels)
{
    gint64 left = MAX(info->data_left, 0), right = MIN(info->data_left + info->data_width, loader->width);
    memset(texels, 0, (gsize)loader->width * TEXEL_SIZE);
    if (data && left < right)
        memcpy(texels + 4 * left, data + 4 * (left - info->data_left), (gsize)(right - left) * TEXEL_SIZE);
    fill_missing_channels(info, texels, (gsize)loader->width);
}

static gboolean decode_by_bands(MsLoader *loader, GError **error)
{
    Exr *self = loader->state;
    const ExrInfo *info = &self->info;
    gsize pitch = (gsize)info->data_width * TEXEL_SIZE;
    int most = (int)MIN(BAND_BYTES / pitch, EXR_BAND_ROWS), first = 0, end = 0;
    g_autofree float *band = g_malloc0_n((gsize)most, pitch);
    for (int y = 0; y < loader->height; y++) {
        gint64 row = y - info->data_top;
        gboolean inside = row >= 0 && row < info->data_height;
        if (inside && row >= end) {
            first = (int)row;
            end = (int)MIN(row + most, info->data_height);
            if (!exr_input_read(self->input, first, end - first, band))
                return fail(loader, error);
        }
        place_row(loader, info, inside ? band + 4 * (row - first) * info->data_width : NULL,
                  ms_loader_row(loader, y));
        if (!ms_loader_progress(loader, y + 1, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean decode(MsLoader *loader, GError **error)
{
    Exr *self = loader->state;
    return (is_cropped(&self->info) || ms_loader_drops_rows(loader) ? decode_by_bands
                                                                    : decode_in_place)(loader, error);
}

static void close_exr(gpointer state)
{
    exr_input_free(((Exr *)state)->input);
}

const MsLoaderType ms_exr_loader = {"EXR",  "\x76\x2f\x31\x01", NULL, sizeof(Exr), open_exr,
                                    decode, close_exr};
