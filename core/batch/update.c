/* A run: finds the outputs that are out of date, and makes or foresees each. */
#include "core/base/error.h"
#include "core/base/folder.h"
#include "core/base/output.h"
#include "core/batch/private.h"
#include "core/texture/download.h"

/* The source may have been saved since it was ranked. */
static gboolean check_cost(const MsItem *item, const MsItemStatus *status, GError **error)
{
    return !item->option ||
           (ms_shape_size(&status->shape) <= item->option->memory &&
            (!item->settings.budget.download || status->download <= item->option->weighed.download)) ||
           ms_fail(error, MS_ERROR_REFUSED,
                   _("it changed while the budget was being shared out; convert again"));
}

static gboolean write_choice(const MsTask *task, const MsChoice *choice, MsItemStatus *status, GError **error)
{
    double writing = ms_now();
    g_autoptr(GPtrArray) chunks =
        ms_container_serialize(status->container, choice->texture, &choice->file.writing.options,
                               task->running->context->cancellable, error);
    if (!chunks)
        return FALSE;
    status->file_size = ms_chunks_size(chunks);
    status->download =
        ms_compresses_itself(choice->texture->shape.format, &choice->file.writing)
            ? status->file_size
            : ms_download_size(choice->texture, &choice->file.writing, task->running->context, error);
    status->seconds = ms_now() - task->start;
    if (!status->download || !check_cost(task->item, status, error) ||
        !ms_store_output(task, chunks, status, error))
        return FALSE;
    ms_timeline_add_since(task->running->context->timeline, "write", writing, status->file_size);
    return TRUE;
}

static MsChoice *convert(const MsTask *task, MsPrepared *prepared, const MsContext *context)
{
    g_autoptr(GError) error = NULL;
    MsRequest request = ms_item_request(task->item);
    MsChoice *choice = ms_choice_new(prepared, &request, context, &error);
    if (choice && !choice->candidate && (task->last || ms_prepared_make(choice->prepared, context, &error)))
        ms_choice_decide(choice, task->trials, context, &error);
    MsItemStatus *status = ms_item_status_of(MS_ITEM_WRITTEN, prepared, choice);
    if (choice && !error)
        write_choice(task, choice, status, &error);
    ms_task_settle(task, status, error);
    return choice;
}

static MsChoice *foresee(const MsTask *task, MsPrepared *prepared, const MsContext *context)
{
    g_autoptr(GError) error = NULL;
    MsChoice *choice = ms_choice_new(prepared, &task->item->settings.request, context, &error);
    MsItemStatus *status = ms_item_status_of(MS_ITEM_PLANNED, prepared, choice);
    if (choice)
        ms_check_output(task, status);
    ms_task_settle(task, status, error);
    return choice;
}

/* Whether the item can be settled without reading its source. */
static gboolean settle_unread(MsRunning *running, MsItem *item)
{
    const MsBatchRun *options = &running->options;
    MsTask task = {running, item,
                   item->option ? item->figures->source
                                : (MsFingerprint){.stamp = ms_batch_input_stamp(item->input)}};
    gboolean trusts_status = options->dry || (options->news_only && item->status->state != MS_ITEM_PLANNED);
    if ((trusts_status && ms_task_still_stands(&task)) || ms_skip_by_stamps(&task) ||
        (item->option && ms_skip_by_content(&task)))
        return TRUE;
    if (!item->option || !options->dry)
        return FALSE;
    MsItemStatus *status = ms_item_foretell(item);
    ms_check_output(&task, status);
    ms_task_settle(&task, status, NULL);
    return TRUE;
}

static GPtrArray *find_work(MsRunning *running)
{
    const GPtrArray *all = running->batch->items;
    GHashTable *only = running->options.only;
    GPtrArray *items = g_ptr_array_new();
    for (guint i = 0; i < all->len && !g_cancellable_is_cancelled(running->context->cancellable); i++) {
        MsItem *item = all->pdata[i];
        gboolean unranked = ms_item_has_budget(item) && !item->option;
        if (!item->hopeless && !unranked && (!only || g_hash_table_contains(only, item)) &&
            !settle_unread(running, item))
            g_ptr_array_add(items, item);
    }
    return items;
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

static gboolean bring_up_to_date(MsRunning *running, GError **error)
{
    static const MsWork foreseeing = {MS_PHASE_READING, ms_skip_by_content, foresee},
                        converting = {MS_PHASE_CONVERTING, ms_skip_by_content, convert};
    MsBatch *batch = running->batch;
    gboolean dry = running->options.dry;
    ms_record_catch_up(batch->record);
    g_autoptr(GPtrArray) items = find_work(running);
    if (g_cancellable_set_error_if_cancelled(running->context->cancellable, error) ||
        (!dry && items->len > 0 && !ms_make_folder(batch->output, error)))
        return FALSE;

    if (!batch->real_output)
        batch->real_output = ms_real_path(batch->output);
    g_autoptr(MsFolderClaim) claim =
        dry ? NULL : ms_folder_claim(batch->output, sweep_after_killed_runs, batch);
    ms_dispatch(running, dry ? &foreseeing : &converting, items);
    if (claim)
        ms_record_tidy(batch->record);
    return !g_cancellable_set_error_if_cancelled(running->context->cancellable, error);
}

gboolean ms_batch_run(MsBatch *batch, const MsBatchRun *run, const MsContext *context, GError **error)
{
    MsRunning running = {batch, *run, context};
    if (run->memory > 0)
        batch->memory = run->memory;
    g_autoptr(GError) refusal = NULL;
    running.options.dry |= !ms_fit_budgets(&running, &refusal);
    if (!bring_up_to_date(&running, error))
        return FALSE;
    if (refusal)
        g_propagate_error(error, g_error_copy(refusal));
    return !refusal;
}
