#include "core/astc/hdr.h"

#include "core/astc/shim.h"
#include "core/base/error.h"
#include "core/base/lock.h"
#include "kernels/encode_params.h"

#define BLOCK_SIZE 16
#define DECODE_COST 400
#define MOST_IDLE_CODECS 64

typedef struct {
    MsAstcSettings settings;
    MsAstcCodec *codec;
} Idle;

/* A codec takes milliseconds to make, so they are kept for other tiles, levels and files. */
static GMutex idle_lock;
static GQueue idle_codecs = G_QUEUE_INIT;

static int settings_differ(gconstpointer idle, gconstpointer settings)
{
    return memcmp(&((const Idle *)idle)->settings, settings, sizeof(MsAstcSettings));
}

static const char *take_codec(const MsAstcSettings *settings, Idle **taken)
{
    g_mutex_lock(&idle_lock);
    GList *link = g_queue_find_custom(&idle_codecs, settings, settings_differ);
    *taken = link ? link->data : NULL;
    if (link)
        g_queue_delete_link(&idle_codecs, link);
    g_mutex_unlock(&idle_lock);
    if (*taken)
        return NULL;
    Idle fresh = {*settings};
    const char *trouble = ms_astc_codec_new(settings, &fresh.codec);
    if (!trouble)
        *taken = g_memdup2(&fresh, sizeof fresh);
    return trouble;
}

static void return_codec(Idle *idle)
{
    MS_HOLD(&idle_lock);
    g_queue_push_head(&idle_codecs, idle);
    if (idle_codecs.length > MOST_IDLE_CODECS) {
        g_autofree Idle *oldest = g_queue_pop_tail(&idle_codecs);
        ms_astc_codec_free(oldest->codec);
    }
}

/* One row of blocks. The library takes packed texels only, so they pass through `strip`. */
static const char *run_strip(const MsPass *pass, MsAstcCodec *codec, const Launch *tile, int row,
                             guint8 *strip)
{
    const MsAstcSettings *settings = pass->host_data;
    gboolean decodes = settings->decode_only;
    const MsPlane *texels = decodes ? pass->out[0].plane : pass->in[0].plane;
    const MsPlane *blocks = decodes ? pass->in[0].plane : pass->out[0].plane;
    int left = tile->left * settings->block_width, top = row * settings->block_height;
    int width = MIN(tile->right * settings->block_width, texels->width) - left;
    int height = MIN(settings->block_height, texels->height - top);
    gsize pitch = (gsize)width * (gsize)texels->texel_size, offset = (gsize)left * (gsize)texels->texel_size;

    for (int y = 0; y < height && !decodes; y++)
        memcpy(strip + y * pitch, ms_plane_row(texels, top + y) + offset, pitch);
    const char *trouble = ms_astc_codec_run(codec, settings, strip, width, height,
                                            ms_plane_row(blocks, row) + tile->left * BLOCK_SIZE,
                                            (gsize)(tile->right - tile->left) * BLOCK_SIZE);
    for (int y = 0; y < height && decodes; y++)
        memcpy(ms_plane_row(texels, top + y) + offset, strip + y * pitch, pitch);
    return trouble;
}

static gboolean run_tile(const MsPass *pass, const Launch *tile, GError **error)
{
    const MsAstcSettings *settings = pass->host_data;
    g_autofree guint8 *strip =
        g_malloc_n((gsize)(tile->right - tile->left),
                   (gsize)settings->block_width * settings->block_height * 4 * sizeof(float));
    Idle *idle = NULL;
    const char *trouble = take_codec(settings, &idle);
    for (int row = tile->top; row < tile->bottom && !trouble; row++)
        trouble = run_strip(pass, idle->codec, tile, row, strip);
    g_clear_pointer(&idle, return_codec);
    return !trouble || ms_fail(error, MS_ERROR_UNSUPPORTED, _("the ASTC library failed: %s"), trouble);
}

static void set_host(MsPass *pass, const MsFormat *format, MsAstcSettings settings)
{
    settings.block_width = format->block_width;
    settings.block_height = format->block_height;
    pass->host = run_tile;
    pass->host_data = g_memdup2(&settings, sizeof settings);
    pass->free_host_data = g_free;
}

void ms_astc_set_hdr_encoder(MsPass *pass, const MsFormat *format, MsQuality quality)
{
    const EncodeParams *params = pass->params;
    MsAstcSettings settings = {.quality = (int)quality};
    memcpy(settings.weights, params->weights, sizeof settings.weights);
    set_host(pass, format, settings);
}

void ms_astc_set_hdr_decoder(MsPass *pass, const MsFormat *format)
{
    set_host(pass, format, (MsAstcSettings){.decode_only = TRUE});
    pass->cost = DECODE_COST;
}
