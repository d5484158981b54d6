#include "ui/batch/library.h"

#include "core/base/error.h"
#include "ui/common/background.h"

#define TICK_MS 100

G_DEFINE_FINAL_TYPE(MsLibrary, ms_library, G_TYPE_OBJECT)

/* A file keeps its row from plan to plan, so that the list keeps its place and its selection. */
static void adopt(MsLibrary *self, MsBatch *batch)
{
    g_autoptr(GPtrArray) before = self->by_index;
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < before->len; i++)
        g_hash_table_insert(known, ms_batch_row_key(MS_BATCH_ROW(before->pdata[i])->content.item),
                            before->pdata[i]);
    guint count = batch ? ms_batch_items(batch)->len : 0;
    gboolean same = count == before->len;
    self->by_index = g_ptr_array_new_full(count, g_object_unref);
    for (guint i = 0; i < count; i++) {
        const MsItem *item = ms_batch_items(batch)->pdata[i];
        g_autofree char *key = ms_batch_row_key(item);
        MsBatchRow *row = g_hash_table_lookup(known, key);
        g_hash_table_remove(known, key);
        same = same && row == before->pdata[i];
        g_ptr_array_add(self->by_index, row ? g_object_ref(row) : g_object_new(MS_TYPE_BATCH_ROW, NULL));
        ms_batch_row_update(self->by_index->pdata[i], batch, item);
    }
    g_clear_pointer(&self->batch, ms_batch_unref);
    self->batch = batch ? ms_batch_ref(batch) : NULL;
    if (!same)
        g_list_store_splice(self->rows, 0, before->len, self->by_index->pdata, count);
    if (self->watch && batch)
        ms_watch_follow(self->watch, batch);
}

static MsTotals *totals_of(MsLibrary *self, const MsTarget *target)
{
    return &self->by_target[target ? 1 + (target - ms_targets) : 0];
}

const MsTotals *ms_library_totals_of(MsLibrary *self, const MsTarget *target)
{
    return totals_of(self, target);
}

MsBatchRow *ms_library_row_of(MsLibrary *self, const MsItem *item)
{
    return self->by_index->pdata[item->index];
}

static void count_up(MsLibrary *self)
{
    self->totals = (MsTotals){.omitted = self->batch ? ms_batch_omissions(self->batch)->len : 0};
    memset(self->by_target, 0, sizeof self->by_target);
    for (guint i = 0; i < self->by_index->len; i++) {
        const MsReportRow *row = &((const MsBatchRow *)self->by_index->pdata[i])->content;
        ms_totals_add(&self->totals, row->status);
        ms_totals_add(totals_of(self, row->item->target), row->status);
    }
    g_signal_emit_by_name(self, "progressed");
}

static gboolean take_news(gpointer data)
{
    MsLibrary *self = data;
    MsBatch *batch = g_atomic_pointer_get(&self->errand->batch);
    if (batch && batch != self->batch)
        adopt(self, batch);
    for (guint i = 0; batch && i < self->by_index->len; i++) {
        MsBatchRow *row = self->by_index->pdata[i];
        if (g_atomic_int_exchange(&self->errand->changed[i], FALSE) || row->progress >= 0)
            ms_batch_row_update(row, batch, ms_batch_items(batch)->pdata[i]);
    }
    count_up(self);
    return G_SOURCE_CONTINUE;
}

static void wish_for(MsLibrary *self, MsWish wish);

static guint count_kept(MsLibrary *self, GHashTable *only)
{
    guint kept = 0;
    for (guint i = 0; i < self->by_index->len; i++) {
        const MsReportRow *row = &MS_BATCH_ROW(self->by_index->pdata[i])->content;
        g_autofree char *key =
            row->status->cause == MS_NOTICE_WOULD_REPLACE ? ms_batch_row_key(row->item) : NULL;
        kept += key && (!only || g_hash_table_contains(only, key));
    }
    return kept;
}

