/* libtiff's own RGBA interface premultiplies and drops to 8 bits, so this unpacks the samples. */
#include "core/picture/unpack.h"

#include <string.h>
#include <tiffio.h>

/* The most that libtiff may allocate at once, and that one tile or strip may decode to. */
#define MAX_PIECE ((gssize)1 << 31)
#define COMPLAINT_SIZE 200

typedef struct {
    TIFF *tiff;
    GError *error; /* of the first read or seek that failed */
    char complaint[COMPLAINT_SIZE];
    MsRaster raster;
    gboolean planar;
} Tiff;

/* What libtiff decodes at a time: a tile, a strip of each plane, or else a row. */
typedef struct {
    guint32 width, height;
    gsize pitch, size;
    int planes;
    guint8 *data;
} Piece;

static gboolean recognise(const guint8 *start)
{
    guint version = start[0] == 'M' ? ms_be16(start + 2) : ms_le16(start + 2);
    return (memcmp(start, "II", 2) == 0 || memcmp(start, "MM", 2) == 0) &&
           (version == TIFF_VERSION_CLASSIC || version == TIFF_VERSION_BIG);
}

/* libtiff only warns of some short reads. */
static tmsize_t on_read(thandle_t handle, void *data, tmsize_t size)
{
    MsLoader *loader = handle;
    Tiff *self = loader->state;
    return !self->error && ms_loader_read(loader, data, (gsize)size, &self->error) ? size : 0;
}

static toff_t on_seek(thandle_t handle, toff_t offset, int whence)
{
    MsLoader *loader = handle;
    Tiff *self = loader->state;
    offset += whence == SEEK_END ? loader->size : whence == SEEK_CUR ? ms_loader_tell(loader) : 0;
    return !self->error && ms_loader_seek(loader, offset, &self->error) ? offset : (toff_t)-1;
}

static toff_t on_size(thandle_t handle)
{
    return ((MsLoader *)handle)->size;
}

static int on_close(thandle_t handle)
{
    return 0;
}

/* Some errors are about one tag and do no harm, so the text waits for a call that fails. */
G_GNUC_PRINTF(4, 0)
static int on_error(TIFF *tiff, void *complaint, const char *module, const char *format, va_list arguments)
{
    g_vsnprintf(complaint, COMPLAINT_SIZE, format, arguments);
    return TRUE;
}

static int on_warning(TIFF *tiff, void *unused, const char *module, const char *format, va_list arguments)
{
    return TRUE;
}

static gboolean fail(MsLoader *loader, GError **error)
{
    Tiff *self = loader->state;
    if (!self->error)
        return ms_loader_damaged(loader, self->complaint, error);
    g_propagate_error(error, g_steal_pointer(&self->error));
    return FALSE;
}

static guint16 get_short(TIFF *tiff, guint32 tag)
{
    guint16 value = 0;
    TIFFGetFieldDefaulted(tiff, tag, &value);
    return value;
}

static guint32 get_long(TIFF *tiff, guint32 tag)
{
    guint32 value = 0;
    TIFFGetFieldDefaulted(tiff, tag, &value);
    return value;
}

static gboolean read_palette(MsLoader *loader, Tiff *self, GError **error)
{
    guint16 *map[3];
    if (self->raster.bits > 8 || !TIFFGetField(self->tiff, TIFFTAG_COLORMAP, &map[0], &map[1], &map[2]))
        return ms_loader_unsupported(loader, _("a palette of more than 256 colours"), error);
    /* Some programs store 8-bit entries as they are. */
    int count = 1 << self->raster.bits, scale = 1;
    for (int i = 0; i < count; i++)
        if ((map[0][i] | map[1][i] | map[2][i]) > 255)
            scale = 257;
    for (int i = 0; i < count; i++)
        for (int c = 0; c < 4; c++)
            self->raster.palette[i][c] = c < 3 ? (guint8)((map[c][i] + scale / 2) / scale) : 255;
    return TRUE;
}

