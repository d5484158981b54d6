/* Decides what a document works on. Nothing is queued: after every change it lists what is missing,
 * cancels work that is not on the list, and starts the most urgent. */
#include "ui/model/document_private.h"

#include "core/base/error.h"
#include "ui/model/attempt.h"

/* For results that are not on view, shared among the documents that are awake. */
#define CACHE_BUDGET ((guint64)512 << 20)
/* Nanoseconds a block. */
#define SLOW_COST 10000
#define QUICK_COST 1000
/* Bytes of originals that attempts may work on at once. */
#define WORK_BUDGET ((guint64)768 << 20)
/* An H100 and 16 cores finish a list no sooner with more. */
#define MOST_ATTEMPTS 4

static guint64 cache_share(void)
{
    return CACHE_BUDGET / MAX(ms_count_awake_documents(), 1);
}

static gboolean tried_preparing(MsDocument *self)
{
    MsPreparing original = ms_document_original(self);
    return self->preparing && self->base_version == self->version && (self->base || self->preparing->error) &&
           ms_preparing_equal(&self->preparing->original, &original);
}

gboolean ms_document_is_prepared(MsDocument *self)
{
    return tried_preparing(self) && !self->preparing->error;
}

static void want(GArray *orders, MsOrderKind kind, MsRecipe recipe, MsPriority priority)
{
    g_array_append_vals(orders, &(MsOrder){kind, recipe, priority}, 1);
}

static MsRecipe at_fast(MsRecipe recipe)
{
    recipe.encode.quality = MS_QUALITY_FAST;
    return recipe;
}

static double cost_of(const MsRecipe *recipe)
{
    return recipe->encode.format ? recipe->encode.format->codec.cost[recipe->encode.quality] : 0;
}

/* Shrinking the download takes several times as long as a quick encoder, and so do a GPU's transfers. A fast
 * picture would then be no sooner. */
static MsRecipe for_first_picture(MsDocument *self, MsRecipe recipe)
{
    return cost_of(&recipe) <= QUICK_COST && (recipe.encode.rdo || ms_devices_have_gpu(self->devices))
               ? recipe
               : at_fast(recipe);
}

static gboolean is_whole(const MsOutcome *outcome)
{
    return outcome && (outcome->error || outcome->download);
}

static void want_column(MsDocument *self, MsVariant variant, GArray *orders)
{
    MsRecipe recipe;
    if (!ms_document_recipe_for(self, variant, &recipe))
        return;
    MsRecipe first = for_first_picture(self, recipe);
    const MsOutcome *final = ms_document_find_outcome(self, &recipe);
    const MsOutcome *best = final || !variant.format ? final : ms_document_find_outcome(self, &first);
    if (best && best->error)
        return;
    if (!variant.format) {
        if (!best || !best->decoded)
            want(orders, MS_ORDER_DECODE, recipe, MS_PRIORITY_FIRST_PICTURE);
        return;
    }
    if (ms_outcome_blocks(best) && !best->decoded)
        want(orders, MS_ORDER_DECODE, best->recipe, MS_PRIORITY_FIRST_PICTURE);
    else if (!ms_outcome_blocks(best) && !final)
        want(orders, MS_ORDER_ENCODE, first, MS_PRIORITY_FIRST_PICTURE);
    if (!ms_outcome_blocks(final) || !is_whole(final))
        want(orders, MS_ORDER_ENCODE, recipe, MS_PRIORITY_ON_VIEW);
}

static void want_stars(MsDocument *self, GArray *orders)
{
    for (guint i = 0; i < self->listing->platforms->len; i++) {
        const MsRanking *ranking = ms_listing_platform(self->listing, i)->ranking;
        if (ranking && ms_ranking_verdict(ranking).kind == MS_VERDICT_PENDING)
            want(orders, MS_ORDER_ENCODE, ms_recipe_of(ms_ranking_verdict(ranking).contender),
                 MS_PRIORITY_STAR);
    }
}

