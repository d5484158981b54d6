#include "core/picture/unpack.h"

#include <jerror.h>
#include <jpeglib.h>
#include <libexif/exif-data.h>
#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

#define EXIF_MARKER (JPEG_APP0 + 1)
#define ICC_MARKER (JPEG_APP0 + 2)
/* Real files have about ten scans, and each one passes over the whole picture. */
#define MAX_SCANS 500

typedef struct {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    struct jpeg_source_mgr source;
    JOCTET buffer[4096];
    jmp_buf escape;
    GError **error; /* of the call in progress */
    MsRaster raster;
    guint8 *inks; /* a CMYK row */
} Jpeg;

static void on_error(j_common_ptr jpeg)
{
    MsLoader *loader = jpeg->client_data;
    Jpeg *self = loader->state;
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    switch (jpeg->err->msg_code) {
    case JERR_BAD_PRECISION:
        ms_loader_unsupported(loader, _("more than 8 bits a sample"), self->error);
        break;
    case JERR_SOF_UNSUPPORTED:
        ms_loader_unsupported(loader, _("lossless or hierarchical coding"), self->error);
        break;
    case JERR_IMAGE_TOO_BIG:
        ms_check_size(self->jpeg.image_width, self->jpeg.image_height, 1, self->error);
        break;
    default:
        ms_loader_damaged(loader, message, self->error);
    }
    longjmp(self->escape, 1);
}

/* After these warnings libjpeg would make texels up. */
static void on_message(j_common_ptr jpeg, int level)
{
    int code = jpeg->err->msg_code;
    if (code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE || code == JWRN_MUST_RESYNC)
        on_error(jpeg);
}

/* A progressive file is read whole before it gives a row. */
static void on_progress(j_common_ptr jpeg)
{
    MsLoader *loader = jpeg->client_data;
    Jpeg *self = loader->state;
    if (self->jpeg.input_scan_number > MAX_SCANS)
        ms_loader_damaged(loader, _("it has too many scans"), self->error);
    else if (ms_loader_progress(loader, (int)self->jpeg.output_scanline, self->error))
        return;
    longjmp(self->escape, 1);
}

static boolean fill_buffer(j_decompress_ptr jpeg)
{
    MsLoader *loader = jpeg->client_data;
    Jpeg *self = loader->state;
    gssize got = ms_input_read(loader->file, self->buffer, sizeof self->buffer, self->error);
    if (got == 0)
        ms_loader_truncated(loader, self->error);
    if (got <= 0)
        longjmp(self->escape, 1);
    self->source.next_input_byte = self->buffer;
    self->source.bytes_in_buffer = (size_t)got;
    return TRUE;
}

static void skip_bytes(j_decompress_ptr jpeg, long count)
{
    MsLoader *loader = jpeg->client_data;
    size_t wanted = (size_t)MAX(count, 0), held = MIN(wanted, jpeg->src->bytes_in_buffer);
    jpeg->src->next_input_byte += held;
    jpeg->src->bytes_in_buffer -= held;
    ms_input_seek(loader->file, ms_loader_tell(loader) + wanted - held);
}

static void do_nothing(j_decompress_ptr jpeg)
{
}

static int find_orientation(j_decompress_ptr jpeg)
{
    int orientation = 0;
    for (jpeg_saved_marker_ptr marker = jpeg->marker_list; marker && !orientation; marker = marker->next) {
        if (marker->marker != EXIF_MARKER)
            continue;
        ExifData *exif = exif_data_new_from_data(marker->data, marker->data_length);
        ExifEntry *entry = exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
        if (entry && entry->format == EXIF_FORMAT_SHORT && entry->size >= 2)
            orientation = exif_get_short(entry->data, exif_data_get_byte_order(exif));
        exif_data_unref(exif);
    }
    return orientation;
}

