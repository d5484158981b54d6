#include "core/texture/rules.h"

#include "core/prepare/range.h"

MsImage *ms_encoder_input(MsRun *run, MsImage *picture, const MsAnalysis *analysis, const MsFormat *format,
                          GError **error)
{
    MsSample sample = ms_format_sample_for(format, picture->shape.format->sample);
    return ms_rescale_for(run, picture, analysis, format, sample, error);
}

EncodeParams ms_encode_params(const MsRecipe *recipe, const MsAnalysis *analysis)
{
    EncodeParams params = {{1, 1, 1}};
    if (recipe->encode.weights == MS_WEIGHTS_PERCEPTUAL)
        params = (EncodeParams){{3, 6, 1}};
    params.alpha_weighted = analysis->alpha_is_opacity && analysis->alpha != MS_ALPHA_OPAQUE &&
                            !recipe->prepare.premultiply && recipe->encode.format->channels & MS_ALPHA;
    params.alpha_cutoff = ms_cutoff_byte(&recipe->prepare);
    params.rdo = recipe->encode.rdo;
    params.black = recipe->encode.black && ms_format_takes_black(recipe->encode.format);
    params.alpha_tested = analysis->role == MS_ROLE_CUTOUT;
    params.normals = analysis->role == MS_ROLE_NORMAL;
    return params;
}

static MsScale scale_of(const MsAnalysis *analysis, gboolean keeps_sign)
{
    if (ms_role_is_colour(analysis->role))
        return MS_SCALE_LIGHT;
    if (keeps_sign || (analysis->is_signed && analysis->hdr))
        return MS_SCALE_SIGNED;
    return analysis->hdr ? MS_SCALE_LIGHT : MS_SCALE_UNIT;
}

MsMeasureParams ms_measure_params(const MsAnalysis *analysis, const MsFormat *format)
{
    gboolean keeps_sign =
        analysis->is_signed && format->sample == MS_SAMPLE_F32 && ms_format_range(format).lowest < 0;
    return (MsMeasureParams){
        /* Alpha that is opaque throughout comes back exactly, and is not worth a figure. */
        format->channels & (MS_RGB | analysis->needed),
        analysis->needed,
        .angles = analysis->role == MS_ROLE_NORMAL && !keeps_sign,
        .scale = scale_of(analysis, keeps_sign),
        .counts_dropped = TRUE,
        /* Such a format blackens what it makes clear. Nobody sees that, and it would swamp the figures. */
        .hides_clear = format->flags & MS_FORMAT_ONE_BIT_ALPHA && analysis->alpha_is_opacity,
    };
}

static Sight sight_of(const MsAnalysis *analysis, const MsPreparing *preparing)
{
    if (!analysis->alpha_is_opacity || analysis->alpha == MS_ALPHA_OPAQUE)
        return (Sight){SIGHT_PLAIN};
    if (preparing->premultiply)
        return (Sight){SIGHT_PREMULTIPLIED};
    if (analysis->role != MS_ROLE_CUTOUT || preparing->alpha_cutoff == 0)
        return (Sight){SIGHT_BLENDED};
    /* Halfway between two bytes, where no rounding can tip a texel over. */
    return (Sight){SIGHT_TESTED, ((float)ms_cutoff_byte(preparing) - 0.5f) / 255};
}

MsScoreParams ms_score_params(const MsAnalysis *analysis, const MsPreparing *preparing,
                              const MsFormat *format)
{
    return (MsScoreParams){analysis->needed, sight_of(analysis, preparing),
                           ms_measure_params(analysis, format).scale,
                           .sampler = {ms_role_is_colour(analysis->role), preparing->edges == MS_EDGES_WRAP}};
}

MsMapKind ms_usual_map(const MsAnalysis *analysis, MsSample sample)
{
    if (analysis->role == MS_ROLE_NORMAL)
        return MS_MAP_ANGLE;
    return sample == MS_SAMPLE_F32 && scale_of(analysis, FALSE) == MS_SCALE_LIGHT ? MS_MAP_LOG : MS_MAP_ERROR;
}
