#include "core/prepare/arrange.h"

#include "core/codec/codec.h"
#include "core/prepare/prepare.h"

#define ARRANGE_COST 1

ArrangeParams ms_arrangement(const char *swizzle)
{
    static const char sources[] = "rgba01";
    ArrangeParams params = {.from = {0, 1, 2, 3}};
    for (int c = 0; c < 4 && swizzle[c]; c++) {
        const char *source = strchr(sources, swizzle[c]);
        params.from[c] = source ? (int)(source - sources) : c;
    }
    return params;
}

MsChannels ms_arranged_channels(MsChannels channels, const ArrangeParams *params)
{
    if (ms_keeps_channels(params))
        return channels;
    gboolean grey = (channels & MS_RGB) == MS_RED;
    for (int c = 0; c < 3; c++)
        grey &= params->from[c] < 3 && (params->invert >> c & 1) == (params->invert & 1);
    gboolean full = params->from[3] == FROM_ONE || (params->from[3] == 3 && !(channels & MS_ALPHA));
    gboolean opaque = params->invert & MS_ALPHA ? params->from[3] == FROM_ZERO : full;
    gboolean no_blue = !(params->invert & MS_BLUE) &&
                       (params->from[2] == FROM_ZERO || (params->from[2] == 2 && channels == MS_RG));
    if (no_blue && opaque)
        return MS_RG;
    return (grey ? MS_RED : MS_RGB) | (opaque ? 0 : MS_ALPHA);
}

static MsImage *arrange_as(MsRun *run, MsImage *plain, MsShape shape, const ArrangeParams *params,
                           GError **error)
{
    MsImage *arranged = ms_image_new(shape, error);
    for (guint i = 0; arranged && i < arranged->planes->len; i++)
        ms_run_add(run,
                   &(MsPass){"arrange",
                             {{plain->planes->pdata[i], .span = 1, .flip = params->steps & ARRANGE_FLIP}},
                             {{arranged->planes->pdata[i]}},
                             MS_PARAMS(*params),
                             .cost = ARRANGE_COST});
    return arranged;
}

MsImage *ms_arrange(MsRun *run, MsImage *plain, const ArrangeParams *params, GError **error)
{
    if (!params->steps && ms_keeps_channels(params))
        return ms_image_ref(plain);
    return arrange_as(run, plain, plain->shape, params, error);
}

MsImage *ms_pad(MsRun *run, MsImage *top, int width, int height, GError **error)
{
    MsShape shape = top->shape;
    if (width == shape.width && height == shape.height)
        return ms_image_ref(top);
    shape.width = width;
    shape.height = height;
    ArrangeParams none = ms_arrangement("");
    return arrange_as(run, top, shape, &none, error);
}

static MsImage *unpack_whole(MsRun *run, MsImage *image, GError **error)
{
    g_autoptr(MsImage) plain = ms_decode(run, image, error);
    if (!plain)
        return NULL;
    gboolean floats = plain->shape.format->sample == MS_SAMPLE_F32;
    ArrangeParams params = ms_arrangement(image->swizzle);
    params.steps = image->bottom_up ? ARRANGE_FLIP : 0;
    gboolean xy_normal = image->xy_normal || (image->shape.format->flags & MS_FORMAT_HOLDS_DXT5NM &&
                                              g_str_equal(image->swizzle, "ag01"));
    if (xy_normal)
        params.steps |= ARRANGE_REBUILD_Z;
    if (image->premultiplied)
        params.steps |= ARRANGE_UNPREMULTIPLY | (floats ? ARRANGE_REPAIR : 0);
    params.srgb = image->space == MS_SPACE_SRGB && !floats;
    MsImage *unpacked = ms_arrange(run, plain, &params, error);
    if (unpacked && unpacked != image) {
        ms_image_copy_meaning(unpacked, image);
        unpacked->channels = xy_normal ? MS_RGB : ms_arranged_channels(image->channels, &params);
        unpacked->space = xy_normal ? MS_SPACE_LINEAR : image->space;
        unpacked->bottom_up = unpacked->premultiplied = FALSE;
        unpacked->type = image->type;
        unpacked->part = image->part;
    }
    return unpacked;
}

/* There are no texels but the sketch's, so that is unpacked in the image's stead. */
static MsImage *unpack_sketch(MsRun *run, MsImage *image, GError **error)
{
    g_autoptr(MsImage) stored = ms_image_level(image->sketch, 0);
    ms_image_copy_origin(stored, image);
    g_clear_pointer(&stored->sketch, ms_image_unref);
    MsImage *sketch = unpack_whole(run, stored, error);
    if (!sketch)
        return NULL;
    ms_run_keep_image(run, sketch);
    MsShape shape = image->shape;
    shape.format = sketch->shape.format;
    MsImage *plain = ms_image_new_for_sketch(shape, sketch);
    ms_image_copy_meaning(plain, sketch);
    plain->type = image->type;
    plain->part = image->part;
    return plain;
}

MsImage *ms_unpack(MsRun *run, MsImage *image, GError **error)
{
    return (image->sketch ? unpack_sketch : unpack_whole)(run, image, error);
}

MsImage *ms_unpack_now(const MsContext *context, MsImage *image, GError **error)
{
    g_autoptr(MsRun) run = ms_quiet_run_new(context);
    return ms_run_result(run, ms_unpack(run, image, error), error);
}

MsImage *ms_unpack_for(const MsContext *context, MsImage *image, const MsImage *source, GError **error)
{
    /* The 255 values of a signed byte lie between the 256 of an unsigned one. */
    const MsFormat *own = source->shape.format;
    MsSample sample = own->flags & MS_FORMAT_SIGNED ? MAX(own->sample, MS_SAMPLE_U16) : own->sample;
    if (ms_format_sample_for(image->shape.format, sample) == image->shape.format->sample)
        return ms_unpack_now(context, image, error);
    g_autoptr(MsRun) run = ms_quiet_run_new(context);
    g_autoptr(MsImage) fine = ms_run_result(run, ms_decode_for(run, image, sample, error), error);
    if (!fine)
        return NULL;
    ms_image_copy_origin(fine, image);
    return ms_unpack_now(context, fine, error);
}