static gboolean read_header(MsLoader *loader, Jpeg *self)
{
    j_decompress_ptr jpeg = &self->jpeg;
    jpeg_create_decompress(jpeg);
    self->source = (struct jpeg_source_mgr){
        NULL, 0, do_nothing, fill_buffer, skip_bytes, jpeg_resync_to_restart, do_nothing};
    jpeg->src = &self->source;
    jpeg_save_markers(jpeg, EXIF_MARKER, G_MAXUINT16);
    jpeg_save_markers(jpeg, ICC_MARKER, G_MAXUINT16);
    jpeg_read_header(jpeg, TRUE);

    self->raster.bits = 8;
    if (jpeg->out_color_space == JCS_CMYK) {
        self->raster.model = MS_MODEL_CMYK;
        self->raster.inverted = jpeg->saw_Adobe_marker;
        self->inks = g_malloc_n(jpeg->image_width, 4);
    } else {
        self->raster.model = jpeg->num_components == 1 ? MS_MODEL_GREY : MS_MODEL_RGB;
        jpeg->out_color_space = JCS_EXT_RGBA;
    }
    if (!ms_raster_start(&self->raster, loader, jpeg->image_width, jpeg->image_height, find_orientation(jpeg),
                         self->error))
        return FALSE;

    ms_loader_note_turn(loader);
    ms_loader_note_compression(loader, jpeg->progressive_mode ? _("progressive") : _("baseline"));
    JOCTET *profile = NULL;
    unsigned int size = 0;
    if (jpeg_read_icc_profile(jpeg, &profile, &size))
        ms_raster_set_profile(&self->raster, loader, profile, size);
    free(profile);
    loader->image->lossy = TRUE;
    loader->streams = TRUE;
    return TRUE;
}

static gboolean read_rows(MsLoader *loader, Jpeg *self)
{
    self->progress.progress_monitor = on_progress;
    self->jpeg.progress = &self->progress;
    /* The library holds all of a file of several scans, so a sketch is of the first rows of the first scan.
     */
    self->jpeg.buffered_image = ms_loader_drops_rows(loader) && jpeg_has_multiple_scans(&self->jpeg);
    jpeg_start_decompress(&self->jpeg);
    int rows = loader->height;
    if (self->jpeg.buffered_image) {
        rows = ms_loader_keep_first_rows(loader);
        jpeg_start_output(&self->jpeg, 1);
    }
    for (int y = 0; y < rows; y++) {
        JSAMPROW row = self->inks ? self->inks : ms_loader_row(loader, y);
        jpeg_read_scanlines(&self->jpeg, &row, 1);
        if (self->inks)
            ms_unpack_row(&self->raster, self->inks, loader->width, ms_loader_row(loader, y));
    }
    return self->jpeg.buffered_image || jpeg_finish_decompress(&self->jpeg);
}

static gboolean guard(gboolean (*step)(MsLoader *, Jpeg *), MsLoader *loader, GError **error)
{
    Jpeg *self = loader->state;
    self->error = error;
    if (setjmp(self->escape))
        return FALSE;
    return step(loader, self);
}

static gboolean open_jpeg(MsLoader *loader, GError **error)
{
    Jpeg *self = loader->state;
    self->jpeg.client_data = loader;
    self->jpeg.err = jpeg_std_error(&self->errors);
    self->errors.error_exit = on_error;
    self->errors.emit_message = on_message;
    return guard(read_header, loader, error);
}

static gboolean decode(MsLoader *loader, GError **error)
{
    return guard(read_rows, loader, error);
}

static void close_jpeg(gpointer state)
{
    Jpeg *self = state;
    jpeg_destroy_decompress(&self->jpeg);
    ms_raster_clear(&self->raster);
    g_free(self->inks);
}

const MsLoaderType ms_jpeg_loader = {"JPEG",    "\xff\xd8\xff", NULL,      sizeof(Jpeg),
                                     open_jpeg, decode,         close_jpeg};
