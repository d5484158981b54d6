#include "ui/batch/decisions.h"

#include "core/base/error.h"
#include "core/base/file.h"
#include "core/base/folder.h"

#define MOST_STEPS 100

static void set_text(char **slot, char *text)
{
    g_free(*slot);
    *slot = text;
}

static void take_preset(MsDecisions *self, MsPreset *preset)
{
    g_clear_pointer(&self->preset, ms_preset_free);
    self->preset = preset;
}

static gboolean make_step(MsDecisions *self)
{
    g_autofree char *text = ms_preset_text(self->preset);
    if (g_str_equal(text, self->text))
        return FALSE;
    if (self->past->len == MOST_STEPS)
        g_ptr_array_remove_index(self->past, 0);
    g_ptr_array_add(self->past, self->text);
    g_ptr_array_set_size(self->future, 0);
    self->text = g_steal_pointer(&text);
    return TRUE;
}

/* Takes the file's preset, unless that is as it was last read or written. */
static void read_file(MsDecisions *self)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(MsPreset) preset = ms_file_exists(self->path) ? ms_preset_load(self->path, &error) : NULL;
    g_autofree char *name = g_filename_display_basename(self->path);
    char *text = preset ? ms_preset_text(preset) : NULL;
    if (error || self->unreadable)
        set_text(&self->trouble, error ? g_strdup_printf("%s: %s", name, error->message) : NULL);
    self->unreadable = error != NULL;
    if (preset && g_strcmp0(text, self->saved) != 0)
        take_preset(self, g_steal_pointer(&preset));
    set_text(&self->saved, text);
}

static void on_file_changed(MsDecisions *self, GFile *file, GFile *other, GFileMonitorEvent event)
{
    /* Its last event follows. */
    if (event == G_FILE_MONITOR_EVENT_CHANGED || event == G_FILE_MONITOR_EVENT_CREATED)
        return;
    gboolean troubled = self->trouble != NULL;
    read_file(self);
    gboolean changed = make_step(self);
    /* It may have been checked out, so that what could not be saved now can. */
    if (self->trouble)
        ms_decisions_save(self);
    if (changed || troubled || self->trouble)
        self->reloaded(self->user_data);
}

void ms_decisions_open(MsDecisions *self, char *path, MsPreset *otherwise)
{
    if (self->monitor) {
        g_signal_handlers_disconnect_by_data(self->monitor, self);
        g_file_monitor_cancel(self->monitor);
    }
    g_clear_object(&self->monitor);
    set_text(&self->path, path);
    set_text(&self->trouble, NULL);
    set_text(&self->saved, NULL);
    self->unreadable = FALSE;
    g_ptr_array_set_size(self->past, 0);
    g_ptr_array_set_size(self->future, 0);
    take_preset(self, otherwise);
    if (path) {
        g_autoptr(GFile) file = g_file_new_for_path(path);
        if ((self->monitor = g_file_monitor_file(file, G_FILE_MONITOR_NONE, NULL, NULL)))
            g_signal_connect_swapped(self->monitor, "changed", G_CALLBACK(on_file_changed), self);
        read_file(self);
    }
    set_text(&self->text, otherwise ? ms_preset_text(self->preset) : NULL);
}

void ms_decisions_save(MsDecisions *self)
{
    if (!self->path || self->unreadable)
        return;
    g_autoptr(GError) error = NULL;
    g_autofree char *name = g_filename_display_basename(self->path);
    gboolean needed = g_strcmp0(self->text, self->saved) != 0;
    if (needed && ms_file_is_read_only(self->path))
        ms_fail(&error, MS_ERROR_REFUSED, _("is read-only"));
    else if (needed && ms_make_folder_for(self->path, &error) &&
             ms_preset_save(self->preset, self->path, &error))
        set_text(&self->saved, g_strdup(self->text));
    set_text(&self->trouble,
             error ? g_strdup_printf(_("Changes are not being saved. %s: %s"), name, error->message) : NULL);
}

gboolean ms_decisions_commit(MsDecisions *self)
{
    gboolean changed = make_step(self);
    if (changed)
        ms_decisions_save(self);
    return changed;
}

void ms_decisions_step(MsDecisions *self, gboolean forward)
{
    GPtrArray *from = forward ? self->future : self->past;
    g_ptr_array_add(forward ? self->past : self->future, self->text);
    self->text = g_ptr_array_steal_index(from, from->len - 1);
    g_autoptr(GBytes) bytes = g_bytes_new_static(self->text, strlen(self->text));
    take_preset(self, ms_preset_parse(bytes, NULL));
    ms_decisions_save(self);
}

MsDecisions *ms_decisions_new(void (*reloaded)(gpointer user_data), gpointer user_data)
{
    MsDecisions *self = g_new(MsDecisions, 1);
    *self = (MsDecisions){.past = g_ptr_array_new_with_free_func(g_free),
                          .future = g_ptr_array_new_with_free_func(g_free),
                          .reloaded = reloaded,
                          .user_data = user_data};
    ms_decisions_open(self, NULL, ms_preset_new());
    return self;
}

void ms_decisions_free(MsDecisions *self)
{
    ms_decisions_open(self, NULL, NULL);
    g_ptr_array_unref(self->past);
    g_ptr_array_unref(self->future);
    g_free(self);
}
