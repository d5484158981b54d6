#include "ui/batch/options.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "ui/batch/budgets.h"
#include "ui/batch/rule_menu.h"
#include "ui/common/text.h"
#include "ui/common/widgets.h"

/* Of loose files that were dropped in bulk, only so many get a row. */
#define MOST_INPUT_ROWS 8

static const struct {
    const char *key, *title, *unset;
} menus[] = {
    {"quality", N_("Quality"), N_("Default")},         {"format", N_("Format"), N_("Auto")},
    {"container", N_("File Type"), N_("By Platform")}, {"no-mips", N_("Mips"), N_("By Platform")},
    {"max-size", N_("Longest Side"), N_("Any")},       {"resize", N_("Resize"), N_("No")},
    {"pack-as", N_("Pack Materials"), N_("No")},
};

struct _MsBatchOptions {
    AdwBin parent_instance;
    GtkListBox *inputs;
    AdwActionRow *output_row, *rules_row, *home_row;
    MsBatchBudgets *budgets;
    AdwPreferencesGroup *settings;
    GtkSwitch *pick, *watch;
    GtkSpinButton *min_psnr, *bar, *rdo; /* each has its key as its name */
    GtkWidget *min_psnr_row, *bar_row;
    GtkDropDown *menus[G_N_ELEMENTS(menus)];

    MsLibrary *library;
    guint refresher;
    gboolean refreshing;
};

G_DEFINE_FINAL_TYPE(MsBatchOptions, ms_batch_options, ADW_TYPE_BIN)

static MsPreset *preset_of(MsBatchOptions *self)
{
    return ms_project_preset(self->library->project);
}

static MsRule *general_rule(MsBatchOptions *self)
{
    return preset_of(self)->rules->pdata[0];
}

static void show_path(AdwActionRow *row, const char *path)
{
    g_autofree char *last = g_path_get_basename(path), *parent = g_path_get_dirname(path);
    g_autofree char *title = ms_printable(last), *subtitle = ms_printable(parent);
    g_object_set(row, "title", title, "subtitle", subtitle, NULL);
}

static GtkWidget *new_input_row(char **inputs, guint index)
{
    AdwActionRow *row =
        g_object_new(ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "title-lines", 1, "subtitle-lines", 1, NULL);
    gboolean for_the_rest = index == MOST_INPUT_ROWS;
    if (for_the_rest)
        g_object_set(row, "title", ms_text(_("%u more"), g_strv_length(inputs) - index).text, NULL);
    else
        show_path(row, inputs[index]);
    GtkWidget *remove =
        g_object_new(GTK_TYPE_BUTTON, "icon-name", "list-remove-symbolic", "valign", GTK_ALIGN_CENTER,
                     "has-frame", FALSE, "tooltip-text", _("Take Out of the Batch"), NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(remove), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _("Take Out of the Batch"), -1);
    gtk_actionable_set_action_target(GTK_ACTIONABLE(remove), "(uu)", index,
                                     for_the_rest ? g_strv_length(inputs) - index : 1);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(remove), "batch.remove");
    adw_action_row_add_suffix(row, remove);
    return GTK_WIDGET(row);
}

static void show_folders(MsBatchOptions *self)
{
    const MsProject *project = self->library->project;
    char **inputs = project->inputs;
    ms_list_clear(self->inputs);
    for (guint i = 0; i < MIN(g_strv_length(inputs), MOST_INPUT_ROWS + 1); i++)
        gtk_list_box_append(self->inputs, new_input_row(inputs, i));
    if (!project->output)
        return;
    show_path(self->output_row, project->output);
    show_path(self->home_row, project->decisions->path);
}

/* What every target loads. */
static gboolean offers(const char *key, const char *value, gpointer data)
{
    MsBatchOptions *self = data;
    gboolean of_formats = g_str_equal(key, "format");
    const char *other = ms_rule_get(general_rule(self), of_formats ? "container" : "format");
    const char *format_name = of_formats ? value : other, *container_name = of_formats ? other : value;
    const MsFormat *format = format_name ? ms_format_find(format_name) : NULL;
    const MsContainer *container = container_name ? ms_container_find(container_name) : NULL;
    MsTargets targets = preset_of(self)->targets;
    for (const MsTarget *target = NULL; (target = ms_targets_next(targets, target));)
        if (!ms_target_loads(target, container ? container : ms_target_container(target, format), format))
            return FALSE;
    return !container || ms_target_loads(NULL, container, format);
}

static void show_settings(MsBatchOptions *self)
{
    for (gsize i = 0; i < G_N_ELEMENTS(menus); i++)
        ms_rule_menu_show(self->menus[i], ms_rule_get(general_rule(self), menus[i].key), offers, self);
    MsRequest general = ms_preset_settings(preset_of(self), NULL, "").request;
    gtk_switch_set_active(self->pick, general.recipe.choose.pick || general.min_psnr > 0);
    gtk_spin_button_set_value(self->min_psnr, general.min_psnr);
    gtk_spin_button_set_value(self->bar, general.recipe.choose.bar);
    gtk_spin_button_set_value(self->rdo, general.recipe.encode.rdo);
    gtk_widget_set_visible(self->min_psnr_row, general.min_psnr > 0);
    gtk_widget_set_visible(self->bar_row, general.min_psnr == 0);
}

static gboolean is_for_some_files(const MsRule *rule)
{
    return rule->pattern && !g_str_equal(rule->pattern, "*") && rule->settings->len > 0;
}