static void tell_outcome(MsLibrary *self, const MsErrand *errand, MsWish done)
{
    gboolean all = self->reordered || (done >= MS_WISH_CONVERT && !errand->only);
    self->reordered = FALSE;
    if (g_atomic_int_get(&errand->outcomes) > 0)
        g_signal_emit_by_name(self, "judged", !all);
    guint kept = done == MS_WISH_CONVERT ? count_kept(self, errand->only) : 0;
    if (kept > 0)
        g_signal_emit_by_name(self, "kept", kept);
}

static void on_done(gpointer owner, gpointer data, const GError *error)
{
    MsLibrary *self = owner;
    g_autoptr(MsErrand) errand = data;
    g_application_release(g_application_get_default());
    if (self->closed)
        return;
    MsWish done = self->doing;
    self->doing = MS_WISH_NOTHING;
    g_clear_handle_id(&self->ticker, g_source_remove);
    take_news(self);
    self->errand = NULL;
    /* A budget that is too small is shown for as long as it lasts. */
    g_autoptr(GArray) shortfalls = errand->batch ? ms_batch_shortfalls(errand->batch) : NULL;
    gboolean refused = shortfalls && shortfalls->len > 0;
    if ((!error || refused) && self->wish < MS_WISH_CONVERT) {
        tell_outcome(self, errand, refused ? MS_WISH_PLAN : done);
    } else if (error && !refused && !g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
        g_autofree char *folder = g_filename_display_basename(errand->output);
        g_autofree char *message = g_strconcat(folder, ": ", error->message, NULL);
        g_signal_emit_by_name(self, "failed", message);
    }
    if (self->wish != MS_WISH_NOTHING)
        wish_for(self, self->wish);
}

static MsErrand *new_errand(MsLibrary *self, MsWish wish)
{
    MsErrand errand = {g_strdupv(self->project->inputs),
                       g_strdup(self->project->output),
                       ms_preset_copy(ms_project_preset(self->project)),
                       self->batch ? ms_batch_ref(self->batch) : NULL,
                       {.dry = wish == MS_WISH_PLAN,
                        .overwrite = wish == MS_WISH_REPLACE,
                        .news_only = wish == MS_WISH_CATCH_UP},
                       wish >= MS_WISH_CONVERT && self->only ? g_hash_table_ref(self->only) : NULL,
                       g_cancellable_new()};
    return g_memdup2(&errand, sizeof errand);
}

static gboolean start(gpointer data)
{
    MsLibrary *self = data;
    MsWish wish = self->wish;
    self->starter = 0;
    self->wish = MS_WISH_NOTHING;
    gboolean plannable = *self->project->inputs && !self->project->decisions->unreadable;
    if (!plannable)
        adopt(self, NULL);
    /* Whatever has been written must come out the same tomorrow. */
    if (wish > MS_WISH_PLAN)
        ms_decisions_save(self->project->decisions);
    if (plannable && wish != MS_WISH_NOTHING) {
        self->doing = wish;
        self->errand = new_errand(self, wish);
        self->ticker = g_timeout_add(TICK_MS, take_news, self);
        /* The process must not end under a file that is being written. */
        g_application_hold(g_application_get_default());
        MsContext context = {self->choice->devices, self->errand->cancellable, .user_data = self->errand};
        ms_in_background(self, context, ms_errand_run, on_done, self->errand);
    }
    count_up(self);
    return G_SOURCE_REMOVE;
}

/* A plan gives way to anything newer; a conversion is finished first. */
static void wish_for(MsLibrary *self, MsWish wish)
{
    if (self->closed)
        return;
    self->wish = MAX(self->wish, wish);
    if (self->errand && self->doing == MS_WISH_PLAN)
        g_cancellable_cancel(self->errand->cancellable);
    if (!self->errand && !self->starter)
        self->starter = g_idle_add(start, self);
    g_signal_emit_by_name(self, "progressed");
}

