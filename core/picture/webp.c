#include "core/picture/loader.h"

#include <string.h>
#include <webp/decode.h>
#include <webp/demux.h>

/* The decoder gets this much more at a time, so that rows come early and a cancel is seen. */
#define FEED_SIZE (64 * 1024)

typedef struct {
    GBytes *bytes;
    WebPDemuxer *demuxer;
    WebPIterator frame;       /* the first; in an animation it may cover only part of the canvas */
    WebPDecoderConfig config; /* which the decoder points into */
    WebPIDecoder *decoder;
} Webp;

static gboolean recognise(const guint8 *start)
{
    return memcmp(start, "RIFF", 4) == 0 && memcmp(start + 8, "WEBP", 4) == 0;
}

static gboolean is_partial(const MsLoader *loader, const Webp *self)
{
    return self->frame.width != loader->width || self->frame.height != loader->height;
}

static void describe(MsLoader *loader, Webp *self, const WebPBitstreamFeatures *features)
{
    enum { LOSSLESS = 2 };
    loader->image->lossy = features->format != LOSSLESS;
    loader->image->channels = ms_channels_of(TRUE, features->has_alpha || is_partial(loader, self));
    ms_loader_describe(loader, loader->image->lossy ? "YCbCr" : "RGB", 8);
    ms_loader_note_compression(loader, loader->image->lossy ? _("lossy") : _("lossless"));
    ms_loader_note_frames(loader, (guint)self->frame.num_frames);
    WebPChunkIterator profile;
    if (WebPDemuxGetChunk(self->demuxer, "ICCP", 1, &profile))
        ms_loader_set_profile(loader, profile.chunk.bytes, profile.chunk.size);
}

static gboolean open_webp(MsLoader *loader, GError **error)
{
    Webp *self = loader->state;
    guint8 riff[8];
    if (!ms_loader_read(loader, riff, sizeof riff, error) || !ms_loader_seek(loader, 0, error))
        return FALSE;
    self->bytes = ms_loader_bytes(loader, sizeof riff + ms_le32(riff + 4), error);
    if (!self->bytes)
        return FALSE;
    self->demuxer =
        WebPDemux(&(WebPData){g_bytes_get_data(self->bytes, NULL), g_bytes_get_size(self->bytes)});
    WebPBitstreamFeatures features;
    if (!self->demuxer || !WebPDemuxGetFrame(self->demuxer, 1, &self->frame) ||
        WebPGetFeatures(self->frame.fragment.bytes, self->frame.fragment.size, &features) != VP8_STATUS_OK)
        return ms_loader_damaged(loader, _("it has no sound frame"), error);

    MsOutline stored = {WebPDemuxGetI(self->demuxer, WEBP_FF_CANVAS_WIDTH),
                        WebPDemuxGetI(self->demuxer, WEBP_FF_CANVAS_HEIGHT), MS_SAMPLE_U8};
    if (!ms_loader_start(loader, stored, error))
        return FALSE;
    describe(loader, self, &features);
    loader->streams = TRUE;
    return TRUE;
}

static gboolean decode(MsLoader *loader, GError **error)
{
    Webp *self = loader->state;
    const WebPIterator *frame = &self->frame;
    /* A sketch is of the frame's first rows. */
    int rows = ms_loader_keep_first_rows(loader), top = rows < loader->height ? 0 : frame->y_offset;
    gsize pitch = (gsize)loader->width * 4, size = pitch * (gsize)rows;
    gsize corner = top * pitch + (gsize)frame->x_offset * 4;
    guint8 *canvas = ms_loader_row(loader, 0);
    if (is_partial(loader, self))
        memset(canvas, 0, size);

    WebPInitDecoderConfig(&self->config);
    self->config.output = (WebPDecBuffer){MODE_RGBA, .is_external_memory = TRUE,
                                          .u.RGBA = {canvas + corner, (int)pitch, size - corner}};
    self->config.options = (WebPDecoderOptions){
        .use_cropping = rows < frame->height, .crop_width = frame->width, .crop_height = rows};
    self->decoder = WebPIDecode(NULL, 0, &self->config);
    VP8StatusCode status = VP8_STATUS_SUSPENDED;
    for (gsize fed = 0; status == VP8_STATUS_SUSPENDED && fed < frame->fragment.size;) {
        fed = MIN(fed + FEED_SIZE, frame->fragment.size);
        status = WebPIUpdate(self->decoder, frame->fragment.bytes, fed);
        int done = 0;
        WebPIDecGetRGB(self->decoder, &done, NULL, NULL, NULL);
        if (!ms_loader_progress(loader, done, error))
            return FALSE;
    }
    return status == VP8_STATUS_OK || ms_loader_damaged(loader, _("its texels cannot be decoded"), error);
}

static void close_webp(gpointer state)
{
    Webp *self = state;
    WebPIDelete(self->decoder);
    WebPDemuxDelete(self->demuxer);
    g_clear_pointer(&self->bytes, g_bytes_unref);
}

const MsLoaderType ms_webp_loader = {"WebP", NULL, recognise, sizeof(Webp), open_webp, decode, close_webp};
