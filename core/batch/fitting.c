/* Fits each target's textures into its budget: first the memory, and then the download among the options that
 * take no more memory.
 *
 * Memory is known exactly beforehand. A download is known only once the texture has been encoded as it would
 * be written, so the budget is shared out by guesses, the options that this takes are weighed, and it is
 * shared out again, until weighed options alone fill it. What an earlier run has weighed saves time, but
 * counts only from the round that asks for it, so that the plan does not depend on the cache. */
#include "core/base/error.h"
#include "core/base/lock.h"
#include "core/batch/private.h"
#include "core/budget/allot.h"
#include "core/texture/download.h"

#include <math.h>

#define LOSSLESS_DB 120
/* Once its grain is gone, a texture's score hardly falls with its size: grass went from 1024 to 64 for want
 * of this. */
#define DB_A_HALVING 1.5
/* Options that were only guessed at are tried for so many rounds, and then until so little is left over. */
#define LEAST_ROUNDS 2
#define PERCENT_LEFT_OVER 1

/* What a menu is made of. */
typedef enum { BY_MEMORY, BY_GUESS, BY_GUESS_OR_WEIGHT, BY_WEIGHT } Costs;

typedef struct {
    MsRunning *running;
    GPtrArray *items;    /* of one target, with their figures */
    GArray *most_memory; /* guint64: for each of them */
    GHashTable *weighed; /* the options whose weight counts so far */
} Fitting;

static MsOption *option_at(const MsItem *item, guint index)
{
    return &g_array_index(item->figures->options, MsOption, index);
}

/* The best that is not a last resort, unless only such a one reaches the bar. */
static const MsOption *best_option(const MsItem *item)
{
    const MsOption *best = option_at(item, 0), *last_resort = NULL;
    for (guint i = 1; i < item->figures->options->len; i++) {
        const MsOption *option = option_at(item, i);
        if (option->last_resort)
            last_resort = option;
        else if (option->halvings == 0 && option->guessed.score > best->guessed.score)
            best = option;
    }
    return last_resort && best->guessed.score < ms_item_bar(item) ? last_resort : best;
}

/* How far the guesses at this texture's download have been out. */
static double correction_for(const Fitting *fitting, const MsItem *item)
{
    guint64 guessed = 0, weighed = 0;
    for (guint i = 0; i < item->figures->options->len; i++) {
        const MsOption *option = option_at(item, i);
        if (g_hash_table_contains(fitting->weighed, option)) {
            guessed += option->guessed.download;
            weighed += option->weighed.download;
        }
    }
    return guessed > 0 ? (double)weighed / (double)guessed : 1;
}

static GArray *menu_of(const Fitting *fitting, guint index, Costs costs)
{
    const MsItem *item = fitting->items->pdata[index];
    const MsOption *best = best_option(item);
    double correction = costs == BY_GUESS_OR_WEIGHT ? correction_for(fitting, item) : 1;
    GArray *menu = g_array_sized_new(FALSE, FALSE, sizeof(MsOffer), item->figures->options->len);
    for (guint i = 0; i < item->figures->options->len; i++) {
        MsOption *option = option_at(item, i);
        gboolean weighed = costs >= BY_GUESS_OR_WEIGHT && g_hash_table_contains(fitting->weighed, option);
        if (((item->settings.protect || option->last_resort) && option != best) ||
            (!item->settings.may_shrink && option->halvings > 0) ||
            option->memory > g_array_index(fitting->most_memory, guint64, index) ||
            (costs == BY_WEIGHT && !weighed))
            continue;
        guint64 download =
            weighed ? option->weighed.download : (guint64)((double)option->guessed.download * correction);
        double score = MIN((weighed ? option->weighed : option->guessed).score, LOSSLESS_DB) -
                       DB_A_HALVING * option->halvings;
        MsOffer offer = {costs == BY_MEMORY ? option->memory : download,
                         (int)lround(100 * (score - ms_item_bar(item))), option};
        g_array_append_val(menu, offer);
    }
    return menu;
}

/* Gives the sum, which is the least there is if that is past the budget. */
static guint64 share_out(const Fitting *fitting, Costs costs, guint64 budget)
{
    g_autoptr(GPtrArray) menus = g_ptr_array_new_full(fitting->items->len, (GDestroyNotify)g_array_unref);
    for (guint i = 0; i < fitting->items->len; i++)
        g_ptr_array_add(menus, menu_of(fitting, i, costs));
    guint64 sum = ms_allot(menus, budget);
    for (guint i = 0; i < menus->len; i++)
        ms_item_take_option(fitting->items->pdata[i],
                            g_array_index((GArray *)menus->pdata[i], MsOffer, 0).option);
    return sum;
}

static MsChoice *weigh(const MsTask *task, MsPrepared *prepared, const MsContext *context)
{
    MsItem *item = task->item;
    MsRequest request = ms_item_request(item);
    g_autoptr(GError) error = NULL;
    MsChoice *choice = ms_choice_new(prepared, &request, context, &error);
    if (task->source.digest != item->figures->source.digest && !error)
        ms_fail(&error, MS_ERROR_REFUSED,
                _("it changed while the budget was being shared out; convert again"));
    guint64 download = !error && ms_choice_decide(choice, task->trials, context, &error)
                           ? ms_download_size(choice->texture, &choice->file.writing, context, &error)
                           : 0;
    if (!download) {
        ms_task_settle(task, ms_item_status_of(MS_ITEM_FAILED, prepared, choice), error);
        return choice;
    }
    item->option->weighed =
        (MsWorth){download, choice->candidate->copied ? INFINITY : choice->candidate->metrics.score};
    ms_ledger_put(task->running->batch->ledger, item->figures);
    return choice;
}

/* Makes the weight of each item's option count, and leaves out the items that fail. Gives whether any was
 * news. */
