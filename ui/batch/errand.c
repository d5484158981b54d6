#include "ui/batch/errand.h"

#include "ui/common/devices.h"

static void errand_free(gpointer data)
{
    MsErrand *errand = data;
    g_strfreev(errand->inputs);
    g_free(errand->output);
    g_free(errand->only_input);
    ms_preset_free(errand->preset);
    g_clear_pointer(&errand->earlier, ms_batch_unref);
    g_clear_pointer(&errand->batch, ms_batch_unref);
    ms_set_devices(&errand->devices, NULL);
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

static const MsItem *find_only(const MsErrand *errand, const GPtrArray *items)
{
    for (guint i = 0; errand->only_input && i < items->len; i++) {
        const MsItem *item = items->pdata[i];
        if (item->target == errand->only_target && g_str_equal(item->input->path, errand->only_input))
            return item;
    }
    return NULL;
}

static gboolean plan_and_run(MsErrand *errand, GError **error)
{
    MsBatchParams params = {errand->inputs, .output = errand->output, errand->preset, errand->earlier};
    MsBatch *batch = ms_batch_new(&params, errand->cancellable, error);
    if (!batch)
        return FALSE;
    errand->changed = g_new0(int, ms_batch_items(batch)->len);
    g_atomic_pointer_set(&errand->batch, batch);
    MsBatchRun run = errand->run;
    run.only = find_only(errand, ms_batch_items(batch));
    run.progressed = on_progressed;
    run.settled = on_settled;
    MsContext context = {errand->devices, errand->cancellable, .user_data = errand};
    return (errand->only_input && !run.only) || ms_batch_run(batch, &run, &context, error);
}

static void work(GTask *task, gpointer owner, gpointer errand, GCancellable *cancellable)
{
    GError *error = NULL;
    if (plan_and_run(errand, &error))
        g_task_return_boolean(task, TRUE);
    else
        g_task_return_error(task, error);
}

void ms_errand_start(MsErrand *errand, gpointer owner, GAsyncReadyCallback callback)
{
    g_autoptr(GTask) task = g_task_new(owner, NULL, callback, errand);
    g_task_set_task_data(task, errand, errand_free);
    g_task_run_in_thread(task, work);
}