static void show_preset(MsBatchOptions *self, const MsPreset *preset)
{
    show_settings(self);

    guint rules = 0;
    for (guint i = 1; i < preset->rules->len; i++)
        rules += is_for_some_files(preset->rules->pdata[i]);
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
    show_preset(self, preset_of(self));
    self->refreshing = FALSE;
    return G_SOURCE_REMOVE;
}

static void show_watching(MsBatchOptions *self)
{
    if (self->library)
        gtk_switch_set_active(self->watch, self->library->watch != NULL);
}

/* Later, since a menu cannot be filled again while it tells of a choice. */
static void queue_refresh(MsBatchOptions *self)
{
    if (!self->refresher && self->library)
        self->refresher = g_idle_add_full(G_PRIORITY_HIGH_IDLE, refresh, self, NULL);
}

static void on_chosen(MsBatchOptions *self, GParamSpec *property, GtkDropDown *choice)
{
    if (self->refreshing)
        return;
    ms_rule_set(general_rule(self), ms_rule_menu_key(choice), ms_rule_menu_value(choice), NULL);
    ms_project_commit(self->library->project);
}

static void on_number_changed(MsBatchOptions *self, GtkSpinButton *spin)
{
    if (self->refreshing)
        return;
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    double value = gtk_spin_button_get_value(spin);
    ms_rule_set(general_rule(self), gtk_widget_get_name(GTK_WIDGET(spin)),
                value ? g_ascii_formatd(number, sizeof number, "%g", value) : NULL, NULL);
    ms_project_commit(self->library->project);
}

static void on_pick_toggled(MsBatchOptions *self)
{
    if (self->refreshing)
        return;
    ms_rule_set(general_rule(self), "pick", gtk_switch_get_active(self->pick) ? "true" : NULL, NULL);
    ms_rule_set(general_rule(self), "min-psnr", NULL, NULL);
    ms_project_commit(self->library->project);
}

static void on_clear_rules(MsBatchOptions *self)
{
    const GPtrArray *rules = preset_of(self)->rules;
    for (guint i = 0; i < rules->len; i++)
        if (is_for_some_files(rules->pdata[i]))
            g_ptr_array_set_size(((MsRule *)rules->pdata[i])->settings, 0);
    ms_project_commit(self->library->project);
}

static void on_watch_toggled(MsBatchOptions *self)
{
    if (!self->refreshing)
        ms_library_set_watching(self->library, gtk_switch_get_active(self->watch));
}

void ms_batch_options_set_up(MsBatchOptions *self, MsLibrary *library)
{
    self->library = g_object_ref(library);
    for (gsize i = 0; i < G_N_ELEMENTS(menus); i++) {
        AdwActionRow *row = g_object_new(ADW_TYPE_ACTION_ROW, "title", _(menus[i].title), NULL);
        self->menus[i] = ms_rule_menu_new("batch", menus[i].key, _(menus[i].title), _(menus[i].unset),
                                          G_CALLBACK(on_chosen), self);
        adw_action_row_add_suffix(row, GTK_WIDGET(self->menus[i]));
        adw_preferences_group_add(self->settings, GTK_WIDGET(row));
    }
    ms_batch_budgets_set_up(self->budgets, library);
    g_signal_connect_object(library->project, "changed", G_CALLBACK(queue_refresh), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(library, "progressed", G_CALLBACK(show_watching), self, G_CONNECT_SWAPPED);
}

static void ms_batch_options_dispose(GObject *object)
{
    MsBatchOptions *self = MS_BATCH_OPTIONS(object);
    self->refreshing = TRUE;
    g_clear_handle_id(&self->refresher, g_source_remove);

    g_clear_object(&self->library);
    G_OBJECT_CLASS(ms_batch_options_parent_class)->dispose(object);
}

static void ms_batch_options_class_init(MsBatchOptionsClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = ms_batch_options_dispose;
    g_type_ensure(MS_TYPE_BATCH_BUDGETS);
    gtk_widget_class_set_template_from_resource(widget_class, MS_RESOURCES "/batch/options.ui");
    gtk_widget_class_bind_template_child(widget_class, MsBatchOptions, inputs);
    gtk_widget_class_bind_template_child(widget_class, MsBatchOptions, output_row);
    gtk_widget_class_bind_template_child(widget_class, MsBatchOptions, rules_row);
    gtk_widget_class_bind_template_child(widget_class, MsBatchOptions, settings);
    gtk_widget_class_bind_template_child(widget_class, MsBatchOptions, home_row);
    gtk_widget_class_bind_template_child(widget_class, MsBatchOptions, budgets);
    gtk_widget_class_bind_template_child(widget_class, MsBatchOptions, pick);
    gtk_widget_class_bind_template_child(widget_class, MsBatchOptions, bar);
    gtk_widget_class_bind_template_child(widget_class, MsBatchOptions, rdo);
    gtk_widget_class_bind_template_child(widget_class, MsBatchOptions, min_psnr_row);
    gtk_widget_class_bind_template_child(widget_class, MsBatchOptions, bar_row);

    gtk_widget_class_bind_template_child(widget_class, MsBatchOptions, min_psnr);
    gtk_widget_class_bind_template_child(widget_class, MsBatchOptions, watch);
    gtk_widget_class_bind_template_callback(widget_class, on_number_changed);
    gtk_widget_class_bind_template_callback(widget_class, on_pick_toggled);
    gtk_widget_class_bind_template_callback(widget_class, on_watch_toggled);
    gtk_widget_class_bind_template_callback(widget_class, on_clear_rules);
}

static void ms_batch_options_init(MsBatchOptions *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
