#include "ui/batch/list.h"

#include "core/base/error.h"
#include "ui/batch/memory.h"
#include "ui/batch/table.h"
#include "ui/common/text.h"

struct _MsBatchList {
    AdwBin parent_instance;
    GtkStack *contents;
    GtkColumnView *table;
    MsBatchMemory *memory;
    GtkEditable *search;
    GtkBox *filters;
    GtkToggleButton *show_table, *show_memory;
    GtkToggleButton *toggles[MS_ROW_FILTERS];

    MsLibrary *library;
    GtkSelectionModel *selection;
    GPtrArray *selected;
    GtkFilter *filter;
    char *sought;      /* the search, folded */
    guint chosen;      /* a bit for each MsRowFilter */
    gboolean unsorted; /* rows have changed while some were selected */
};

G_DEFINE_FINAL_TYPE(MsBatchList, ms_batch_list, ADW_TYPE_BIN)

/* As in a preset, a leading slash counts from the top of the library. */
static gboolean has_name(const MsReportRow *row, const char *sought)
{
    g_autofree char *name = ms_pattern_subject(row->item->input->name);
    g_autofree char *output = ms_fold_name(ms_report_output(row)->name);
    return *sought == '/' ? g_str_has_prefix(name, sought) : strstr(name, sought) || strstr(output, sought);
}

static gboolean is_shown(gpointer object, gpointer data)
{
    MsBatchList *self = data;
    const MsReportRow *row = &MS_BATCH_ROW(object)->content;
    for (MsRowFilter filter = 0; filter < MS_ROW_FILTERS; filter++)
        if (self->chosen >> filter & 1 && !ms_report_passes(row, filter))
            return FALSE;
    return !self->sought || !*self->sought || has_name(row, self->sought);
}

static void refilter(MsBatchList *self)
{
    g_free(self->sought);
    self->sought = ms_fold_name(gtk_editable_get_text(self->search));
    self->chosen = 0;
    for (MsRowFilter filter = 0; filter < MS_ROW_FILTERS; filter++)
        self->chosen |= (guint)gtk_toggle_button_get_active(self->toggles[filter]) << filter;
    gtk_filter_changed(self->filter, GTK_FILTER_CHANGE_DIFFERENT);
}

static void sort_again(MsBatchList *self)
{
    self->unsorted = FALSE;
    gtk_sorter_changed(gtk_column_view_get_sorter(self->table), GTK_SORTER_CHANGE_DIFFERENT);
    if (self->chosen)
        refilter(self);
    /* The list would follow the row that was at its top. */
    ms_batch_table_scroll_to(self->table, 0);
}

static void on_filter_changed(MsBatchList *self)
{
    refilter(self);
    gtk_toggle_button_set_active(self->show_table, TRUE);
    if (self->unsorted)
        sort_again(self);
}

/* Rows that have just been given settings of their own must not move from under the user. */
static void on_judged(MsBatchList *self, gboolean overridden)
{
    self->unsorted = TRUE;
    if (!overridden)
        sort_again(self);
}

static void on_selection_changed(MsBatchList *self)
{
    g_autoptr(GtkBitset) positions = gtk_selection_model_get_selection(self->selection);
    GtkBitsetIter each;
    guint position = 0;
    g_ptr_array_unref(self->selected);
    self->selected = g_ptr_array_new_with_free_func(g_object_unref);
    for (gboolean more = gtk_bitset_iter_init_first(&each, positions, &position); more;
         more = gtk_bitset_iter_next(&each, &position))
        g_ptr_array_add(self->selected, g_list_model_get_item(G_LIST_MODEL(self->selection), position));
    ms_batch_memory_mark(self->memory, self->selected->len == 1 ? self->selected->pdata[0] : NULL);
    g_signal_emit_by_name(self, "selected");
}

static void refresh(MsBatchList *self)
{
    GListModel *rows = G_LIST_MODEL(self->library->rows);
    guint counts[MS_ROW_FILTERS] = {0}, count = g_list_model_get_n_items(rows);
    for (guint i = 0; i < count; i++) {
        g_autoptr(MsBatchRow) row = g_list_model_get_item(rows, i);
        for (MsRowFilter filter = 0; filter < MS_ROW_FILTERS; filter++)
            counts[filter] += ms_report_passes(&row->content, filter);
    }
    for (MsRowFilter filter = 0; filter < MS_ROW_FILTERS; filter++) {
        GtkButton *toggle = GTK_BUTTON(self->toggles[filter]);
        gtk_label_set_label(
            GTK_LABEL(gtk_button_get_child(toggle)),
            ms_text(counts[filter] ? "%s %u" : "%s", ms_row_filter_label(filter), counts[filter]).text);
        gtk_widget_set_sensitive(GTK_WIDGET(toggle), counts[filter] > 0 || self->chosen >> filter & 1);
    }
    ms_batch_table_show_downloads(self->table, self->library->totals.download > 0);
    gboolean empty =
        count == 0 && ms_library_get_activity(self->library) == MS_WISH_NOTHING && self->library->batch;
    gtk_stack_set_visible_child_name(self->contents, empty ? "empty"
                                                     : gtk_toggle_button_get_active(self->show_memory)
                                                         ? "memory"
                                                         : "table");
}

static void on_activated(MsBatchList *self, guint position)
{
    gtk_selection_model_select_item(self->selection, position, TRUE);
    gtk_widget_activate_action(GTK_WIDGET(self), "batch.inspect", NULL);
}

