#include "ui/batch/table.h"

#include "core/base/error.h"
#include "ui/batch/thumbnails.h"
#include "ui/common/text.h"
#include "ui/common/widgets.h"

#define CELL_PADDING 14
#define ICON_WIDTH 22
/* Of the usual text's width, as libadwaita sets headings and captions. */
#define SMALL_TEXT 0.85

typedef struct {
    MsCellKind kind;
    int width; /* fixed, so that columns stay put while rows come and go; more where their words need it */
} ReportColumn;

static const ReportColumn columns[] = {
    {MS_CELL_STATE, 0}, {MS_CELL_FILE, 160},  {MS_CELL_ROLE, 0},      {MS_CELL_FORMAT, 100},
    {MS_CELL_SIZE, 88}, {MS_CELL_MEMORY, 88}, {MS_CELL_DOWNLOAD, 92}, {MS_CELL_SCORE, 92},
};

static GtkWidget *new_label(gboolean at_end, PangoEllipsizeMode cut, const char *style)
{
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "xalign", at_end ? 1.0 : 0.0, "ellipsize", cut,
                                    "single-line-mode", TRUE, NULL);
    if (style)
        gtk_widget_add_css_class(label, style);
    return label;
}

/* A label above a caption. */
static GtkWidget *new_lines(MsCellKind kind)
{
    gboolean at_end = ms_cell_is_figure(kind);
    GtkWidget *box = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "valign",
                                  GTK_ALIGN_CENTER, "hexpand", TRUE, NULL);
    gtk_box_append(GTK_BOX(box),
                   new_label(at_end, kind == MS_CELL_FILE ? PANGO_ELLIPSIZE_MIDDLE : PANGO_ELLIPSIZE_END,
                             at_end ? "numeric" : NULL));
    gtk_box_append(GTK_BOX(box), new_label(at_end, PANGO_ELLIPSIZE_END, "caption"));
    gtk_widget_add_css_class(gtk_widget_get_last_child(box), "dim-label");
    return box;
}

static GtkWidget *new_box(GtkWidget *first, GtkWidget *second, GtkWidget *third)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    gtk_box_append(GTK_BOX(box), first);
    gtk_box_append(GTK_BOX(box), second);
    gtk_box_append(GTK_BOX(box), third);
    return box;
}

static void set_up_cell(GtkListItemFactory *factory, GtkListItem *slot, const ReportColumn *column)
{
    GtkWidget *cell = NULL;
    if (column->kind == MS_CELL_STATE)
        cell =
            new_box(gtk_image_new(), new_label(FALSE, PANGO_ELLIPSIZE_END, "caption"),
                    g_object_new(GTK_TYPE_PROGRESS_BAR, "hexpand", TRUE, "valign", GTK_ALIGN_CENTER, NULL));
    else if (column->kind == MS_CELL_FILE)
        cell =
            new_box(g_object_new(GTK_TYPE_IMAGE, "pixel-size", MS_THUMBNAIL_SIDE, "name", "thumbnail", NULL),
                    new_lines(column->kind),
                    g_object_new(GTK_TYPE_IMAGE, "css-classes", (const char *[]){"accent", NULL}, NULL));
    else
        cell = new_lines(column->kind);
    g_object_set_data(G_OBJECT(cell), "column", (gpointer)column);
    g_object_set_data(G_OBJECT(cell), "view", g_object_get_data(G_OBJECT(factory), "view"));
    g_object_set_data(G_OBJECT(cell), "slot", slot);
    gtk_list_item_set_child(slot, cell);
}

