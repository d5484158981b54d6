#include "ui/model/attempt.h"

#include "core/texture/beside.h"
#include "core/texture/compare.h"
#include "core/texture/copy.h"
#include "core/texture/download.h"

void ms_attempt_free(MsAttempt *attempt)
{
    g_clear_pointer(&attempt->candidate, ms_candidate_free);
    g_object_unref(attempt->cancellable);
    g_ptr_array_unref(attempt->waiters);
    g_clear_pointer(&attempt->live, ms_image_unref);
    g_clear_pointer(&attempt->base, ms_prepared_unref);
    g_clear_pointer(&attempt->prepared, ms_prepared_unref);
    g_clear_pointer(&attempt->outcome, ms_outcome_free);
    g_free(attempt);
}

static void on_progress(double fraction, gpointer data)
{
    g_atomic_int_set(&((MsAttempt *)data)->per_mille, (int)(1000 * fraction));
}

static double encoding_seconds(const MsCandidate *candidate, MsTimeline *timeline)
{
    return ms_timeline_seconds(timeline,
                               ms_format_encoder(candidate->shape.format, candidate->sample,
                                                 candidate->encoding.quality, candidate->encoding.black));
}

static gboolean needs_drawing(const MsAttempt *attempt)
{
    if (attempt->order.recipe.encode.format)
        return ms_needs_drawing(attempt->prepared, attempt->base);
    const MsShape *original = &attempt->base->picture->shape;
    MsShape file = attempt->candidate->shape;
    if (attempt->prepared)
        file = ms_prepared_shape(&attempt->prepared->preparing, &file, file.format);
    return !attempt->alone && (file.width != original->width || file.height != original->height) &&
           ms_check_comparable(original, &file, NULL);
}

static void decode(MsAttempt *attempt, const MsContext *context, GError **error)
{
    g_autoptr(MsRun) run = ms_run_new(context);
    gboolean painted = !attempt->order.recipe.encode.format && attempt->prepared;
    MsImage *picture = painted ? ms_prepared_queue(run, attempt->prepared, error)
                               : ms_candidate_decode(run, attempt->candidate, error);
    if (picture && needs_drawing(attempt)) {
        g_autoptr(MsImage) own = ms_run_result(run, picture, error);
        if (own && !attempt->order.recipe.encode.format &&
            own->shape.width > attempt->base->picture->shape.width)
            attempt->candidate->metrics.score = ms_score_larger(own, attempt->base, context, error);
        picture = own && !*error ? ms_draw_beside(run, own, attempt->prepared, attempt->base, error) : NULL;
        attempt->outcome->redrawn = TRUE;
    }
    attempt->outcome->decoded = ms_run_result(run, picture, error);
}

static MsCandidate *draft_blocks(MsAttempt *attempt, const MsContext *context, GError **error)
{
    MsOutcome *outcome = attempt->outcome;
    g_autoptr(MsDraft) draft = ms_draft_new(attempt->prepared, &attempt->order.recipe.encode, context, error);
    g_autoptr(MsImage) decoded =
        draft && attempt->shown && !outcome->redrawn ? ms_draft_decode(draft, error) : NULL;
    if (*error || !ms_draft_measure(draft, FALSE, error))
        return NULL;
    g_atomic_pointer_set(&attempt->live, decoded ? ms_image_ref(decoded) : NULL);
    MsCandidate *candidate = ms_draft_finish(draft, error);
    if (candidate) {
        outcome->decoded = g_steal_pointer(&decoded);
        outcome->seconds = encoding_seconds(candidate, outcome->timeline);
    }
    return candidate;
}

/* Blocks that are copied are shown whatever the container would say to them. */
static void encode(MsAttempt *attempt, const MsContext *context, GError **error)
{
    MsRecipe recipe = {attempt->order.recipe.prepare, attempt->order.recipe.encode};
    attempt->outcome->redrawn = needs_drawing(attempt);
    attempt->candidate = ms_can_copy(attempt->prepared->source.image, &recipe)
                             ? ms_copy_blocks(attempt->prepared, &recipe, context, error)
                             : draft_blocks(attempt, context, error);
    if (attempt->candidate && !attempt->outcome->decoded && attempt->shown)
        decode(attempt, context, error);
}

static void weigh_download(MsAttempt *attempt, const MsContext *context, GError **error)
{
    const MsImage *blocks = attempt->candidate->blocks;
    double start = ms_now();
    attempt->outcome->download = ms_download_size(blocks, &attempt->order.recipe.write, context, error);
    ms_timeline_add_since(context->timeline, "zstd", start, ms_shape_size(&blocks->shape));
}

static void carry_out(gpointer data, const MsContext *context, GError **error)
{
    MsAttempt *attempt = data;
    if (attempt->order.kind == MS_ORDER_PREPARE) {
        ms_prepared_make(attempt->prepared, context, error);
        return;
    }
    (attempt->order.kind == MS_ORDER_ENCODE ? encode : decode)(attempt, context, error);
    if (!*error && attempt->weighed)
        weigh_download(attempt, context, error);
    if (!*error)
        attempt->outcome->candidate = g_steal_pointer(&attempt->candidate);
}

void ms_attempt_start(MsAttempt *attempt, MsDevices *devices, gpointer owner, MsDoneFunc done)
{
    attempt->cancellable = g_cancellable_new();
    attempt->waiters = g_ptr_array_new_with_free_func(g_object_unref);
    attempt->outcome = g_new(MsOutcome, 1);
    *attempt->outcome =
        (MsOutcome){attempt->order.recipe, (attempt->base ? attempt->base : attempt->prepared)->preparing,
                    ms_timeline_new()};
    MsContext context = {devices, attempt->cancellable, attempt->outcome->timeline, on_progress, attempt};
    ms_in_background(owner, context, carry_out, done, attempt);
}
