#include "core/batch/watch.h"

#define QUIET_MS 250
/* A folder that is never quiet still gets its turn. */
#define LONGEST_WAIT_SECONDS 3.0

struct MsWatch {
    void (*changed)(gpointer user_data);
    gpointer user_data;
    GHashTable *monitors; /* by path */
    GSource *timer;
    double first_change;
};

static void stop_timer(MsWatch *watch)
{
    if (watch->timer)
        g_source_destroy(watch->timer);
    g_clear_pointer(&watch->timer, g_source_unref);
}

static gboolean on_quiet(gpointer data)
{
    MsWatch *watch = data;
    stop_timer(watch);
    watch->changed(watch->user_data);
    return G_SOURCE_REMOVE;
}

static void note_change(MsWatch *watch)
{
    if (!watch->timer)
        watch->first_change = ms_now();
    else if (ms_now() - watch->first_change > LONGEST_WAIT_SECONDS)
        return;
    stop_timer(watch);
    watch->timer = g_timeout_source_new(QUIET_MS);
    g_source_set_callback(watch->timer, on_quiet, watch, NULL);
    g_source_attach(watch->timer, g_main_context_get_thread_default());
}

static void on_event(GFileMonitor *monitor, GFile *file, GFile *other, GFileMonitorEvent event,
                     gpointer watch)
{
    g_autofree char *name = g_file_get_basename(file);
    if (name[0] != '.')
        note_change(watch);
}

static void drop_monitor(gpointer monitor)
{
    g_file_monitor_cancel(monitor);
    g_object_unref(monitor);
}

static GHashTable *new_monitors(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, drop_monitor);
}

MsWatch *ms_watch_new(void (*changed)(gpointer user_data), gpointer user_data)
{
    return g_memdup2(&(MsWatch){changed, user_data, new_monitors()}, sizeof(MsWatch));
}

void ms_watch_free(MsWatch *watch)
{
    stop_timer(watch);
    g_hash_table_unref(watch->monitors);
    g_free(watch);
}

void ms_watch_follow(MsWatch *watch, const MsBatch *batch)
{
    const GPtrArray *folders = ms_batch_folders(batch);
    g_autoptr(GHashTable) before = watch->monitors;
    watch->monitors = new_monitors();
    for (guint i = 0; i < folders->len; i++) {
        gpointer path = NULL, monitor = NULL;
        if (g_hash_table_contains(watch->monitors, folders->pdata[i]))
            continue;
        if (!g_hash_table_steal_extended(before, folders->pdata[i], &path, &monitor)) {
            g_autoptr(GFile) folder = g_file_new_for_path(folders->pdata[i]);
            if (!(monitor = g_file_monitor_directory(folder, G_FILE_MONITOR_NONE, NULL, NULL)))
                continue;
            path = g_strdup(folders->pdata[i]);
            g_signal_connect(monitor, "changed", G_CALLBACK(on_event), watch);
            note_change(watch);
        }
        g_hash_table_insert(watch->monitors, path, monitor);
    }
}
