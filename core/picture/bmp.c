#include "core/picture/unpack.h"

#include <stdlib.h>
#include <string.h>

enum { FILE_HEADER_SIZE = 14, FILE_DATA_OFFSET = 10 };

/* Sizes of the info header's versions, and offsets in it. */
enum { OS2_SIZE = 12, V1_SIZE = 40, V5_SIZE = 124 };
enum {
    WIDTH = 4,
    HEIGHT = 8,
    BITS = 14,
    CODING = 16,
    COLOURS = 32,
    MASKS = 40,
    SPACE = 56,
    PROFILE_OFFSET = 112,
    PROFILE_SIZE = 116,
};

enum { CODING_PLAIN, CODING_RLE8, CODING_RLE4, CODING_MASKS, CODING_ALPHA_MASKS = 6 };
enum { ESCAPE_END_ROW, ESCAPE_END, ESCAPE_MOVE };

typedef struct {
    guint32 info_size;
    guint8 info[V5_SIZE]; /* in the newest version's layout; 0 where the file has no such field */
    guint32 coding;
    int bits;
    MsRaster raster;
} Bmp;

static gboolean recognise(const guint8 *start)
{
    guint32 info_size = ms_le32(start + FILE_HEADER_SIZE);
    return memcmp(start, "BM", 2) == 0 && info_size >= OS2_SIZE && info_size <= V5_SIZE && info_size % 4 == 0;
}

static gboolean read_info(MsLoader *loader, Bmp *self, GError **error)
{
    guint8 *info = self->info;
    if (!ms_loader_read(loader, info, 4, error))
        return FALSE;
    self->info_size = CLAMP(ms_le32(info), OS2_SIZE, V5_SIZE);
    if (!ms_loader_read(loader, info + 4, self->info_size - 4, error))
        return FALSE;
    if (self->info_size == OS2_SIZE) {
        const guint8 widened[] = {info[4], info[5], 0, 0, info[6], info[7], 0, 0, 1, 0, info[10], info[11]};
        memcpy(info + WIDTH, widened, sizeof widened);
    }
    self->bits = (int)ms_le16(info + BITS);
    self->coding = ms_le32(info + CODING);
    gsize masks = self->coding == CODING_MASKS ? 3 : self->coding == CODING_ALPHA_MASKS ? 4 : 0;
    return self->info_size != V1_SIZE || ms_loader_read(loader, info + MASKS, 4 * masks, error);
}

static gboolean read_palette(MsLoader *loader, Bmp *self, guint32 data_offset, GError **error)
{
    gsize entry_size = self->info_size == OS2_SIZE ? 3 : 4;
    guint32 most = 1U << self->bits, count = ms_le32(self->info + COLOURS);
    self->raster = (MsRaster){MS_MODEL_PALETTE, self->coding == CODING_PLAIN ? self->bits : 8};
    for (guint32 i = 0; i < 256; i++) {
        guint8 entry[4] = {0};
        if (i < most && (i < count || !count) && ms_loader_tell(loader) < data_offset &&
            !ms_loader_read(loader, entry, entry_size, error))
            return FALSE;
        memcpy(self->raster.palette[i], (guint8[]){entry[2], entry[1], entry[0], 255}, 4);
    }
    return TRUE;
}

static gboolean choose_raster(MsLoader *loader, Bmp *self, guint32 data_offset, GError **error)
{
    int bits = self->bits;
    gboolean plain = self->coding == CODING_PLAIN;
    if ((plain && (bits == 1 || bits == 2 || bits == 4 || bits == 8)) ||
        (self->coding == CODING_RLE8 && bits == 8) || (self->coding == CODING_RLE4 && bits == 4))
        return read_palette(loader, self, data_offset, error);

    if (plain && (bits == 24 || bits == 32)) {
        self->raster = (MsRaster){MS_MODEL_BGR, 8, .alpha = bits == 32};
        return TRUE;
    }
    if ((bits != 16 && bits != 32) ||
        !(plain || self->coding == CODING_MASKS || self->coding == CODING_ALPHA_MASKS))
        return ms_loader_unsupported(loader, _("an unusual compression or bit depth"), error);

    guint32 masks[4];
    for (int c = 0; c < 4; c++)
        masks[c] = plain ? 0x7c00U >> 5 * c : ms_le32(self->info + MASKS + 4 * c);
    self->raster = (MsRaster){MS_MODEL_RGB, .alpha = masks[3] != 0,
                              .packed = ms_texel_layout_from_masks((guint32)bits, masks, MS_NUMBER_UNORM)};
    for (int c = 0; c < 4; c++)
        self->raster.bits = MAX(self->raster.bits, self->raster.packed.fields[c].bits);
    return (self->raster.packed.size && self->raster.bits <= 16) ||
           ms_loader_unsupported(loader, _("unusual bit masks"), error);
}

