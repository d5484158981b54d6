#include "ui/common/widgets.h"

#include "core/base/error.h"
#include "core/base/path.h"
#include "core/container/container.h"
#include "core/picture/read.h"

void ms_toast(GtkWidget *widget, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    gtk_widget_activate_action(widget, "win.toast", "s", text);
}

void ms_set_style(gpointer widget, const char *name, gboolean set)
{
    (set ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(widget, name);
}

void ms_show_text(GtkLabel *label, const char *text)
{
    gtk_label_set_label(label, text ? text : "");
    gtk_widget_set_visible(GTK_WIDGET(label), text && *text);
}

void ms_table_set_row(GtkGrid *table, int row, ...)
{
    va_list arguments;
    va_start(arguments, row);
    const char *text;
    for (int column = 0; (text = va_arg(arguments, const char *)); column++) {
        GtkWidget *label = gtk_grid_get_child_at(table, column, row);
        if (!label) {
            label = g_object_new(GTK_TYPE_LABEL, "xalign", column ? 1.0 : 0.0, "yalign", 0.0, "hexpand",
                                 column > 0, "wrap", column > 0, "wrap-mode", PANGO_WRAP_WORD_CHAR, "justify",
                                 GTK_JUSTIFY_RIGHT, NULL);
            gtk_widget_add_css_class(label, column ? "numeric" : "dim-label");
            gtk_grid_attach(table, label, column, row, 1, 1);
        }
        gtk_label_set_label(GTK_LABEL(label), text);
    }
    va_end(arguments);
}

void ms_table_truncate(GtkGrid *table, int rows)
{
    while (gtk_grid_get_child_at(table, 0, rows))
        gtk_grid_remove_row(table, rows);
}

void ms_list_clear(GtkListBox *list)
{
    for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(list, 0));)
        gtk_list_box_remove(list, GTK_WIDGET(row));
}

const char *ms_local_path(gpointer widget, GFile *file)
{
    if (!ms_path_of(file))
        ms_toast(widget, "%s", _("That place is not on a disk; mount it, or choose another"));
    return ms_path_of(file);
}

static void on_response(GObject *widget, int response, GtkFileChooser *chooser)
{
    g_autoptr(GListModel) files = gtk_file_chooser_get_files(chooser);
    MsChosenFunc chosen = (MsChosenFunc)g_object_get_data(G_OBJECT(chooser), "chosen");
    MsSeveralChosenFunc several = (MsSeveralChosenFunc)g_object_get_data(G_OBJECT(chooser), "several");
    g_autoptr(GPtrArray) accepted = g_ptr_array_new_with_free_func(g_object_unref);
    for (guint i = 0; response == GTK_RESPONSE_ACCEPT && i < g_list_model_get_n_items(files); i++)
        g_ptr_array_add(accepted, g_list_model_get_item(files, i));
    for (guint i = 0; chosen && i < accepted->len; i++)
        chosen(widget, accepted->pdata[i]);
    if (several && accepted->len > 0)
        several(widget, (GFile *const *)accepted->pdata, (int)accepted->len);
    g_object_unref(chooser);
}

void ms_run_chooser(GtkFileChooser *chooser, MsChosenFunc chosen, gpointer widget)
{
    g_object_set_data(G_OBJECT(chooser), "chosen", (gpointer)chosen);
    g_signal_connect_object(chooser, "response", G_CALLBACK(on_response), widget, G_CONNECT_SWAPPED);
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(chooser), TRUE);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}

void ms_run_chooser_for_several(GtkFileChooser *chooser, MsSeveralChosenFunc chosen, gpointer widget)
{
    gtk_file_chooser_set_select_multiple(chooser, TRUE);
    g_object_set_data(G_OBJECT(chooser), "several", (gpointer)chosen);
    ms_run_chooser(chooser, NULL, widget);
}

GtkFileChooser *ms_new_chooser(gpointer widget, const char *title, GtkFileChooserAction action,
                               const char *name)
{
    GtkFileChooser *chooser = GTK_FILE_CHOOSER(
        gtk_file_chooser_native_new(title, GTK_WINDOW(gtk_widget_get_root(widget)), action, NULL, NULL));
    if (name)
        gtk_file_chooser_set_current_name(chooser, name);
    return chooser;
}

GtkFileChooser *ms_new_open_chooser(gpointer widget, const char *title)
{
    GtkFileChooser *chooser = ms_new_chooser(widget, title, GTK_FILE_CHOOSER_ACTION_OPEN, NULL);
    g_autoptr(GtkFileFilter) known = gtk_file_filter_new(), all = gtk_file_filter_new();
    for (const char *const *suffix = ms_picture_suffixes; *suffix; suffix++)
        gtk_file_filter_add_suffix(known, *suffix);
    for (const MsContainer *const *container = ms_containers; *container; container++)
        gtk_file_filter_add_suffix(known, (*container)->name);
    gtk_file_filter_set_name(known, _("Pictures and Textures"));
    gtk_file_filter_add_pattern(all, "*");
    gtk_file_filter_set_name(all, _("All Files"));
    gtk_file_chooser_add_filter(chooser, known);
    gtk_file_chooser_add_filter(chooser, all);
    return chooser;
}

void ms_copy_command_line(gpointer widget, const char *command)
{
    gboolean is_text = g_utf8_validate(command, -1, NULL);
    if (is_text)
        gdk_clipboard_set_text(gtk_widget_get_clipboard(widget), command);
    ms_toast(widget, "%s",
             is_text ? _("Copied the command line")
                     : _("The file’s name is not UTF-8, so it cannot be copied"));
}

void ms_chart_fill(cairo_t *cr, guint32 rgb, double x, double y, double width, double height)
{
    cairo_set_source_rgb(cr, (rgb >> 16 & 255) / 255.0, (rgb >> 8 & 255) / 255.0, (rgb & 255) / 255.0);
    cairo_rectangle(cr, x, y, width, height);
    cairo_fill(cr);
}

void ms_chart_ink(cairo_t *cr, GtkWidget *widget, double alpha)
{
    GdkRGBA color;
    gtk_style_context_get_color(gtk_widget_get_style_context(widget), &color);
    color.alpha *= (float)alpha;
    gdk_cairo_set_source_rgba(cr, &color);
}

double ms_chart_text(cairo_t *cr, GtkWidget *widget, double x, double y, double align, const char *text)
{
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(widget, text);
    int width, height;
    pango_layout_get_pixel_size(layout, &width, &height);
    if (cr) {
        cairo_move_to(cr, round(x - align * width), round(y - height / 2.0));
        pango_cairo_show_layout(cr, layout);
        cairo_new_path(cr);
    }
    return width;
}
