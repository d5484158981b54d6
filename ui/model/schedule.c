/* Decides what a document works on. Nothing is queued: after every change it lists what is missing,
 * cancels work that is not on the list, and starts the most urgent. */
#include "ui/model/document_private.h"

#include "core/base/error.h"
#include "ui/model/attempt.h"

/* For results that are not on view. */
#define CACHE_BUDGET ((guint64)512 << 20)
/* Nanoseconds a block. */
#define SLOW_COST 10000

/* With only what decides the blocks; for no format, only what decides the prepared picture. */
static MsRecipe recipe_for(MsDocument *self, const MsFormat *format, MsQuality quality)
{
    return (MsRecipe){self->recipe.prepare,
                      format ? (MsEncoding){format, quality, self->recipe.encode.weights} : (MsEncoding){0}};
}

static MsRecipe final_recipe(MsDocument *self, const MsFormat *format)
{
    return recipe_for(self, format, self->recipe.encode.quality);
}

static MsOutcome *find(MsDocument *self, MsRecipe recipe)
{
    return ms_outcomes_find(&self->outcomes, &recipe);
}

static gboolean tried_preparing(MsDocument *self)
{
    return self->preparing && self->base_version == self->version && (self->base || self->preparing->error) &&
           ms_preparing_equal(&self->preparing->recipe.prepare, &self->recipe.prepare);
}

gboolean ms_document_is_prepared(MsDocument *self)
{
    return tried_preparing(self) && !self->preparing->error;
}

static MsOutcome *best_outcome(MsDocument *self, const MsFormat *format)
{
    MsOutcome *outcome = find(self, final_recipe(self, format));
    return outcome ? outcome : find(self, recipe_for(self, format, MS_QUALITY_FAST));
}

const MsOutcome *ms_document_get_outcome(MsDocument *self, const MsFormat *format)
{
    return best_outcome(self, format);
}

static void want(GArray *orders, MsOrderKind kind, MsRecipe recipe, MsPriority priority, gboolean interim)
{
    g_array_append_vals(orders, &(MsOrder){kind, recipe, interim, priority}, 1);
}

static void want_column(MsDocument *self, const MsFormat *format, GArray *orders)
{
    MsRecipe recipe = final_recipe(self, format);
    const MsOutcome *best = best_outcome(self, format), *final = find(self, recipe);
    if (best && best->error)
        return;
    if (!format) {
        if (!best || !best->decoded)
            want(orders, MS_ORDER_DECODE, recipe, MS_PRIORITY_FIRST_PICTURE, FALSE);
        return;
    }
    if (ms_outcome_blocks(best) && !best->decoded)
        want(orders, MS_ORDER_DECODE, best->recipe, MS_PRIORITY_FIRST_PICTURE, FALSE);
    else if (!ms_outcome_blocks(best) && !final)
        want(orders, MS_ORDER_ENCODE, recipe_for(self, format, MS_QUALITY_FAST), MS_PRIORITY_FIRST_PICTURE,
             TRUE);
    if (!ms_outcome_blocks(final) || final->interim)
        want(orders, MS_ORDER_ENCODE, recipe, MS_PRIORITY_ON_VIEW, FALSE);
}

