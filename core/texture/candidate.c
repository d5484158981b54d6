#include "core/texture/candidate.h"

#include "core/codec/codec.h"
#include "core/prepare/range.h"
#include "core/target/suit.h"
#include "core/texture/losses.h"
#include "core/texture/rules.h"

struct MsDraft {
    MsRun *run;
    MsPrepared *prepared;
    MsCandidate *candidate;
    MsImage *picture, *texels, *decoded; /* `texels` is the picture as the encoder takes it */
    MsMeasurement *measurement;
    MsScoring *scoring;
};

static MsCandidate *new_candidate(MsImage *blocks, const MsImage *source, const MsAnalysis *analysis)
{
    MsCandidate *candidate = g_new(MsCandidate, 1);
    *candidate = (MsCandidate){{blocks->shape.format},
                               *analysis,
                               blocks->shape,
                               ms_image_ref(blocks),
                               .metrics = MS_METRICS_NONE,
                               .notices = ms_image_notices(source)};
    return candidate;
}

MsCandidate *ms_candidate_of_file(MsImage *image, const MsAnalysis *analysis)
{
    MsCandidate *candidate = new_candidate(image, image, analysis);
    candidate->copied = TRUE;
    return candidate;
}

MsCandidate *ms_candidate_dup(const MsCandidate *candidate)
{
    ms_image_ref(candidate->blocks);
    g_array_ref(candidate->notices);
    return g_memdup2(candidate, sizeof *candidate);
}

void ms_candidate_free(MsCandidate *candidate)
{
    g_clear_pointer(&candidate->blocks, ms_image_unref);
    g_array_unref(candidate->notices);
    g_free(candidate);
}

gboolean ms_candidate_lacks_z(const MsCandidate *candidate)
{
    const MsAnalysis *analysis = &candidate->analysis;
    return analysis->role == MS_ROLE_NORMAL && analysis->needed == MS_RG &&
           (candidate->blocks->channels & MS_RGB) == MS_RG;
}

static MsImage *decode(MsRun *run, const MsCandidate *candidate, MsImage *blocks, GError **error)
{
    g_autoptr(MsImage) plain = candidate->copied ? ms_unpack(run, blocks, error)
                                                 : ms_decode_for(run, blocks, candidate->sample, error);
    MsAnalysis shown = {MS_ROLE_NORMAL, .lacks_z = TRUE};
    return plain && ms_candidate_lacks_z(candidate) ? ms_as_meant(run, plain, &shown, error)
                                                    : g_steal_pointer(&plain);
}

MsImage *ms_candidate_decode(MsRun *run, const MsCandidate *candidate, GError **error)
{
    return decode(run, candidate, candidate->blocks, error);
}

/* Where what a format clips of HDR is counted. */
static MsImage *light_of(const MsDraft *draft)
{
    MsImage *source = draft->prepared->source.image;
    return source->shape.format == ms_format_plain(MS_SAMPLE_F32) ? source : draft->picture;
}

MsDraft *ms_draft_new(MsPrepared *prepared, const MsEncoding *encoding, const MsContext *context,
                      GError **error)
{
    g_autoptr(MsDraft) draft = g_new(MsDraft, 1);
    *draft = (MsDraft){ms_run_new(context), ms_prepared_ref(prepared)};
    if (!(draft->picture = ms_prepared_queue(draft->run, prepared, error)))
        return NULL;
    const MsAnalysis *analysis = &prepared->analysis;
    MsRecipe recipe = {prepared->preparing, *encoding};
    const MsFormat *format = recipe.encode.format = ms_format_for(encoding->format, analysis);
    EncodeParams params = ms_encode_params(&recipe, analysis);
    draft->texels = ms_encoder_input(draft->run, draft->picture, analysis, format, error);
    if (!draft->texels)
        return NULL;
    g_autoptr(MsImage) texels =
        ms_image_new_for_planes(draft->texels->shape, (MsPlane **)draft->texels->planes->pdata);
    ms_image_copy_meaning(texels, draft->texels);
    if (encoding->untagged && texels->space == MS_SPACE_SRGB)
        texels->space = MS_SPACE_UNKNOWN;
    g_autoptr(MsImage) blocks = ms_encode(draft->run, texels, format, encoding->quality, &params, error);
    if (!blocks)
        return NULL;
    ms_run_keep_image(draft->run, blocks);
    if (analysis->hdr)
        ms_run_keep_image(draft->run, light_of(draft));
    draft->candidate = new_candidate(blocks, prepared->source.image, analysis);
    draft->candidate->encoding = recipe.encode;
    draft->candidate->sample = draft->picture->shape.format->sample;
    return g_steal_pointer(&draft);
}

MsImage *ms_draft_decode(MsDraft *draft, GError **error)
{
    if (!(draft->decoded = ms_candidate_decode(draft->run, draft->candidate, error)))
        return NULL;
    ms_run_keep_image(draft->run, draft->decoded);
    return ms_image_ref(draft->decoded);
}

/* A prepared picture's top level on the format's scale. Texels that were rounded or clipped for the encoder
 * would hide that loss. */
