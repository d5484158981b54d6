/* Finds what has to be done, and spreads it over threads, a source to each. */
#include "core/base/digest.h"
#include "core/base/folder.h"
#include "core/base/lock.h"
#include "core/base/system.h"
#include "core/batch/private.h"

#define MOST_MEMORY ((guint64)4 << 30)
/* What any file costs, counted as so many bytes of a source. */
#define WEIGHT_OF_A_FILE 20000.0
#define SECONDS_TO_JUDGE 1.0

typedef struct {
    MsRunning running;
    GPtrArray *sources; /* for each, an array of its MsItem that need work */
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
    return (MsBatchProgress){batch->done, batch->count, fraction,
                             fraction > 0 && spent > SECONDS_TO_JUDGE ? spent / fraction - spent : -1};
}

double ms_batch_item_progress(MsBatch *batch, const MsItem *item)
{
    MS_HOLD(&batch->lock);
    return item->progress;
}

void ms_running_progress(MsRunning *running, MsItem *item, double fraction)
{
    MsBatch *batch = running->batch;
    g_mutex_lock(&batch->lock);
    fraction = MAX(fraction, item->progress);
    batch->weight_done += (fraction - MAX(item->progress, 0)) * weight_of(item);
    item->progress = fraction;
    g_mutex_unlock(&batch->lock);
    if (running->options->progressed)
        running->options->progressed(item, running->context->user_data);
}

static guint64 basis_of(const MsItem *item, guint64 source_stamp)
{
    guint64 basis = ms_digest(item->recipe, &source_stamp, sizeof source_stamp);
    for (const MsDestination *output = item->outputs; output->path; output++) {
        guint64 stamp = ms_file_status(output->path, NULL).stamp;
        basis = ms_digest(basis, &stamp, sizeof stamp);
    }
    return source_stamp ? basis : 0;
}

void ms_running_settle(MsRunning *running, MsItem *item, MsItemStatus *status, guint64 source_stamp)
{
    MsBatch *batch = running->batch;
    guint64 basis = basis_of(item, source_stamp);
    g_mutex_lock(&batch->lock);
    if (item->progress >= 0) {
        batch->weight_done += (1 - item->progress) * weight_of(item);
        batch->done++;
    }
    ms_item_status_unref(item->status);
    item->status = status;
    item->basis = basis;
    item->progress = -1;
    g_mutex_unlock(&batch->lock);
    if (running->options->settled)
        running->options->settled(item, running->context->user_data);
}

/* Whether what an earlier run found is all that this one would. */
static gboolean still_stands(const MsBatchRun *options, const MsItem *item, guint64 source_stamp)
{
    return (options->dry || (options->news_only && item->status->state != MS_ITEM_PLANNED)) && item->basis &&
           item->basis == basis_of(item, source_stamp);
}

static void find_work(Queue *queue)
{
    MsRunning *running = &queue->running;
    const MsBatchRun *options = running->options;
    MsBatch *batch = running->batch;
    GPtrArray *group = NULL;
    double weight = 0;
    guint count = 0;
    for (guint i = 0; i < batch->items->len && !g_cancellable_is_cancelled(running->context->cancellable);
         i++) {
        MsItem *item = batch->items->pdata[i];
        if (item->hopeless || (options->only && options->only != item))
            continue;
        guint64 stamp = ms_batch_input_stamp(item->input);
        if (still_stands(options, item, stamp) || ms_work_skip(running, item, stamp))
            continue;
        if (!group || ((MsItem *)group->pdata[0])->input != item->input)
            g_ptr_array_add(queue->sources, group = g_ptr_array_new());
        g_ptr_array_add(group, item);
        weight += weight_of(item);
        count++;
    }
    MS_HOLD(&batch->lock);
    batch->count = count;
    batch->weight = weight;
    batch->started = ms_now();
}

static void sweep_after_killed_runs(gpointer data)
{
    MsBatch *batch = data;
    ms_sweep_folder(batch->output);
    for (guint i = 0; i < batch->items->len; i++) {
        const MsItem *item = batch->items->pdata[i];
        for (const MsDestination *output = item->outputs; output->path; output++) {
            g_autofree char *folder =
                ms_record_is_pending(batch->record, output->name) ? g_path_get_dirname(output->path) : NULL;
            if (folder)
                ms_sweep_folder(folder);
        }
    }
}

static void work_on(int index, gpointer data)
{
    Queue *queue = data;
    GPtrArray *items = queue->sources->pdata[index];
    if (!g_cancellable_is_cancelled(queue->running.context->cancellable))
        ms_work_source(&queue->running, items);
    MS_HOLD(&queue->running.batch->lock);
    for (guint i = 0; i < items->len; i++)
        ((MsItem *)items->pdata[i])->progress = -1;
}

static void work_on_all(Queue *queue)
{
    MsRunning *running = &queue->running;
    guint64 memory = running->options->memory;
    if (memory == 0)
        memory = MIN(ms_physical_memory() / 4, MOST_MEMORY);
    running->files.limit = memory / 4;
    running->pictures.limit = memory - running->files.limit;
    /* Threads of their own, so that the devices' pool can help any job while others wait on the disk. */
    g_autoptr(MsPool) pool = ms_pool_new(ms_pool_threads(ms_devices_pool(running->context->devices)));
    ms_pool_for(pool, (int)queue->sources->len, work_on, queue);
    ms_allowance_clear(&running->files);
    ms_allowance_clear(&running->pictures);
}

gboolean ms_batch_run(MsBatch *batch, const MsBatchRun *run, const MsContext *context, GError **error)
{
    g_mutex_lock(&batch->lock);
    batch->done = batch->count = 0;
    batch->weight_done = batch->weight = 0;
    g_mutex_unlock(&batch->lock);
    ms_record_catch_up(batch->record);
    g_autoptr(GPtrArray) sources = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    Queue queue = {{batch, run, context}, sources};
    find_work(&queue);
    if (g_cancellable_set_error_if_cancelled(context->cancellable, error) ||
        (!run->dry && sources->len > 0 && !ms_make_folder(batch->output, error)))
        return FALSE;

    if (!batch->real_output)
        batch->real_output = ms_real_path(batch->output);
    g_autoptr(MsFolderClaim) claim =
        run->dry ? NULL : ms_folder_claim(batch->output, sweep_after_killed_runs, batch);
    work_on_all(&queue);
    if (claim)
        ms_record_tidy(batch->record);
    return !g_cancellable_set_error_if_cancelled(context->cancellable, error);
}
