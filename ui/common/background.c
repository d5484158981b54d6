#include "ui/common/background.h"

typedef struct {
    MsContext context;
    MsBackgroundFunc run;
    MsDoneFunc done;
    gpointer data;
} Call;

static void run_in_thread(GTask *task, gpointer owner, gpointer data, GCancellable *cancellable)
{
    Call *call = data;
    GError *error = NULL;
    call->run(call->data, &call->context, &error);
    /* The last reference may wait for a driver, so it is not for the main thread to drop. */
    g_clear_pointer(&call->context.devices, ms_devices_unref);
    if (error)
        g_task_return_error(task, error);
    else
        g_task_return_boolean(task, TRUE);
}

static void on_returned(GObject *owner, GAsyncResult *result, gpointer data)
{
    g_autofree Call *call = data;
    g_autoptr(GError) error = NULL;
    g_task_propagate_boolean(G_TASK(result), &error);
    call->done(owner, call->data, error);
}

void ms_in_background(gpointer owner, MsContext context, MsBackgroundFunc run, MsDoneFunc done, gpointer data)
{
    Call *call = g_memdup2(&(Call){context, run, done, data}, sizeof(Call));
    if (context.devices)
        ms_devices_ref(context.devices);
    g_autoptr(GTask) task = g_task_new(owner, context.cancellable, on_returned, call);
    g_task_set_task_data(task, call, NULL);
    g_task_run_in_thread(task, run_in_thread);
}
