/* Spreads work over threads, a source to each, and keeps count of it. */
#include "core/base/digest.h"
#include "core/base/error.h"
#include "core/base/lock.h"
#include "core/base/output.h"
#include "core/base/system.h"
#include "core/batch/private.h"

/* After a job this large, each thread's heap would otherwise keep its peak. */
#define LARGE_JOB ((guint64)32 << 20)
/* What any file costs, counted as so many bytes of a source. */
#define WEIGHT_OF_A_FILE 20000.0
#define SECONDS_TO_JUDGE 1.0

typedef struct {
    MsRunning *running;
    const MsWork *work;
    GPtrArray *sources; /* for each, an array of its MsItem */
} Queue;

static double weight_of(const MsItem *item)
{
    return WEIGHT_OF_A_FILE + (double)item->input->size;
}

MsBatchProgress ms_batch_progress(MsBatch *batch)
{
    MS_HOLD(&batch->lock);
    double fraction = batch->weight > 0 ? CLAMP(batch->weight_done / batch->weight, 0, 1) : 0;
    double spent = ms_now() - batch->started;
    return (MsBatchProgress){batch->phase, batch->done, batch->count, fraction,
                             fraction > 0 && spent > SECONDS_TO_JUDGE ? spent / fraction - spent : -1};
}

double ms_batch_item_progress(MsBatch *batch, const MsItem *item)
{
    MS_HOLD(&batch->lock);
    return item->progress;
}

/* Needs the lock. */
static void count_as_done(MsRunning *running, const MsItem *item, double fraction)
{
    MsBatch *batch = running->batch;
    batch->weight_done += fraction * weight_of(item);
    ms_devices_note_progress(running->context->devices, batch->weight_done / batch->weight);
}

/* An MsProgressFunc. */
static void advance(double fraction, gpointer data)
{
    const MsTask *task = data;
    MsRunning *running = task->running;
    MsBatch *batch = running->batch;
    MsItem *item = task->item;
    g_mutex_lock(&batch->lock);
    fraction = MAX(fraction, item->progress);
    count_as_done(running, item, fraction - MAX(item->progress, 0));
    item->progress = fraction;
    g_mutex_unlock(&batch->lock);
    if (running->options.progressed)
        running->options.progressed(item, running->context->user_data);
}

/* Needs the lock. */
static void end_turn(MsRunning *running, MsItem *item, gboolean done)
{
    if (done && item->progress >= 0) {
        count_as_done(running, item, 1 - item->progress);
        running->batch->done++;
    }
    item->progress = -1;
}

static guint64 basis_of(const MsTask *task, const MsItemStatus *status)
{
    guint64 stamps[] = {task->source.stamp,
                        ms_file_status(ms_item_output(task->item, status)->path, NULL).stamp};
    return task->source.stamp ? ms_digest(task->item->recipe, stamps, sizeof stamps) : 0;
}

gboolean ms_task_still_stands(const MsTask *task)
{
    return task->item->basis && task->item->basis == basis_of(task, task->item->status);
}

void ms_task_settle(const MsTask *task, MsItemStatus *status, const GError *error)
{
    MsRunning *running = task->running;
    MsItem *item = task->item;
    if (error) {
        ms_item_status_fail(status, MS_ITEM_FAILED, "%s", error->message);
        status->cause = ms_error_kind(error);
    }
    if (status->problem && g_cancellable_is_cancelled(running->context->cancellable)) {
        ms_item_status_unref(status);
        return;
    }
    status->source_stamp = task->source.stamp;
    status->budgeted = item->option != NULL;
    if (item->option) {
        status->option = *item->option;
        status->full_size = g_array_index(item->figures->options, MsOption, 0);
    }
    guint64 basis = basis_of(task, status);
    g_mutex_lock(&running->batch->lock);
    end_turn(running, item, TRUE);
    ms_item_status_unref(item->status);
    item->status = status;
    item->basis = basis;
    g_mutex_unlock(&running->batch->lock);
    if (running->options.settled)
        running->options.settled(item, running->context->user_data);
}

static MsFamily family_of(const MsItem *item)
{
    return ms_target_family(item->target, item->settings.request.recipe.write.container);
}

/* Whether another of its source's items may come to the same blocks, which are then worth their memory. */
static gboolean shares_family(const GPtrArray *items, const MsItem *item)
{
    for (guint i = 0; i < items->len; i++)
        if (items->pdata[i] != item && family_of(items->pdata[i]) == family_of(item))
            return TRUE;
    return FALSE;
}

