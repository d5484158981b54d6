#include "ui/batch/options.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "ui/batch/rule_menu.h"
#include "ui/common/text.h"
#include "ui/common/widgets.h"

/* Of loose files that were dropped in bulk, only so many get a row. */
#define MOST_INPUT_ROWS 8

struct _MsBatchOptions {
    AdwBin parent_instance;
    GtkListBox *inputs;
    AdwActionRow *output_row, *rules_row;
    AdwExpanderRow *targets_row;
    GtkWidget *settings;
    GtkSwitch *by_quality, *watch;
    GtkSpinButton *min_psnr;

    MsLibrary *library;
    GPtrArray *choices, *target_checks;
    guint refresher;
    gboolean refreshing;
};

G_DEFINE_FINAL_TYPE(MsBatchOptions, ms_batch_options, ADW_TYPE_BIN)

static MsRule *general_rule(MsBatchOptions *self)
{
    return self->library->preset->rules->pdata[0];
}

static void show_path(AdwActionRow *row, const char *path)
{
    g_autofree char *last = g_path_get_basename(path), *parent = g_path_get_dirname(path);
    g_autofree char *title = ms_printable(last), *subtitle = ms_printable(parent);
    g_object_set(row, "title", title, "subtitle", subtitle, NULL);
}

static GtkWidget *new_input_row(const GPtrArray *inputs, guint index)
{
    AdwActionRow *row =
        g_object_new(ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "title-lines", 1, "subtitle-lines", 1, NULL);
    gboolean for_the_rest = index == MOST_INPUT_ROWS;
    if (for_the_rest)
        g_object_set(row, "title", ms_text(_("%u more"), inputs->len - index).text, NULL);
    else
        show_path(row, inputs->pdata[index]);
    GtkWidget *remove =
        g_object_new(GTK_TYPE_BUTTON, "icon-name", "list-remove-symbolic", "valign", GTK_ALIGN_CENTER,
                     "has-frame", FALSE, "tooltip-text", _("Take Out of the Batch"), NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(remove), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _("Take Out of the Batch"), -1);
    gtk_actionable_set_action_target(GTK_ACTIONABLE(remove), "(uu)", index,
                                     for_the_rest ? inputs->len - index : 1);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(remove), "batch.remove");
    adw_action_row_add_suffix(row, remove);
    return GTK_WIDGET(row);
}

static void show_folders(MsBatchOptions *self)
{
    const GPtrArray *inputs = self->library->inputs;
    for (GtkListBoxRow *row = NULL; (row = gtk_list_box_get_row_at_index(self->inputs, 0));)
        gtk_list_box_remove(self->inputs, GTK_WIDGET(row));
    for (guint i = 0; i < MIN(inputs->len, MOST_INPUT_ROWS + 1); i++)
        gtk_list_box_append(self->inputs, new_input_row(inputs, i));
    if (self->library->output)
        show_path(self->output_row, self->library->output);
}

static void show_preset(MsBatchOptions *self, const MsPreset *preset)
{
    g_autoptr(GString) labels = g_string_new(NULL);
    for (guint i = 0; i < self->target_checks->len; i++) {
        gtk_check_button_set_active(self->target_checks->pdata[i], (preset->targets >> i & 1) != 0);
        if (preset->targets >> i & 1)
            g_string_append_printf(labels, "%s%s", labels->len ? ", " : "", _(ms_targets[i].label));
    }
    adw_expander_row_set_subtitle(self->targets_row,
                                  labels->len ? labels->str : _("None: the best format for each role"));
    for (guint i = 0; i < self->choices->len; i++)
        ms_rule_menu_show(self->choices->pdata[i], general_rule(self));

    const char *decibels = ms_rule_get(general_rule(self), "min-psnr");
    g_autofree char *number = decibels ? g_strdelimit(g_strdup(decibels), ",", '.') : NULL;
    gtk_switch_set_active(self->by_quality, number != NULL);
    if (number)
        gtk_spin_button_set_value(self->min_psnr, g_ascii_strtod(number, NULL));

    guint rules = 0;
    for (guint i = 1; i < preset->rules->len; i++)
        rules += ((const MsRule *)preset->rules->pdata[i])->settings->len > 0;
    gtk_widget_set_visible(GTK_WIDGET(self->rules_row), rules > 0);
    g_object_set(
        self->rules_row, "title",
        ms_text(g_dngettext(GETTEXT_PACKAGE, "%u Rule for Some Files", "%u Rules for Some Files", rules),
                rules)
            .text,
        NULL);
}

