#include "ui/sidebar/formats_panel.h"

#include "ui/sidebar/format_row.h"
#include "ui/sidebar/platform_row.h"
#include "ui/sidebar/tradeoff_plot.h"

struct _MsFormatsPanel {
    MsPanel parent_instance;
    GtkMenuButton *nature;
    GtkLabel *nature_name, *reason, *rdo_label;
    GtkWidget *bar_button, *rdo_group, *memory_head, *download_head, *score_head;
    GtkListBox *list;
    GtkScrolledWindow *scroller;
    MsVariant revealed;
    GtkAdjustment *bar, *rdo;
    GtkSizeGroup *widths[MS_FIGURE_COUNT];
};

G_DEFINE_FINAL_TYPE(MsFormatsPanel, ms_formats_panel, MS_TYPE_PANEL)

static void show_nature(MsFormatsPanel *self, MsDocument *document)
{
    gtk_widget_set_sensitive(self->bar_button, document->base != NULL);
    if (!document->base) {
        gtk_label_set_label(self->nature_name, "");
        gtk_label_set_label(self->reason, _("Looking at the picture…"));
        return;
    }
    const MsAnalysis *analysis = &document->base->analysis;
    MsBar bar = ms_bar_for(document->base, &document->recipe.choose);
    gtk_label_set_label(self->nature_name, bar.kind == MS_KIND_SURFACE ? ms_role_label(analysis->role)
                                                                       : ms_kind_label(bar.kind));
    /* Most textures are surfaces, which needs no explaining. */
    gboolean plain = bar.kind == MS_KIND_SURFACE && document->recipe.choose.kind == MS_KIND_AUTO;
    g_autofree char *reasons =
        plain ? g_strdup_printf(_("%s: %s."), ms_role_label(analysis->role), analysis->reason)
              : g_strdup_printf(_("%s: %s. %s: %s."), ms_role_label(analysis->role), analysis->reason,
                                ms_kind_label(bar.kind), bar.reason);
    gtk_label_set_label(self->reason, reasons);
    double usual = bar.score - document->recipe.choose.bar;
    if (gtk_adjustment_get_value(self->bar) != bar.score ||
        gtk_adjustment_get_upper(self->bar) != usual + MS_MOST_BAR_SHIFT)
        gtk_adjustment_configure(self->bar, bar.score, usual - MS_MOST_BAR_SHIFT, usual + MS_MOST_BAR_SHIFT,
                                 1, 5, 0);
}

static void show_rdo(MsFormatsPanel *self, MsDocument *document)
{
    int rdo = document->recipe.encode.rdo;
    gboolean applies = FALSE;
    for (guint i = 0; document->listing && i < document->listing->rows->len; i++)
        applies |= ms_format_takes_rdo(g_array_index(document->listing->rows, MsVariant, i).format);
    gtk_adjustment_set_value(self->rdo, rdo);
    gtk_label_set_label(self->rdo_label, rdo ? ms_text("%d", rdo).text : _("Off"));
    gtk_widget_set_sensitive(self->rdo_group, applies || rdo);
    const char *tip =
        applies ? _("Gives up some quality for blocks that pack smaller; the memory is the same (RDO)")
                : _("None of these formats can give up quality for a smaller download");
    if (g_strcmp0(tip, gtk_widget_get_tooltip_text(self->rdo_group)) != 0)
        gtk_widget_set_tooltip_text(self->rdo_group, tip);
}

/* Rows are used again, so that the one under the pointer or the focus stays. */
static gpointer row_at(MsFormatsPanel *self, int index, GType type)
{
    GtkListBoxRow *row = gtk_list_box_get_row_at_index(self->list, index);
    if (row && G_OBJECT_TYPE(row) == type)
        return row;
    gpointer made = type == MS_TYPE_FORMAT_ROW ? ms_format_row_new(self->widths) : g_object_new(type, NULL);
    gtk_list_box_insert(self->list, made, index);
    return made;
}

static void show_list(MsFormatsPanel *self, const MsScene *scene)
{
    const MsListing *listing = scene->document->listing;
    int index = 0;
    for (guint group = 0, next = 0; listing && group <= listing->platforms->len; group++) {
        const MsPlatform *platform =
            group < listing->platforms->len ? ms_listing_platform(listing, group) : NULL;
        if (platform || next < listing->rows->len)
            ms_platform_row_show(row_at(self, index++, MS_TYPE_PLATFORM_ROW), platform);
        for (; next < listing->rows->len &&
               (!platform || g_array_index(listing->rows, MsVariant, next).target == platform->target);
             next++)
            ms_format_row_show(row_at(self, index++, MS_TYPE_FORMAT_ROW), scene, next);
    }
    for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(self->list, index));)
        gtk_list_box_remove(self->list, GTK_WIDGET(row));
}

/* A key may have put a row on view that lies past the end of a short list. */
static void reveal_active(MsFormatsPanel *self, const MsScene *scene)
{
    MsVariant active = scene->document->columns[scene->active];
    graphene_rect_t bounds;
    GtkWidget *row = gtk_widget_get_first_child(GTK_WIDGET(self->list));
    while (row && !gtk_widget_has_css_class(row, "active"))
        row = gtk_widget_get_next_sibling(row);
    if (row && !ms_variant_equal(active, self->revealed) &&
        gtk_widget_compute_bounds(row, GTK_WIDGET(self->list), &bounds))
        gtk_adjustment_clamp_page(gtk_scrolled_window_get_vadjustment(self->scroller), bounds.origin.y,
                                  bounds.origin.y + bounds.size.height);
    self->revealed = active;
}

