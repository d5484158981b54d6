#include "ui/batch/memory.h"

#include "core/base/error.h"
#include "core/report/shares.h"
#include "ui/batch/table.h"
#include "ui/common/widgets.h"

#define HEADING 18
#define INDENT 16
#define LEAST_NAMED_WIDTH 56

struct _MsBatchMemory {
    AdwBin parent_instance;
    GtkDrawingArea *map;
    GtkColumnView *folders;
    GtkLabel *legend;

    MsLibrary *library;
    MsBatchRow *marked;
    gboolean stale;

    /* As they were when the library was last at rest. */
    MsBatch *batch;
    GArray *rows, *tiles;
    GPtrArray *shares;
    GListStore *listed; /* an object for each share */
};

G_DEFINE_FINAL_TYPE(MsBatchMemory, ms_batch_memory, ADW_TYPE_BIN)

static const MsShare *share_of(gpointer listed)
{
    return g_object_get_data(listed, "share");
}

static void forget(MsBatchMemory *self)
{
    g_clear_pointer(&self->tiles, g_array_unref);
    g_clear_pointer(&self->shares, g_ptr_array_unref);
    g_clear_pointer(&self->rows, g_array_unref);
    g_clear_pointer(&self->batch, ms_batch_unref);
}

static void lay_out(MsBatchMemory *self)
{
    g_autoptr(GPtrArray) targets = g_ptr_array_new();
    for (guint i = 0; self->shares && i < self->shares->len; i++)
        if (((const MsShare *)self->shares->pdata[i])->depth == 0)
            g_ptr_array_add(targets, self->shares->pdata[i]);
    MsBox area = {0, 0, gtk_widget_get_width(GTK_WIDGET(self->map)),
                  gtk_widget_get_height(GTK_WIDGET(self->map))};
    g_clear_pointer(&self->tiles, g_array_unref);
    self->tiles = ms_share_tiles((const MsShare *const *)targets->pdata, targets->len, area, HEADING);
    gtk_widget_queue_draw(GTK_WIDGET(self->map));
}

static void refresh(MsBatchMemory *self)
{
    if (!self->stale || !gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;
    self->stale = FALSE;
    g_list_store_remove_all(self->listed);
    forget(self);
    if (self->library->batch) {
        self->batch = ms_batch_ref(self->library->batch);
        self->rows = ms_report_rows(self->batch, &(MsTotals){0});
        self->shares = ms_shares_new(self->rows);
    }
    g_autoptr(GPtrArray) objects = g_ptr_array_new_with_free_func(g_object_unref);
    for (guint i = 0; self->shares && i < self->shares->len; i++) {
        g_ptr_array_add(objects, g_object_new(G_TYPE_OBJECT, NULL));
        g_object_set_data(objects->pdata[i], "share", self->shares->pdata[i]);
    }
    g_list_store_splice(self->listed, 0, 0, objects->pdata, objects->len);
    lay_out(self);
}

static void on_progressed(MsBatchMemory *self)
{
    self->stale = TRUE;
    if (ms_library_get_activity(self->library) == MS_WISH_NOTHING)
        refresh(self);
}

/* NULL if the library has planned again since. */
static MsBatchRow *row_of(MsBatchMemory *self, const MsTile *tile)
{
    return tile->row && self->batch == self->library->batch
               ? ms_library_row_of(self->library, tile->row->item)
               : NULL;
}

static void draw_label(cairo_t *cr, GtkWidget *widget, MsBox box, const char *text)
{
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(widget, text);
    pango_layout_set_width(layout, (int)((box.width - 8) * PANGO_SCALE));
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_MIDDLE);
    cairo_move_to(cr, round(box.x + 4), round(box.y + 2));
    pango_cairo_show_layout(cr, layout);
    cairo_new_path(cr);
}

