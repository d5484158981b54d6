#include "ui/model/opened.h"

#include "core/base/error.h"
#include "core/base/file.h"
#include "core/container/container.h"
#include "core/picture/read.h"
#include "core/texture/thumbnail.h"

/* A save is a burst of events; this much quiet ends it. */
#define SETTLE_MS 100
#define THUMBNAIL_SIDE 128

G_DEFINE_FINAL_TYPE(MsOpened, ms_opened, G_TYPE_OBJECT)

static void ms_opened_finalize(GObject *object)
{
    MsOpened *self = MS_OPENED(object);
    g_clear_handle_id(&self->settling, g_source_remove);
    if (self->monitor)
        g_file_monitor_cancel(self->monitor);
    g_clear_object(&self->monitor);
    g_clear_object(&self->reloading);
    g_clear_object(&self->file);
    g_clear_object(&self->thumbnail);
    g_clear_pointer(&self->bytes, g_bytes_unref);
    g_clear_pointer(&self->image, ms_image_unref);
    g_clear_pointer(&self->timeline, ms_timeline_unref);
    g_free(self->name);
    g_free(self->trouble);
    G_OBJECT_CLASS(ms_opened_parent_class)->finalize(object);
}

static void ms_opened_class_init(MsOpenedClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = ms_opened_finalize;
    g_signal_new("reloaded", MS_TYPE_OPENED, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    g_signal_new("changed", MS_TYPE_OPENED, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void ms_opened_init(MsOpened *self)
{
}

static MsImage *read_image(MsOpened *self, MsTimeline *timeline, GCancellable *cancellable, GError **error)
{
    if (self->path)
        return ms_image_read(self->path, timeline, cancellable, error);
    double start = ms_now();
    g_autoptr(GBytes) bytes =
        self->bytes ? g_bytes_ref(self->bytes) : g_file_load_bytes(self->file, cancellable, NULL, error);
    MsImage *image = bytes ? ms_image_read_bytes(bytes, cancellable, error) : NULL;
    if (image)
        ms_timeline_add_since(timeline, "read", start, g_bytes_get_size(bytes));
    return image;
}

static void load_in_thread(GTask *task, gpointer object, gpointer timeline, GCancellable *cancellable)
{
    GError *error = NULL;
    MsImage *image = read_image(object, timeline, cancellable, &error);
    if (image) {
        g_task_return_pointer(task, image, (GDestroyNotify)ms_image_unref);
        return;
    }
    g_prefix_error(&error, "%s: ", MS_OPENED(object)->name);
    g_task_return_error(task, error);
}

void ms_opened_load_async(MsOpened *self, GCancellable *cancellable, GAsyncReadyCallback callback,
                          gpointer user_data)
{
    g_autoptr(GTask) task = g_task_new(self, cancellable, callback, user_data);
    g_task_set_task_data(task, ms_timeline_new(), (GDestroyNotify)ms_timeline_unref);
    g_task_run_in_thread(task, load_in_thread);
}

static void draw_thumbnail(GTask *task, gpointer object, gpointer image, GCancellable *cancellable)
{
    /* One thread, since the picture on view comes first. */
    g_autoptr(MsDevices) devices = ms_devices_new(&(MsDevicesParams){"cpu", .threads = 1}, NULL);
    g_autoptr(MsImage) small =
        ms_thumbnail(&(MsSource){image, MS_OPENED(object)->name}, &MS_RECIPE_DEFAULT.prepare, THUMBNAIL_SIDE,
                     &(MsContext){devices}, NULL);
    MsPlane *plane = small ? ms_image_plane(small, 0, 0) : NULL;
    g_autoptr(GBytes) bytes = plane ? ms_plane_bytes(plane) : NULL;
    g_task_return_pointer(
        task,
        bytes ? gdk_memory_texture_new(plane->width, plane->height, GDK_MEMORY_R8G8B8A8, bytes, plane->pitch)
              : NULL,
        g_object_unref);
}

static void on_thumbnail(GObject *object, GAsyncResult *result, gpointer user_data)
{
    MsOpened *self = MS_OPENED(object);
    g_autoptr(GdkTexture) thumbnail = g_task_propagate_pointer(G_TASK(result), NULL);
    if (g_task_get_task_data(G_TASK(result)) == self->image && g_set_object(&self->thumbnail, thumbnail))
        g_signal_emit_by_name(self, "changed");
}

gboolean ms_opened_load_finish(MsOpened *self, GAsyncResult *result, GError **error)
{
    MsImage *image = g_task_propagate_pointer(G_TASK(result), error);
    if (!image)
        return FALSE;
    g_clear_pointer(&self->image, ms_image_unref);
    g_clear_pointer(&self->timeline, ms_timeline_unref);
    self->image = image;
    self->timeline = ms_timeline_ref(g_task_get_task_data(G_TASK(result)));

    g_autoptr(GTask) task = g_task_new(self, NULL, on_thumbnail, NULL);
    g_task_set_task_data(task, ms_image_ref(image), (GDestroyNotify)ms_image_unref);
    g_task_run_in_thread(task, draw_thumbnail);
    return TRUE;
}

static void on_reloaded(GObject *object, GAsyncResult *result, gpointer user_data)
{
    MsOpened *self = MS_OPENED(object);
    g_autoptr(GError) error = NULL;
    gboolean sound = ms_opened_load_finish(self, result, &error);
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        return;
    g_free(self->trouble);
    self->trouble = sound ? NULL : g_strdup_printf(_("Showing the last good version of %s"), error->message);
    if (sound)
        g_signal_emit_by_name(self, "reloaded");
    g_signal_emit_by_name(self, "changed");
}

static void reload(gpointer data)
{
    MsOpened *self = data;
    self->settling = 0;
    g_clear_object(&self->reloading);
    self->reloading = g_cancellable_new();
    ms_opened_load_async(self, self->reloading, on_reloaded, NULL);
}

static void on_file_changed(MsOpened *self, GFile *file, GFile *other, GFileMonitorEvent event)
{
    if (event == G_FILE_MONITOR_EVENT_ATTRIBUTE_CHANGED)
        return;
    g_cancellable_cancel(self->reloading);
    g_clear_handle_id(&self->settling, g_source_remove);
    self->settling = g_timeout_add_once(SETTLE_MS, reload, self);
}

MsOpened *ms_opened_new(GFile *file)
{
    MsOpened *self = g_object_new(MS_TYPE_OPENED, NULL);
    g_autofree char *name = g_file_get_basename(file);
    self->file = g_object_ref(file);
    self->path = g_file_peek_path(file);
    self->name = g_filename_display_name(name ? name : "");
    /* A save changes what a link leads to, not the link. */
    g_autofree char *real = self->path ? ms_real_path(self->path) : NULL;
    g_autoptr(GFile) watched = real ? g_file_new_for_path(real) : NULL;
    self->monitor = watched ? g_file_monitor_file(watched, G_FILE_MONITOR_NONE, NULL, NULL) : NULL;
    if (self->monitor)
        g_signal_connect_object(self->monitor, "changed", G_CALLBACK(on_file_changed), self,
                                G_CONNECT_SWAPPED);
    return self;
}

MsOpened *ms_opened_new_for_bytes(GBytes *bytes, const char *name)
{
    MsOpened *self = g_object_new(MS_TYPE_OPENED, NULL);
    self->bytes = g_bytes_ref(bytes);
    self->name = g_strdup(name);
    return self;
}

gboolean ms_opened_is_texture(MsOpened *self)
{
    for (const MsContainer *const *container = ms_containers; *container; container++)
        if (self->image->type && g_ascii_strcasecmp(self->image->type, (*container)->label) == 0)
            return TRUE;
    return self->image->shape.format->family != MS_FAMILY_PLAIN;
}