/* Slow encoders come last, after a fast encoding that keeps their place in the list from staying blank. */
static void want_points(MsDocument *self, GArray *orders)
{
    g_autoptr(GArray) points = ms_document_get_points(self);
    for (int round = 0; round < 2; round++) {
        for (guint i = 0; i < points->len; i++) {
            const MsPoint *point = &g_array_index(points, MsPoint, i);
            MsRecipe recipe;
            ms_document_recipe_for(self, point->variant, &recipe);
            recipe.encode.rdo = point->rdo;
            gboolean slow = cost_of(&recipe) > SLOW_COST;
            if (round == 0 && slow && !point->outcome && i < self->listing->rows->len)
                want(orders, MS_ORDER_ENCODE, at_fast(recipe), MS_PRIORITY_LISTED);
            if (round == slow && !is_whole(ms_document_find_outcome(self, &recipe)))
                want(orders, MS_ORDER_ENCODE, recipe, MS_PRIORITY_LISTED);
        }
    }
}

static int by_priority(gconstpointer a, gconstpointer b)
{
    return (int)((const MsOrder *)a)->priority - (int)((const MsOrder *)b)->priority;
}

static GArray *list_orders(MsDocument *self)
{
    GArray *orders = g_array_new(FALSE, FALSE, sizeof(MsOrder));
    if (self->wakers && !tried_preparing(self))
        want(orders, MS_ORDER_PREPARE, (MsRecipe){ms_document_original(self)}, MS_PRIORITY_ORIGINAL);
    if (!self->wakers || !ms_document_is_prepared(self))
        return orders;
    for (int i = 0; i < self->column_count; i++)
        want_column(self, self->columns[(self->active + i) % self->column_count], orders);
    want_stars(self, orders);
    want_points(self, orders);
    g_array_sort(orders, by_priority);
    return orders;
}

static gboolean is_current(MsDocument *self, const MsAttempt *attempt)
{
    return attempt->version == self->version && !g_cancellable_is_cancelled(attempt->cancellable);
}

static gboolean carries_out(MsDocument *self, const MsAttempt *attempt, MsOrderKind kind,
                            const MsRecipe *recipe)
{
    MsPreparing original = ms_document_original(self);
    return is_current(self, attempt) && attempt->order.kind == kind &&
           ms_outcome_is_of(attempt->outcome, recipe, &original);
}

/* The most urgent picture is finished at the last strength, or a slider that keeps moving would show none. */
static gboolean serves(MsDocument *self, const MsAttempt *attempt, const MsOrder *order, gboolean most_urgent)
{
    MsRecipe recipe = order->recipe;
    if (most_urgent && order->priority == MS_PRIORITY_FIRST_PICTURE &&
        attempt->order.priority == order->priority)
        recipe.encode.rdo = attempt->order.recipe.encode.rdo;
    return carries_out(self, attempt, order->kind, &recipe);
}

static void answer(GTask *waiter, const MsOutcome *outcome)
{
    if (outcome->error)
        g_task_return_new_error(waiter, MS_ERROR, MS_ERROR_REFUSED, "%s", outcome->error);
    else
        g_task_return_pointer(waiter, ms_candidate_dup(outcome->candidate),
                              (GDestroyNotify)ms_candidate_free);
}

static void take_result(MsDocument *self, MsAttempt *attempt)
{
    if (attempt->order.kind == MS_ORDER_PREPARE) {
        g_clear_pointer(&self->preparing, ms_outcome_free);
        self->preparing = g_steal_pointer(&attempt->outcome);
        self->base_version = self->version;
        if (self->preparing->error)
            return;
        g_clear_pointer(&self->base, ms_prepared_unref);
        self->base = g_steal_pointer(&attempt->prepared);
        ms_document_relist(self);
        return;
    }
    MsOutcome *made = attempt->outcome,
              *cached = ms_outcomes_find(&self->outcomes, &made->recipe, &made->original);
    if (attempt->order.kind != MS_ORDER_DECODE || !made->recipe.encode.format || made->error)
        ms_outcomes_add(&self->outcomes, g_steal_pointer(&attempt->outcome));
    else if (cached && !cached->decoded)
        cached->decoded = g_steal_pointer(&made->decoded);
}

static void on_attempt_done(gpointer owner, gpointer data, const GError *error)
{
    MsDocument *self = owner;
    MsAttempt *attempt = data;
    attempt->outcome->error = error ? g_strdup(error->message) : NULL;
    g_ptr_array_remove(self->attempts, attempt);
    for (guint i = 0; i < attempt->waiters->len; i++)
        answer(attempt->waiters->pdata[i], attempt->outcome);
    if (is_current(self, attempt))
        take_result(self, attempt);
    ms_attempt_free(attempt);
    ms_document_schedule(self);
}