static gboolean refresh(gpointer data)
{
    MsBatchOptions *self = data;
    self->refresher = 0;
    self->refreshing = TRUE;
    show_folders(self);
    show_preset(self, self->library->preset);
    gtk_switch_set_active(self->watch, self->library->watch != NULL);
    self->refreshing = FALSE;
    return G_SOURCE_REMOVE;
}

/* A drop of many files is many changes. */
static void queue_refresh(MsBatchOptions *self)
{
    if (!self->refresher)
        self->refresher = g_idle_add_full(G_PRIORITY_HIGH_IDLE, refresh, self, NULL);
}

static void on_chosen(MsBatchOptions *self, GParamSpec *property, GtkDropDown *choice)
{
    if (self->refreshing)
        return;
    ms_rule_set(general_rule(self), ms_rule_menu_key(choice), ms_rule_menu_value(choice), NULL);
    ms_library_changed(self->library);
}

static void on_target_toggled(MsBatchOptions *self, GtkCheckButton *check)
{
    guint index = 0;
    if (self->refreshing || !g_ptr_array_find(self->target_checks, check, &index))
        return;
    self->library->preset->targets ^= 1u << index;
    ms_library_changed(self->library);
}

static void on_min_psnr_changed(MsBatchOptions *self)
{
    if (self->refreshing)
        return;
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(number, sizeof number, "%g", gtk_spin_button_get_value(self->min_psnr));
    ms_rule_set(general_rule(self), "min-psnr", gtk_switch_get_active(self->by_quality) ? number : NULL,
                NULL);
    ms_library_changed(self->library);
}

static void on_watch_toggled(MsBatchOptions *self)
{
    if (!self->refreshing)
        ms_library_set_watching(self->library, gtk_switch_get_active(self->watch));
}

static void add_target(MsBatchOptions *self, const MsTarget *target)
{
    GtkWidget *check =
        g_object_new(GTK_TYPE_CHECK_BUTTON, "valign", GTK_ALIGN_CENTER, "name", target->name, NULL);
    AdwActionRow *row = g_object_new(ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "title", _(target->label),
                                     "subtitle", _(target->summary), "activatable-widget", check, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(check), GTK_ACCESSIBLE_PROPERTY_LABEL, _(target->label),
                                   -1);
    adw_action_row_add_prefix(row, check);
    adw_expander_row_add_row(self->targets_row, GTK_WIDGET(row));
    g_ptr_array_add(self->target_checks, check);
    g_signal_connect_object(check, "toggled", G_CALLBACK(on_target_toggled), self, G_CONNECT_SWAPPED);
}

void ms_batch_options_set_up(MsBatchOptions *self, MsLibrary *library)
{
    self->library = g_object_ref(library);
    for (const MsTarget *target = ms_targets; target->name; target++)
        add_target(self, target);
    self->choices = ms_rule_menus_set_up(self->settings, G_CALLBACK(on_chosen), self);
    g_signal_connect_object(self->by_quality, "notify::active", G_CALLBACK(on_min_psnr_changed), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(self->min_psnr, "value-changed", G_CALLBACK(on_min_psnr_changed), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(self->watch, "notify::active", G_CALLBACK(on_watch_toggled), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(library, "changed", G_CALLBACK(queue_refresh), self, G_CONNECT_SWAPPED);
}

static void ms_batch_options_dispose(GObject *object)
{
    MsBatchOptions *self = MS_BATCH_OPTIONS(object);
    self->refreshing = TRUE;
    g_clear_handle_id(&self->refresher, g_source_remove);
    g_clear_pointer(&self->choices, g_ptr_array_unref);
    g_clear_pointer(&self->target_checks, g_ptr_array_unref);
    g_clear_object(&self->library);
    G_OBJECT_CLASS(ms_batch_options_parent_class)->dispose(object);
}

static void ms_batch_options_class_init(MsBatchOptionsClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = ms_batch_options_dispose;
    gtk_widget_class_set_template_from_resource(widget_class, MS_RESOURCES "/batch/options.ui");
    gtk_widget_class_bind_template_child(widget_class, MsBatchOptions, inputs);
    gtk_widget_class_bind_template_child(widget_class, MsBatchOptions, output_row);
    gtk_widget_class_bind_template_child(widget_class, MsBatchOptions, rules_row);
    gtk_widget_class_bind_template_child(widget_class, MsBatchOptions, targets_row);
    gtk_widget_class_bind_template_child(widget_class, MsBatchOptions, settings);
    gtk_widget_class_bind_template_child(widget_class, MsBatchOptions, by_quality);
    gtk_widget_class_bind_template_child(widget_class, MsBatchOptions, min_psnr);
    gtk_widget_class_bind_template_child(widget_class, MsBatchOptions, watch);
}

static void ms_batch_options_init(MsBatchOptions *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->target_checks = g_ptr_array_new();
}
