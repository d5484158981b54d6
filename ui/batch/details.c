#include "ui/batch/details.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "ui/batch/rule_menu.h"
#include "ui/common/text.h"
#include "ui/common/widgets.h"

struct _MsBatchDetails {
    AdwBin parent_instance;
    GtkLabel *names, *reason, *notes;
    GtkBox *overrides;

    MsLibrary *library;
    MsBatchRow *row;
    GPtrArray *choices;
    gboolean refreshing;
};

G_DEFINE_FINAL_TYPE(MsBatchDetails, ms_batch_details, ADW_TYPE_BIN)

/* A format belongs to one target; the rest is about the picture. */
static MsRule *rule_for(MsBatchDetails *self, GtkDropDown *choice, gboolean create)
{
    const MsItem *item = self->row->content.item;
    g_autofree char *pattern = ms_pattern_for(item->input->name);
    const MsTarget *target = g_str_equal(ms_rule_menu_key(choice), "format") ? item->target : NULL;
    return create ? ms_preset_rule(self->library->preset, pattern, target)
                  : ms_preset_find_rule(self->library->preset, pattern, target);
}

static void show_words(MsBatchDetails *self, const MsReportRow *row)
{
    const MsItemStatus *status = row->status;
    g_autofree char *file = ms_report_cell(row, MS_CELL_FILE);
    g_autofree char *notes = ms_report_notes(row->status, MS_FOR_INFORMATION, ms_window_ways_out);
    g_autofree char *output = ms_printable(ms_report_output(row)->path);
    g_autofree char *line = *notes ? ms_sentence(notes) : g_strconcat("→ ", output, NULL);
    gtk_label_set_label(self->names, file);
    gtk_label_set_label(self->reason,
                        status->reason && status->role != MS_ROLE_AUTO
                            ? ms_text(_("%s, because %s"), ms_role_label(status->role), status->reason).text
                            : "");
    g_object_set(self->notes, "label", line, "tooltip-text", line, NULL);
    ms_set_style(self->notes, "error", status->state > MS_ITEM_KEPT);
    ms_set_style(self->notes, "warning", *notes && status->state <= MS_ITEM_KEPT);
}

/* It keeps one height, so that the list does not move between the clicks of a double click. */
static void refresh(MsBatchDetails *self)
{
    gtk_widget_set_sensitive(GTK_WIDGET(self), self->row != NULL);
    if (self->row) {
        show_words(self, &self->row->content);
    } else {
        gtk_label_set_label(self->names, _("Select a file to inspect it or give it settings of its own"));
        gtk_label_set_label(self->reason, "");
        gtk_label_set_label(self->notes, "");
    }
    self->refreshing = TRUE;
    for (guint i = 0; i < self->choices->len; i++)
        ms_rule_menu_show(self->choices->pdata[i],
                          self->row ? rule_for(self, self->choices->pdata[i], FALSE) : NULL);
    self->refreshing = FALSE;
}

static void on_chosen(MsBatchDetails *self, GParamSpec *property, GtkDropDown *choice)
{
    if (self->refreshing || !self->row)
        return;
    ms_rule_set(rule_for(self, choice, TRUE), ms_rule_menu_key(choice), ms_rule_menu_value(choice), NULL);
    ms_library_changed(self->library);
}

void ms_batch_details_set_row(MsBatchDetails *self, MsBatchRow *row)
{
    if (self->row)
        g_signal_handlers_disconnect_by_data(self->row, self);
    g_set_object(&self->row, row);
    if (row)
        g_signal_connect_object(row, "changed", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
    refresh(self);
}

void ms_batch_details_set_up(MsBatchDetails *self, MsLibrary *library)
{
    self->library = g_object_ref(library);
    g_signal_connect_object(library, "changed", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
    refresh(self);
}

static void ms_batch_details_finalize(GObject *object)
{
    MsBatchDetails *self = MS_BATCH_DETAILS(object);
    g_clear_object(&self->library);
    g_clear_object(&self->row);
    g_ptr_array_unref(self->choices);
    G_OBJECT_CLASS(ms_batch_details_parent_class)->finalize(object);
}

static void ms_batch_details_class_init(MsBatchDetailsClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = ms_batch_details_finalize;
    gtk_widget_class_set_template_from_resource(widget_class, MS_RESOURCES "/batch/details.ui");
    gtk_widget_class_bind_template_child(widget_class, MsBatchDetails, names);
    gtk_widget_class_bind_template_child(widget_class, MsBatchDetails, reason);
    gtk_widget_class_bind_template_child(widget_class, MsBatchDetails, notes);
    gtk_widget_class_bind_template_child(widget_class, MsBatchDetails, overrides);
}

static void ms_batch_details_init(MsBatchDetails *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->choices = ms_rule_menus_set_up(GTK_WIDGET(self->overrides), G_CALLBACK(on_chosen), self);
}
