/* The merged picture of a Photoshop document, after Adobe's "Photoshop File Formats Specification". */
#include "core/picture/unpack.h"

#include <string.h>

/* Offsets in the header. */
enum { VERSION = 4, CHANNELS = 12, HEIGHT = 14, WIDTH = 18, BITS = 22, MODE = 24, HEADER_SIZE = 26 };

enum { BITMAP, GREY, INDEXED, RGB, CMYK, MULTICHANNEL = 7, DUOTONE, LAB };
enum { RESOURCE_PROFILE = 1039, RESOURCE_CLEAR_INDEX = 1047, RESOURCE_VERSION = 1057 };
enum { CODING_RAW, CODING_PACKBITS };

typedef struct {
    gboolean large; /* PSB, where some lengths are twice as wide */
    int channels;
    MsRaster raster;
    gboolean doubts_matte; /* ImageMagick declares transparency, but leaves the matte out */
    guint64 coding;
    GBytes *sizes;                      /* of each packed row, channel by channel */
    guint64 offsets[MS_MAX_PLANES + 1]; /* of each channel's next row */
    int alpha_channel;
} Psd;

static gboolean read_number(MsLoader *loader, gsize size, guint64 *number, GError **error)
{
    guint8 bytes[8] = {0};
    gboolean sound = ms_loader_read(loader, bytes + sizeof bytes - size, size, error);
    *number = ms_be64(bytes);
    return sound;
}

/* Reads a length, and finds where that much data ends. */
static gboolean enter(MsLoader *loader, gboolean wide, guint64 *end, GError **error)
{
    guint64 size = 0;
    if (!read_number(loader, wide ? 8 : 4, &size, error) || !ms_loader_expect(loader, size, error))
        return FALSE;
    *end = ms_loader_tell(loader) + size;
    return TRUE;
}

static gboolean choose_raster(MsLoader *loader, Psd *self, const guint8 *header, GError **error)
{
    guint mode = ms_be16(header + MODE);
    int bits = (int)ms_be16(header + BITS);
    if (mode == LAB)
        return ms_loader_unsupported(loader, _("Lab colour"), error);
    if (mode > CMYK && mode != DUOTONE)
        return ms_loader_unsupported(loader, _("multichannel colour"), error);
    MsModel model = mode == RGB       ? MS_MODEL_RGB
                    : mode == CMYK    ? MS_MODEL_CMYK
                    : mode == INDEXED ? MS_MODEL_PALETTE
                                      : MS_MODEL_GREY;
    self->raster = (MsRaster){model, bits, .is_float = bits == 32, .big_endian = TRUE,
                              .inverted = mode == BITMAP || mode == CMYK};
    self->large = ms_be16(header + VERSION) == 2;
    self->channels = (int)ms_be16(header + CHANNELS);
    self->raster.alpha = self->channels > ms_raster_colours(&self->raster);
    if (self->channels < ms_raster_colours(&self->raster) ||
        !(mode == BITMAP ? bits == 1 : bits == 8 || (mode != INDEXED && (bits == 16 || bits == 32))))
        return ms_loader_damaged(loader, _("its channels do not fit its colour mode"), error);
    return TRUE;
}

static gboolean read_palette(MsLoader *loader, Psd *self, GError **error)
{
    guint64 end = 0;
    guint8 planes[3][256] = {{0}};
    if (!enter(loader, FALSE, &end, error) ||
        (self->raster.model == MS_MODEL_PALETTE && !ms_loader_read(loader, planes, sizeof planes, error)))
        return FALSE;
    for (int i = 0; i < 256; i++)
        memcpy(self->raster.palette[i], (guint8[]){planes[0][i], planes[1][i], planes[2][i], 255}, 4);
    return ms_loader_seek(loader, end, error);
}

static gboolean use_resource(MsLoader *loader, Psd *self, guint id, guint64 size, GError **error)
{
    if (id != RESOURCE_PROFILE && id != RESOURCE_CLEAR_INDEX && id != RESOURCE_VERSION)
        return TRUE;
    g_autoptr(GBytes) bytes = ms_loader_bytes(loader, size, error);
    if (!bytes)
        return FALSE;
    const guint8 *data = g_bytes_get_data(bytes, NULL);
    /* Photoshop keeps 32-bit documents in linear light, whatever curve their profile has. */
    if (id == RESOURCE_PROFILE && !self->raster.is_float)
        ms_raster_set_profile(&self->raster, loader, data, size);
    if (id == RESOURCE_CLEAR_INDEX && self->raster.model == MS_MODEL_PALETTE && size >= 2 && data[0] == 0) {
        self->raster.palette[data[1]][3] = 0;
        loader->image->channels |= MS_ALPHA;
    }
    if (id == RESOURCE_VERSION && size > 4 && !data[4])
        return ms_fail(error, MS_ERROR_UNSUPPORTED,
                       _("the file has layers but no merged picture; save it with Maximize Compatibility"));
    return TRUE;
}

