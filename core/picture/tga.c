#include "core/picture/tga.h"

#include "core/picture/unpack.h"

#include <string.h>

#define FOOTER_SIZE 26
#define FOOTER_SIGNATURE "TRUEVISION-XFILE."
#define EXTENSION_ALPHA_KIND 494
#define MAX_PACKET 128

/* What the extension area says of the fourth channel. */
enum { ALPHA_ABSENT, ALPHA_IGNORABLE, ALPHA_RETAINED, ALPHA_STRAIGHT, ALPHA_PREMULTIPLIED };

typedef struct {
    guint8 header[TGA_HEADER_SIZE];
    int type;
    MsRaster raster; /* of a texel, or of a palette entry */
    int alpha_kind;
    guint8 *map; /* RGBA for every possible index */
} Tga;

static gboolean is_colour_depth(int bits)
{
    return bits == 15 || bits == 16 || bits == 24 || bits == 32;
}

static gboolean recognise(const guint8 *start)
{
    int type = start[TGA_TYPE] & ~TGA_RLE, bits = start[TGA_BITS];
    if (start[TGA_HAS_MAP] > 1 || start[TGA_DESCRIPTOR] & TGA_INTERLEAVED || !ms_le16(start + TGA_WIDTH) ||
        !ms_le16(start + TGA_HEIGHT))
        return FALSE;
    if (type == TGA_COLOUR)
        return is_colour_depth(bits);
    return (bits == 8 || bits == 16) && (type == TGA_GREY || (type == TGA_MAPPED && start[TGA_HAS_MAP] &&
                                                              is_colour_depth(start[TGA_MAP_BITS])));
}

static int find_alpha_kind(MsLoader *loader, const Tga *self)
{
    guint8 footer[FOOTER_SIZE], kind = 0;
    if (loader->size >= FOOTER_SIZE && ms_loader_seek(loader, loader->size - FOOTER_SIZE, NULL) &&
        ms_loader_read(loader, footer, sizeof footer, NULL) &&
        memcmp(footer + 8, FOOTER_SIGNATURE, sizeof FOOTER_SIGNATURE) == 0 && ms_le32(footer) &&
        ms_loader_seek(loader, (guint64)ms_le32(footer) + EXTENSION_ALPHA_KIND, NULL) &&
        ms_loader_read(loader, &kind, 1, NULL) && kind > ALPHA_ABSENT)
        return kind;
    return self->header[TGA_DESCRIPTOR] & TGA_ALPHA_BITS ? ALPHA_STRAIGHT : ALPHA_ABSENT;
}

static gboolean read_map(MsLoader *loader, Tga *self, GError **error)
{
    guint first = ms_le16(self->header + TGA_MAP_FIRST), count = ms_le16(self->header + TGA_MAP_COUNT);
    g_autoptr(GBytes) entries =
        ms_loader_bytes(loader, count * ((self->header[TGA_MAP_BITS] + 7) / 8), error);
    if (entries && self->type == TGA_MAPPED) {
        self->map = g_malloc0_n(MAX(first + count, 1U << self->header[TGA_BITS]), 4);
        ms_unpack_row(&self->raster, g_bytes_get_data(entries, NULL), (int)count, self->map + 4 * first);
    }
    return entries != NULL;
}