static void show_state(GtkWidget *cell, MsBatchRow *row)
{
    static const char *const icons[MS_ITEM_STATES] = {
        "content-loading-symbolic", "document-save-symbolic",      "object-select-symbolic",
        "object-select-symbolic",   "action-unavailable-symbolic", "dialog-warning-symbolic",
        "dialog-error-symbolic",    "dialog-error-symbolic"};
    MsItemState state = row->content.status->state;
    double progress = row->progress;
    GtkWidget *icon = gtk_widget_get_first_child(cell), *label = gtk_widget_get_next_sibling(icon);
    GtkWidget *bar = gtk_widget_get_last_child(cell);
    if (g_strcmp0(gtk_image_get_icon_name(GTK_IMAGE(icon)), icons[state]) != 0)
        gtk_image_set_from_icon_name(GTK_IMAGE(icon), icons[state]);
    gtk_label_set_label(GTK_LABEL(label), ms_item_state_label(state));
    if (progress >= 0)
        gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(bar), progress);
    gtk_widget_set_visible(icon, progress < 0);
    gtk_widget_set_visible(label, progress < 0);
    gtk_widget_set_visible(bar, progress >= 0);
    ms_set_style(cell, "success", state == MS_ITEM_WRITTEN);
    ms_set_style(cell, "warning", state == MS_ITEM_KEPT);
    ms_set_style(cell, "error", state > MS_ITEM_KEPT);
    ms_set_style(cell, "dim-label",
                 progress < 0 &&
                     (state == MS_ITEM_WAITING || state == MS_ITEM_UNCHANGED || state == MS_ITEM_SKIPPED));
}

static void show_lines(GtkWidget *lines, const char *text, const char *caption)
{
    gtk_label_set_label(GTK_LABEL(gtk_widget_get_first_child(lines)), text);
    ms_show_text(GTK_LABEL(gtk_widget_get_last_child(lines)), caption);
}

static void show_mark(GtkWidget *mark, const MsFileSettings *settings)
{
    const char *words = settings->protect ? _("Protected from the budget") : _("Has settings of its own");
    gtk_widget_set_visible(mark, settings->protect || settings->overridden);
    if (!gtk_widget_get_visible(mark))
        return;
    g_object_set(mark, "icon-name", settings->protect ? "changes-prevent-symbolic" : "document-edit-symbolic",
                 "name", "mark", "tooltip-text", words, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(mark), GTK_ACCESSIBLE_PROPERTY_LABEL, words, -1);
}

/* Under the source's name: anything that needs attention, or else where it goes. */
static void show_file(GtkWidget *cell, MsBatchRow *object)
{
    const MsReportRow *row = &object->content;
    g_autofree char *path = ms_report_cell(row, MS_CELL_FILE), *name = g_path_get_basename(path);
    g_autofree char *output = ms_report_cell(row, MS_CELL_OUTPUT);
    g_autofree char *notes = ms_report_notes(row->status, MS_NEEDS_ATTENTION, ms_window_ways_out);
    g_autofree char *below = *notes ? ms_sentence(notes) : g_strconcat("→ ", output, NULL);
    GtkWidget *thumbnail = gtk_widget_get_first_child(cell), *lines = gtk_widget_get_next_sibling(thumbnail);
    GtkWidget *caption = gtk_widget_get_last_child(lines);
    ms_thumbnails_show(g_object_get_data(G_OBJECT(cell), "view"), GTK_IMAGE(thumbnail), object);
    show_lines(lines, name, below);
    show_mark(gtk_widget_get_last_child(cell), &row->item->settings);
    if (*notes || gtk_widget_get_has_tooltip(caption))
        gtk_widget_set_tooltip_text(caption, *notes ? below : NULL);
    ms_set_style(caption, "dim-label", !*notes);
    ms_set_style(caption, "warning", *notes && row->status->state <= MS_ITEM_KEPT);
    ms_set_style(caption, "error", row->status->state > MS_ITEM_KEPT);
}

