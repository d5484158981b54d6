#include "core/job/job.h"

#include "core/base/error.h"
#include "core/job/choice.h"
#include "core/job/codec.h"
#include "core/job/copy.h"
#include "core/job/notices.h"
#include "core/job/range.h"

/* Enough of a loading picture to guess from. A wrong guess costs only what ran during the reading. */
#define FIRST_ROWS 64

static MsResult *new_result(const MsJob *job)
{
    MsResult *result = g_atomic_rc_box_new0(MsResult);
    result->recipe = job->recipe;
    result->metrics = MS_METRICS_NONE;
    result->notices = ms_image_notices(job->source);
    return result;
}

MsResult *ms_result_ref(MsResult *result)
{
    return g_atomic_rc_box_acquire(result);
}

static void clear_result(gpointer data)
{
    MsResult *result = data;
    g_clear_pointer(&result->prepared, ms_image_unref);
    g_clear_pointer(&result->encoded, ms_image_unref);
    g_clear_pointer(&result->decoded, ms_image_unref);
    g_ptr_array_unref(result->notices);
}

void ms_result_unref(MsResult *result)
{
    g_atomic_rc_box_release_full(result, clear_result);
}

MsRun *ms_side_run_new(const MsContext *context)
{
    return ms_run_new(&(MsContext){context->devices, context->cancellable, context->timeline});
}

MsImage *ms_finish_image(MsRun *run, MsImage *image, GError **error)
{
    g_autoptr(MsImage) owned = image;
    if (!owned)
        return NULL;
    ms_run_keep_image(run, owned);
    return ms_run_finish(run, error) ? g_steal_pointer(&owned) : NULL;
}

MsImage *ms_unpack_now(const MsContext *context, MsImage *image, GError **error)
{
    g_autoptr(MsRun) run = ms_side_run_new(context);
    return ms_finish_image(run, ms_unpack(run, image, error), error);
}

MsImage *ms_unpack_for(const MsContext *context, MsImage *image, const MsImage *source, GError **error)
{
    /* The 255 values of a signed byte lie between the 256 of an unsigned one. */
    const MsFormat *own = source->shape.format;
    MsSample sample = own->flags & MS_FORMAT_SIGNED ? MAX(own->sample, MS_SAMPLE_U16) : own->sample;
    if (ms_format_sample_for(image->shape.format, sample) == image->shape.format->sample)
        return ms_unpack_now(context, image, error);
    g_autoptr(MsRun) run = ms_side_run_new(context);
    g_autoptr(MsImage) fine = ms_finish_image(run, ms_decode_for(run, image, sample, error), error);
    if (!fine)
        return NULL;
    ms_image_copy_origin(fine, image);
    return ms_unpack_now(context, fine, error);
}

static MsResult *copy_job(const MsJob *job, const MsContext *context, GError **error)
{
    g_autoptr(MsResult) result = new_result(job);
    if (!ms_copy_blocks(job, result, context, error))
        return NULL;
    if (job->keep_prepared || job->keep_decoded) {
        result->decoded = ms_unpack_now(context, result->encoded, error);
        if (!result->decoded)
            return NULL;
        result->prepared = ms_image_ref(result->decoded);
    }
    if (job->started)
        job->started(result, context->user_data);
    return g_steal_pointer(&result);
}

static gboolean makes_mips(const MsRecipe *recipe)
{
    return !recipe->no_mips && recipe->levels != 1 && (!recipe->container || recipe->container->mips);
}

MsShape ms_outcome_shape(const MsRecipe *recipe, const MsShape *source, const MsFormat *format)
{
    MsShape shape = *source;
    shape.format = format;
    ms_prepared_size(recipe, &shape.width, &shape.height);
    if (!makes_mips(recipe))
        shape.levels = 1;
    else if (!ms_keeps_mips(recipe, source))
        shape.levels = ms_full_levels(MAX(shape.width, shape.depth), shape.height);
    shape.levels = ms_recipe_levels(recipe, shape.levels);
    return shape;
}

static gboolean can_reuse(const MsJob *job)
{
    if (!job->earlier || !job->earlier->prepared || job->earlier->copied)
        return FALSE;
    const MsRecipe *before = &job->earlier->recipe;
    MsRecipe now = job->recipe;
    now.no_mips = !makes_mips(&now);
    now.format = before->format;
    now.container = before->container;
    now.quality = before->quality;
    now.weights = before->weights;
    now.file = before->file;
    return ms_recipe_equal(&now, before);
}

