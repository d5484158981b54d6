#include "core/video/frame.h"

#include "core/base/error.h"
#include "core/codec/codec.h"
#include "core/device/mirror.h"
#include "core/target/suit.h"
#include "core/texture/rules.h"

#define WIDEN_COST 2

void ms_frame_clear(MsFrame *frame)
{
    for (int i = 0; i < MS_FRAME_PLANES; i++)
        g_clear_pointer(&frame->packed[i], ms_plane_unref);
    g_clear_pointer(&frame->rgba, ms_plane_unref);
    g_clear_pointer(&frame->blocks, ms_plane_unref);
}

gboolean ms_frame_begin(MsFrame *frame, MsDevices *devices, GError **error)
{
    /* A GPU may start in mid-stream, and only then can memory be pinned. */
    if (!frame->has_met_gpu && ms_devices_have_gpu(devices)) {
        frame->has_met_gpu = TRUE;
        ms_frame_clear(frame);
    }
    frame->fresh = !frame->packed[0];
    for (int i = 0; i < ms_frame_planes(&frame->spec); i++) {
        MsFramePlane plane = ms_frame_plane(&frame->spec, i);
        if (!frame->packed[i])
            frame->packed[i] = ms_devices_new_plane(devices, plane.words, plane.rows, 4);
        if (!frame->packed[i]->data)
            return ms_fail(error, MS_ERROR_TOO_LARGE, _("there is not enough memory for %dx%d texels"),
                           frame->spec.width, frame->spec.height);
        ms_mirrors_invalidate(frame->packed[i]);
    }
    return TRUE;
}

MsAnalysis ms_frame_analysis(const MsFrameSpec *spec, MsRole role)
{
    gboolean alpha = spec->layout->packing == PACKING_FOUR;
    return (MsAnalysis){role, .alpha = alpha ? MS_ALPHA_SOFT : MS_ALPHA_OPAQUE,
                        .alpha_is_opacity = alpha && ms_role_is_colour(role),
                        .needed = alpha ? MS_RGBA : MS_RGB};
}

gboolean ms_frame_settle(const MsFrameSpec *spec, MsRecipe *recipe, GError **error)
{
    if (recipe->prepare.role == MS_ROLE_AUTO)
        recipe->prepare.role = MS_ROLE_COLOR;
    MsAnalysis analysis = ms_frame_analysis(spec, recipe->prepare.role);
    if (!recipe->encode.format)
        recipe->encode.format = ms_auto_format(&analysis, recipe->write.container, error);
    return recipe->encode.format != NULL;
}

static MsImage *queue_widening(MsRun *run, MsFrame *frame)
{
    const MsFrameSpec *spec = &frame->spec;
    if (!frame->rgba)
        frame->rgba = ms_frame_is_rgba(spec) ? ms_plane_ref(frame->packed[0])
                                             : ms_plane_new(spec->width, spec->height, 4);
    if (!ms_frame_is_rgba(spec)) {
        WidenParams params = ms_widen_params(spec);
        MsPass pass = {"widen_frame", .out = {{frame->rgba}}, .columns = ms_widen_columns(spec),
                       MS_PARAMS(params), .cost = WIDEN_COST};
        /* With an odd height, halved chroma is not quite in proportion. */
        for (int i = 0; i < ms_frame_planes(spec); i++)
            pass.in[i] = (MsInput){frame->packed[i], .margin = i > 0 ? spec->layout->chroma_shift_y : 0,
                                   .flip = spec->bottom_up};
        ms_run_add(run, &pass);
    }
    MsImage *picture = ms_image_new_for_planes(
        (MsShape){ms_format_plain(MS_SAMPLE_U8), spec->width, spec->height}, &frame->rgba);
    picture->channels = ms_frame_analysis(spec, MS_ROLE_COLOR).needed;
    /* The next frame uses the same memory. */
    ms_run_hold_image(run, picture);
    return picture;
}

MsImage *ms_frame_picture(MsFrame *frame, const MsContext *context, GError **error)
{
    g_autoptr(MsRun) run = ms_run_new(context);
    return ms_run_result(run, queue_widening(run, frame), error);
}

/* As ms_encode() does, but into the frame's own plane. */
static MsImage *queue_encoding(MsRun *run, MsFrame *frame, MsImage *texels, const MsRecipe *recipe,
                               const EncodeParams *params)
{
    MsShape shape = texels->shape;
    const MsFormat *format = shape.format = recipe->encode.format;
    if (!frame->blocks)
        frame->blocks = ms_devices_new_plane(ms_run_context(run)->devices, ms_shape_columns(&shape, 0),
                                             ms_shape_rows(&shape, 0), format->block_size);
    MsImage *encoded = ms_image_new_for_planes(shape, &frame->blocks);
    ms_image_copy_meaning(encoded, texels);
    ms_encode_into(run, texels, encoded, recipe->encode.quality, params);
    return encoded;
}

MsImage *ms_frame_blocks(MsFrame *frame, const MsRecipe *recipe, const MsContext *context, GError **error)
{
    MsPreparing top_only = recipe->prepare;
    top_only.no_mips = TRUE;
    MsAnalysis analysis = ms_frame_analysis(&frame->spec, recipe->prepare.role);
    g_autoptr(MsRun) run = ms_run_new(context);
    g_autoptr(MsImage) picture = queue_widening(run, frame);
    g_autoptr(MsImage) prepared = ms_prepare(run, picture, &top_only, &analysis, error);
    g_autoptr(MsImage) texels =
        prepared ? ms_encoder_input(run, prepared, &analysis, recipe->encode.format, error) : NULL;
    if (!texels)
        return NULL;
    EncodeParams params = ms_encode_params(recipe, &analysis);
    return ms_run_result(
        run,
        ms_format_is_compressed(recipe->encode.format)
            ? queue_encoding(run, frame, texels, recipe, &params)
            : ms_encode(run, texels, recipe->encode.format, recipe->encode.quality, &params, error),
        error);
}