static void draw_tile(MsBatchMemory *self, cairo_t *cr, const MsTile *tile)
{
    GtkWidget *widget = GTK_WIDGET(self->map);
    MsBox box = {round(tile->box.x), round(tile->box.y)};
    box.width = MAX(round(tile->box.x + tile->box.width) - box.x - 1, 1);
    box.height = MAX(round(tile->box.y + tile->box.height) - box.y - 1, 1);
    if (!tile->row && tile->headed) {
        g_autofree char *name = ms_share_label(tile->share),
                        *memory = ms_share_cell(tile->share, MS_SHARE_MEMORY);
        g_autofree char *label = g_strjoin("  ", name, memory, NULL);
        ms_chart_ink(cr, widget, 0.07);
        cairo_rectangle(cr, box.x, box.y, box.width, box.height);
        cairo_fill(cr);
        ms_chart_ink(cr, widget, 1);
        draw_label(cr, widget, box,
                   ms_chart_text(NULL, widget, 0, 0, 0, label) < box.width - 8 ? label : name);
    }
    if (!tile->row)
        return;
    ms_chart_fill(cr, ms_grade_colour(ms_item_status_grade(tile->row->status)), box.x, box.y, box.width,
                  box.height);
    if (box.width >= LEAST_NAMED_WIDTH && box.height >= HEADING) {
        g_autofree char *file = ms_report_cell(tile->row, MS_CELL_FILE), *name = g_path_get_basename(file);
        cairo_set_source_rgba(cr, 0, 0, 0, 0.85);
        draw_label(cr, widget, box, name);
    }
    if (self->marked && row_of(self, tile) == self->marked) {
        ms_chart_ink(cr, widget, 1);
        cairo_rectangle(cr, box.x + 1, box.y + 1, box.width - 2, box.height - 2);
        cairo_stroke(cr);
    }
}

static void draw(GtkDrawingArea *map, cairo_t *cr, int width, int height, gpointer data)
{
    MsBatchMemory *self = data;
    for (guint i = 0; self->tiles && i < self->tiles->len; i++)
        draw_tile(self, cr, &g_array_index(self->tiles, MsTile, i));
}

/* The innermost. */
static const MsTile *tile_at(MsBatchMemory *self, double x, double y)
{
    for (guint i = self->tiles ? self->tiles->len : 0; i-- > 0;) {
        const MsTile *tile = &g_array_index(self->tiles, MsTile, i);
        if (x >= tile->box.x && y >= tile->box.y && x < tile->box.x + tile->box.width &&
            y < tile->box.y + tile->box.height)
            return tile;
    }
    return NULL;
}

static gboolean on_query_tooltip(MsBatchMemory *self, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
    const MsTile *tile = tile_at(self, x, y);
    g_autofree char *text = tile ? ms_tile_text(tile) : NULL;
    gtk_tooltip_set_text(tooltip, text);
    return tile != NULL;
}

static void on_pressed(MsBatchMemory *self, int presses, double x, double y)
{
    const MsTile *tile = tile_at(self, x, y);
    if (tile && row_of(self, tile))
        g_signal_emit_by_name(self, "row-chosen", row_of(self, tile));
    if (tile && tile->row && presses == 2)
        gtk_widget_activate_action(GTK_WIDGET(self), "batch.inspect", NULL);
    else if (tile && !tile->row)
        g_signal_emit_by_name(self, "folder-chosen", tile->share->folder);
}

static void on_activated(MsBatchMemory *self, guint position)
{
    g_signal_emit_by_name(self, "folder-chosen", ((const MsShare *)self->shares->pdata[position])->folder);
}

/* The first column, for names, has the kind MS_SHARE_CELLS. */
static void set_up_cell(GtkListItemFactory *factory, GtkListItem *slot, gpointer kind)
{
    gboolean named = GPOINTER_TO_INT(kind) == MS_SHARE_CELLS;
    gtk_list_item_set_child(slot, g_object_new(GTK_TYPE_LABEL, "xalign", named ? 0.0 : 1.0, "ellipsize",
                                               named ? PANGO_ELLIPSIZE_MIDDLE : PANGO_ELLIPSIZE_NONE, NULL));
    ms_set_style(gtk_list_item_get_child(slot), "numeric", !named);
}