static void on_folder_chosen(MsBatchList *self, const char *folder)
{
    g_autofree char *pattern = *folder ? ms_pattern_for(folder) : NULL;
    gtk_editable_set_text(self->search, pattern ? pattern : "");
    on_filter_changed(self);
}

void ms_batch_list_select(MsBatchList *self, MsBatchRow *row)
{
    if (!is_shown(row, self)) {
        for (MsRowFilter filter = 0; filter < MS_ROW_FILTERS; filter++)
            gtk_toggle_button_set_active(self->toggles[filter], FALSE);
        gtk_editable_set_text(self->search, "");
        refilter(self);
    }
    for (guint i = 0; i < g_list_model_get_n_items(G_LIST_MODEL(self->selection)); i++) {
        g_autoptr(MsBatchRow) shown = g_list_model_get_item(G_LIST_MODEL(self->selection), i);
        if (shown == row) {
            gtk_selection_model_select_item(self->selection, i, TRUE);
            ms_batch_table_scroll_to(self->table, i);
        }
    }
}

GPtrArray *ms_batch_list_get_selected(MsBatchList *self)
{
    return self->selected;
}

void ms_batch_list_find(MsBatchList *self)
{
    gtk_widget_grab_focus(GTK_WIDGET(self->search));
}

static void follow(MsBatchList *self, gpointer object, const char *signal, GCallback callback)
{
    g_signal_connect_object(object, signal, callback, self, G_CONNECT_SWAPPED);
}

static void add_toggle(MsBatchList *self, MsRowFilter filter)
{
    static const char *const tips[MS_ROW_FILTERS] = {
        N_("Show only files that failed or lost something"),
        N_("Show only those that look worse than their kind should"),
        N_("Show only those that the budget made smaller"), N_("Show only those with settings of their own")};
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL);
    self->toggles[filter] =
        g_object_new(GTK_TYPE_TOGGLE_BUTTON, "child", label, "tooltip-text", _(tips[filter]), NULL);
    gtk_widget_add_css_class(GTK_WIDGET(self->toggles[filter]), "text-button");
    gtk_box_append(self->filters, GTK_WIDGET(self->toggles[filter]));
    follow(self, self->toggles[filter], "toggled", G_CALLBACK(on_filter_changed));
}

void ms_batch_list_set_up(MsBatchList *self, MsLibrary *library)
{
    self->library = g_object_ref(library);
    ms_batch_memory_set_up(self->memory, library);
    ms_batch_table_add_columns(self->table);
    for (MsRowFilter filter = 0; filter < MS_ROW_FILTERS; filter++)
        add_toggle(self, filter);

    self->filter = GTK_FILTER(gtk_custom_filter_new(is_shown, self, NULL));
    GtkSortListModel *sorted = gtk_sort_list_model_new(g_object_ref(G_LIST_MODEL(library->rows)),
                                                       g_object_ref(gtk_column_view_get_sorter(self->table)));
    self->selection = GTK_SELECTION_MODEL(
        gtk_multi_selection_new(G_LIST_MODEL(gtk_filter_list_model_new(G_LIST_MODEL(sorted), self->filter))));
    gtk_column_view_set_model(self->table, self->selection);

    follow(self, library, "progressed", G_CALLBACK(refresh));
    follow(self, library, "judged", G_CALLBACK(on_judged));
    follow(self, self->selection, "selection-changed", G_CALLBACK(on_selection_changed));
    follow(self, self->selection, "items-changed", G_CALLBACK(on_selection_changed));
    follow(self, self->table, "activate", G_CALLBACK(on_activated));
    follow(self, self->search, "search-changed", G_CALLBACK(on_filter_changed));
    follow(self, self->show_memory, "toggled", G_CALLBACK(refresh));
    follow(self, self->memory, "row-chosen", G_CALLBACK(ms_batch_list_select));
    follow(self, self->memory, "folder-chosen", G_CALLBACK(on_folder_chosen));
    refresh(self);
}

static void ms_batch_list_dispose(GObject *object)
{
    MsBatchList *self = MS_BATCH_LIST(object);
    if (self->selection) {
        g_signal_handlers_disconnect_by_data(self->selection, self);
        gtk_custom_filter_set_filter_func(GTK_CUSTOM_FILTER(self->filter), NULL, NULL, NULL);
    }
    g_clear_object(&self->selection);
    g_clear_object(&self->library);
    g_clear_pointer(&self->selected, g_ptr_array_unref);
    g_clear_pointer(&self->sought, g_free);
    G_OBJECT_CLASS(ms_batch_list_parent_class)->dispose(object);
}

gboolean ms_batch_list_take_focus(MsBatchList *self)
{
    return ms_batch_table_focus(self->table);
}

static void ms_batch_list_class_init(MsBatchListClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = ms_batch_list_dispose;
    g_signal_new("selected", MS_TYPE_BATCH_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    g_type_ensure(MS_TYPE_BATCH_MEMORY);
    gtk_widget_class_set_template_from_resource(widget_class, MS_RESOURCES "/batch/list.ui");
    gtk_widget_class_bind_template_child(widget_class, MsBatchList, contents);
    gtk_widget_class_bind_template_child(widget_class, MsBatchList, table);
    gtk_widget_class_bind_template_child(widget_class, MsBatchList, memory);
    gtk_widget_class_bind_template_child(widget_class, MsBatchList, search);
    gtk_widget_class_bind_template_child(widget_class, MsBatchList, filters);
    gtk_widget_class_bind_template_child(widget_class, MsBatchList, show_table);
    gtk_widget_class_bind_template_child(widget_class, MsBatchList, show_memory);
}

static void ms_batch_list_init(MsBatchList *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->selected = g_ptr_array_new();
}