static void show_figure(GtkWidget *cell, const MsReportRow *row, MsCellKind kind)
{
    g_autofree char *text = ms_report_label(row, kind);
    g_autofree char *aside = ms_report_aside(row, kind);
    show_lines(cell, text, aside);
    MsGrade grade = kind == MS_CELL_SCORE ? ms_item_status_grade(row->status) : MS_GRADE_UNKNOWN;
    ms_set_style(gtk_widget_get_first_child(cell), "warning", grade == MS_GRADE_SHORT);
    ms_set_style(gtk_widget_get_first_child(cell), "error", grade == MS_GRADE_POOR);
}

static MsCellKind kind_of(GtkWidget *cell)
{
    return ((const ReportColumn *)g_object_get_data(G_OBJECT(cell), "column"))->kind;
}

static void show_cell(GtkWidget *cell, MsBatchRow *row)
{
    if (kind_of(cell) == MS_CELL_STATE)
        show_state(cell, row);
    else if (kind_of(cell) == MS_CELL_FILE)
        show_file(cell, row);
    else
        show_figure(cell, &row->content, kind_of(cell));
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
    GtkWidget *cell = gtk_list_item_get_child(slot);
    g_signal_handlers_disconnect_by_data(gtk_list_item_get_item(slot), cell);
    if (kind_of(cell) == MS_CELL_FILE)
        ms_thumbnails_show(g_object_get_data(G_OBJECT(cell), "view"),
                           GTK_IMAGE(gtk_widget_get_first_child(cell)), NULL);
}

static int compare(gconstpointer first, gconstpointer second, gpointer data)
{
    MsCellKind kind = ((const ReportColumn *)data)->kind;
    double a = ms_report_sort_key(&((const MsBatchRow *)first)->content, kind);
    double b = ms_report_sort_key(&((const MsBatchRow *)second)->content, kind);
    return (a > b) - (a < b);
}

static double width_of(GtkColumnView *view, const char *text)
{
    return ms_chart_text(NULL, GTK_WIDGET(view), 0, 0, 0, text);
}

/* No role or state is cut short, in any language. */
static int column_width(GtkColumnView *view, const ReportColumn *column)
{
    double widest = SMALL_TEXT * width_of(view, ms_report_heading(column->kind)) + ICON_WIDTH;
    for (MsRole role = MS_ROLE_COLOR; column->kind == MS_CELL_ROLE && role <= MS_ROLE_DATA; role++)
        widest = MAX(widest, width_of(view, ms_role_label(role)));
    for (MsKind kind = MS_KIND_SURFACE; column->kind == MS_CELL_ROLE && kind < MS_KINDS; kind++)
        widest = MAX(widest, SMALL_TEXT * width_of(view, ms_kind_label(kind)));
    for (MsItemState state = 0; column->kind == MS_CELL_STATE && state < MS_ITEM_STATES; state++)
        widest = MAX(widest, ICON_WIDTH + SMALL_TEXT * width_of(view, ms_item_state_label(state)));
    return MAX((int)widest + CELL_PADDING, column->width);
}

/* GTK 4.8 toggles a row on the press and again on the release, so a click with Ctrl would do nothing. */
static void on_pressed(GtkGesture *click, int presses, double x, double y, GtkWidget *view)
{
    GdkModifierType keys = gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(click));
    GtkWidget *row = gtk_widget_pick(view, x, y, GTK_PICK_DEFAULT);
    while (row && !g_str_equal(gtk_widget_get_css_name(row), "row"))
        row = gtk_widget_get_parent(row);
    if (!row || (keys & (GDK_CONTROL_MASK | GDK_SHIFT_MASK)) != GDK_CONTROL_MASK)
        return;
    GtkListItem *slot =
        g_object_get_data(G_OBJECT(gtk_widget_get_first_child(gtk_widget_get_first_child(row))), "slot");
    gtk_gesture_set_state(click, GTK_EVENT_SEQUENCE_CLAIMED);
    gtk_widget_activate_action(row, "list.select-item", "(ubb)", gtk_list_item_get_position(slot), TRUE,
                               FALSE);
    gtk_widget_grab_focus(row);
}

