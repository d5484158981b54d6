#include "ui/batch/errand.h"

#include "ui/batch/row.h"

void ms_errand_free(MsErrand *errand)
{
    g_strfreev(errand->inputs);
    g_free(errand->output);
    g_clear_pointer(&errand->only, g_hash_table_unref);
    ms_preset_free(errand->preset);
    g_clear_pointer(&errand->earlier, ms_batch_unref);
    g_clear_pointer(&errand->batch, ms_batch_unref);
    g_object_unref(errand->cancellable);
    g_free(errand->changed);
    g_free(errand);
}

static void on_progressed(const MsItem *item, gpointer data)
{
    g_atomic_int_set(&((MsErrand *)data)->changed[item->index], TRUE);
}

static void on_settled(const MsItem *item, gpointer data)
{
    g_atomic_int_inc(&((MsErrand *)data)->outcomes);
    on_progressed(item, data);
}

static GHashTable *find_only(const MsErrand *errand, const GPtrArray *items)
{
    GHashTable *only = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < items->len; i++) {
        g_autofree char *key = ms_batch_row_key(items->pdata[i]);
        if (g_hash_table_contains(errand->only, key))
            g_hash_table_add(only, items->pdata[i]);
    }
    return only;
}

void ms_errand_run(gpointer data, const MsContext *context, GError **error)
{
    MsErrand *errand = data;
    MsBatchParams params = {errand->inputs, .output = errand->output, errand->preset, errand->earlier};
    MsBatch *batch = ms_batch_new(&params, context->cancellable, error);
    if (!batch)
        return;
    errand->changed = g_new0(int, ms_batch_items(batch)->len);
    g_atomic_pointer_set(&errand->batch, batch);
    MsBatchRun run = errand->run;
    g_autoptr(GHashTable) only = errand->only ? find_only(errand, ms_batch_items(batch)) : NULL;
    run.only = only;
    run.progressed = on_progressed;
    run.settled = on_settled;

    ms_batch_run(batch, &run, context, error);
}