static gboolean choose_model(MsLoader *loader, Tiff *self, GError **error)
{
    guint16 photometric =
        get_short(self->tiff, TIFFTAG_SAMPLESPERPIXEL) >= 3 ? PHOTOMETRIC_RGB : PHOTOMETRIC_MINISBLACK;
    TIFFGetField(self->tiff, TIFFTAG_PHOTOMETRIC, &photometric);
    switch (photometric) {
    case PHOTOMETRIC_MINISWHITE:
    case PHOTOMETRIC_MINISBLACK:
        self->raster.model = MS_MODEL_GREY;
        self->raster.inverted = photometric == PHOTOMETRIC_MINISWHITE;
        return TRUE;
    case PHOTOMETRIC_RGB:
        self->raster.model = MS_MODEL_RGB;
        return TRUE;
    case PHOTOMETRIC_YCBCR:
        self->raster.model = MS_MODEL_RGB;
        return (get_short(self->tiff, TIFFTAG_COMPRESSION) == COMPRESSION_JPEG && !self->planar &&
                TIFFSetField(self->tiff, TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB)) ||
               ms_loader_unsupported(loader, _("YCbCr colour outside JPEG"), error);
    case PHOTOMETRIC_SEPARATED:
        self->raster.model = MS_MODEL_CMYK;
        return TRUE;
    case PHOTOMETRIC_PALETTE:
        self->raster.model = MS_MODEL_PALETTE;
        return read_palette(loader, self, error);
    case PHOTOMETRIC_CIELAB:
    case PHOTOMETRIC_ICCLAB:
    case PHOTOMETRIC_ITULAB:
        return ms_loader_unsupported(loader, _("Lab colour"), error);
    default:
        return ms_loader_unsupported(loader, _("LogLuv colour or raw camera data"), error);
    }
}

