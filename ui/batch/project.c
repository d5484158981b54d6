#include "ui/batch/project.h"

#include "core/base/file.h"
#include "core/preset/home.h"
#include "ui/batch/recent.h"
#include "ui/common/targets.h"

G_DEFINE_FINAL_TYPE(MsProject, ms_project, G_TYPE_OBJECT)

MsPreset *ms_project_preset(MsProject *self)
{
    return self->decisions->preset;
}

static void tell_change(gpointer data)
{
    MsProject *self = data;
    const MsPreset *preset = ms_project_preset(self);
    MsRecipe general = MS_RECIPE_DEFAULT;
    const char *bar = ms_rule_get(preset->rules->pdata[0], "bar");
    ms_recipe_set(&general, "bar", bar ? bar : "0", NULL);
    self->telling = TRUE;
    if (*self->inputs && !self->decisions->unreadable) {
        ms_choose_targets(self->settings, preset->targets);
        if (g_settings_get_int(self->settings, "bar") != general.choose.bar)
            g_settings_set_int(self->settings, "bar", general.choose.bar);
    }
    self->telling = FALSE;
    g_signal_emit_by_name(self, "changed");
}

void ms_project_commit(MsProject *self)
{
    if (ms_decisions_commit(self->decisions))
        tell_change(self);
}

static void take_setting(MsPreset *preset, GSettings *settings, const char *key)
{
    if (g_str_equal(key, "targets")) {
        preset->targets = ms_chosen_targets(settings);
    } else if (g_str_equal(key, "bar")) {
        g_autofree char *shift = g_strdup_printf("%d", g_settings_get_int(settings, key));
        ms_rule_set(preset->rules->pdata[0], key, g_str_equal(shift, "0") ? NULL : shift, NULL);
    }
}

static void on_setting_changed(MsProject *self, const char *key)
{
    if (self->telling || !*self->inputs)
        return;
    take_setting(ms_project_preset(self), self->settings, key);
    ms_project_commit(self);
}

/* It gives each texture the format that Inspect would star. */
static MsPreset *new_preset(MsProject *self)
{
    MsPreset *preset = ms_preset_new();
    ms_rule_set(preset->rules->pdata[0], "pick", "true", NULL);
    take_setting(preset, self->settings, "targets");
    take_setting(preset, self->settings, "bar");
    return preset;
}

static char *suggest_output(const char *input)
{
    g_autofree char *parent = g_path_get_dirname(input);
    return ms_is_folder(input) ? g_strconcat(input, "-converted", NULL) : ms_path_join(parent, "converted");
}

/* Takes the inputs, and the preset and the output for if they have none of their own. That may be NULL. */
static void become(MsProject *self, GStrv inputs, MsPreset *preset, char *output)
{
    g_strfreev(self->inputs);
    g_free(self->output);
    self->inputs = inputs;
    self->output = ms_recent_libraries_output(self->settings, inputs);
    if (!self->output && *inputs)
        self->output = output ? g_strdup(output) : suggest_output(*inputs);
    g_free(output);
    ms_decisions_open(self->decisions, *inputs ? ms_preset_home(inputs) : NULL, preset);
    if (*inputs)
        ms_recent_libraries_add(self->settings, inputs, self->output);
    tell_change(self);
}

void ms_project_open(MsProject *self, char *const *inputs)
{
    become(self, g_strdupv((char **)inputs), new_preset(self), NULL);
}

/* What the names of its files lack: a lone folder's own name. */
static char *left_out_of_names(char *const *inputs)
{
    g_autofree char *within = ms_preset_within(inputs);
    return within ? g_path_get_basename(*inputs) : g_strdup("");
}

/* Takes the inputs of a library that has grown or shrunk. */
static void carry_over(MsProject *self, GStrv inputs)
{
    g_autofree char *from = left_out_of_names(inputs), *to = left_out_of_names(self->inputs);
    gboolean decided = self->decisions->saved != NULL;
    become(self, inputs, ms_preset_moved(ms_project_preset(self), from, to), g_strdup(self->output));
    if (decided)
        ms_decisions_save(self->decisions);
}

static void settle_arrivals(gpointer data)
{
    MsProject *self = data;
    g_auto(GStrv) arrived = g_strv_builder_end(self->arriving);
    g_autofree char *home = ms_preset_home(arrived);
    g_autoptr(GStrvBuilder) all = g_strv_builder_new();
    gboolean news = FALSE;
    self->settler = 0;
    g_strv_builder_addv(all, (const char **)self->inputs);
    for (char **path = arrived; *path; path++) {
        if (!g_strv_contains((const char *const *)self->inputs, *path)) {
            g_strv_builder_add(all, *path);
            news = TRUE;
        }
    }
    if (news && (!*self->inputs || (self->dropped && ms_file_exists(home))))
        ms_project_open(self, arrived);
    else if (news)
        carry_over(self, g_strv_builder_end(all));
}

void ms_project_add(MsProject *self, const char *path, gboolean dropped)
{
    g_strv_builder_add(self->arriving, path);
    self->dropped = dropped;
    if (!self->settler)
        self->settler = g_idle_add_once(settle_arrivals, self);
}

void ms_project_remove(MsProject *self, guint first, guint count)
{
    g_autoptr(GStrvBuilder) left = g_strv_builder_new();
    for (guint i = 0; self->inputs[i]; i++)
        if (i < first || i - first >= count)
            g_strv_builder_add(left, self->inputs[i]);
    carry_over(self, g_strv_builder_end(left));
}

void ms_project_set_output(MsProject *self, const char *folder)
{
    g_free(self->output);
    self->output = g_strdup(folder);
    ms_recent_libraries_add(self->settings, self->inputs, folder);
    tell_change(self);
}

void ms_project_take_preset(MsProject *self, MsPreset *preset)
{
    ms_preset_free(self->decisions->preset);
    self->decisions->preset = preset;
    ms_project_commit(self);
}

void ms_project_step(MsProject *self, gboolean forward)
{
    ms_decisions_step(self->decisions, forward);
    tell_change(self);
}

static void ms_project_finalize(GObject *object)
{
    MsProject *self = MS_PROJECT(object);
    g_clear_handle_id(&self->settler, g_source_remove);
    g_strv_builder_unref(self->arriving);
    g_strfreev(self->inputs);
    g_free(self->output);
    ms_decisions_free(self->decisions);
    g_object_unref(self->settings);
    G_OBJECT_CLASS(ms_project_parent_class)->finalize(object);
}

static void ms_project_class_init(MsProjectClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = ms_project_finalize;
    g_signal_new("changed", MS_TYPE_PROJECT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void ms_project_init(MsProject *self)
{
    self->inputs = g_new0(char *, 1);
    self->arriving = g_strv_builder_new();
    self->decisions = ms_decisions_new(tell_change, self);
}

MsProject *ms_project_new(GSettings *settings)
{
    MsProject *self = g_object_new(MS_TYPE_PROJECT, NULL);
    self->settings = g_object_ref(settings);
    g_signal_connect_object(settings, "changed", G_CALLBACK(on_setting_changed), self, G_CONNECT_SWAPPED);
    return self;
}
