#include "core/batch/watch.h"

#include "core/base/path.h"
#include "core/batch/private.h"

#define QUIET_MS 250
/* A folder that is never quiet still gets its turn. */
#define LONGEST_WAIT_SECONDS 3.0

/* A monitor follows the folder that it was made for, and not the name. */
typedef struct {
    GFileMonitor *monitor;
    MsFileId folder;
    gboolean orphaned; /* that folder has left the name, and a new one may have the same identity */
} Monitor;

struct MsWatch {
    void (*changed)(gpointer user_data);
    gpointer user_data;
    GHashTable *monitors; /* Monitor, by real path */
    guint timer;
    double first_change;
};

static gboolean on_quiet(gpointer data)
{
    MsWatch *watch = data;
    watch->timer = 0;
    watch->changed(watch->user_data);
    return G_SOURCE_REMOVE;
}

static void note_change(MsWatch *watch)
{
    if (!watch->timer)
        watch->first_change = ms_now();
    else if (ms_now() - watch->first_change > LONGEST_WAIT_SECONDS)
        return;
    g_clear_handle_id(&watch->timer, g_source_remove);
    watch->timer = g_timeout_add(QUIET_MS, on_quiet, watch);
}

static void on_event(GFileMonitor *source, GFile *file, GFile *other, GFileMonitorEvent event, gpointer data)
{
    MsWatch *watch = data;
    g_autofree char *name = g_file_get_basename(file);
    Monitor *monitor = g_hash_table_lookup(watch->monitors, ms_path_of(file));
    if (monitor && (event == G_FILE_MONITOR_EVENT_DELETED || event == G_FILE_MONITOR_EVENT_CREATED))
        monitor->orphaned = TRUE;
    if (monitor || name[0] != '.')
        note_change(watch);
}

static void drop_monitor(gpointer data)
{
    Monitor *monitor = data;
    g_file_monitor_cancel(monitor->monitor);
    g_object_unref(monitor->monitor);
    g_free(monitor);
}

MsWatch *ms_watch_new(void (*changed)(gpointer user_data), gpointer user_data)
{
    GHashTable *monitors = g_hash_table_new_full(ms_path_hash, ms_path_equal, g_free, drop_monitor);
    return g_memdup2(&(MsWatch){changed, user_data, monitors}, sizeof(MsWatch));
}

void ms_watch_free(MsWatch *watch)
{
    g_clear_handle_id(&watch->timer, g_source_remove);
    g_hash_table_unref(watch->monitors);
    g_free(watch);
}

static gboolean is_outdated(gpointer path, gpointer data, gpointer wanted)
{
    const Monitor *monitor = data;
    return monitor->orphaned || !g_hash_table_contains(wanted, path) ||
           !ms_file_id_equal(monitor->folder, ms_file_status(path, NULL).id);
}

static void add_monitor(gpointer path, gpointer unused, gpointer data)
{
    MsWatch *watch = data;
    if (g_hash_table_contains(watch->monitors, path))
        return;
    g_autoptr(GFile) folder = g_file_new_for_path(path);
    Monitor monitor = {.folder = ms_file_status(path, NULL).id};
    if (!(monitor.monitor = g_file_monitor_directory(folder, G_FILE_MONITOR_NONE, NULL, NULL)))
        return;
    g_signal_connect(monitor.monitor, "changed", G_CALLBACK(on_event), watch);
    g_hash_table_insert(watch->monitors, g_strdup(path), g_memdup2(&monitor, sizeof monitor));
    note_change(watch);
}

void ms_watch_follow(MsWatch *watch, const MsBatch *batch)
{
    const GPtrArray *folders = batch->folders, *inputs = batch->inputs;
    g_autoptr(GHashTable) wanted = g_hash_table_new_full(ms_path_hash, ms_path_equal, g_free, NULL);
    for (guint i = 0; i < folders->len; i++)
        g_hash_table_add(wanted, g_strdup(folders->pdata[i]));
    for (guint i = 0; i < inputs->len; i++) {
        const MsBatchInput *input = inputs->pdata[i];
        g_autofree char *real = input->is_link ? ms_real_path(input->path) : NULL;
        if (real)
            g_hash_table_add(wanted, g_path_get_dirname(real));
    }
    /* The old go first: two monitors of a folder that was renamed share one watch, and either would end it.
     */
    g_hash_table_foreach_remove(watch->monitors, is_outdated, wanted);
    g_hash_table_foreach(wanted, add_monitor, watch);
}