static gboolean open_tga(MsLoader *loader, GError **error)
{
    Tga *self = loader->state;
    const guint8 *header = self->header;
    if (!ms_loader_read(loader, self->header, TGA_HEADER_SIZE, error))
        return FALSE;
    self->type = header[TGA_TYPE] & ~TGA_RLE;
    int colour_bits = header[self->type == TGA_MAPPED ? TGA_MAP_BITS : TGA_BITS];
    self->alpha_kind = find_alpha_kind(loader, self);
    self->raster =
        (MsRaster){self->type == TGA_GREY ? MS_MODEL_GREY : MS_MODEL_BGR, 8,
                   .alpha = colour_bits == 16 || colour_bits == 32,
                   .matte = self->alpha_kind == ALPHA_PREMULTIPLIED ? MS_MATTE_BLACK : MS_MATTE_NONE};
    if (self->type != TGA_GREY && colour_bits <= 16)
        self->raster.packed =
            ms_texel_layout_parse(self->raster.alpha ? "B5G5R5A1" : "B5G5R5X1", MS_NUMBER_UNORM);

    static const int origins[] = {MS_BOTTOM_LEFT, MS_BOTTOM_RIGHT, MS_TOP_LEFT, MS_TOP_RIGHT};
    MsOutline stored = {ms_le16(header + TGA_WIDTH), ms_le16(header + TGA_HEIGHT), MS_SAMPLE_U8,
                        ms_channels_of(self->type != TGA_GREY, self->raster.alpha),
                        origins[header[TGA_DESCRIPTOR] / TGA_FROM_RIGHT % 4]};
    if (!ms_loader_start(loader, stored, error))
        return FALSE;
    ms_loader_describe(loader,
                       self->type == TGA_MAPPED ? _("palette")
                       : self->type == TGA_GREY ? _("grey")
                                                : "RGB",
                       self->type == TGA_MAPPED   ? header[TGA_BITS]
                       : self->raster.packed.size ? 5
                                                  : 8);
    ms_loader_note_compression(loader, header[TGA_TYPE] & TGA_RLE ? "RLE" : _("none"));
    return ms_loader_seek(loader, TGA_HEADER_SIZE + header[TGA_ID_SIZE], error) &&
           (!header[TGA_HAS_MAP] || read_map(loader, self, error));
}

/* Fills `row` to at least `wanted` bytes. The last packet may run on into the next row. */
static gboolean read_packets(MsLoader *loader, gsize texel_size, guint8 *row, gsize wanted, gsize *filled,
                             GError **error)
{
    while (*filled < wanted) {
        guint8 head = 0, *to = row + *filled;
        if (!ms_loader_read(loader, &head, 1, error))
            return FALSE;
        gsize size = (head % MAX_PACKET + 1) * texel_size, stored = head >= MAX_PACKET ? texel_size : size;
        if (!ms_loader_read(loader, to, stored, error))
            return FALSE;
        for (gsize i = stored; i < size; i++)
            to[i] = to[i - texel_size];
        *filled += size;
    }
    return TRUE;
}

static gboolean decode(MsLoader *loader, GError **error)
{
    Tga *self = loader->state;
    gsize texel_size = (self->header[TGA_BITS] + 7) / 8, size = texel_size * (gsize)loader->width, filled = 0;
    g_autofree guint8 *row = g_malloc0(size + MAX_PACKET * texel_size);
    for (int y = 0; y < loader->height; y++) {
        gboolean packets = self->header[TGA_TYPE] & TGA_RLE;
        if (!(packets ? read_packets(loader, texel_size, row, size, &filled, error)
                      : ms_loader_read(loader, row, size, error)) ||
            !ms_loader_progress(loader, y, error))
            return FALSE;
        guint8 *texels = ms_loader_row(loader, y);
        if (self->map) {
            for (int x = 0; x < loader->width; x++)
                memcpy(texels + 4 * x, self->map + 4 * (texel_size == 1 ? row[x] : ms_le16(row + 2 * x)), 4);
        } else {
            ms_unpack_row(&self->raster, row, loader->width, texels);
        }
        if (packets) {
            filled -= size;
            memmove(row, row + size, filled);
        }
    }
    /* The spare bit of a 16-bit colour is declared even by programs that never set it. */
    if (self->raster.alpha && (self->alpha_kind <= ALPHA_IGNORABLE || self->raster.packed.size))
        ms_drop_blank_alpha(loader);
    return TRUE;
}

static void close_tga(gpointer state)
{
    g_free(((Tga *)state)->map);
}

const MsLoaderType ms_tga_loader = {"TGA", NULL, recognise, sizeof(Tga), open_tga, decode, close_tga};