static void aim_at_rival(MsDocument *self, MsAttempt *attempt)
{
    MsImage *image = self->rival->image;
    attempt->candidate = ms_candidate_of_file(image, &self->base->analysis);
    attempt->candidate->shape = ms_image_stored_shape(image);
    if (!ms_opened_is_texture(self->rival))
        attempt->prepared = ms_prepared_new(&(MsSource){image, self->source->name}, &self->base->preparing);
    attempt->alone = self->rival == self->source;
    attempt->weighed = ms_opened_is_texture(self->rival) && !attempt->alone;
}

static MsAttempt *start(MsDocument *self, const MsOrder *order)
{
    MsAttempt *attempt = g_new(MsAttempt, 1);
    *attempt = (MsAttempt){*order, self->version};
    if (order->kind == MS_ORDER_PREPARE) {
        attempt->prepared =
            ms_prepared_new(&(MsSource){self->source->image, self->source->name}, &order->recipe.prepare);
    } else {
        attempt->base = ms_prepared_ref(self->base);
        attempt->shown = order->priority < MS_PRIORITY_STAR ||
                         ms_shape_size(&self->base->picture->shape) < cache_share() / 16;
        attempt->weighed =
            order->kind == MS_ORDER_ENCODE && order->recipe.encode.quality == self->recipe.encode.quality;
        if (order->recipe.encode.format)
            attempt->prepared = ms_prepared_vary(self->base, &order->recipe.prepare);
        else
            aim_at_rival(self, attempt);
    }
    if (order->kind == MS_ORDER_DECODE && order->recipe.encode.format)
        attempt->candidate = ms_candidate_dup(ms_document_find_outcome(self, &order->recipe)->candidate);
    g_ptr_array_add(self->attempts, attempt);
    ms_attempt_start(attempt, self->devices, self, on_attempt_done);
    return attempt;
}

static void trim_cache(MsDocument *self)
{
    guint on_view = 0;
    for (int column = 0; self->wakers && column < self->column_count; column++) {
        MsOutcome *outcome = (MsOutcome *)ms_document_get_outcome(self, self->columns[column]);
        if (outcome)
            ms_outcomes_touch(&self->outcomes, outcome);
        on_view += outcome != NULL;
    }
    ms_outcomes_trim(&self->outcomes, on_view, self->wakers ? cache_share() : CACHE_BUDGET / 32);
}

static gboolean is_brief(const MsOrder *order)
{
    return order->kind != MS_ORDER_PREPARE && cost_of(&order->recipe) <= SLOW_COST &&
           !order->recipe.encode.rdo;
}

/* An attempt leaves cores idle between its passes, and a GPU most of the time, so brief ones go together. The
 * CPU's time is too precious to share with work that is less urgent, or between columns. */
static gboolean goes_beside(MsDocument *self, const MsOrder *first, const MsOrder *order)
{
    return is_brief(first) && is_brief(order) &&
           (ms_devices_have_gpu(self->devices) ||
            (order->priority == first->priority && first->priority >= MS_PRIORITY_STAR));
}

static gboolean has_room(MsDocument *self)
{
    guint64 most = MIN(WORK_BUDGET / ms_shape_size(&self->base->picture->shape), MOST_ATTEMPTS);
    return self->attempts->len < MIN(most, (guint)ms_pool_threads(ms_devices_pool(self->devices)));
}

static gboolean is_served(MsDocument *self, const MsOrder *order, gboolean most_urgent)
{
    for (guint i = 0; i < self->attempts->len; i++)
        if (serves(self, self->attempts->pdata[i], order, most_urgent))
            return TRUE;
    return FALSE;
}

