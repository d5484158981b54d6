#include "ui/inspect/filmstrip.h"

#include "ui/model/document.h"

#define THUMBNAIL_SIDE 64

static void show_document(GtkListItem *item)
{
    MsOpened *source = MS_DOCUMENT(gtk_list_item_get_item(item))->source;
    GtkWidget *box = gtk_list_item_get_child(item);
    gtk_image_set_from_paintable(GTK_IMAGE(gtk_widget_get_first_child(box)),
                                 GDK_PAINTABLE(source->thumbnail));
    /* Zero-width spaces let the name wrap between its parts. */
    g_autoptr(GString) name = g_string_new(source->name);
    g_string_replace(name, "_", "_\u200b", 0);
    g_string_replace(name, ".", "\u200b.", 0);
    gtk_label_set_label(GTK_LABEL(gtk_widget_get_last_child(box)), name->str);
    gtk_widget_set_tooltip_text(box, source->name);
}

static void on_setup(GtkListItemFactory *factory, GtkListItem *item)
{
    g_autoptr(PangoAttrList) unhyphenated = pango_attr_list_new();
    pango_attr_list_insert(unhyphenated, pango_attr_insert_hyphens_new(FALSE));
    GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 3));
    gtk_box_append(box, g_object_new(GTK_TYPE_IMAGE, "pixel-size", THUMBNAIL_SIDE, NULL));
    /* Only the second line is cut, so both ends stay: a material's maps differ at the end. */
    gtk_box_append(box, g_object_new(GTK_TYPE_LABEL, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "lines",
                                     2, "justify", GTK_JUSTIFY_CENTER, "ellipsize", PANGO_ELLIPSIZE_START,
                                     "attributes", unhyphenated, "max-width-chars", 1, NULL));
    gtk_list_item_set_child(item, GTK_WIDGET(box));
}

static void on_bind(GtkListItemFactory *factory, GtkListItem *item)
{
    g_signal_connect_swapped(gtk_list_item_get_item(item), "changed", G_CALLBACK(show_document), item);
    show_document(item);
}

static void on_unbind(GtkListItemFactory *factory, GtkListItem *item)
{
    g_signal_handlers_disconnect_by_data(gtk_list_item_get_item(item), item);
}

/* On two frames, since a new row has no height on the first. */
static gboolean reveal(GtkWidget *list, GdkFrameClock *clock, gpointer frames)
{
    guint position =
        gtk_single_selection_get_selected(GTK_SINGLE_SELECTION(gtk_list_view_get_model(GTK_LIST_VIEW(list))));
    if (position != GTK_INVALID_LIST_POSITION)
        gtk_widget_activate_action(list, "list.scroll-to-item", "u", position);
    return ++*(int *)frames < 2;
}

static void on_selected(GtkWidget *list)
{
    gtk_widget_add_tick_callback(list, reveal, g_new0(int, 1), g_free);
}

void ms_filmstrip_set_up(GtkListView *list, GtkSingleSelection *documents)
{
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
    g_object_connect(factory, "signal::setup", on_setup, NULL, "signal::bind", on_bind, NULL,
                     "signal::unbind", on_unbind, NULL, NULL);
    gtk_list_view_set_factory(list, factory);
    gtk_list_view_set_model(list, GTK_SELECTION_MODEL(documents));
    g_signal_connect_object(documents, "notify::selected-item", G_CALLBACK(on_selected), list,
                            G_CONNECT_SWAPPED);
    g_object_unref(factory);
}