static void work_on_picture(const MsWork *work, MsTask *task, const GPtrArray *items, MsImage *image)
{
    const MsContext *shared = task->running->context;
    MsContext context = {shared->devices, shared->cancellable, shared->timeline, advance, task};
    const MsItem *first = items->pdata[0];
    g_autoptr(MsPrepared) last =
        ms_prepared_new(&(MsSource){image, first->input->path}, &first->settings.request.recipe.prepare);
    g_autoptr(GArray) trials = ms_trials_new();
    for (guint i = 0; i < items->len; i++) {
        task->item = items->pdata[i];
        task->last = i + 1 == items->len;
        task->trials = shares_family(items, task->item) ? trials : NULL;
        MsRequest request = ms_item_request(task->item);
        g_autoptr(MsPrepared) prepared = ms_prepared_vary(last, &request.recipe.prepare);
        ms_prepared_unref(last);
        g_autoptr(MsChoice) choice = work->work(task, prepared, &context);
        last = ms_prepared_ref(choice ? choice->prepared : prepared);
        task->start = ms_now();
    }
    task->trials = NULL;
}

static void work_on_source(MsRunning *running, const MsWork *work, const GPtrArray *items)
{
    const MsContext *context = running->context;
    const MsBatchInput *input = ((const MsItem *)items->pdata[0])->input;
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) left = g_ptr_array_new();
    MsTask task = {running};
    ms_allowance_take(&running->files, input->size);
    GPtrArray *content = ms_batch_input_load(input, &task.source, context->cancellable, &error);
    for (guint i = 0; i < items->len; i++) {
        task.item = items->pdata[i];
        advance(0, &task);
        if (!content || !work->spare || !work->spare(&task))
            g_ptr_array_add(left, task.item);
    }

    gboolean wanted = content && left->len > 0;
    guint64 memory = wanted ? ms_batch_input_foresee(content) : 0;
    if (memory > 0)
        ms_allowance_take(&running->pictures, memory);
    task.start = ms_now();
    MsImage *image =
        wanted ? ms_batch_input_decode(input, content, work->phase == MS_PHASE_READING, context, &error)
               : NULL;
    if (image)
        ms_timeline_add_since(context->timeline, "read", task.start, ms_chunks_size(content));
    g_clear_pointer(&content, g_ptr_array_unref);
    ms_allowance_give(&running->files, input->size);

    if (image)
        work_on_picture(work, &task, left, image);
    for (guint i = 0; !image && i < left->len; i++) {
        task.item = left->pdata[i];
        ms_task_settle(&task, ms_item_status_new(MS_ITEM_FAILED), error);
    }
    g_clear_pointer(&image, ms_image_unref);
    if (memory >= LARGE_JOB)
        ms_trim_heap();
    ms_allowance_give(&running->pictures, memory);
}

static void take_turn(int index, gpointer data)
{
    Queue *queue = data;
    MsRunning *running = queue->running;
    GPtrArray *items = queue->sources->pdata[index];
    if (!g_cancellable_is_cancelled(running->context->cancellable))
        work_on_source(running, queue->work, items);
    MS_HOLD(&running->batch->lock);
    for (guint i = 0; i < items->len; i++)
        end_turn(running, items->pdata[i], !g_cancellable_is_cancelled(running->context->cancellable));
}

static GPtrArray *by_source(const GPtrArray *items)
{
    GPtrArray *sources = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref), *group = NULL;
    for (guint i = 0; i < items->len; i++) {
        MsItem *item = items->pdata[i];
        if (!group || ((MsItem *)group->pdata[0])->input != item->input)
            g_ptr_array_add(sources, group = g_ptr_array_new());
        g_ptr_array_add(group, item);
    }
    return sources;
}

static void start_counting(MsBatch *batch, MsBatchPhase phase, const GPtrArray *items)
{
    MS_HOLD(&batch->lock);
    batch->phase = phase;
    batch->done = 0;
    batch->count = items->len;
    batch->weight_done = batch->weight = 0;
    batch->started = ms_now();
    for (guint i = 0; i < items->len; i++)
        batch->weight += weight_of(items->pdata[i]);
}

void ms_dispatch(MsRunning *running, const MsWork *work, const GPtrArray *items)
{
    start_counting(running->batch, work->phase, items);
    if (items->len == 0)
        return;
    guint64 memory = running->batch->memory;
    running->files = (MsAllowance){memory / 4};
    running->pictures = (MsAllowance){memory - memory / 4};
    g_autoptr(GPtrArray) sources = by_source(items);
    /* Threads of their own, so that the devices' pool can help any job while others wait on the disk. */
    g_autoptr(MsPool) pool = ms_pool_new(ms_pool_threads(ms_devices_pool(running->context->devices)));
    ms_pool_for(pool, (int)sources->len, take_turn, &(Queue){running, work, sources});
    ms_allowance_clear(&running->files);
    ms_allowance_clear(&running->pictures);
}
