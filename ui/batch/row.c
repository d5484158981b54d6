#include "ui/batch/row.h"

G_DEFINE_FINAL_TYPE(MsBatchRow, ms_batch_row, G_TYPE_OBJECT)

static guint changed_signal;

static void let_go(MsBatchRow *self)
{
    g_clear_pointer(&self->content.status, ms_item_status_unref);
    g_clear_pointer(&self->batch, ms_batch_unref);
}

void ms_batch_row_update(MsBatchRow *self, MsBatch *batch, const MsItem *item)
{
    MsBatch *kept = ms_batch_ref(batch);
    let_go(self);
    self->batch = kept;
    self->content = (MsReportRow){item, ms_batch_status(kept, item)};
    self->progress = ms_batch_item_progress(kept, item);
    g_signal_emit(self, changed_signal, 0);
}

char *ms_batch_row_key(const MsItem *item)
{
    return g_strconcat(item->target ? item->target->name : "", " ", item->input->path, NULL);
}

static void ms_batch_row_finalize(GObject *object)
{
    let_go(MS_BATCH_ROW(object));
    G_OBJECT_CLASS(ms_batch_row_parent_class)->finalize(object);
}

static void ms_batch_row_class_init(MsBatchRowClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = ms_batch_row_finalize;
    changed_signal =
        g_signal_new("changed", MS_TYPE_BATCH_ROW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void ms_batch_row_init(MsBatchRow *self)
{
}
