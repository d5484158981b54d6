#include "ui/model/work.h"

#include "core/base/lock.h"
#include "core/texture/copy.h"

static void free_work(gpointer data)
{
    MsWork *work = data;
    g_clear_pointer(&work->candidate, ms_candidate_free);
    g_object_unref(work->cancellable);
    g_ptr_array_unref(work->waiters);
    g_clear_pointer(&work->live, ms_image_unref);
    g_clear_pointer(&work->prepared, ms_prepared_unref);
    g_clear_pointer(&work->outcome, ms_outcome_free);
    g_mutex_clear(&work->lock);
    g_free(work);
}

static void on_progress(double fraction, gpointer data)
{
    g_atomic_int_set(&((MsWork *)data)->per_mille, (int)(1000 * fraction));
}

MsImage *ms_work_ref_live(MsWork *work)
{
    MS_HOLD(&work->lock);
    return work->live ? ms_image_ref(work->live) : NULL;
}

static double encoding_seconds(const MsCandidate *candidate, MsTimeline *timeline)
{
    return ms_timeline_seconds(
        timeline,
        ms_format_kernels(candidate->shape.format, candidate->sample)->encode[candidate->encoding.quality]);
}

static void decode(MsWork *work, const MsContext *context, GError **error)
{
    g_autoptr(MsRun) run = ms_run_new(context);
    MsImage *picture = work->painted ? ms_prepared_queue(run, work->prepared, error)
                                     : ms_candidate_decode(run, work->candidate, error);
    if ((work->outcome->decoded = ms_run_result(run, picture, error)))
        work->outcome->candidate = g_steal_pointer(&work->candidate);
}

static void encode(MsWork *work, const MsContext *context, GError **error)
{
    const MsRecipe *recipe = &work->order.recipe;
    if (ms_can_copy(work->prepared->source.image, recipe)) {
        if ((work->candidate = ms_copy_blocks(work->prepared, recipe, context, error)))
            decode(work, context, error);
        return;
    }
    g_autoptr(MsDraft) draft = ms_draft_new(work->prepared, &recipe->encode, context, error);
    g_autoptr(MsImage) decoded = draft && work->shown ? ms_draft_decode(draft, error) : NULL;
    if (*error || !ms_draft_measure(draft, !work->order.preview, error))
        return;
    g_mutex_lock(&work->lock);
    work->live = decoded ? ms_image_ref(decoded) : NULL;
    g_mutex_unlock(&work->lock);
    MsOutcome *outcome = work->outcome;
    if (!(outcome->candidate = ms_draft_finish(draft, error)))
        return;
    outcome->decoded = g_steal_pointer(&decoded);
    outcome->seconds = encoding_seconds(outcome->candidate, outcome->timeline);
}

static void work_in_thread(GTask *task, gpointer owner, gpointer data, GCancellable *cancellable)
{
    MsWork *work = data;
    /* The last reference may wait for a driver, so it is not for the main thread to drop. */
    g_autoptr(MsDevices) devices = g_steal_pointer(&work->devices);
    g_autoptr(GError) error = NULL;
    MsOutcome *outcome = work->outcome = g_new(MsOutcome, 1);
    *outcome = (MsOutcome){work->order.recipe, ms_timeline_new(), .preview = work->order.preview};
    MsContext context = {devices, work->cancellable, outcome->timeline, on_progress, work};
    if (work->order.task == MS_TASK_PREPARE)
        ms_prepared_make(work->prepared, &context, &error);
    else
        (work->order.task == MS_TASK_ENCODE ? encode : decode)(work, &context, &error);
    outcome->error = error ? g_strdup(error->message) : NULL;
    g_task_return_boolean(task, TRUE);
}

void ms_work_start(MsWork *work, gpointer owner, GAsyncReadyCallback callback)
{
    work->cancellable = g_cancellable_new();
    work->waiters = g_ptr_array_new_with_free_func(g_object_unref);
    g_autoptr(GTask) task = g_task_new(owner, NULL, callback, work);
    g_task_set_task_data(task, work, free_work);
    g_task_run_in_thread(task, work_in_thread);
}
