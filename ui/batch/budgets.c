#include "ui/batch/budgets.h"

#include "core/base/error.h"
#include "core/preset/override.h"
#include "ui/common/text.h"
#include "ui/common/widgets.h"

/* So that typing 64 does not plan for 6. */
#define PAUSE_MS 700

typedef struct {
    MsBatchBudgets *owner;
    const MsTarget *target;
    gboolean download;
    AdwActionRow *row;
    GtkEditable *entry;
    guint timer; /* while what was typed has not been taken */
} Field;

struct _MsBatchBudgets {
    GtkBox parent_instance;
    MsLibrary *library;
    MsTargets targets;
    GPtrArray *fields;
    gboolean refreshing;
};

G_DEFINE_FINAL_TYPE(MsBatchBudgets, ms_batch_budgets, GTK_TYPE_BOX)

static void field_free(gpointer data)
{
    Field *field = data;
    g_clear_handle_id(&field->timer, g_source_remove);
    g_signal_handlers_disconnect_by_data(field->entry, field);
    g_object_unref(field->entry);
    g_free(field);
}

static guint64 budget_of(const Field *field)
{
    MsBudget budget =
        ms_preset_settings(ms_project_preset(field->owner->library->project), field->target, "").budget;
    return field->download ? budget.download : budget.memory;
}

static void take_typed(Field *field)
{
    if (!field->timer)
        return;
    g_clear_handle_id(&field->timer, g_source_remove);
    MsProject *project = field->owner->library->project;
    g_autofree char *text = g_strstrip(g_strdup(gtk_editable_get_text(field->entry)));
    g_autoptr(GError) error = NULL;
    ms_override_budget(ms_project_preset(project), field->target, field->download, *text ? text : NULL,
                       &error);
    ms_set_style(field->entry, "error", error != NULL);
    gtk_widget_set_tooltip_text(GTK_WIDGET(field->entry), error ? error->message : NULL);
    ms_project_commit(project);
}

static gboolean on_paused(gpointer field)
{
    take_typed(field);
    return G_SOURCE_REMOVE;
}

static void on_typed(Field *field)
{
    g_clear_handle_id(&field->timer, g_source_remove);
    if (!field->owner->refreshing)
        field->timer = g_timeout_add(PAUSE_MS, on_paused, field);
}

static void take_all_typed(MsBatchBudgets *self)
{
    for (guint i = 0; self->fields && i < self->fields->len; i++)
        take_typed(self->fields->pdata[i]);
}

static void add_field(MsBatchBudgets *self, AdwPreferencesGroup *group, const MsTarget *target,
                      gboolean download)
{
    const char *title = download ? _("Download") : _("GPU Memory");
    Field *field = g_new(Field, 1);
    *field = (Field){self, target, download, g_object_new(ADW_TYPE_ACTION_ROW, "title", title, NULL),
                     g_object_new(GTK_TYPE_ENTRY, "name", download ? "download-budget" : "budget",
                                  "placeholder-text", _("Any"), "width-chars", 6, "max-width-chars", 6,
                                  "xalign", 1.0, "input-purpose", GTK_INPUT_PURPOSE_NUMBER, "valign",
                                  GTK_ALIGN_CENTER, NULL)};
    gtk_accessible_update_property(GTK_ACCESSIBLE(field->entry), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   ms_text("%s: %s, MiB", adw_preferences_group_get_title(group), title).text,
                                   -1);
    adw_action_row_add_suffix(field->row, GTK_WIDGET(g_object_ref_sink(field->entry)));
    adw_action_row_add_suffix(field->row, gtk_label_new("MiB"));
    adw_action_row_set_activatable_widget(field->row, GTK_WIDGET(field->entry));
    adw_preferences_group_add(group, GTK_WIDGET(field->row));
    g_signal_connect_swapped(field->entry, "changed", G_CALLBACK(on_typed), field);
    g_signal_connect_swapped(field->entry, "activate", G_CALLBACK(take_typed), field);
    g_ptr_array_add(self->fields, field);
}

