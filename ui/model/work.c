#include "ui/model/work.h"

#include "core/base/error.h"
#include "core/base/lock.h"
#include "core/job/codec.h"

#include <math.h>

static void free_work(gpointer data)
{
    MsWork *work = data;
    ms_image_unref(work->input);
    g_free(work->name);
    g_clear_pointer(&work->base, ms_result_unref);
    g_object_unref(work->cancellable);
    g_ptr_array_unref(work->waiters);
    g_clear_pointer(&work->live, ms_image_unref);
    g_clear_pointer(&work->prepared, ms_result_unref);
    g_clear_pointer(&work->outcome, ms_outcome_free);
    g_mutex_clear(&work->lock);
    g_free(work);
}

static void on_progress(double fraction, gpointer data)
{
    g_atomic_int_set(&((MsWork *)data)->per_mille, (int)(1000 * fraction));
}

static void show_live(MsWork *work, MsImage *image)
{
    MS_HOLD(&work->lock);
    g_clear_pointer(&work->live, ms_image_unref);
    work->live = image ? ms_image_ref(image) : NULL;
}

static void on_started(const MsResult *result, gpointer work)
{
    show_live(work, result->decoded);
}

MsImage *ms_work_ref_live(MsWork *work)
{
    MS_HOLD(&work->lock);
    return work->live ? ms_image_ref(work->live) : NULL;
}

static MsResult *prepare(MsImage *image, const char *name, MsRecipe recipe, const MsContext *context,
                         GError **error)
{
    return ms_job_run(&(MsJob){image, name, recipe, .prepare_only = TRUE}, context, error);
}

gboolean ms_lacks_z(const MsAnalysis *analysis, MsChannels stored)
{
    return analysis->role == MS_ROLE_NORMAL && analysis->needed == MS_RG && (stored & MS_RGB) == MS_RG;
}

static double encoding_seconds(const MsOutcome *outcome)
{
    g_autofree char *suffix = g_strconcat("_", ms_quality_name(outcome->recipe.quality), NULL);
    g_autoptr(GArray) steps = ms_timeline_steps(outcome->timeline);
    double seconds = 0;
    for (guint i = 0; i < steps->len; i++)
        if (g_str_has_suffix(g_array_index(steps, MsSpan, i).step, suffix) ||
            g_str_has_suffix(g_array_index(steps, MsSpan, i).step, "_encode"))
            seconds += g_array_index(steps, MsSpan, i).duration;
    return seconds;
}

MsImage *ms_decode_as_shown(MsImage *encoded, gboolean is_file, gboolean rebuild_z, const MsContext *context,
                            GError **error)
{
    g_autoptr(MsRun) run = ms_run_new(context);
    g_autoptr(MsImage) plain = (is_file ? ms_unpack : ms_decode)(run, encoded, error);
    if (!plain)
        return NULL;
    g_autoptr(MsImage) decoded = rebuild_z ? ms_rebuild_z(run, plain, error) : ms_image_ref(plain);
    if (!decoded)
        return NULL;
    ms_run_keep_image(run, decoded);
    return ms_run_finish(run, error) ? g_steal_pointer(&decoded) : NULL;
}

static void encode(MsWork *work, const MsContext *context, GError **error)
{
    MsJob job = {work->input,
                 work->name,
                 work->order.recipe,
                 work->base,
                 .keep_decoded = work->keep_decoded,
                 .ssim = !work->order.preview,
                 .started = on_started};
    g_autoptr(MsResult) result = ms_job_run(&job, context, error);
    if (!result)
        return;
    MsOutcome *outcome = work->outcome;
    outcome->shape = result->encoded->shape;
    outcome->encoded = ms_image_ref(result->encoded);
    outcome->decoded = result->decoded ? ms_image_ref(result->decoded) : NULL;
    outcome->notices = result->notices ? g_ptr_array_ref(result->notices) : NULL;
    outcome->rebuilds_z = ms_lacks_z(&result->analysis, outcome->shape.format->channels);
    outcome->seconds = encoding_seconds(outcome);
    outcome->metrics = result->metrics;
}

/* A texture is taken as it is stored. A painted picture gets what the original got, so that it has mips. */
static void unpack(MsWork *work, const MsContext *context, GError **error)
{
    MsOutcome *outcome = work->outcome;
    outcome->shape = ms_image_stored_shape(work->input);
    outcome->encoded = ms_image_ref(work->input);
    outcome->rebuilds_z = ms_lacks_z(&work->base->analysis, work->input->channels);
    if (!work->name) {
        outcome->decoded = ms_decode_as_shown(work->input, TRUE, outcome->rebuilds_z, context, error);
        return;
    }
    g_autoptr(MsResult) alike = prepare(work->input, work->name, work->order.recipe, context, error);
    outcome->decoded = alike ? ms_image_ref(alike->prepared) : NULL;
}

static void work_in_thread(GTask *task, gpointer owner, gpointer data, GCancellable *cancellable)
{
    MsWork *work = data;
    /* The last reference may wait for a driver, so it is not for the main thread to drop. */
    g_autoptr(MsDevices) devices = g_steal_pointer(&work->devices);
    g_autoptr(GError) error = NULL;
    MsOutcome *outcome = work->outcome = g_new(MsOutcome, 1);
    *outcome = (MsOutcome){work->order.recipe, .metrics = MS_METRICS_NONE, .preview = work->order.preview,
                           .rebuilds_z = work->rebuild_z, .timeline = ms_timeline_new()};
    MsContext context = {devices, work->cancellable, outcome->timeline, on_progress, work};
    switch (work->order.task) {
    case MS_TASK_PREPARE:
        work->prepared = prepare(work->input, work->name, work->order.recipe, &context, &error);
        break;
    case MS_TASK_ENCODE:
        encode(work, &context, &error);
        break;
    case MS_TASK_DECODE:
        outcome->decoded = ms_decode_as_shown(work->input, FALSE, work->rebuild_z, &context, &error);
        break;
    case MS_TASK_UNPACK:
        unpack(work, &context, &error);
        break;
    }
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
