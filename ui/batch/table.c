#include "ui/batch/table.h"

#include "core/base/error.h"
#include "ui/common/text.h"
#include "ui/common/widgets.h"

typedef struct {
    MsCellKind kind;
    int width; /* fixed, so that columns stay put while rows come and go */
    gboolean expands;
} ReportColumn;

static const ReportColumn columns[] = {
    {MS_CELL_STATE, 126}, {MS_CELL_FILE, 190, TRUE}, {MS_CELL_ROLE, 76}, {MS_CELL_FORMAT, 88},
    {MS_CELL_SIZE, 96},   {MS_CELL_MEMORY, 96},      {MS_CELL_SCORE, 80}, {MS_CELL_TIME, 76},
};

static GtkWidget *new_label(gboolean at_end, PangoEllipsizeMode cut, const char *style)
{
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "xalign", at_end ? 1.0 : 0.0, "ellipsize", cut,
                                    "single-line-mode", TRUE, NULL);
    if (style)
        gtk_widget_add_css_class(label, style);
    return label;
}

static void set_up_cell(GtkListItemFactory *factory, GtkListItem *slot, const ReportColumn *column)
{
    GtkWidget *cell = NULL;
    if (column->kind == MS_CELL_STATE) {
        cell = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
        gtk_box_append(GTK_BOX(cell), gtk_image_new());
        gtk_box_append(GTK_BOX(cell), new_label(FALSE, PANGO_ELLIPSIZE_END, NULL));
        gtk_box_append(GTK_BOX(cell), g_object_new(GTK_TYPE_PROGRESS_BAR, "hexpand", TRUE, "valign",
                                                   GTK_ALIGN_CENTER, NULL));
    } else if (column->kind == MS_CELL_FILE) {
        cell = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
        gtk_box_append(GTK_BOX(cell), new_label(FALSE, PANGO_ELLIPSIZE_START, NULL));
        gtk_box_append(GTK_BOX(cell), new_label(FALSE, PANGO_ELLIPSIZE_END, "caption"));
    } else {
        cell = new_label(ms_cell_is_figure(column->kind), PANGO_ELLIPSIZE_END, "numeric");
    }
    g_object_set_data(G_OBJECT(cell), "column", (gpointer)column);
    gtk_list_item_set_child(slot, cell);
}

static void show_state(GtkWidget *cell, MsBatchRow *row)
{
    static const char *const icons[MS_ITEM_STATES] = {
        "content-loading-symbolic", "document-save-symbolic", "emblem-ok-symbolic",   "emblem-ok-symbolic",
        "action-unavailable-symbolic", "dialog-warning-symbolic",  "dialog-error-symbolic",  "dialog-error-symbolic"};
    MsItemState state = row->content.status->state;
    double progress = row->progress;
    GtkWidget *icon = gtk_widget_get_first_child(cell), *label = gtk_widget_get_next_sibling(icon);
    GtkWidget *bar = gtk_widget_get_last_child(cell);
    gtk_image_set_from_icon_name(GTK_IMAGE(icon), icons[state]);
    gtk_label_set_label(GTK_LABEL(label), ms_item_state_label(state));
    gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(bar), MAX(progress, 0));
    gtk_widget_set_visible(icon, progress < 0);
    gtk_widget_set_visible(label, progress < 0);
    gtk_widget_set_visible(bar, progress >= 0);
    ms_set_style(cell, "success", state == MS_ITEM_WRITTEN);
    ms_set_style(cell, "warning", state == MS_ITEM_KEPT);
    ms_set_style(cell, "error", state > MS_ITEM_KEPT);
    ms_set_style(cell, "dim-label", progress < 0 && (state == MS_ITEM_WAITING || state == MS_ITEM_UNCHANGED));
}

/* Under the source's name: anything that is wrong, or else where it goes. */
static void show_file(GtkWidget *cell, const MsReportRow *row)
{
    g_autofree char *file = ms_report_cell(row, MS_CELL_FILE);
    g_autofree char *output = ms_report_cell(row, MS_CELL_OUTPUT);
    g_autofree char *notes = ms_report_notes(row->status, MS_NEEDS_ATTENTION, ms_window_ways_out);
    g_autofree char *below = *notes ? ms_sentence(notes) : g_strconcat("→ ", output, NULL);
    GtkWidget *caption = gtk_widget_get_last_child(cell);
    gtk_label_set_label(GTK_LABEL(gtk_widget_get_first_child(cell)), file);
    g_object_set(caption, "label", below, "tooltip-text", *notes ? below : NULL, NULL);
    ms_set_style(caption, "dim-label", !*notes);
    ms_set_style(caption, "warning", *notes && row->status->state <= MS_ITEM_KEPT);
    ms_set_style(caption, "error", row->status->state > MS_ITEM_KEPT);
}

