#include "ui/batch/details.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/preset/override.h"
#include "ui/batch/rule_menu.h"
#include "ui/common/text.h"
#include "ui/common/widgets.h"

/* Of more rows than this, only the first of each target has a say in the formats that are offered. */
#define MOST_ROWS_ASKED 50

static const struct {
    const char *key, *label;
} menus[] = {
    {"format", N_("Format")}, {"max-size", N_("Longest Side")},
    {"no-mips", N_("Mips")},  {"role", N_("Role")},
    {"kind", N_("Kind")},     {"quality", N_("Quality")},
    {"resize", N_("Resize")},
};

struct _MsBatchDetails {
    AdwBin parent_instance;
    GtkLabel *names, *reason, *notes;
    GtkBox *overrides;
    GtkToggleButton *protect, *skip;
    GtkWidget *reset;
    GtkDropDown *menus[G_N_ELEMENTS(menus)];

    MsLibrary *library;
    GPtrArray *rows, *asked;
    guint refresher;
    gboolean refreshing;
};

G_DEFINE_FINAL_TYPE(MsBatchDetails, ms_batch_details, ADW_TYPE_BIN)

static const MsItem *item_at(MsBatchDetails *self, guint index)
{
    return ((const MsBatchRow *)self->rows->pdata[index])->content.item;
}

static MsPreset *preset_of(MsBatchDetails *self)
{
    return ms_project_preset(self->library->project);
}

/* As the preset has them now, which the row does only once it has been planned again. */
static MsFileSettings settings_at(MsBatchDetails *self, guint index)
{
    return ms_preset_settings(preset_of(self), item_at(self, index)->target,
                              item_at(self, index)->input->name);
}

static void show_one(MsBatchDetails *self, const MsReportRow *row)
{
    const MsItemStatus *status = row->status;
    g_autofree char *file = ms_report_cell(row, MS_CELL_FILE);
    g_autofree char *notes = ms_report_notes(row->status, MS_FOR_INFORMATION, ms_window_ways_out);
    g_autofree char *output = ms_printable(ms_report_output(row)->path);
    g_autofree char *line = *notes ? ms_sentence(notes) : g_strconcat("→ ", output, NULL);
    gtk_label_set_label(self->names, file);
    gtk_label_set_label(self->reason,
                        status->reason && status->role != MS_ROLE_AUTO
                            ? ms_text(_("%s: %s"), ms_role_label(status->role), status->reason).text
                            : "");
    g_object_set(self->notes, "label", line, "tooltip-text", line, NULL);
}

static void show_many(MsBatchDetails *self)
{
    MsTotals totals = {0};
    guint count = self->rows->len;
    for (guint i = 0; i < count; i++)
        ms_totals_add(&totals, ((const MsBatchRow *)self->rows->pdata[i])->content.status);
    g_autofree char *summary = ms_totals_text(&totals);
    gtk_label_set_label(
        self->names,
        count ? ms_text(g_dngettext(GETTEXT_PACKAGE, "%u texture", "%u textures", count), count).text
              : _("Select files to inspect them or give them settings of their own"));
    gtk_label_set_label(self->reason, "");
    g_object_set(self->notes, "label", summary, "tooltip-text", NULL, NULL);
}

/* It keeps one height, so that the list does not move between the clicks of a double click. */
static void show_words(MsBatchDetails *self)
{
    gboolean one = self->rows->len == 1;
    const MsReportRow *row = one ? &((const MsBatchRow *)self->rows->pdata[0])->content : NULL;
    if (one)
        show_one(self, row);
    else
        show_many(self);
    ms_set_style(self->notes, "error", one && row->status->state > MS_ITEM_KEPT);
    ms_set_style(self->notes, "warning",
                 one && row->status->state <= MS_ITEM_KEPT && ms_report_passes(row, MS_NEEDING_ATTENTION));
}

static gboolean offers(const char *key, const char *value, gpointer data)
{
    const GPtrArray *asked = ((MsBatchDetails *)data)->asked;
    const MsFormat *format = ms_format_find(value);
    for (guint i = 0; i < asked->len; i++)
        if (!ms_report_could_take(&((const MsBatchRow *)asked->pdata[i])->content, format))
            return FALSE;
    return asked->len > 0;
}

static const char *shared_value(MsBatchDetails *self, const char *key, gboolean overridden)
{
    const char *shared = NULL;
    for (guint i = 0; i < self->rows->len && overridden; i++) {
        const char *value =
            ms_override_get(preset_of(self), item_at(self, i)->input->name, item_at(self, i)->target, key);
        if (i > 0 && g_strcmp0(value, shared) != 0)
            return MS_RULE_MIXED;
        shared = value;
    }
    return shared;
}

static void refresh(gpointer data)
{
    MsBatchDetails *self = data;
    gboolean protect = self->rows->len > 0, skip = protect, overridden = FALSE;
    for (guint i = 0; i < self->rows->len; i++) {
        MsFileSettings settings = settings_at(self, i);
        protect &= settings.protect;
        skip &= settings.skip;
        overridden |= settings.overridden;
    }
    self->refresher = 0;
    self->refreshing = TRUE;
    for (gsize i = 0; i < G_N_ELEMENTS(menus); i++)
        ms_rule_menu_show(self->menus[i], shared_value(self, menus[i].key, overridden), offers, self);
    gtk_toggle_button_set_active(self->protect, protect);
    gtk_toggle_button_set_active(self->skip, skip);
    gtk_widget_set_sensitive(self->reset, overridden);
    gtk_widget_set_sensitive(GTK_WIDGET(self), self->rows->len > 0);
    self->refreshing = FALSE;
    show_words(self);
}