/* Settles the format and the mips, and refuses what the container cannot hold before any work is done. */
static gboolean settle(const MsJob *job, MsResult *result, MsShape *shape, GError **error)
{
    MsRecipe *recipe = &result->recipe;
    recipe->no_mips = !makes_mips(recipe);
    if (job->prepare_only)
        return TRUE;
    if (!recipe->format && !(recipe->format = ms_auto_format(&result->analysis, recipe->container, error)))
        return FALSE;
    if (result->analysis.hdr && ms_format_hdr_twin(recipe->format))
        recipe->format = ms_format_hdr_twin(recipe->format);
    *shape = ms_outcome_shape(recipe, &job->source->shape, recipe->format);
    return !recipe->container || ms_container_check(recipe->container, shape, error);
}

EncodeParams ms_encode_params(const MsRecipe *recipe, const MsAnalysis *analysis)
{
    EncodeParams params = {{1, 1, 1}};
    if (recipe->weights == MS_WEIGHTS_PERCEPTUAL)
        params = (EncodeParams){{3, 6, 1}};
    params.alpha_weighted = analysis->alpha_is_opacity && analysis->alpha != MS_ALPHA_OPAQUE &&
                            !recipe->premultiply && recipe->format->channels & MS_ALPHA;
    params.alpha_cutoff = ms_cutoff_byte(recipe);
    return params;
}

MsMeasureParams ms_measure_params(const MsAnalysis *analysis, const MsFormat *format)
{
    gboolean keeps_sign =
        analysis->is_signed && format->sample == MS_SAMPLE_F32 && ms_format_range(format).lowest < 0;
    /* Alpha that is opaque throughout comes back exactly, and is not worth a figure. */
    MsMeasureParams params = {format->channels & (MS_RGB | analysis->needed), analysis->needed,
                              .angles = analysis->role == MS_ROLE_NORMAL && !keeps_sign,
                              .counts_dropped = TRUE};
    if (!ms_role_is_colour(analysis->role))
        params.scale = keeps_sign || (analysis->is_signed && analysis->hdr) ? MS_SCALE_SIGNED
                       : analysis->hdr                                      ? MS_SCALE_LIGHT
                                                                            : MS_SCALE_UNIT;
    return params;
}

static MsImage *queue_decoding(MsRun *run, const MsResult *result, MsImage *encoded, GError **error)
{
    g_autoptr(MsImage) decoded = ms_decode_for(run, encoded, result->prepared->shape.format->sample, error);
    if (decoded && result->analysis.role == MS_ROLE_NORMAL && result->analysis.needed == MS_RG &&
        encoded->shape.format->channels == MS_RG)
        return ms_rebuild_z(run, decoded, error);
    return g_steal_pointer(&decoded);
}

static MsMeasurement *queue_encoding(MsRun *run, const MsJob *job, MsResult *result, GError **error)
{
    const MsRecipe *recipe = &result->recipe;
    const MsAnalysis *analysis = &result->analysis;
    EncodeParams params = ms_encode_params(recipe, analysis);
    MsSample sample = ms_format_sample_for(recipe->format, result->prepared->shape.format->sample);
    g_autoptr(MsImage) texels =
        ms_rescale_for(run, result->prepared, analysis, recipe->format, sample, error);
    if (!texels ||
        !(result->encoded = ms_encode(run, texels, recipe->format, recipe->quality, &params, error)))
        return NULL;
    ms_run_keep_image(run, result->encoded);

    MsMeasureParams measure = ms_measure_params(analysis, recipe->format);
    measure.ssim = job->ssim;
    g_autoptr(MsImage) compared = ms_image_level(result->encoded, 0);
    /* Such a format blackens what it makes clear. Nobody sees that, and it would swamp the figures. */
    gboolean hides_clear = recipe->format->flags & MS_FORMAT_ONE_BIT_ALPHA && analysis->alpha_is_opacity;
    if (job->keep_decoded || measure.angles || hides_clear) {
        MsImage *decoded = queue_decoding(run, result, job->keep_decoded ? result->encoded : compared, error);
        if (!decoded)
            return NULL;
        ms_image_unref(compared);
        compared = decoded;
    }
    if (job->keep_decoded) {
        result->decoded = ms_image_ref(compared);
        ms_run_keep_image(run, compared);
    }
    /* Texels that were rounded or clipped for the encoder would hide that loss. */
    g_autoptr(MsImage) top = ms_image_level(result->prepared, 0);
    MsSample own = top->shape.format->sample;
    g_autoptr(MsImage) exact =
        own > sample ? ms_rescale_for(run, top, analysis, recipe->format, own, error) : ms_image_ref(texels);
    if (!exact)
        return NULL;
    g_autoptr(MsImage) reference =
        hides_clear ? ms_hide_clear(run, compared, exact, error) : ms_image_ref(exact);
    return reference ? ms_measurement_new(run, reference, compared, 0, &measure, error) : NULL;
}