static void bind_cell(GtkListItemFactory *factory, GtkListItem *slot, gpointer data)
{
    MsShareCell kind = GPOINTER_TO_INT(data);
    const MsShare *share = share_of(gtk_list_item_get_item(slot));
    g_autofree char *text = kind == MS_SHARE_CELLS ? ms_share_label(share) : ms_share_cell(share, kind);
    g_object_set(gtk_list_item_get_child(slot), "label", text, "margin-start",
                 kind == MS_SHARE_CELLS ? INDENT * share->depth : 0, NULL);
    ms_set_style(gtk_list_item_get_child(slot), "heading", share->depth == 0);
}

static void add_column(MsBatchMemory *self, MsShareCell kind)
{
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
    g_object_connect(factory, "signal::setup", set_up_cell, GINT_TO_POINTER(kind), "signal::bind", bind_cell,
                     GINT_TO_POINTER(kind), NULL);
    g_autoptr(GtkColumnViewColumn) column =
        gtk_column_view_column_new(kind == MS_SHARE_CELLS ? _("Folder") : ms_share_heading(kind), factory);
    gtk_column_view_column_set_expand(column, kind == MS_SHARE_CELLS);
    gtk_column_view_append_column(self->folders, column);
    if (kind != MS_SHARE_CELLS)
        ms_batch_table_align_last_heading(self->folders);
}

void ms_batch_memory_mark(MsBatchMemory *self, MsBatchRow *row)
{
    if (g_set_object(&self->marked, row))
        gtk_widget_queue_draw(GTK_WIDGET(self->map));
}

void ms_batch_memory_set_up(MsBatchMemory *self, MsLibrary *library)
{
    self->library = g_object_ref(library);
    g_signal_connect_object(library, "progressed", G_CALLBACK(on_progressed), self, G_CONNECT_SWAPPED);
}

static void ms_batch_memory_finalize(GObject *object)
{
    MsBatchMemory *self = MS_BATCH_MEMORY(object);
    forget(self);
    g_object_unref(self->listed);
    g_clear_object(&self->marked);
    g_clear_object(&self->library);
    G_OBJECT_CLASS(ms_batch_memory_parent_class)->finalize(object);
}

static void ms_batch_memory_class_init(MsBatchMemoryClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = ms_batch_memory_finalize;
    g_signal_new("row-chosen", MS_TYPE_BATCH_MEMORY, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                 MS_TYPE_BATCH_ROW);
    g_signal_new("folder-chosen", MS_TYPE_BATCH_MEMORY, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 1, G_TYPE_STRING);
    gtk_widget_class_set_template_from_resource(widget_class, MS_RESOURCES "/batch/memory.ui");
    gtk_widget_class_bind_template_child(widget_class, MsBatchMemory, map);
    gtk_widget_class_bind_template_child(widget_class, MsBatchMemory, folders);
    gtk_widget_class_bind_template_child(widget_class, MsBatchMemory, legend);
    gtk_widget_class_bind_template_callback(widget_class, refresh);
    gtk_widget_class_bind_template_callback(widget_class, lay_out);
    gtk_widget_class_bind_template_callback(widget_class, on_query_tooltip);
    gtk_widget_class_bind_template_callback(widget_class, on_pressed);
    gtk_widget_class_bind_template_callback(widget_class, on_activated);
}

static void ms_batch_memory_init(MsBatchMemory *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_drawing_area_set_draw_func(self->map, draw, self, NULL);
    self->listed = g_list_store_new(G_TYPE_OBJECT);
    g_autoptr(GtkNoSelection) model = gtk_no_selection_new(g_object_ref(G_LIST_MODEL(self->listed)));
    gtk_column_view_set_model(self->folders, GTK_SELECTION_MODEL(model));
    add_column(self, MS_SHARE_CELLS);
    for (MsShareCell kind = 0; kind < MS_SHARE_CELLS; kind++)
        add_column(self, kind);
    g_autoptr(GString) legend = g_string_new(NULL);
    for (MsGrade grade = MS_GRADE_GOOD; grade < MS_GRADES; grade++) {
        g_autofree char *entry = g_markup_printf_escaped("   <span color='#%06x'>■</span> %s",
                                                         ms_grade_colour(grade), ms_grade_label(grade));
        g_string_append(legend, entry);
    }
    gtk_label_set_markup(self->legend, legend->str);
}
