#include "ui/model/attempt.h"

#include "core/texture/copy.h"

void ms_attempt_free(MsAttempt *attempt)
{
    g_clear_pointer(&attempt->candidate, ms_candidate_free);
    g_object_unref(attempt->cancellable);
    g_ptr_array_unref(attempt->waiters);
    g_clear_pointer(&attempt->live, ms_image_unref);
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
    return ms_timeline_seconds(
        timeline,
        ms_format_kernels(candidate->shape.format, candidate->sample)->encode[candidate->encoding.quality]);
}

static void decode(MsAttempt *attempt, const MsContext *context, GError **error)
{
    g_autoptr(MsRun) run = ms_run_new(context);
    MsImage *picture = attempt->painted ? ms_prepared_queue(run, attempt->prepared, error)
                                        : ms_candidate_decode(run, attempt->candidate, error);
    if ((attempt->outcome->decoded = ms_run_result(run, picture, error)))
        attempt->outcome->candidate = g_steal_pointer(&attempt->candidate);
}

static void encode(MsAttempt *attempt, const MsContext *context, GError **error)
{
    const MsRecipe *recipe = &attempt->order.recipe;
    if (ms_can_copy(attempt->prepared->source.image, recipe)) {
        if ((attempt->candidate = ms_copy_blocks(attempt->prepared, recipe, context, error)))
            decode(attempt, context, error);
        return;
    }
    g_autoptr(MsDraft) draft = ms_draft_new(attempt->prepared, &recipe->encode, context, error);
    g_autoptr(MsImage) decoded = draft && attempt->shown ? ms_draft_decode(draft, error) : NULL;
    if (*error || !ms_draft_measure(draft, !attempt->order.interim, error))
        return;
    g_atomic_pointer_set(&attempt->live, decoded ? ms_image_ref(decoded) : NULL);
    MsOutcome *outcome = attempt->outcome;
    if (!(outcome->candidate = ms_draft_finish(draft, error)))
        return;
    outcome->decoded = g_steal_pointer(&decoded);
    outcome->seconds = encoding_seconds(outcome->candidate, outcome->timeline);
}

static void carry_out(gpointer data, const MsContext *context, GError **error)
{
    MsAttempt *attempt = data;
    if (attempt->order.kind == MS_ORDER_PREPARE)
        ms_prepared_make(attempt->prepared, context, error);
    else
        (attempt->order.kind == MS_ORDER_ENCODE ? encode : decode)(attempt, context, error);
}

void ms_attempt_start(MsAttempt *attempt, MsDevices *devices, gpointer owner, MsDoneFunc done)
{
    attempt->cancellable = g_cancellable_new();
    attempt->waiters = g_ptr_array_new_with_free_func(g_object_unref);
    attempt->outcome = g_new(MsOutcome, 1);
    *attempt->outcome =
        (MsOutcome){attempt->order.recipe, ms_timeline_new(), .interim = attempt->order.interim};
    MsContext context = {devices, attempt->cancellable, attempt->outcome->timeline, on_progress, attempt};
    ms_in_background(owner, context, carry_out, done, attempt);
}
