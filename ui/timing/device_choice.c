#include "ui/timing/device_choice.h"

#include "core/base/error.h"
#include "core/device/list.h"
#include "ui/common/devices.h"

G_DEFINE_FINAL_TYPE(MsDeviceChoice, ms_device_choice, G_TYPE_OBJECT)

static void offer(MsDeviceChoice *self, const char *id, const char *label, const char *long_label)
{
    g_autofree char *escaped = ms_escape_mnemonics(long_label),
                    *action = g_strconcat("win.device('", id, "')", NULL);
    g_menu_append(self->menu, escaped, action);
    g_hash_table_insert(self->labels, (gpointer)id, (gpointer)label);
}

static void list_in_thread(GTask *task, gpointer object, gpointer data, GCancellable *cancellable)
{
    g_task_return_pointer(task, ms_device_list(), (GDestroyNotify)g_array_unref);
}

static void on_listed(GObject *object, GAsyncResult *result, gpointer user_data)
{
    g_autoptr(GArray) devices = g_task_propagate_pointer(G_TASK(result), NULL);
    for (guint i = 0; i < devices->len; i++) {
        const MsDeviceInfo *device = &g_array_index(devices, MsDeviceInfo, i);
        offer(MS_DEVICE_CHOICE(object), device->id, device->name,
              ms_text(_("%s (OpenCL)"), device->name).text);
    }
}

static void start_in_thread(GTask *task, gpointer object, gpointer choice, GCancellable *cancellable)
{
    GError *error = NULL;
    MsDevices *devices = ms_window_devices_new(choice, &error);
    if (devices)
        g_task_return_pointer(task, devices, (GDestroyNotify)ms_devices_unref);
    else
        g_task_return_error(task, error);
}

static void on_started(GObject *object, GAsyncResult *result, gpointer user_data)
{
    MsDeviceChoice *self = MS_DEVICE_CHOICE(object);
    g_autoptr(GError) error = NULL;
    g_autoptr(MsDevices) devices = g_task_propagate_pointer(G_TASK(result), &error);
    if (devices) {
        ms_set_devices(&self->devices, devices);
        g_simple_action_set_state(self->action, g_variant_new_string(g_task_get_task_data(G_TASK(result))));
        g_signal_emit_by_name(self, "changed");
    } else if (!g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
        g_autofree char *sentence = ms_sentence(error->message);
        g_signal_emit_by_name(self, "failed", sentence);
    }
}

static void on_chosen(MsDeviceChoice *self, GVariant *choice)
{
    g_cancellable_cancel(self->starting);
    g_clear_object(&self->starting);
    self->starting = g_cancellable_new();
    g_autoptr(GTask) task = g_task_new(self, self->starting, on_started, NULL);
    g_task_set_task_data(task, g_variant_dup_string(choice, NULL), g_free);
    g_task_run_in_thread(task, start_in_thread);
}

static void ms_device_choice_finalize(GObject *object)
{
    MsDeviceChoice *self = MS_DEVICE_CHOICE(object);
    ms_set_devices(&self->devices, NULL);
    g_clear_object(&self->action);
    g_clear_object(&self->menu);
    g_clear_object(&self->starting);
    g_hash_table_unref(self->labels);
    G_OBJECT_CLASS(ms_device_choice_parent_class)->finalize(object);
}

static void ms_device_choice_class_init(MsDeviceChoiceClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = ms_device_choice_finalize;
    g_signal_new("changed", MS_TYPE_DEVICE_CHOICE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    g_signal_new("failed", MS_TYPE_DEVICE_CHOICE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                 G_TYPE_STRING);
}

static void ms_device_choice_init(MsDeviceChoice *self)
{
    self->devices = ms_window_devices_new("auto", NULL);
    self->labels = g_hash_table_new(g_str_hash, g_str_equal);
    self->menu = g_menu_new();
    self->action =
        g_simple_action_new_stateful("device", G_VARIANT_TYPE_STRING, g_variant_new_string("auto"));
    g_signal_connect_object(self->action, "change-state", G_CALLBACK(on_chosen), self, G_CONNECT_SWAPPED);
    offer(self, "auto", _("Automatic"), _("Automatic: the GPU When There Is One"));
    offer(self, "cpu", _("CPU"), _("CPU"));
    g_autoptr(GTask) task = g_task_new(self, NULL, on_listed, NULL);
    g_task_run_in_thread(task, list_in_thread);
}

MsText ms_device_choice_describe(MsDeviceChoice *self)
{
    g_autoptr(GVariant) state = g_action_get_state(G_ACTION(self->action));
    const char *id = g_variant_get_string(state, NULL), *label = g_hash_table_lookup(self->labels, id);
    const char *latest = ms_devices_latest(self->devices);
    MsText text = ms_text("%s", label ? label : latest ? latest : _("OpenCL"));
    if (g_str_equal(id, "auto") || (ms_devices_forced(self->devices) && !ms_devices_have_gpu(self->devices)))
        ms_text_add(&text, "%s", latest ? latest : _("CPU"));
    return text;
}
