#include "core/codec/codec.h"

#include "core/astc/astc.h"
#include "core/codec/rdo.h"
#include "core/etc1s/encode.h"

#define DECODE_COST 20

static MsImage *new_like(const MsImage *image, const MsFormat *format, GError **error)
{
    MsShape shape = image->shape;
    shape.format = format;
    MsImage *like = ms_image_new(shape, error);
    if (like)
        ms_image_copy_meaning(like, image);
    return like;
}

MsImage *ms_map_texels(MsRun *run, const char *kernel, MsImage *plain, MsSample sample, GError **error)
{
    MsImage *mapped = new_like(plain, ms_format_plain(sample), error);
    for (guint i = 0; mapped && i < plain->planes->len; i++)
        ms_run_add(run, &(MsPass){kernel, {{plain->planes->pdata[i]}}, {{mapped->planes->pdata[i]}}});
    return mapped;
}

MsImage *ms_convert_samples(MsRun *run, MsImage *plain, MsSample sample, GError **error)
{
    if (plain->shape.format->sample == sample)
        return ms_image_ref(plain);
    return ms_map_texels(run, "convert_samples", plain, sample, error);
}

/* A kernel's item is a block, or a word of them where they are smaller. */
static int items_across(const MsPlane *blocks)
{
    return (blocks->width * MIN(blocks->texel_size, 4) + 3) / 4;
}

/* How a kind of blocks is queued. An entry that is NULL stands for one pass a plane, as it is. */
typedef struct {
    void (*encode_image)(MsRun *run, const MsImage *texels, MsImage *encoded, MsQuality quality,
                         const EncodeParams *params);
    void (*encode_plane)(MsRun *run, MsPass pass, const MsImage *encoded, MsQuality quality);
    void (*decode_plane)(MsRun *run, MsPass pass, const MsImage *encoded);
    void (*preload)(MsDevices *devices); /* the kernels that those add */
} Queuing;

static const Queuing queuings[MS_BLOCKS_COUNT] = {
    [MS_BLOCKS_ASTC] = {.encode_plane = ms_astc_add_encoder,
                        .decode_plane = ms_astc_add_decoder,
                        .preload = ms_astc_preload},
    [MS_BLOCKS_ETC1S] = {.encode_image = ms_etc1s_add_encoder},
};

void ms_codec_preload(MsDevices *devices, const MsFormat *format, MsQuality quality)
{
    const MsKernelNames *kernels = &format->codec.kernels;
    if (queuings[format->codec.blocks].preload)
        queuings[format->codec.blocks].preload(devices);
    ms_devices_preload(devices, kernels->encode[quality]);
    ms_devices_preload(devices, kernels->decode);
    ms_devices_preload(devices, kernels->error);
}

static void encode_planes(MsRun *run, const MsImage *texels, MsImage *encoded, MsQuality quality,
                          const EncodeParams *params)
{
    const MsFormat *format = encoded->shape.format;
    const Queuing *queuing = &queuings[format->codec.blocks];
    gboolean searched = ms_rdo_applies(format, params);
    for (guint i = 0; i < texels->planes->len; i++) {
        MsPlane *result = encoded->planes->pdata[i];
        g_autoptr(MsPlane) blocks =
            searched ? ms_plane_new(result->width, result->height, result->texel_size) : ms_plane_ref(result);
        MsPass pass = {ms_format_encoder(format, texels->shape.format->sample, quality, params->black),
                       {{texels->planes->pdata[i], .span = format->block_height}},
                       {{blocks}},
                       items_across(blocks),
                       blocks->height,
                       MS_PARAMS(*params),
                       .cost = format->codec.cost[quality]};
        if (queuing->encode_plane)
            queuing->encode_plane(run, pass, encoded, quality);
        else
            ms_run_add(run, &pass);
        if (searched)
            ms_rdo_add(run, pass.in[0].plane, blocks, encoded, result, params);
    }
}

void ms_encode_into(MsRun *run, const MsImage *texels, MsImage *encoded, MsQuality quality,
                    const EncodeParams *params)
{
    const Queuing *queuing = &queuings[encoded->shape.format->codec.blocks];
    encoded->alpha_unread = params->black;
    (queuing->encode_image ? queuing->encode_image : encode_planes)(run, texels, encoded, quality, params);
}

MsImage *ms_encode(MsRun *run, MsImage *plain, const MsFormat *format, MsQuality quality,
                   const EncodeParams *params, GError **error)
{
    MsSample sample = ms_format_sample_for(format, plain->shape.format->sample);
    g_autoptr(MsImage) texels = ms_convert_samples(run, plain, sample, error);
    if (!texels || format->family == MS_FAMILY_PLAIN)
        return g_steal_pointer(&texels);
    MsImage *encoded = new_like(texels, format, error);
    if (!encoded)
        return NULL;
    encoded->channels = format->channels;
    encoded->lossy |= ms_format_is_compressed(format);
    ms_encode_into(run, texels, encoded, quality, params);
    return encoded;
}

MsImage *ms_decode(MsRun *run, MsImage *encoded, GError **error)
{
    return ms_decode_for(run, encoded, encoded->shape.format->sample, error);
}

MsImage *ms_decode_for(MsRun *run, MsImage *encoded, MsSample source, GError **error)
{
    const MsFormat *format = encoded->shape.format;
    if (format->family == MS_FAMILY_PLAIN)
        return ms_image_ref(encoded);
    const Queuing *queuing = &queuings[format->codec.blocks];
    MsImage *decoded = new_like(encoded, ms_format_plain(ms_format_sample_for(format, source)), error);
    for (guint i = 0; decoded && i < encoded->planes->len; i++) {
        MsPlane *blocks = encoded->planes->pdata[i];
        MsPass pass = {ms_format_kernels(format, source)->decode,
                       {{blocks}},
                       {{decoded->planes->pdata[i], format->block_height}},
                       items_across(blocks),
                       blocks->height,
                       .cost = MIN(DECODE_COST, format->codec.cost[MS_QUALITY_FAST])};
        if (queuing->decode_plane)
            queuing->decode_plane(run, pass, encoded);
        else
            ms_run_add(run, &pass);
    }
    return decoded;
}
