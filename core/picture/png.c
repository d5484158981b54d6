#include "core/picture/png_rows.h"

#include <png.h>
#include <string.h>

#define READ_SIZE (64 * 1024)

typedef struct {
    png_structp png;
    png_infop info;
    GError *error;
    int passes; /* 0 if the rows are read without libpng */
    guint frames;
    gboolean profile_is_faulted;
    MsRaster raster;
} Png;

static void on_error(png_structp png, const char *message)
{
    MsLoader *loader = png_get_error_ptr(png);
    Png *self = loader->state;
    if (!self->error)
        ms_loader_damaged(loader, message, &self->error);
    png_longjmp(png, 1);
}

/* Warnings are about ancillary chunks, which libpng then leaves out. */
static void on_warning(png_structp png, const char *message)
{
    MsLoader *loader = png_get_error_ptr(png);
    Png *self = loader->state;
    self->profile_is_faulted |= g_str_has_prefix(message, "iCCP");
}

static int on_unknown_chunk(png_structp png, png_unknown_chunkp chunk)
{
    Png *self = png_get_user_chunk_ptr(png);
    if (memcmp(chunk->name, "acTL", 4) == 0 && chunk->size >= 4)
        self->frames = png_get_uint_32(chunk->data);
    /* libpng refuses a critical chunk, named with a capital, that nobody handles. */
    return g_ascii_islower(chunk->name[0]);
}

static void on_read(png_structp png, png_bytep data, size_t size)
{
    MsLoader *loader = png_get_io_ptr(png);
    Png *self = loader->state;
    if (!ms_loader_read(loader, data, size, &self->error))
        png_longjmp(png, 1);
}

static gboolean pass_error(Png *self, GError **error)
{
    g_propagate_error(error, g_steal_pointer(&self->error));
    return FALSE;
}

static void describe(MsLoader *loader, Png *self)
{
    if (png_get_interlace_type(self->png, self->info) != PNG_INTERLACE_NONE)
        ms_image_add_fact(loader->image, "interlace", _("Interlace"), "Adam7");
    ms_loader_note_frames(loader, self->frames);

    char *name = NULL;
    int compression = 0;
    png_bytep profile = NULL;
    png_uint_32 size = 0;
    double gamma = 0;
    if (png_get_iCCP(self->png, self->info, &name, &compression, &profile, &size))
        ms_loader_set_profile(loader, profile, size);
    else if (png_get_valid(self->png, self->info, PNG_INFO_sRGB))
        loader->image->space = MS_SPACE_SRGB;
    else if (self->profile_is_faulted)
        ms_loader_note_bad_profile(loader);
    else if (png_get_gAMA(self->png, self->info, &gamma))
        ms_image_add_fact(loader->image, "gamma", _("Gamma (not applied)"), "%.2f", 1 / gamma);
}

static gboolean read_header(MsLoader *loader, Png *self, GError **error)
{
    png_structp png = self->png;
    png_set_read_fn(png, loader, on_read);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_compression_buffer_size(png, READ_SIZE);
#ifdef PNG_IGNORE_ADLER32
    /* Each chunk's CRC already covers the compressed data. Newer builds of libpng always check both. */
    png_set_option(png, PNG_IGNORE_ADLER32, PNG_OPTION_ON);
#endif
    png_set_read_user_chunk_fn(png, self, on_unknown_chunk);
    /* Some builds of libpng know the chunks of an animation, and some do not. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_ALWAYS, (png_const_bytep) "acTL\0fcTL\0fdAT", 3);
    png_read_info(png, self->info);

    int type = png_get_color_type(png, self->info);
    int bits = png_get_bit_depth(png, self->info);
    gboolean keyed = png_get_valid(png, self->info, PNG_INFO_tRNS) != 0;
    MsModel model = type & PNG_COLOR_MASK_PALETTE ? MS_MODEL_PALETTE
                    : type & PNG_COLOR_MASK_COLOR ? MS_MODEL_RGB
                                                  : MS_MODEL_GREY;
    self->raster = (MsRaster){model, bits, .big_endian = TRUE, .alpha = keyed || type & PNG_COLOR_MASK_ALPHA};
    if (!ms_raster_start(&self->raster, loader, png_get_image_width(png, self->info),
                         png_get_image_height(png, self->info), MS_TOP_LEFT, error))
        return FALSE;
    describe(loader, self);

    loader->streams = TRUE;
    if (bits >= 8 && model != MS_MODEL_PALETTE && !keyed &&
        png_get_interlace_type(png, self->info) == PNG_INTERLACE_NONE)
        return TRUE;

    png_set_expand(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xffff, PNG_FILLER_AFTER);
    if (G_BYTE_ORDER == G_LITTLE_ENDIAN)
        png_set_swap(png);
    self->passes = png_set_interlace_handling(png);
    png_read_update_info(png, self->info);
    return TRUE;
}

static gboolean open_png(MsLoader *loader, GError **error)
{
    Png *self = loader->state;
    self->png = png_create_read_struct(PNG_LIBPNG_VER_STRING, loader, on_error, on_warning);
    self->info = png_create_info_struct(self->png);
    if (setjmp(png_jmpbuf(self->png)))
        return pass_error(self, error);
    return read_header(loader, self, error);
}

static gboolean read_rows(MsLoader *loader, Png *self, GError **error)
{
    for (int pass = 1; pass <= self->passes; pass++) {
        for (int y = 0; y < loader->height; y++) {
            png_read_row(self->png, ms_loader_row(loader, y), NULL);
            if (!ms_loader_progress(loader, pass == self->passes ? y + 1 : 0, error))
                return FALSE;
        }
    }
    png_read_end(self->png, NULL);
    return TRUE;
}

static gboolean decode(MsLoader *loader, GError **error)
{
    Png *self = loader->state;
    if (self->passes == 0)
        return ms_png_read_rows(loader, &self->raster, error);
    if (setjmp(png_jmpbuf(self->png)))
        return pass_error(self, error);
    return read_rows(loader, self, error);
}

static void close_png(gpointer state)
{
    Png *self = state;
    png_destroy_read_struct(&self->png, &self->info, NULL);
}

const MsLoaderType ms_png_loader = {"PNG", "\x89PNG", NULL, sizeof(Png), open_png, decode, close_png};