static gboolean read_space(MsLoader *loader, Bmp *self, GError **error)
{
    if (memcmp(self->info + SPACE, "BGRs", 4) == 0)
        loader->image->space = MS_SPACE_SRGB;
    if (memcmp(self->info + SPACE, "DEBM", 4) != 0)
        return TRUE;
    if (!ms_loader_seek(loader, (guint64)FILE_HEADER_SIZE + ms_le32(self->info + PROFILE_OFFSET), error))
        return FALSE;
    g_autoptr(GBytes) profile = ms_loader_bytes(loader, ms_le32(self->info + PROFILE_SIZE), error);
    if (profile)
        ms_loader_set_profile(loader, g_bytes_get_data(profile, NULL), g_bytes_get_size(profile));
    return profile != NULL;
}

static gboolean has_runs(const Bmp *self)
{
    return self->coding == CODING_RLE8 || self->coding == CODING_RLE4;
}

static gboolean open_bmp(MsLoader *loader, GError **error)
{
    Bmp *self = loader->state;
    guint8 header[FILE_HEADER_SIZE];
    if (!ms_loader_read(loader, header, sizeof header, error) || !read_info(loader, self, error))
        return FALSE;
    guint32 data_offset = ms_le32(header + FILE_DATA_OFFSET);
    gint32 height = (gint32)ms_le32(self->info + HEIGHT);
    if (!choose_raster(loader, self, data_offset, error) ||
        !ms_raster_start(&self->raster, loader, ms_le32(self->info + WIDTH), (guint64)llabs(height),
                         height < 0 ? MS_TOP_LEFT : MS_BOTTOM_LEFT, error))
        return FALSE;
    ms_loader_note_compression(loader, has_runs(self) ? "RLE" : _("none"));
    return read_space(loader, self, error) && ms_loader_seek(loader, data_offset, error);
}

/* Where run-length decoding stands. Texels that it skips keep index 0. */
typedef struct {
    guint8 *indices; /* of the current row */
    int x, y;
} Pen;

static gboolean move_down(MsLoader *loader, Pen *pen, int rows, GError **error)
{
    Bmp *self = loader->state;
    for (; rows > 0 && pen->y < loader->height; rows--) {
        ms_unpack_row(&self->raster, pen->indices, loader->width, ms_loader_row(loader, pen->y++));
        memset(pen->indices, 0, (gsize)loader->width);
        if (!ms_loader_progress(loader, pen->y, error))
            return FALSE;
    }
    return TRUE;
}

/* A run repeats bytes[0], so its `step` is 0. */
static void draw(MsLoader *loader, Pen *pen, const guint8 *bytes, int step, int count)
{
    Bmp *self = loader->state;
    for (int i = 0; i < count && pen->x < loader->width; i++)
        pen->indices[pen->x++] =
            self->bits == 8 ? bytes[i * step] : bytes[i / 2 * step] >> (i % 2 ? 0 : 4) & 15;
}

static gboolean decode_runs(MsLoader *loader, Bmp *self, GError **error)
{
    g_autofree guint8 *indices = g_malloc0((gsize)loader->width);
    Pen pen = {indices};
    guint8 code[2], data[256];
    gboolean sound = TRUE;
    while (sound && ms_loader_read(loader, code, sizeof code, error)) {
        if (code[0] > 0) {
            draw(loader, &pen, code + 1, 0, code[0]);
        } else if (code[1] == ESCAPE_END) {
            return move_down(loader, &pen, loader->height, error);
        } else if (code[1] == ESCAPE_END_ROW) {
            pen.x = 0;
            sound = move_down(loader, &pen, 1, error);
        } else if (code[1] == ESCAPE_MOVE) {
            sound =
                ms_loader_read(loader, code, sizeof code, error) && move_down(loader, &pen, code[1], error);
            pen.x = MIN(pen.x + code[0], loader->width);
        } else if (ms_loader_read(loader, data, (gsize)(code[1] * self->bits + 15) / 16 * 2, error)) {
            draw(loader, &pen, data, 1, code[1]);
        } else {
            return FALSE;
        }
    }
    return FALSE;
}

static gboolean decode(MsLoader *loader, GError **error)
{
    Bmp *self = loader->state;
    if (has_runs(self))
        return decode_runs(loader, self, error);
    if (!ms_unpack_file(&self->raster, loader, 4, error))
        return FALSE;
    /* Without masks the fourth byte is officially padding, but paint programs keep alpha there. */
    if (self->raster.alpha && !self->raster.packed.size)
        ms_drop_blank_alpha(loader);
    return TRUE;
}

const MsLoaderType ms_bmp_loader = {"BMP", NULL, recognise, sizeof(Bmp), open_bmp, decode};
