#include "ui/sidebar/formats_panel.h"

#include "ui/sidebar/format_row.h"
#include "ui/sidebar/tradeoff_plot.h"

struct _MsFormatsPanel {
    MsPanel parent_instance;
    GtkDropDown *role;
    GtkLabel *reason, *verdict;
    GtkListBox *list;
    GtkAdjustment *target;
};

G_DEFINE_FINAL_TYPE(MsFormatsPanel, ms_formats_panel, MS_TYPE_PANEL)

static MsText explain_role(const MsScene *scene)
{
    if (scene->analysis.role == MS_ROLE_AUTO)
        return ms_text("%s", _("Looking at the picture…"));
    return ms_text(_("%s: %s"), ms_role_label(scene->analysis.role), scene->analysis.reason);
}

static MsText explain_choice(const MsScene *scene, const MsFormat *recommended)
{
    const GPtrArray *formats = scene->document->formats;
    gboolean all = recommended != NULL;
    for (guint i = 0; all && i < formats->len; i++)
        all = ms_document_get_outcome(scene->document, formats->pdata[i]) != NULL;
    if (!all)
        return ms_text("%s", ms_document_is_busy(scene->document) ? _("Trying formats…") : "");
    gboolean reaches = ms_outcome_metrics(ms_document_get_outcome(scene->document, recommended))->score >=
                       scene->options->target_psnr;
    return ms_text(reaches ? _("%s is the smallest to reach") : _("%s is the best, but under"),
                   recommended->label);
}

static void ms_formats_panel_refresh(MsPanel *panel, const MsScene *scene)
{
    MsFormatsPanel *self = MS_FORMATS_PANEL(panel);
    const MsFormat *recommended = ms_document_recommend(scene->document, scene->options->target_psnr);
    guint count = scene->document->base ? scene->document->formats->len : 0;
    gtk_drop_down_set_selected(self->role, scene->document->recipe.prepare.role);
    gtk_label_set_label(self->reason, explain_role(scene).text);
    gtk_label_set_label(self->verdict, explain_choice(scene, recommended).text);
    GtkListBoxRow *row;
    for (guint i = 0; (row = gtk_list_box_get_row_at_index(self->list, (int)i)) || i < count; i++) {
        if (!row)
            gtk_list_box_append(self->list, GTK_WIDGET(row = g_object_new(MS_TYPE_FORMAT_ROW, NULL)));
        gtk_widget_set_visible(GTK_WIDGET(row), i < count);
        if (i < count)
            ms_format_row_show(MS_FORMAT_ROW(row), scene, i, recommended);
    }
}

static void on_role_chosen(MsFormatsPanel *self)
{
    if (ms_panel_is_refreshing(self))
        return;
    MsDocument *document = ms_panel_get_scene(self)->document;
    MsRecipe recipe = document->recipe;
    recipe.prepare.role = gtk_drop_down_get_selected(self->role);
    ms_document_set_recipe(document, &recipe);
}

static void on_row_activated(MsFormatsPanel *self, GtkListBoxRow *row)
{
    gtk_widget_activate_action(GTK_WIDGET(self), "inspect.show-listed", "i", gtk_list_box_row_get_index(row));
}

static void ms_formats_panel_bind(MsPanel *panel, MsView *view)
{
    ms_bind_option(view, "target-psnr", MS_FORMATS_PANEL(panel)->target);
}

static void ms_formats_panel_class_init(MsFormatsPanelClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    MS_PANEL_CLASS(klass)->interests = MS_CHANGE_CONTENT | MS_CHANGE_PROGRESS;
    MS_PANEL_CLASS(klass)->bind = ms_formats_panel_bind;
    MS_PANEL_CLASS(klass)->refresh = ms_formats_panel_refresh;
    g_type_ensure(MS_TYPE_TRADEOFF_PLOT);
    gtk_widget_class_set_template_from_resource(widget_class, MS_RESOURCES "/sidebar/formats_panel.ui");
    gtk_widget_class_bind_template_child(widget_class, MsFormatsPanel, role);
    gtk_widget_class_bind_template_child(widget_class, MsFormatsPanel, reason);
    gtk_widget_class_bind_template_child(widget_class, MsFormatsPanel, verdict);
    gtk_widget_class_bind_template_child(widget_class, MsFormatsPanel, list);
    gtk_widget_class_bind_template_child(widget_class, MsFormatsPanel, target);
    gtk_widget_class_bind_template_callback(widget_class, on_role_chosen);
    gtk_widget_class_bind_template_callback(widget_class, on_row_activated);
}

static void ms_formats_panel_init(MsFormatsPanel *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    g_autoptr(GtkStringList) roles = gtk_string_list_new(NULL);
    for (MsRole role = MS_ROLE_AUTO; role <= MS_ROLE_DATA; role++)
        gtk_string_list_append(roles, ms_role_label(role));
    gtk_drop_down_set_model(self->role, G_LIST_MODEL(roles));
}