static gboolean choose_raster(MsLoader *loader, Tiff *self, GError **error)
{
    MsRaster *raster = &self->raster;
    int bits = get_short(self->tiff, TIFFTAG_BITSPERSAMPLE),
        kind = get_short(self->tiff, TIFFTAG_SAMPLEFORMAT);
    *raster = (MsRaster){
        .bits = bits, .is_float = kind == SAMPLEFORMAT_IEEEFP, .big_endian = G_BYTE_ORDER == G_BIG_ENDIAN};
    if (!raster->is_float && kind != SAMPLEFORMAT_UINT && kind != SAMPLEFORMAT_VOID)
        return ms_loader_unsupported(loader, _("signed or complex samples"), error);
    if (bits != 32 && !(raster->is_float ? bits == 16 || bits == 64 : bits >= 1 && bits <= 16))
        return ms_loader_unsupported(loader, _("an unusual bit depth"), error);
    self->planar = get_short(self->tiff, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
    if (!choose_model(loader, self, error))
        return FALSE;

    /* Photoshop calls a saved alpha channel "unspecified", so any first extra sample is alpha. */
    int extras = get_short(self->tiff, TIFFTAG_SAMPLESPERPIXEL) - ms_raster_colours(raster);
    if (extras < 0)
        return ms_loader_unsupported(loader, _("an unusual number of channels"), error);
    raster->alpha = extras > 0;
    raster->unused = MAX(extras - 1, 0);
    guint16 count = 0, *kinds = NULL;
    if (TIFFGetField(self->tiff, TIFFTAG_EXTRASAMPLES, &count, &kinds) && count > 0 &&
        kinds[0] == EXTRASAMPLE_ASSOCALPHA)
        raster->matte = MS_MATTE_BLACK;
    return TRUE;
}

static gboolean describe(MsLoader *loader, Tiff *self, GError **error)
{
    guint16 coding = get_short(self->tiff, TIFFTAG_COMPRESSION);
    if (!TIFFIsCODECConfigured(coding))
        return ms_loader_unsupported(loader, _("an unusual compression"), error);
    ms_loader_note_compression(loader, coding == COMPRESSION_NONE ? _("none") : TIFFFindCODEC(coding)->name);
    loader->image->lossy = coding == COMPRESSION_JPEG || coding == COMPRESSION_OJPEG;
    ms_loader_note_turn(loader);
    ms_loader_note_unused(loader, self->raster.unused);
    ms_loader_note_frames(loader, TIFFNumberOfDirectories(self->tiff));
    guint32 size = 0;
    guint8 *profile = NULL;
    if (TIFFGetField(self->tiff, TIFFTAG_ICCPROFILE, &size, &profile))
        ms_raster_set_profile(&self->raster, loader, profile, size);
    return !self->error || fail(loader, error);
}

static gboolean open_tiff(MsLoader *loader, GError **error)
{
    Tiff *self = loader->state;
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    TIFFOpenOptionsSetErrorHandlerExtR(options, on_error, self->complaint);
    TIFFOpenOptionsSetWarningHandlerExtR(options, on_warning, NULL);
    TIFFOpenOptionsSetMaxSingleMemAlloc(options, MAX_PIECE);
    /* Opened to read, so it never calls the function for writing. */
    self->tiff = TIFFClientOpenExt("TIFF", "rm", loader, on_read, on_read, on_seek, on_close, on_size, NULL,
                                   NULL, options);
    TIFFOpenOptionsFree(options);
    if (!self->tiff || self->error)
        return fail(loader, error);
    loader->streams = TRUE;
    return choose_raster(loader, self, error) &&
           ms_raster_start(&self->raster, loader, get_long(self->tiff, TIFFTAG_IMAGEWIDTH),
                           get_long(self->tiff, TIFFTAG_IMAGELENGTH),
                           get_short(self->tiff, TIFFTAG_ORIENTATION), error) &&
           describe(loader, self, error);
}

static Piece measure_piece(const MsLoader *loader, const Tiff *self)
{
    Piece piece = {(guint32)loader->width, 1, .planes = self->planar ? ms_raster_planes(&self->raster) : 1};
    if (TIFFIsTiled(self->tiff)) {
        piece.width = get_long(self->tiff, TIFFTAG_TILEWIDTH);
        piece.height = get_long(self->tiff, TIFFTAG_TILELENGTH);
    } else if (self->planar) {
        piece.height = MIN(get_long(self->tiff, TIFFTAG_ROWSPERSTRIP), (guint32)loader->height);
    }
    piece.pitch = (self->planar ? ms_raster_plane_row_size : ms_raster_row_size)(&self->raster, piece.width);
    gsize own_pitch =
        (gsize)(TIFFIsTiled(self->tiff) ? TIFFTileRowSize(self->tiff) : TIFFScanlineSize(self->tiff));
    if (own_pitch == piece.pitch && piece.width <= MS_MAX_SIDE && piece.height <= MS_MAX_SIDE &&
        piece.pitch * piece.height <= MAX_PIECE)
        piece.size = piece.pitch * piece.height;
    return piece;
}

static gboolean read_piece(const Tiff *self, const Piece *piece, guint32 x, guint32 y)
{
    TIFF *tiff = self->tiff;
    for (int plane = 0; plane < piece->planes; plane++) {
        guint8 *to = piece->data + plane * piece->size;
        tmsize_t size = (tmsize_t)piece->size;
        tmsize_t result =
            TIFFIsTiled(tiff) ? TIFFReadEncodedTile(tiff, TIFFComputeTile(tiff, x, y, 0, plane), to, size)
            : self->planar    ? TIFFReadEncodedStrip(tiff, TIFFComputeStrip(tiff, y, plane), to, size)
                              : TIFFReadScanline(tiff, to, y, 0);
        if (result <= 0 || self->error)
            return FALSE;
    }
    return TRUE;
}

static void unpack_piece(MsLoader *loader, const Piece *piece, int left, int top)
{
    Tiff *self = loader->state;
    int count = MIN((int)piece->width, loader->width - left);
    for (int y = 0; y < (int)piece->height && top + y < loader->height; y++) {
        const guint8 *rows[MS_MAX_PLANES] = {NULL};
        for (int plane = 0; plane < piece->planes; plane++)
            rows[plane] = piece->data + plane * piece->size + y * piece->pitch;
        guint8 *texels =
            (guint8 *)ms_loader_row(loader, top + y) + left * ms_format_plain(loader->sample)->block_size;
        if (self->planar)
            ms_unpack_planes(&self->raster, rows, count, texels);
        else
            ms_unpack_row(&self->raster, rows[0], count, texels);
    }
}

static gboolean decode(MsLoader *loader, GError **error)
{
    Tiff *self = loader->state;
    Piece piece = measure_piece(loader, self);
    int rows = loader->height;
    /* A sketch has no room for a large piece, but libtiff can stop after its first rows. */
    if (ms_loader_drops_rows(loader) && piece.size * (gsize)piece.planes > MS_LARGEST_UNSKETCHED) {
        rows = ms_loader_keep_first_rows(loader);
        piece.height = MIN(piece.height, (guint32)rows);
        piece.size = piece.pitch * piece.height;
    }
    g_autofree guint8 *data = piece.data = g_try_malloc0_n(piece.size, (gsize)piece.planes);
    if (!data)
        return ms_loader_unsupported(loader, _("tiles or strips of an unusual size"), error);
    for (int y = 0; y < rows; y += (int)piece.height) {
        for (int x = 0; x < loader->width; x += (int)piece.width) {
            if (!ms_loader_progress(loader, y, error))
                return FALSE;
            if (!read_piece(self, &piece, (guint32)x, (guint32)y))
                return fail(loader, error);
            unpack_piece(loader, &piece, x, y);
        }
    }
    return TRUE;
}

static void close_tiff(gpointer state)
{
    Tiff *self = state;
    g_clear_pointer(&self->tiff, TIFFClose);
    g_clear_error(&self->error);
    ms_raster_clear(&self->raster);
}

const MsLoaderType ms_tiff_loader = {"TIFF", NULL, recognise, sizeof(Tiff), open_tiff, decode, close_tiff};