static void ms_formats_panel_refresh(MsPanel *panel, const MsScene *scene)
{
    show_nature(MS_FORMATS_PANEL(panel), scene->document);
    show_rdo(MS_FORMATS_PANEL(panel), scene->document);
    show_list(MS_FORMATS_PANEL(panel), scene);
    reveal_active(MS_FORMATS_PANEL(panel), scene);
}

static void on_bar_moved(MsFormatsPanel *self)
{
    double usual = gtk_adjustment_get_upper(self->bar) - MS_MOST_BAR_SHIFT;
    if (!ms_panel_is_refreshing(self))
        gtk_widget_activate_action(GTK_WIDGET(self), "inspect.shift-bar", "i",
                                   (int)lround(gtk_adjustment_get_value(self->bar) - usual));
}

/* In steps, so that going back finds a picture that is still in the cache. */
static gboolean on_rdo_dragged(MsFormatsPanel *self, GtkScrollType how, double value)
{
    double step = gtk_adjustment_get_step_increment(self->rdo);
    gtk_adjustment_set_value(self->rdo, step * round(value / step));
    return TRUE;
}

static void on_rdo_moved(MsFormatsPanel *self)
{
    if (ms_panel_is_refreshing(self))
        return;
    MsDocument *document = ms_panel_get_scene(self)->document;
    MsRecipe recipe = document->recipe;
    recipe.encode.rdo = (int)gtk_adjustment_get_value(self->rdo);
    ms_document_set_recipe(document, &recipe);
}

static void on_row_activated(MsFormatsPanel *self, GtkListBoxRow *row)
{
    gtk_widget_activate_action(GTK_WIDGET(self), "inspect.show-listed", "i",
                               ms_format_row_get_position(MS_FORMAT_ROW(row)));
}

static void ms_formats_panel_finalize(GObject *object)
{
    for (int i = 0; i < MS_FIGURE_COUNT; i++)
        g_object_unref(MS_FORMATS_PANEL(object)->widths[i]);
    G_OBJECT_CLASS(ms_formats_panel_parent_class)->finalize(object);
}

static void ms_formats_panel_class_init(MsFormatsPanelClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = ms_formats_panel_finalize;
    MS_PANEL_CLASS(klass)->interests = MS_CHANGE_CONTENT | MS_CHANGE_PROGRESS;
    MS_PANEL_CLASS(klass)->refresh = ms_formats_panel_refresh;
    g_type_ensure(MS_TYPE_TRADEOFF_PLOT);
    gtk_widget_class_set_template_from_resource(widget_class, MS_RESOURCES "/sidebar/formats_panel.ui");
    gtk_widget_class_bind_template_child(widget_class, MsFormatsPanel, nature);
    gtk_widget_class_bind_template_child(widget_class, MsFormatsPanel, nature_name);
    gtk_widget_class_bind_template_child(widget_class, MsFormatsPanel, reason);
    gtk_widget_class_bind_template_child(widget_class, MsFormatsPanel, bar);
    gtk_widget_class_bind_template_child(widget_class, MsFormatsPanel, bar_button);
    gtk_widget_class_bind_template_child(widget_class, MsFormatsPanel, rdo);
    gtk_widget_class_bind_template_child(widget_class, MsFormatsPanel, rdo_group);
    gtk_widget_class_bind_template_child(widget_class, MsFormatsPanel, rdo_label);
    gtk_widget_class_bind_template_child(widget_class, MsFormatsPanel, memory_head);
    gtk_widget_class_bind_template_child(widget_class, MsFormatsPanel, download_head);
    gtk_widget_class_bind_template_child(widget_class, MsFormatsPanel, score_head);
    gtk_widget_class_bind_template_child(widget_class, MsFormatsPanel, list);
    gtk_widget_class_bind_template_child(widget_class, MsFormatsPanel, scroller);
    gtk_widget_class_bind_template_callback(widget_class, on_bar_moved);
    gtk_widget_class_bind_template_callback(widget_class, on_rdo_dragged);
    gtk_widget_class_bind_template_callback(widget_class, on_rdo_moved);
    gtk_widget_class_bind_template_callback(widget_class, on_row_activated);
}

static void ms_formats_panel_init(MsFormatsPanel *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    GtkWidget *heads[MS_FIGURE_COUNT] = {self->memory_head, self->download_head, self->score_head};
    for (int i = 0; i < MS_FIGURE_COUNT; i++)
        gtk_size_group_add_widget(self->widths[i] = gtk_size_group_new(GTK_SIZE_GROUP_HORIZONTAL), heads[i]);

    g_autoptr(GMenu) menu = g_menu_new(), roles = g_menu_new(), kinds = g_menu_new();
    for (MsRole role = MS_ROLE_AUTO; role <= MS_ROLE_DATA; role++)
        g_menu_append(roles, ms_role_label(role), ms_text("inspect.role::%s", ms_role_name(role)).text);
    for (MsKind kind = MS_KIND_AUTO; kind < MS_KINDS; kind++)
        g_menu_append(kinds, ms_kind_label(kind), ms_text("inspect.kind::%s", ms_kind_name(kind)).text);
    g_menu_append_section(menu, _("Role"), G_MENU_MODEL(roles));
    g_menu_append_section(menu, _("Kind"), G_MENU_MODEL(kinds));
    gtk_menu_button_set_menu_model(self->nature, G_MENU_MODEL(menu));
}
