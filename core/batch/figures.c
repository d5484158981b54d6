/* Gets the figures of each item under a budget: from the ledger if its source is as it was, or else afresh.
 */
#include "core/batch/private.h"

gboolean ms_item_has_budget(const MsItem *item)
{
    return item->settings.budget.memory || item->settings.budget.download;
}

double ms_item_bar(const MsItem *item)
{
    const MsRequest *request = &item->settings.request;
    return item->figures->bar + (request->min_psnr > 0 ? 0 : request->recipe.choose.bar);
}

static gboolean recall_by_content(const MsTask *task)
{
    MsLedger *ledger = task->running->batch->ledger;
    g_autoptr(MsFigures) figures = ms_ledger_find(ledger, task->item->ranking);
    if (!figures || figures->source.digest != task->source.digest)
        return FALSE;
    figures->source = task->source;
    ms_ledger_put(ledger, figures);
    task->item->figures = g_steal_pointer(&figures);
    return TRUE;
}

static MsChoice *rank(const MsTask *task, MsPrepared *prepared, const MsContext *context)
{
    MsItem *item = task->item;
    MsOptionsParams params = {item->settings.budget.download > 0,
                              item->settings.budget.download > 0 && !item->settings.strength_is_set};
    MsRequest request = item->settings.request;
    request.recipe.choose.pick = FALSE;
    double bar = 0;
    g_autoptr(GError) error = NULL;
    MsChoice *usual = ms_choice_new(prepared, &request, context, &error);
    GArray *options = usual ? ms_options_new(prepared, &request, &params, &bar, context, &error) : NULL;
    g_autoptr(MsItemStatus) status = ms_item_status_of(MS_ITEM_PLANNED, prepared, usual);
    if (!options) {
        ms_task_settle(task, g_steal_pointer(&status), error);
        return usual;
    }

    item->figures =
        ms_figures_new((MsFigures){item->ranking, task->source, bar, ms_item_status_text(status), options});
    ms_ledger_put(task->running->batch->ledger, item->figures);
    return usual;
}

/* Whether there is no need to read the source. */
static gboolean recall_by_stamp(MsRunning *running, MsItem *item)
{
    MsTask task = {running, item, {.stamp = ms_batch_input_stamp(item->input)}};
    g_autoptr(MsFigures) figures = ms_ledger_find(running->batch->ledger, item->ranking);
    if (figures && task.source.stamp && figures->source.stamp == task.source.stamp)
        item->figures = g_steal_pointer(&figures);
    return item->figures || ((running->options.dry || running->options.news_only) &&
                             item->status->state == MS_ITEM_FAILED && ms_task_still_stands(&task));
}

void ms_rank_items(MsRunning *running)
{
    static const MsWork ranking = {MS_PHASE_RANKING, recall_by_content, rank};
    const GPtrArray *all = running->batch->items;
    g_autoptr(GPtrArray) unknown = g_ptr_array_new();
    for (guint i = 0; i < all->len; i++) {
        MsItem *item = all->pdata[i];
        ms_item_take_option(item, NULL);
        g_clear_pointer(&item->figures, ms_figures_unref);
        if (!item->hopeless && ms_item_has_budget(item) && !recall_by_stamp(running, item))
            g_ptr_array_add(unknown, item);
    }
    ms_dispatch(running, &ranking, unknown);
}

MsItemStatus *ms_item_foretell(const MsItem *item)
{
    const MsOption *option = item->option;
    MsItemStatus *status = ms_item_status_parse(item->figures->outline);
    status->state = MS_ITEM_PLANNED;
    status->container = ms_containers[option->container];
    status->bar = ms_item_bar(item);
    /* What was said of the usual format at the full size need not hold for others. */
    if (option->halvings > 0)
        g_array_set_size(status->notices, 0);
    status->shape.format = &ms_formats[option->format];
    status->shape.width = option->width;
    status->shape.height = option->height;
    status->shape.levels = option->levels;
    status->flipped = option->flipped;
    status->estimated = !item->settings.budget.download;
    status->score = (status->estimated ? option->guessed : option->weighed).score;
    status->download = status->estimated ? 0 : option->weighed.download;
    return status;
}