/* Later, since a menu cannot be filled again while it tells of a choice. */
static void queue_refresh(MsBatchDetails *self)
{
    if (!self->refresher && self->rows)
        self->refresher = g_idle_add_once(refresh, self);
}

static void on_chosen(MsBatchDetails *self, GParamSpec *property, GtkDropDown *menu)
{
    const char *key = ms_rule_menu_key(menu),
               *value = self->refreshing ? MS_RULE_MIXED : ms_rule_menu_value(menu);
    if (value && !*value)
        return;
    for (guint i = 0; i < self->rows->len; i++) {
        const MsItem *item = item_at(self, i);
        if (g_str_equal(key, "max-size"))
            ms_override_size(preset_of(self), item->input->name, item->target, value);
        else
            ms_override_set(preset_of(self), item->input->name, item->target, key, value);
    }
    ms_library_commit_overrides(self->library);
}

/* Only a file that the other rules would treat otherwise gets an override. */
static void on_toggled(MsBatchDetails *self, GtkToggleButton *toggle)
{
    const char *key = toggle == self->protect ? "protect" : "skip";
    gboolean wanted = gtk_toggle_button_get_active(toggle);
    for (guint i = 0; i < self->rows->len && !self->refreshing; i++) {
        const MsItem *item = item_at(self, i);
        ms_override_set(preset_of(self), item->input->name, item->target, key, NULL);
        MsFileSettings settings = settings_at(self, i);
        if ((toggle == self->protect ? settings.protect : settings.skip) != wanted)
            ms_override_set(preset_of(self), item->input->name, item->target, key, wanted ? "true" : "false");
    }
    if (!self->refreshing)
        ms_library_commit_overrides(self->library);
}

static void on_reset(MsBatchDetails *self)
{
    for (guint i = 0; i < self->rows->len; i++)
        ms_override_clear(preset_of(self), item_at(self, i)->input->name, item_at(self, i)->target);
    ms_library_commit_overrides(self->library);
}

void ms_batch_details_set_rows(MsBatchDetails *self, GPtrArray *rows)
{
    g_ptr_array_unref(self->rows);
    self->rows = g_ptr_array_ref(rows);
    g_ptr_array_set_size(self->asked, 0);
    MsTargets seen = 0;
    for (guint i = 0; i < rows->len; i++) {
        const MsTarget *target = item_at(self, i)->target;
        MsTargets bit = ms_target_bit(target);
        if (i < MOST_ROWS_ASKED || bit & ~seen)
            g_ptr_array_add(self->asked, rows->pdata[i]);
        seen |= bit;
    }
    queue_refresh(self);
}

void ms_batch_details_set_up(MsBatchDetails *self, MsLibrary *library)
{
    self->library = g_object_ref(library);
    g_signal_connect_object(library->project, "changed", G_CALLBACK(queue_refresh), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(library, "progressed", G_CALLBACK(show_words), self, G_CONNECT_SWAPPED);
    refresh(self);
}

static void ms_batch_details_dispose(GObject *object)
{
    MsBatchDetails *self = MS_BATCH_DETAILS(object);
    self->refreshing = TRUE;
    g_clear_handle_id(&self->refresher, g_source_remove);
    g_clear_object(&self->library);
    g_clear_pointer(&self->rows, g_ptr_array_unref);
    g_clear_pointer(&self->asked, g_ptr_array_unref);
    G_OBJECT_CLASS(ms_batch_details_parent_class)->dispose(object);
}

static void ms_batch_details_class_init(MsBatchDetailsClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = ms_batch_details_dispose;
    gtk_widget_class_set_template_from_resource(widget_class, MS_RESOURCES "/batch/details.ui");
    gtk_widget_class_bind_template_child(widget_class, MsBatchDetails, names);
    gtk_widget_class_bind_template_child(widget_class, MsBatchDetails, reason);
    gtk_widget_class_bind_template_child(widget_class, MsBatchDetails, notes);
    gtk_widget_class_bind_template_child(widget_class, MsBatchDetails, overrides);
    gtk_widget_class_bind_template_child(widget_class, MsBatchDetails, protect);
    gtk_widget_class_bind_template_child(widget_class, MsBatchDetails, skip);
    gtk_widget_class_bind_template_child(widget_class, MsBatchDetails, reset);
    gtk_widget_class_bind_template_callback(widget_class, on_toggled);
    gtk_widget_class_bind_template_callback(widget_class, on_reset);
}

static void ms_batch_details_init(MsBatchDetails *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->rows = g_ptr_array_new();
    self->asked = g_ptr_array_new();
    for (gsize i = 0; i < G_N_ELEMENTS(menus); i++) {
        GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 2));
        self->menus[i] = ms_rule_menu_new("override", menus[i].key, _(menus[i].label), _("Auto"),
                                          G_CALLBACK(on_chosen), self);
        gtk_box_append(box,
                       g_object_new(GTK_TYPE_LABEL, "label", _(menus[i].label), "xalign", 0.0, "css-classes",
                                    (const char *[]){"caption", "dim-label", NULL}, NULL));
        gtk_box_append(box, GTK_WIDGET(self->menus[i]));
        gtk_box_append(self->overrides, GTK_WIDGET(box));
    }
}