static MsImage *exact_of(const MsDraft *draft, MsImage *picture, GError **error)
{
    const MsCandidate *candidate = draft->candidate;
    MsSample encoded = draft->texels->shape.format->sample;
    if (picture == draft->picture && candidate->sample <= encoded)
        return ms_image_ref(draft->texels);
    g_autoptr(MsImage) top = ms_image_level(picture, 0);
    return ms_rescale_for(draft->run, top, &candidate->analysis, candidate->encoding.format,
                          MAX(candidate->sample, encoded), error);
}

static MsScoreParams score_params(const MsDraft *draft)
{
    const MsCandidate *candidate = draft->candidate;
    MsScoreParams params =
        ms_score_params(&candidate->analysis, &draft->prepared->preparing, candidate->encoding.format);
    MsShape content = ms_prepared_content(draft->prepared);
    if (ms_prepared_is_shrunk(draft->prepared)) {
        params.sampler.across = (double)content.width / candidate->shape.width;
        params.sampler.down = (double)content.height / candidate->shape.height;
    } else {
        params.region = (MsRegion){0, 0, content.width, content.height};
    }
    return params;
}

static MsImage *score_reference(const MsDraft *draft, GError **error)
{
    if (!ms_prepared_is_shrunk(draft->prepared))
        return exact_of(draft, draft->picture, error);
    g_autoptr(MsImage) full = ms_prepared_queue_full_size(draft->run, draft->prepared, error);
    return full ? exact_of(draft, full, error) : NULL;
}

/* Queues the score and, unless `figures` is NULL, those. They share one decoded copy, if they need any. */
static gboolean queue_figures(MsDraft *draft, const MsMeasureParams *figures, GError **error)
{
    const MsCandidate *candidate = draft->candidate;
    MsScoreParams params = score_params(draft);
    gboolean shrunk = ms_prepared_is_shrunk(draft->prepared);
    g_autoptr(MsImage) reference = score_reference(draft, error),
                       blocks = ms_image_level(candidate->blocks, 0);
    if (!reference)
        return FALSE;
    gboolean as_blocks =
        !shrunk && candidate->analysis.role != MS_ROLE_NORMAL && ms_scores_blocks(reference, blocks, &params);
    g_autoptr(MsImage) compared = draft->decoded ? ms_image_ref(draft->decoded)
                                  : as_blocks    ? ms_image_ref(blocks)
                                                 : decode(draft->run, candidate, blocks, error);
    if (!compared)
        return FALSE;
    if (figures) {
        g_autoptr(MsImage) exact = shrunk ? exact_of(draft, draft->picture, error) : ms_image_ref(reference);
        if (!exact ||
            !(draft->measurement = ms_measurement_new(draft->run, exact, compared, 0, figures, error)))
            return FALSE;
    }
    params.measured = draft->measurement;
    draft->scoring = ms_scoring_new(draft->run, reference, compared, &params, error);
    return draft->scoring != NULL;
}

gboolean ms_draft_score(MsDraft *draft, GError **error)
{
    return queue_figures(draft, NULL, error);
}

gboolean ms_draft_measure(MsDraft *draft, gboolean ssim, GError **error)
{
    MsMeasureParams params =
        ms_measure_params(&draft->candidate->analysis, draft->candidate->encoding.format);
    params.ssim = ssim;
    return queue_figures(draft, &params, error);
}

gboolean ms_draft_follow(MsDraft *draft, GError **error)
{
    return ms_run_follow(draft->run, ms_image_plane(draft->prepared->source.image, 0, 0), error);
}

gboolean ms_draft_adopt(MsDraft *draft, MsPrepared *prepared, const MsEncoding *encoding)
{
    if (!ms_analysis_equal(&prepared->analysis, &draft->prepared->analysis) ||
        !ms_preparing_equal(&prepared->preparing, &draft->prepared->preparing) ||
        !ms_encoding_equal(encoding, &draft->candidate->encoding))
        return FALSE;
    ms_prepared_unref(draft->prepared);
    draft->prepared = ms_prepared_ref(prepared);
    draft->candidate->analysis = prepared->analysis;
    return TRUE;
}

MsCandidate *ms_draft_finish(MsDraft *draft, GError **error)
{
    if (!ms_run_finish(draft->run, error))
        return NULL;
    MsCandidate *candidate = g_steal_pointer(&draft->candidate);
    if (draft->measurement)
        candidate->metrics = ms_measurement_metrics(draft->measurement);
    if (draft->scoring)
        candidate->metrics.score = ms_scoring_result(draft->scoring);
    if (ms_replaces_floats(&candidate->analysis))
        ms_metrics_deny_equality(&candidate->metrics);
    ms_tell_losses(candidate, draft->prepared, light_of(draft));
    return candidate;
}

void ms_draft_free(MsDraft *draft)
{
    ms_run_free(draft->run);
    ms_prepared_unref(draft->prepared);
    g_clear_pointer(&draft->candidate, ms_candidate_free);
    g_clear_pointer(&draft->picture, ms_image_unref);
    g_clear_pointer(&draft->texels, ms_image_unref);
    g_clear_pointer(&draft->decoded, ms_image_unref);
    g_clear_pointer(&draft->measurement, ms_measurement_free);
    g_clear_pointer(&draft->scoring, ms_scoring_free);
    g_free(draft);
}