void ms_batch_table_add_columns(GtkColumnView *view)
{
    GtkEventController *click = GTK_EVENT_CONTROLLER(gtk_gesture_click_new());
    gtk_event_controller_set_propagation_phase(click, GTK_PHASE_CAPTURE);
    g_signal_connect(click, "pressed", G_CALLBACK(on_pressed), view);
    gtk_widget_add_controller(GTK_WIDGET(view), click);
    ms_thumbnails_set_up(view);
    for (const ReportColumn *column = columns; column < columns + G_N_ELEMENTS(columns); column++) {
        GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
        g_object_set_data(G_OBJECT(factory), "view", view);
        g_object_connect(factory, "signal::setup", set_up_cell, column, "signal::bind", bind_cell, NULL,
                         "signal::unbind", unbind_cell, NULL, NULL);
        g_autoptr(GtkColumnViewColumn) made =
            gtk_column_view_column_new(ms_report_heading(column->kind), factory);
        g_autoptr(GtkSorter) sorter = GTK_SORTER(gtk_custom_sorter_new(compare, (gpointer)column, NULL));
        g_object_set(made, "sorter", sorter, "fixed-width", column_width(view, column), "expand",
                     column->kind == MS_CELL_FILE, "resizable", TRUE, NULL);
        gtk_column_view_append_column(view, made);
        if (column == columns)
            gtk_column_view_sort_by_column(view, made, GTK_SORT_ASCENDING);
        if (ms_cell_is_figure(column->kind))
            ms_batch_table_align_last_heading(view);
    }
}

/* A column has no property for it; this puts the label last, after the arrow. */
void ms_batch_table_align_last_heading(GtkColumnView *view)
{
    GtkWidget *heading = gtk_widget_get_last_child(gtk_widget_get_first_child(GTK_WIDGET(view)));
    gtk_widget_set_direction(gtk_widget_get_first_child(heading), GTK_TEXT_DIR_RTL);
}

void ms_batch_table_show_downloads(GtkColumnView *view, gboolean shown)
{
    guint i = 0;
    while (columns[i].kind != MS_CELL_DOWNLOAD)
        i++;
    g_autoptr(GtkColumnViewColumn) column = g_list_model_get_item(gtk_column_view_get_columns(view), i);
    gtk_column_view_column_set_visible(column, shown);
    /* GTK 4.8 keeps a hidden column's room. */
    gtk_column_view_column_set_fixed_width(
        column,
        shown ? MAX(gtk_column_view_column_get_fixed_width(column), column_width(view, &columns[i])) : 0);
}

gboolean ms_batch_table_focus(GtkColumnView *view)
{
    GtkWidget *rows = gtk_widget_get_last_child(GTK_WIDGET(view));
    GtkWidget *found = NULL;
    for (GtkWidget *row = gtk_widget_get_last_child(rows); row; row = gtk_widget_get_prev_sibling(row)) {
        graphene_rect_t bounds;
        gboolean seen = gtk_widget_get_mapped(row) && gtk_widget_compute_bounds(row, rows, &bounds) &&
                        bounds.origin.y >= 0 && bounds.origin.y < (float)gtk_widget_get_height(rows);
        if (seen && gtk_widget_get_state_flags(row) & GTK_STATE_FLAG_SELECTED)
            return gtk_widget_grab_focus(row);
        found = seen ? row : found;
    }
    return found && gtk_widget_activate_action(found, "listitem.select", "(bb)", FALSE, FALSE) &&
           gtk_widget_grab_focus(found);
}

void ms_batch_table_scroll_to(GtkColumnView *view, guint position)
{
    if (position < g_list_model_get_n_items(G_LIST_MODEL(gtk_column_view_get_model(view))))
        gtk_widget_activate_action(gtk_widget_get_last_child(GTK_WIDGET(view)), "list.scroll-to-item", "u",
                                   position);
}
