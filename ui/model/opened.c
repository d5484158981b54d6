#include "ui/model/opened.h"

#include "core/base/error.h"
#include "core/base/file.h"
#include "core/base/output.h"
#include "core/container/container.h"
#include "core/picture/read.h"
#include "ui/common/thumbnail.h"

/* A save is a burst of events; this much quiet ends it. */
#define SETTLE_MS 100
#define THUMBNAIL_SIDE 128

G_DEFINE_FINAL_TYPE(MsOpened, ms_opened, G_TYPE_OBJECT)

static void ms_opened_finalize(GObject *object)
{
    MsOpened *self = MS_OPENED(object);
    g_clear_handle_id(&self->settling, g_source_remove);
    g_ptr_array_unref(self->monitors);
    g_clear_pointer(&self->origin, ms_origin_unref);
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

static void stop_watching(gpointer monitor)
{
    g_file_monitor_cancel(monitor);
    g_object_unref(monitor);
}

static void ms_opened_init(MsOpened *self)
{
    self->monitors = g_ptr_array_new_with_free_func(stop_watching);
}

static gboolean is_gathered(const MsOpened *self)
{
    return self->origin && self->origin->gathering != MS_GATHER_NONE;
}

static MsImage *gather(MsOpened *self, MsTimeline *timeline, GCancellable *cancellable, GError **error)
{
    g_autoptr(MsDevices) devices = ms_devices_new(&(MsDevicesParams){"cpu"}, NULL);
    MsPreparing preparing = {.max_size = g_atomic_int_get(&self->max_size)};
    return ms_origin_open(self->origin, MS_PART_ALL, &preparing, &(MsContext){devices, cancellable, timeline},
                          error);
}

static MsImage *read_image(MsOpened *self, MsTimeline *timeline, GCancellable *cancellable, GError **error)
{
    if (is_gathered(self))
        return gather(self, timeline, cancellable, error);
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
    if (!is_gathered(object))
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
    MsSource source = {image, MS_OPENED(object)->name};
    g_task_return_pointer(task,
                          ms_thumbnail_texture(&source, &MS_RECIPE_DEFAULT.prepare, THUMBNAIL_SIDE, NULL),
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
    self->trouble = sound ? NULL : g_strdup_printf(_("The last good version is shown. %s"), error->message);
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

static void reload_soon(MsOpened *self)
{
    g_cancellable_cancel(self->reloading);
    g_clear_handle_id(&self->settling, g_source_remove);
    self->settling = g_timeout_add_once(SETTLE_MS, reload, self);
}

static void on_file_changed(MsOpened *self, GFile *file, GFile *other, GFileMonitorEvent event)
{
    if (event != G_FILE_MONITOR_EVENT_ATTRIBUTE_CHANGED)
        reload_soon(self);
}

void ms_opened_set_max_size(MsOpened *self, int max_size)
{
    if (!is_gathered(self) || self->origin->gathering != MS_GATHER_CUBEMAP || self->origin->paths[1] ||
        max_size == self->max_size)
        return;
    g_atomic_int_set(&self->max_size, max_size);
    reload_soon(self);
}

static void watch(MsOpened *self, const char *path)
{
    /* A save changes what a link leads to, not the link. */
    g_autofree char *real = ms_real_path(path);
    g_autoptr(GFile) file = real ? g_file_new_for_path(real) : NULL;
    GFileMonitor *monitor = file ? g_file_monitor_file(file, G_FILE_MONITOR_NONE, NULL, NULL) : NULL;
    if (!monitor)
        return;
    g_signal_connect_object(monitor, "changed", G_CALLBACK(on_file_changed), self, G_CONNECT_SWAPPED);
    g_ptr_array_add(self->monitors, monitor);
}

MsOpened *ms_opened_new_for_origin(MsOrigin *origin)
{
    MsOpened *self = g_object_new(MS_TYPE_OPENED, NULL);
    self->origin = ms_origin_ref(origin);
    self->path = origin->name;
    self->name = g_filename_display_basename(origin->name);
    for (char **path = origin->paths; *path; path++)
        watch(self, *path);
    return self;
}

MsOpened *ms_opened_new(GFile *file)
{
    g_autoptr(MsOrigin) origin = ms_path_of(file) ? ms_origin_new_file(ms_path_of(file)) : NULL;
    if (origin)
        return ms_opened_new_for_origin(origin);
    MsOpened *self = g_object_new(MS_TYPE_OPENED, NULL);
    g_autofree char *name = g_file_get_basename(file);
    self->file = g_object_ref(file);
    self->name = g_filename_display_name(name ? name : "");
    return self;
}

MsOpened *ms_opened_new_for_bytes(GBytes *bytes, const char *name)
{
    MsOpened *self = g_object_new(MS_TYPE_OPENED, NULL);
    self->bytes = g_bytes_ref(bytes);
    self->name = g_strdup(name);
    return self;
}

gboolean ms_opened_reads(const MsOpened *self, const char *path)
{
    for (guint i = 0; self->origin && self->origin->paths[i]; i++)
        if (ms_same_file(self->origin->paths[i], path))
            return TRUE;
    return FALSE;
}

gboolean ms_opened_is_same(const MsOpened *a, const MsOpened *b)
{
    if (!a->origin || !b->origin)
        return a == b;
    return is_gathered(a) || is_gathered(b) ? ms_origin_equal(a->origin, b->origin)
                                            : ms_opened_reads(a, b->path);
}

gboolean ms_opened_is_texture(MsOpened *self)
{
    return !is_gathered(self) && ms_container_of(self->image);
}