static void show_cell(GtkWidget *cell, MsBatchRow *object)
{
    MsCellKind kind = ((const ReportColumn *)g_object_get_data(G_OBJECT(cell), "column"))->kind;
    const MsReportRow *row = &object->content;
    if (kind == MS_CELL_STATE) {
        show_state(cell, object);
    } else if (kind == MS_CELL_FILE) {
        show_file(cell, row);
    } else {
        g_autofree char *text = ms_report_cell(row, kind);
        g_autofree char *upper =
            kind == MS_CELL_FORMAT ? g_strdelimit(g_ascii_strup(text, -1), "X", 'x') : NULL;
        gtk_label_set_label(GTK_LABEL(cell), kind == MS_CELL_ROLE && *text ? ms_role_label(row->status->role)
                                             : upper                       ? upper
                                                                           : text);
        ms_set_style(cell, "warning", kind == MS_CELL_SCORE && row->status->falls_short);
    }
}

static void bind_cell(GtkListItemFactory *factory, GtkListItem *slot)
{
    GtkWidget *cell = gtk_list_item_get_child(slot);
    g_signal_connect_object(gtk_list_item_get_item(slot), "changed", G_CALLBACK(show_cell), cell,
                            G_CONNECT_SWAPPED);
    show_cell(cell, gtk_list_item_get_item(slot));
}

static void unbind_cell(GtkListItemFactory *factory, GtkListItem *slot)
{
    g_signal_handlers_disconnect_by_data(gtk_list_item_get_item(slot), gtk_list_item_get_child(slot));
}

static int compare(gconstpointer first, gconstpointer second, gpointer data)
{
    const ReportColumn *column = data;
    const MsReportRow *a = &MS_BATCH_ROW((gpointer)first)->content,
                      *b = &MS_BATCH_ROW((gpointer)second)->content;
    
    double difference = ms_report_sort_key(a, column->kind) - ms_report_sort_key(b, column->kind);
    return (difference > 0) - (difference < 0);
}

void ms_batch_table_add_columns(GtkColumnView *view)
{
    for (const ReportColumn *column = columns; column < columns + G_N_ELEMENTS(columns); column++) {
        GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
        g_object_connect(factory, "signal::setup", set_up_cell, column, "signal::bind", bind_cell, NULL,
                         "signal::unbind", unbind_cell, NULL, NULL);
        g_autoptr(GtkColumnViewColumn) made =
            gtk_column_view_column_new(ms_report_heading(column->kind), factory);
        g_autoptr(GtkSorter) sorter = GTK_SORTER(gtk_custom_sorter_new(compare, (gpointer)column, NULL));
        g_object_set(made, "sorter", sorter, "fixed-width", column->width, "expand", column->expands,
                     "resizable", TRUE, NULL);
        gtk_column_view_append_column(view, made);
        if (column == columns)
            gtk_column_view_sort_by_column(view, made, GTK_SORT_ASCENDING);
    }
    /* A column has no property for its heading's alignment; this puts the label last, after the arrow. */
    GtkWidget *heading = gtk_widget_get_first_child(gtk_widget_get_first_child(GTK_WIDGET(view)));
    for (const ReportColumn *column = columns; heading;
         column++, heading = gtk_widget_get_next_sibling(heading))
        if (ms_cell_is_figure(column->kind))
            gtk_widget_set_direction(gtk_widget_get_first_child(heading), GTK_TEXT_DIR_RTL);
}

void ms_batch_table_sort(GtkColumnView *view)
{
    gtk_sorter_changed(gtk_column_view_get_sorter(view), GTK_SORTER_CHANGE_DIFFERENT);
    /* The list would follow the row that was at its top. */
    if (g_list_model_get_n_items(G_LIST_MODEL(gtk_column_view_get_model(view))) > 0)
        gtk_widget_activate_action(gtk_widget_get_last_child(GTK_WIDGET(view)), "list.scroll-to-item", "u",
                                   0);
}