/* Urgent work is short, so long work for a column goes on beside it. Work that is not on view gives way. */
void ms_document_schedule(MsDocument *self)
{
    if (ms_document_is_prepared(self)) {
        ms_document_fill_scores(self);
        ms_document_follow_stars(self);
    }
    trim_cache(self);
    g_autoptr(GArray) orders = list_orders(self);
    const MsOrder *first = orders->len ? &g_array_index(orders, MsOrder, 0) : NULL;
    gboolean may_start = first != NULL;
    for (guint i = 0; i < self->attempts->len; i++) {
        MsAttempt *attempt = self->attempts->pdata[i];
        const MsOrder *order = NULL;
        for (guint j = 0; first && j < orders->len && !order; j++)
            if (serves(self, attempt, &g_array_index(orders, MsOrder, j), j == 0))
                order = &g_array_index(orders, MsOrder, j);
        if (order)
            attempt->order.priority = order->priority;
        if (attempt->waiters->len == 0 &&
            (!order || (order->priority >= MS_PRIORITY_STAR && first->priority < order->priority &&
                        !goes_beside(self, first, order))))
            g_cancellable_cancel(attempt->cancellable);
        if (first && attempt->order.priority <= first->priority && (order || attempt->waiters->len == 0))
            may_start = FALSE;
    }
    if (may_start)
        start(self, first);
    for (guint i = 0; first && i < orders->len; i++) {
        const MsOrder *order = &g_array_index(orders, MsOrder, i);
        if (goes_beside(self, first, order) && has_room(self) && !is_served(self, order, i == 0))
            start(self, order);
    }
    g_signal_emit_by_name(self, "changed");
}

void ms_document_outdate(MsDocument *self)
{
    self->version++;
    g_queue_clear_full(&self->outcomes, (GDestroyNotify)ms_outcome_free);
    ms_document_schedule(self);
}

void ms_document_forget_rival(MsDocument *self)
{
    for (guint i = 0; i < self->attempts->len; i++) {
        MsAttempt *attempt = self->attempts->pdata[i];
        if (attempt->order.kind == MS_ORDER_DECODE && !attempt->order.recipe.encode.format)
            g_cancellable_cancel(attempt->cancellable);
    }
    for (GList *link = self->outcomes.head, *next; link; link = next) {
        next = link->next;
        if (!((MsOutcome *)link->data)->recipe.encode.format)
            ms_outcomes_remove(&self->outcomes, link->data);
    }
    ms_document_schedule(self);
}

/* At any quality and strength. */
static MsAttempt *find_encoding(MsDocument *self, MsVariant variant)
{
    MsRecipe recipe;
    if (!variant.format || !ms_document_recipe_for(self, variant, &recipe))
        return NULL;
    for (guint i = 0; i < self->attempts->len; i++) {
        MsAttempt *attempt = self->attempts->pdata[i];
        MsRecipe like = recipe;
        like.encode.quality = attempt->order.recipe.encode.quality;
        if (attempt->order.priority == MS_PRIORITY_FIRST_PICTURE)
            like.encode.rdo = attempt->order.recipe.encode.rdo;
        if (carries_out(self, attempt, MS_ORDER_ENCODE, &like))
            return attempt;
    }
    return NULL;
}

double ms_document_get_progress(MsDocument *self, MsVariant variant)
{
    MsAttempt *attempt = find_encoding(self, variant);
    return attempt ? g_atomic_int_get(&attempt->per_mille) / 1000.0 : -1;
}

MsImage *ms_document_get_live(MsDocument *self, MsVariant variant)
{
    MsAttempt *attempt = find_encoding(self, variant);
    return attempt ? g_atomic_pointer_get(&attempt->live) : NULL;
}

gboolean ms_document_is_busy(MsDocument *self)
{
    return self->attempts->len > 0;
}

void ms_document_encode_async(MsDocument *self, const MsContender *contender, GAsyncReadyCallback callback,
                              gpointer user_data)
{
    g_autoptr(GTask) task = g_task_new(self, NULL, callback, user_data);
    MsOrder order = {MS_ORDER_ENCODE, ms_recipe_of(contender), MS_PRIORITY_ON_VIEW};
    const MsOutcome *done = ms_document_find_outcome(self, &order.recipe);
    if (ms_outcome_blocks(done) || (done && done->error)) {
        answer(task, done);
        return;
    }
    MsAttempt *attempt = NULL;
    for (guint i = 0; i < self->attempts->len && !attempt; i++)
        if (carries_out(self, self->attempts->pdata[i], order.kind, &order.recipe))
            attempt = self->attempts->pdata[i];
    g_ptr_array_add((attempt ? attempt : start(self, &order))->waiters, g_steal_pointer(&task));
}

MsCandidate *ms_document_encode_finish(MsDocument *self, GAsyncResult *result, GError **error)
{
    return g_task_propagate_pointer(G_TASK(result), error);
}