static gboolean read_resources(MsLoader *loader, Psd *self, GError **error)
{
    guint64 end = 0, next = 0;
    guint8 head[7]; /* signature, number, length of the name */
    if (!enter(loader, FALSE, &end, error))
        return FALSE;
    while (ms_loader_tell(loader) + sizeof head < end) {
        if (!ms_loader_read(loader, head, sizeof head, error) ||
            !ms_loader_skip(loader, head[6] | 1, error) || !enter(loader, FALSE, &next, error))
            return FALSE;
        guint64 size = next - ms_loader_tell(loader);
        if (!use_resource(loader, self, ms_be16(head + 4), size, error) ||
            !ms_loader_seek(loader, next + size % 2, error))
            return FALSE;
    }
    return ms_loader_seek(loader, end, error);
}

/* A negative count says that the first spare channel is the merged picture's transparency. */
static gboolean read_layer_count(MsLoader *loader, Psd *self, guint64 end, GError **error)
{
    guint64 count = 0;
    if (ms_loader_tell(loader) + 2 <= end && !read_number(loader, 2, &count, error))
        return FALSE;
    if ((gint16)count < 0)
        self->raster.matte = MS_MATTE_WHITE;
    return ms_loader_seek(loader, end, error);
}

static gboolean is_key(const guint8 *key, const char *keys)
{
    for (; *keys; keys += 4)
        if (memcmp(key, keys, 4) == 0)
            return TRUE;
    return FALSE;
}

/* Deep documents keep their layers, and their word on transparency, in tagged blocks. */
static gboolean read_tagged_blocks(MsLoader *loader, Psd *self, guint64 end, GError **error)
{
    guint8 tag[8];
    while (ms_loader_tell(loader) + sizeof tag + 4 <= end) {
        if (!ms_loader_read(loader, tag, sizeof tag, error))
            return FALSE;
        const guint8 *key = tag + 4;
        gboolean wide = self->large && is_key(key, "LMskLr16Lr32LayrMt16Mt32MtrnAlphFMsklnk2FEidFXidPxSD");
        guint64 next = 0;
        /* Nothing else here is needed, so a block that makes no sense just ends the search. */
        if (!is_key(tag, "8BIM8B64") || !enter(loader, wide, &next, NULL))
            break;
        guint64 padding = -(next - ms_loader_tell(loader)) % 4;
        if (is_key(key, "MtrnMt16Mt32"))
            self->raster.matte = MS_MATTE_WHITE;
        if ((is_key(key, "Lr16Lr32Layr") && !read_layer_count(loader, self, next, error)) ||
            !ms_loader_seek(loader, next + padding, error))
            return FALSE;
    }
    return TRUE;
}

/* Real transparency leaves a white matte in the colour; a saved alpha channel does not. */
static gboolean find_matte(MsLoader *loader, Psd *self, GError **error)
{
    guint64 end = 0, next = 0;
    if (!enter(loader, self->large, &end, error))
        return FALSE;
    if (ms_loader_tell(loader) < end &&
        !(enter(loader, self->large, &next, error) && read_layer_count(loader, self, next, error)))
        return FALSE;
    if (ms_loader_tell(loader) + 4 <= end && enter(loader, FALSE, &next, NULL) &&
        !(ms_loader_seek(loader, next, error) && read_tagged_blocks(loader, self, end, error)))
        return FALSE;
    return ms_loader_seek(loader, end, error);
}

static guint64 stored_size(const MsLoader *loader, const Psd *self, int channel, int y)
{
    if (self->coding == CODING_RAW)
        return ms_raster_plane_row_size(&self->raster, (guint64)loader->width);
    const guint8 *sizes = g_bytes_get_data(self->sizes, NULL);
    gsize row = (gsize)channel * (gsize)loader->height + (gsize)y;
    return self->large ? ms_be32(sizes + 4 * row) : ms_be16(sizes + 2 * row);
}

static gboolean find_channels(MsLoader *loader, Psd *self, GError **error)
{
    if (!read_number(loader, 2, &self->coding, error))
        return FALSE;
    if (self->coding > CODING_PACKBITS)
        return ms_loader_unsupported(loader, _("a ZIP-compressed merged picture"), error);
    guint64 rows = (guint64)self->channels * (guint64)loader->height;
    if (!ms_loader_expect(loader, rows, error))
        return FALSE;
    if (self->coding == CODING_PACKBITS) {
        self->sizes = ms_loader_bytes(loader, rows * (self->large ? 4 : 2), error);
        if (!self->sizes)
            return FALSE;
    }
    guint64 offset = ms_loader_tell(loader);
    for (int c = 0; c < self->channels; c++) {
        if (c <= MS_MAX_PLANES)
            self->offsets[c] = offset;
        for (int y = 0; y < loader->height; y++)
            offset += stored_size(loader, self, c, y);
    }
    return ms_loader_seek(loader, offset, error);
}

static gboolean unpack_bits(const guint8 *from, gsize stored, guint8 *row, gsize size)
{
    gsize at = 0, filled = 0;
    while (filled < size && at < stored) {
        gsize head = from[at++];
        gsize count = head < 128 ? head + 1 : head > 128 ? 257 - head : 0;
        gsize used = head < 128 ? count : MIN(count, 1);
        if (count > size - filled || used > stored - at)
            return FALSE;
        if (head < 128)
            memcpy(row + filled, from + at, count);
        else if (head > 128)
            memset(row + filled, from[at], count);
        at += used;
        filled += count;
    }
    return filled == size;
}