static void on_project_changed(MsLibrary *self)
{
    self->reordered |= !self->overriding;
    /* Converting, now or on save, is for the library that it was asked of. */
    if (g_strcmp0(self->first_input, *self->project->inputs) != 0)
        ms_library_cancel(self);
    g_free(self->first_input);
    self->first_input = g_strdup(*self->project->inputs);
    wish_for(self, self->watch ? MS_WISH_CATCH_UP : MS_WISH_PLAN);
}

void ms_library_commit_overrides(MsLibrary *self)
{
    self->overriding = TRUE;
    ms_project_commit(self->project);
    self->overriding = FALSE;
}

void ms_library_convert(MsLibrary *self, const GPtrArray *only)
{
    g_signal_emit_by_name(self, "asking");
    g_clear_pointer(&self->only, g_hash_table_unref);
    self->only = only ? g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL) : NULL;
    for (guint i = 0; only && i < only->len; i++)
        g_hash_table_add(self->only, ms_batch_row_key(MS_BATCH_ROW(only->pdata[i])->content.item));
    wish_for(self, MS_WISH_CONVERT);
}

void ms_library_replace_kept(MsLibrary *self)
{
    wish_for(self, MS_WISH_REPLACE);
}

void ms_library_cancel(MsLibrary *self)
{
    ms_library_set_watching(self, FALSE);
    self->wish = MS_WISH_NOTHING;
    if (self->errand)
        g_cancellable_cancel(self->errand->cancellable);
}

void ms_library_close(MsLibrary *self)
{
    self->closed = TRUE;
    g_clear_pointer(&self->watch, ms_watch_free);
    g_clear_handle_id(&self->starter, g_source_remove);
    g_clear_handle_id(&self->ticker, g_source_remove);
    if (self->errand)
        g_cancellable_cancel(self->errand->cancellable);
    self->errand = NULL;
}

static void on_saved(gpointer self)
{
    wish_for(self, MS_WISH_CATCH_UP);
}

void ms_library_set_watching(MsLibrary *self, gboolean watching)
{
    if (!watching == !self->watch)
        return;
    g_clear_pointer(&self->watch, ms_watch_free);
    self->watch = watching ? ms_watch_new(on_saved, self) : NULL;
    if (self->wish == MS_WISH_CATCH_UP)
        self->wish = MS_WISH_PLAN;
    wish_for(self, watching ? MS_WISH_CATCH_UP : MS_WISH_PLAN);
}

MsWish ms_library_get_activity(MsLibrary *self)
{
    return MAX(self->wish, self->doing);
}

static void ms_library_finalize(GObject *object)
{
    MsLibrary *self = MS_LIBRARY(object);
    ms_library_close(self);
    g_object_unref(self->choice);
    g_object_unref(self->project);
    g_free(self->first_input);
    g_clear_pointer(&self->only, g_hash_table_unref);
    g_clear_pointer(&self->batch, ms_batch_unref);
    g_ptr_array_unref(self->by_index);
    g_object_unref(self->rows);
    G_OBJECT_CLASS(ms_library_parent_class)->finalize(object);
}

static void add_signal(const char *name, GType parameter)
{
    g_signal_new(name, MS_TYPE_LIBRARY, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 parameter != G_TYPE_NONE, parameter);
}

static void ms_library_class_init(MsLibraryClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = ms_library_finalize;
    add_signal("asking", G_TYPE_NONE);
    add_signal("progressed", G_TYPE_NONE);
    add_signal("judged", G_TYPE_BOOLEAN);
    add_signal("failed", G_TYPE_STRING);
    add_signal("kept", G_TYPE_UINT);
}

static void ms_library_init(MsLibrary *self)
{

    self->by_index = g_ptr_array_new();
    self->rows = g_list_store_new(MS_TYPE_BATCH_ROW);
}

MsLibrary *ms_library_new(MsDeviceChoice *devices, GSettings *settings)
{
    MsLibrary *self = g_object_new(MS_TYPE_LIBRARY, NULL);
    self->choice = g_object_ref(devices);
    self->project = ms_project_new(settings);
    g_signal_connect_object(self->project, "changed", G_CALLBACK(on_project_changed), self,
                            G_CONNECT_SWAPPED);
    return self;
}