static void add_group(MsBatchBudgets *self, const MsTarget *target)
{
    AdwPreferencesGroup *group =
        g_object_new(ADW_TYPE_PREFERENCES_GROUP, "title",
                     target ? ms_text(_("Budget for %s"), _(target->label)).text : _("Budget"), NULL);
    add_field(self, group, target, FALSE);
    add_field(self, group, target, TRUE);
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(group));
}

static void show_targets(MsBatchBudgets *self, MsTargets targets)
{
    g_clear_pointer(&self->fields, g_ptr_array_unref);
    for (GtkWidget *group = NULL; (group = gtk_widget_get_first_child(GTK_WIDGET(self)));)
        gtk_box_remove(GTK_BOX(self), group);
    self->targets = targets;
    self->fields = g_ptr_array_new_with_free_func(field_free);
    if (!targets)
        add_group(self, NULL);
    for (const MsTarget *target = NULL; (target = ms_targets_next(targets, target));)
        add_group(self, target);
}

static void show_budgets(MsBatchBudgets *self)
{
    MsTargets targets = ms_project_preset(self->library->project)->targets;
    if (!self->fields || targets != self->targets)
        show_targets(self, targets);
    self->refreshing = TRUE;
    for (guint i = 0; i < self->fields->len; i++) {
        Field *field = self->fields->pdata[i];
        g_autofree char *text = budget_of(field) ? ms_budget_text(budget_of(field)) : g_strdup("");
        guint64 typed = 0;
        /* "1." stays, since more may follow. */
        if (!field->timer && !(ms_budget_parse("budget", gtk_editable_get_text(field->entry), &typed, NULL) &&
                               typed == budget_of(field))) {
            gtk_editable_set_text(field->entry, text);
            ms_set_style(field->entry, "error", FALSE);
        }
    }
    self->refreshing = FALSE;
}

static void show_use(MsBatchBudgets *self)
{
    for (guint i = 0; self->fields && i < self->fields->len; i++) {
        const Field *field = self->fields->pdata[i];
        const MsTotals *totals = ms_library_totals_of(self->library, field->target);
        guint64 used = !field->download ? totals->memory : totals->download_is_partial ? 0 : totals->download;
        g_autofree char *size = ms_size_text(used);
        adw_action_row_set_subtitle(
            field->row, used ? ms_text(totals->at_most ? _("At most %s") : _("%s used"), size).text : "");
    }
}

void ms_batch_budgets_set_up(MsBatchBudgets *self, MsLibrary *library)
{
    self->library = g_object_ref(library);
    g_signal_connect_object(library->project, "changed", G_CALLBACK(show_budgets), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(library, "progressed", G_CALLBACK(show_use), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(library, "asking", G_CALLBACK(take_all_typed), self, G_CONNECT_SWAPPED);
    show_budgets(self);
}

static void ms_batch_budgets_dispose(GObject *object)
{
    MsBatchBudgets *self = MS_BATCH_BUDGETS(object);
    g_clear_pointer(&self->fields, g_ptr_array_unref);
    g_clear_object(&self->library);
    G_OBJECT_CLASS(ms_batch_budgets_parent_class)->dispose(object);
}

static void ms_batch_budgets_class_init(MsBatchBudgetsClass *klass)
{
    G_OBJECT_CLASS(klass)->dispose = ms_batch_budgets_dispose;
}

static void ms_batch_budgets_init(MsBatchBudgets *self)
{
    g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 10, NULL);
    GtkEventController *focus = gtk_event_controller_focus_new();
    /* Closing the window comes before the pause ends. */
    g_signal_connect(self, "unmap", G_CALLBACK(take_all_typed), NULL);
    g_signal_connect_object(focus, "leave", G_CALLBACK(take_all_typed), self, G_CONNECT_SWAPPED);
    gtk_widget_add_controller(GTK_WIDGET(self), focus);
}