/* `packed` has room for twice `size`, which is the most that a sane coding takes. */
static gboolean read_row(MsLoader *loader, int channel, int y, guint8 *packed, guint8 *row, gsize size,
                         GError **error)
{
    Psd *self = loader->state;
    guint64 stored = stored_size(loader, self, channel, y);
    if (!ms_loader_seek(loader, self->offsets[channel], error))
        return FALSE;
    self->offsets[channel] += stored;
    if (self->coding == CODING_RAW)
        return ms_loader_read(loader, row, size, error);
    stored = MIN(stored, 2 * size);
    return ms_loader_read(loader, packed, stored, error) &&
           (unpack_bits(packed, stored, row, size) ||
            ms_loader_damaged(loader, _("a run does not fit its row"), error));
}

static gboolean is_opaque(const MsRaster *raster, const guint8 *row, gsize size)
{
    const char *full = raster->is_float ? "\x3f\x80\0\0" : "\xff\xff\xff\xff";
    return memcmp(row, full, MIN(size, 4)) == 0 && (size <= 4 || memcmp(row, row + 4, size - 4) == 0);
}

/* A document with no Background layer has transparency even where it is all opaque. The mask that its author
 * saved is then the channel after it. */
static gboolean choose_alpha(MsLoader *loader, Psd *self, GError **error)
{
    int first = self->alpha_channel = ms_raster_colours(&self->raster);
    if (!self->raster.matte || self->channels < first + 2)
        return TRUE;
    gsize size = ms_raster_plane_row_size(&self->raster, (guint64)loader->width);
    g_autofree guint8 *row = g_malloc(3 * size);
    guint64 start = self->offsets[first];
    for (int y = 0; y < loader->height; y++) {
        if (!read_row(loader, first, y, row + size, row, size, error) ||
            !ms_loader_progress(loader, 0, error))
            return FALSE;
        if (!is_opaque(&self->raster, row, size)) {
            self->offsets[first] = start;
            return TRUE;
        }
    }
    self->alpha_channel++;
    self->raster.matte = MS_MATTE_NONE;
    ms_image_add_remark(loader->image,
                        _("its saved channel was taken as alpha, since its layers are opaque"));
    return TRUE;
}

static gboolean open_psd(MsLoader *loader, GError **error)
{
    Psd *self = loader->state;
    guint8 header[HEADER_SIZE];
    if (!ms_loader_read(loader, header, sizeof header, error) ||
        !choose_raster(loader, self, header, error) ||
        !ms_raster_start(&self->raster, loader, ms_be32(header + WIDTH), ms_be32(header + HEIGHT),
                         MS_TOP_LEFT, error) ||
        !read_palette(loader, self, error) || !read_resources(loader, self, error) ||
        !find_matte(loader, self, error) || !find_channels(loader, self, error) ||
        !choose_alpha(loader, self, error))
        return FALSE;
    ms_loader_note_compression(loader, self->coding == CODING_RAW ? _("none") : "RLE");
    if (self->raster.alpha)
        ms_image_add_fact(loader->image, "alpha_source", _("Source of alpha"), "%s",
                          self->raster.matte ? _("transparency") : _("a saved channel"));
    ms_loader_note_unused(loader, self->channels - self->alpha_channel - 1);
    self->doubts_matte = self->raster.matte && self->raster.alpha && self->raster.model != MS_MODEL_CMYK;
    if (self->doubts_matte)
        self->raster.matte = MS_MATTE_NONE;
    loader->streams = !self->doubts_matte;
    return TRUE;
}

static gboolean decode(MsLoader *loader, GError **error)
{
    Psd *self = loader->state;
    gsize size = ms_raster_plane_row_size(&self->raster, (guint64)loader->width);
    g_autofree guint8 *packed = g_malloc(2 * size);
    g_autofree guint8 *planes = g_malloc(MS_MAX_PLANES * size);
    const guint8 *rows[MS_MAX_PLANES] = {NULL};
    for (int y = 0; y < loader->height; y++) {
        for (int c = 0; c < ms_raster_planes(&self->raster); c++) {
            rows[c] = planes + c * size;
            int channel = c < ms_raster_colours(&self->raster) ? c : self->alpha_channel;
            if (!read_row(loader, channel, y, packed, planes + c * size, size, error))
                return FALSE;
        }
        ms_unpack_planes(&self->raster, rows, loader->width, ms_loader_row(loader, y));
        if (!ms_loader_progress(loader, y + 1, error))
            return FALSE;
    }
    if (self->doubts_matte)
        ms_remove_any_white_matte(loader);
    return TRUE;
}

static void close_psd(gpointer state)
{
    Psd *self = state;
    ms_raster_clear(&self->raster);
    g_clear_pointer(&self->sizes, g_bytes_unref);
}

const MsLoaderType ms_psd_loader = {"PSD", "8BPS", NULL, sizeof(Psd), open_psd, decode, close_psd};