/* Gives NULL with no error if the whole picture turned out to need another analysis, which it leaves in
 * *analysis. */
static MsResult *attempt(const MsJob *job, MsImage *plain, MsAnalysis *analysis, gboolean loading,
                         const MsContext *context, GError **error)
{
    g_autoptr(MsResult) result = new_result(job);
    g_autoptr(MsRun) run = ms_run_new(context);
    g_autoptr(MsMeasurement) measurement = NULL;
    result->analysis = *analysis;
    MsShape shape = job->source->shape;
    /* The first rows may suggest a format that the container lacks, and are no ground for a refusal. */
    gboolean guessing = loading && !job->recipe.format;
    if (!settle(job, result, &shape, guessing ? NULL : error)) {
        if (guessing && ms_image_wait(plain, context->cancellable, error))
            *analysis = ms_analyse(plain, job->name, &job->recipe, ms_devices_pool(context->devices));
        return NULL;
    }
    if (!job->prepare_only)
        ms_run_expect(run,
                      ms_encode_cost(shape.format, job->recipe.quality) * (double)ms_shape_size(&shape) / 16);

    result->prepared = plain ? ms_prepare(run, plain, &result->recipe, analysis, error)
                             : ms_image_ref(job->earlier->prepared);
    if (!result->prepared || (!job->prepare_only && !(measurement = queue_encoding(run, job, result, error))))
        return NULL;
    gboolean keeps_prepared = job->keep_prepared || job->prepare_only;
    if (keeps_prepared || analysis->hdr)
        ms_run_keep_image(run, result->prepared);
    else
        g_clear_pointer(&result->prepared, ms_image_unref);
    if (job->started)
        job->started(result, context->user_data);

    if (loading) {
        if (!ms_run_follow(run, ms_image_plane(job->source, 0, 0), error))
            return NULL;
        *analysis = ms_analyse(plain, job->name, &job->recipe, ms_devices_pool(context->devices));
        if (!ms_analysis_equal(analysis, &result->analysis))
            return NULL;
        result->analysis = *analysis;
    }
    if (!ms_run_finish(run, error))
        return NULL;
    ms_tell_preparing(&result->analysis, job->source, result->notices);
    if (measurement) {
        result->metrics = ms_measurement_metrics(measurement);
        if (ms_replaces_floats(&result->analysis))
            ms_metrics_deny_equality(&result->metrics);
        ms_notice_losses(result, job->source);
    }
    if (!keeps_prepared)
        g_clear_pointer(&result->prepared, ms_image_unref);
    return g_steal_pointer(&result);
}

static MsResult *encode_job(const MsJob *job, const MsContext *context, GError **error)
{
    if (can_reuse(job)) {
        MsAnalysis known = job->earlier->analysis;
        return attempt(job, NULL, &known, FALSE, context, error);
    }
    gboolean needs_all_levels = makes_mips(&job->recipe) && ms_keeps_mips(&job->recipe, &job->source->shape);
    g_autoptr(MsImage) needed = needs_all_levels ? ms_image_ref(job->source) : ms_image_level(job->source, 0);
    g_autoptr(MsImage) plain = ms_unpack_for(context, needed, needed, error);
    MsPlane *rows = plain ? ms_image_plane(plain, 0, 0) : NULL;
    if (!plain || !ms_plane_wait(rows, FIRST_ROWS, context->cancellable, error))
        return NULL;

    gboolean loading = ms_plane_rows(rows) < rows->height;
    double start = ms_now();
    MsAnalysis analysis = ms_analyse(plain, job->name, &job->recipe, ms_devices_pool(context->devices));
    ms_timeline_add_since(context->timeline, "analyse", start, (guint64)ms_plane_rows(rows) * rows->pitch);
    g_autoptr(GError) failure = NULL;
    MsResult *result = attempt(job, plain, &analysis, loading, context, &failure);
    if (failure)
        g_propagate_error(error, g_steal_pointer(&failure));
    else if (!result)
        result = attempt(job, plain, &analysis, FALSE, context, error);
    return result;
}

MsResult *ms_job_run(const MsJob *job, const MsContext *context, GError **error)
{
    MsResult *result = ms_job_is_copy(job) ? copy_job(job, context, error) : encode_job(job, context, error);
    if (result && result->encoded)
        ms_notice_lost_marks(result);
    return result;
}