/* Slow encoders come last, after a fast encoding that keeps their place in the list from staying blank. */
static void want_listed(MsDocument *self, GArray *orders)
{
    for (int round = 0; round < 2; round++) {
        for (guint i = 0; i < self->formats->len; i++) {
            const MsFormat *format = self->formats->pdata[i];
            const MsOutcome *outcome = find(self, final_recipe(self, format));
            gboolean slow = format->codec.cost[self->recipe.encode.quality] > SLOW_COST;
            if (round == 0 && slow && !best_outcome(self, format))
                want(orders, MS_ORDER_ENCODE, recipe_for(self, format, MS_QUALITY_FAST), MS_PRIORITY_LISTED,
                     TRUE);
            if (round == slow && (!outcome || (outcome->interim && !outcome->error)))
                want(orders, MS_ORDER_ENCODE, final_recipe(self, format), MS_PRIORITY_LISTED, FALSE);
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
    if (self->awake && !tried_preparing(self))
        want(orders, MS_ORDER_PREPARE, final_recipe(self, NULL), MS_PRIORITY_ORIGINAL, FALSE);
    if (!self->awake || !ms_document_is_prepared(self))
        return orders;
    for (int i = 0; i < self->column_count; i++)
        want_column(self, self->columns[(self->active + i) % self->column_count], orders);
    want_listed(self, orders);
    g_array_sort(orders, by_priority);
    return orders;
}

static gboolean is_current(MsDocument *self, const MsAttempt *attempt)
{
    return attempt->version == self->version && !g_cancellable_is_cancelled(attempt->cancellable);
}

static gboolean carries_out(MsDocument *self, const MsAttempt *attempt, const MsOrder *order)
{
    return is_current(self, attempt) && attempt->order.kind == order->kind &&
           attempt->order.interim == order->interim &&
           ms_recipe_equal(&attempt->order.recipe, &order->recipe);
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
        ms_document_suit_formats(self);
        return;
    }
    MsOutcome *cached = find(self, attempt->order.recipe);
    if (attempt->order.kind != MS_ORDER_DECODE || !attempt->order.recipe.encode.format ||
        attempt->outcome->error)
        ms_outcomes_add(&self->outcomes, g_steal_pointer(&attempt->outcome));
    else if (cached && !cached->decoded)
        cached->decoded = g_steal_pointer(&attempt->outcome->decoded);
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

static MsCandidate *rival_as_stored(MsDocument *self)
{
    MsImage *image = self->rival->image;
    MsCandidate *candidate =
        ms_candidate_of_file(image, self->base ? &self->base->analysis : &(MsAnalysis){0});
    candidate->shape = ms_image_stored_shape(image);
    return candidate;
}

static MsAttempt *start(MsDocument *self, const MsOrder *order)
{
    MsAttempt *attempt = g_new(MsAttempt, 1);
    *attempt = (MsAttempt){*order, self->version};
    gboolean of_rival = order->kind == MS_ORDER_DECODE && !order->recipe.encode.format;
    gboolean from_base = ms_document_is_prepared(self) && !of_rival;
    MsSource source = {(of_rival ? self->rival : self->source)->image, self->source->name};
    attempt->prepared =
        from_base ? ms_prepared_ref(self->base) : ms_prepared_new(&source, &order->recipe.prepare);
    attempt->painted = of_rival && !ms_opened_is_texture(self->rival);
    attempt->shown = from_base && (order->priority < MS_PRIORITY_LISTED ||
                                   ms_shape_size(&self->base->picture->shape) < CACHE_BUDGET / 16);
    if (order->kind == MS_ORDER_DECODE)
        attempt->candidate =
            of_rival ? rival_as_stored(self) : ms_candidate_dup(find(self, order->recipe)->candidate);
    g_ptr_array_add(self->attempts, attempt);
    ms_attempt_start(attempt, self->devices, self, on_attempt_done);
    return attempt;
}

static void trim_cache(MsDocument *self)
{
    guint on_view = 0;
    for (int column = 0; self->awake && column < self->column_count; column++) {
        MsOutcome *outcome = best_outcome(self, self->columns[column]);
        if (outcome)
            ms_outcomes_touch(&self->outcomes, outcome);
        on_view += outcome != NULL;
    }
    ms_outcomes_trim(&self->outcomes, on_view, self->awake ? CACHE_BUDGET : CACHE_BUDGET / 32);
}

/* Urgent work is short, so long work for a column goes on beside it. Work for the list gives way. */
void ms_document_schedule(MsDocument *self)
{
    trim_cache(self);
    g_autoptr(GArray) orders = list_orders(self);
    const MsOrder *first = orders->len ? &g_array_index(orders, MsOrder, 0) : NULL;
    gboolean may_start = first != NULL;
    for (guint i = 0; i < self->attempts->len; i++) {
        MsAttempt *attempt = self->attempts->pdata[i];
        const MsOrder *order = NULL;
        for (guint j = 0; first && j < orders->len && !order; j++)
            if (carries_out(self, attempt, &g_array_index(orders, MsOrder, j)))
                order = &g_array_index(orders, MsOrder, j);
        if (order)
            attempt->order.priority = order->priority;
        if (attempt->waiters->len == 0 &&
            (!order || (order->priority == MS_PRIORITY_LISTED && first->priority < MS_PRIORITY_LISTED)))
            g_cancellable_cancel(attempt->cancellable);
        if (first && attempt->order.priority <= first->priority && (order || attempt->waiters->len == 0))
            may_start = FALSE;
    }
    if (may_start)
        start(self, first);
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

static MsAttempt *find_encoding(MsDocument *self, const MsFormat *format)
{
    for (guint i = 0; i < self->attempts->len; i++) {
        MsAttempt *attempt = self->attempts->pdata[i];
        MsOrder order = attempt->order;
        order.kind = MS_ORDER_ENCODE;
        order.recipe = order.interim ? recipe_for(self, format, MS_QUALITY_FAST) : final_recipe(self, format);
        if (attempt->order.recipe.encode.format == format && carries_out(self, attempt, &order))
            return attempt;
    }
    return NULL;
}

double ms_document_get_progress(MsDocument *self, const MsFormat *format)
{
    MsAttempt *attempt = find_encoding(self, format);
    return attempt ? g_atomic_int_get(&attempt->per_mille) / 1000.0 : -1;
}

MsImage *ms_document_get_live(MsDocument *self, const MsFormat *format)
{
    MsAttempt *attempt = find_encoding(self, format);
    return attempt ? g_atomic_pointer_get(&attempt->live) : NULL;
}

gboolean ms_document_is_busy(MsDocument *self)
{
    return self->attempts->len > 0;
}

void ms_document_encode_async(MsDocument *self, const MsFormat *format, GAsyncReadyCallback callback,
                              gpointer user_data)
{
    g_autoptr(GTask) task = g_task_new(self, NULL, callback, user_data);
    MsOrder order = {MS_ORDER_ENCODE, final_recipe(self, format), FALSE, MS_PRIORITY_ON_VIEW};
    g_autoptr(MsCandidate) stored = format ? NULL : rival_as_stored(self);
    const MsOutcome *done = format ? find(self, order.recipe) : &(MsOutcome){.candidate = stored};
    if (ms_outcome_blocks(done) || (done && done->error)) {
        answer(task, done);
        return;
    }
    MsAttempt *attempt = NULL;
    for (guint i = 0; i < self->attempts->len && !attempt; i++)
        if (carries_out(self, self->attempts->pdata[i], &order))
            attempt = self->attempts->pdata[i];
    g_ptr_array_add((attempt ? attempt : start(self, &order))->waiters, g_steal_pointer(&task));
    ms_document_schedule(self);
}

MsCandidate *ms_document_encode_finish(MsDocument *self, GAsyncResult *result, GError **error)
{
    return g_task_propagate_pointer(G_TASK(result), error);
}