static gboolean weigh_options(Fitting *fitting)
{
    static const MsWork weighing = {MS_PHASE_WEIGHING, NULL, weigh};
    g_autoptr(GPtrArray) unknown = g_ptr_array_new();
    gboolean news = FALSE;
    for (guint i = 0; i < fitting->items->len; i++) {
        MsItem *item = fitting->items->pdata[i];
        news |= g_hash_table_add(fitting->weighed, item->option);
        if (!item->option->weighed.download)
            g_ptr_array_add(unknown, item);
    }
    ms_dispatch(fitting->running, &weighing, unknown);
    for (guint i = fitting->items->len; i-- > 0;) {
        MsItem *item = fitting->items->pdata[i];
        if (item->option->weighed.download)
            continue;
        ms_item_take_option(item, NULL);
        g_ptr_array_remove_index(fitting->items, i);
        g_array_remove_index(fitting->most_memory, i);
    }
    return news;
}

/* The weight of the options that are guessed to be the cheapest. Any budget that pays for them is met. */
static guint64 least_download(Fitting *fitting)
{
    share_out(fitting, BY_GUESS, 0);
    weigh_options(fitting);
    guint64 sum = 0;
    for (guint i = 0; i < fitting->items->len; i++)
        sum += ((const MsItem *)fitting->items->pdata[i])->option->weighed.download;
    return sum;
}

static guint64 fit_download(Fitting *fitting, guint64 budget)
{
    for (int round = 1;; round++) {
        guint64 least = share_out(fitting, BY_GUESS_OR_WEIGHT, budget) > budget ? least_download(fitting) : 0;
        if (least > budget)
            return least;
        gboolean news = weigh_options(fitting);
        guint64 sum = share_out(fitting, BY_WEIGHT, budget);
        if (!news ||
            (round >= LEAST_ROUNDS && sum <= budget && sum >= budget - budget / 100 * PERCENT_LEFT_OVER))
            return sum;
    }
}

static MsShortfall fit(MsRunning *running, GPtrArray *items)
{
    const MsItem *first = items->pdata[0];
    MsShortfall shortfall = {first->target, first->settings.budget};
    MsBudget budget = shortfall.budget;
    g_autoptr(GArray) most_memory = g_array_new(FALSE, FALSE, sizeof(guint64));
    g_autoptr(GHashTable) weighed = g_hash_table_new(NULL, NULL);
    Fitting fitting = {running, items, most_memory, weighed};
    for (guint i = 0; i < items->len; i++)
        g_array_append_vals(most_memory, &(guint64){G_MAXUINT64}, 1);
    guint64 memory = budget.memory ? share_out(&fitting, BY_MEMORY, budget.memory) : 0;
    for (guint i = 0; budget.memory && i < items->len; i++)
        g_array_index(most_memory, guint64, i) = ((const MsItem *)items->pdata[i])->option->memory;
    guint64 download =
        budget.download && memory <= budget.memory ? fit_download(&fitting, budget.download) : 0;
    shortfall.least =
        (MsBudget){memory > budget.memory ? memory : 0, download > budget.download ? download : 0};
    return shortfall;
}

char *ms_shortfall_text(const MsShortfall *shortfall)
{
    gboolean of_memory = shortfall->least.memory > 0;
    g_autofree char *least = ms_budget_text(of_memory ? shortfall->least.memory : shortfall->least.download);
    g_autofree char *text =
        g_strdup_printf(of_memory ? _("the budget is too small; the least that would do is %s MiB")
                                  : _("the download budget is too small; the least that would do is %s MiB"),
                        least);
    return shortfall->target ? g_strdup_printf("%s: %s", _(shortfall->target->label), text)
                             : g_steal_pointer(&text);
}

/* For each target, an array of its items that have figures. */
static GPtrArray *by_target(const GPtrArray *items)
{
    GPtrArray *groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < items->len; i++) {
        MsItem *item = items->pdata[i];
        guint g = 0;
        while (g < groups->len &&
               ((MsItem *)((GPtrArray *)groups->pdata[g])->pdata[0])->target != item->target)
            g++;
        if (item->figures && g == groups->len)
            g_ptr_array_add(groups, g_ptr_array_new());
        if (item->figures)
            g_ptr_array_add(groups->pdata[g], item);
    }
    return groups;
}

gboolean ms_fit_budgets(MsRunning *running, GError **error)
{
    MsBatch *batch = running->batch;
    GCancellable *cancellable = running->context->cancellable;
    ms_rank_items(running);
    g_autoptr(GPtrArray) groups = by_target(batch->items);
    g_autoptr(GArray) shortfalls = g_array_new(FALSE, FALSE, sizeof(MsShortfall));
    g_autoptr(GString) refusal = g_string_new(NULL);
    for (guint i = 0; i < groups->len && !g_cancellable_is_cancelled(cancellable); i++) {
        MsShortfall shortfall = fit(running, groups->pdata[i]);
        if (!shortfall.least.memory && !shortfall.least.download)
            continue;
        g_autofree char *text = ms_shortfall_text(&shortfall);
        g_string_append_printf(refusal, "%s%s", refusal->len ? ". " : "", text);
        g_array_append_val(shortfalls, shortfall);
    }
    if (batch->ledger)
        ms_ledger_keep(batch->ledger);
    MS_HOLD(&batch->lock);
    g_array_unref(batch->shortfalls);
    batch->shortfalls = g_steal_pointer(&shortfalls);
    return refusal->len == 0 || ms_fail(error, MS_ERROR_REFUSED, "%s", refusal->str);
}

GArray *ms_batch_shortfalls(MsBatch *batch)
{
    MS_HOLD(&batch->lock);
    return g_array_ref(batch->shortfalls);
}
