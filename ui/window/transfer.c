#include "ui/window/transfer.h"

#include "ui/window/gather.h"

static gboolean shows_material(MsWindow *window)
{
    return gtk_widget_get_mapped(GTK_WIDGET(ms_window_get_material_page(window)));
}

static void open_list(MsWindow *window, const GValue *value, gboolean compare)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    for (const GSList *link = g_value_get_boxed(value); link; link = link->next)
        g_ptr_array_add(files, link->data);
    MsBatchPage *batch = ms_window_get_batch_page(window);
    if (gtk_widget_get_mapped(GTK_WIDGET(batch)))
        for (guint i = 0; i < files->len; i++)
            ms_batch_page_add(batch, files->pdata[i]);
    else if (shows_material(window) && !ms_has_folder((GFile *const *)files->pdata, (int)files->len))
        ms_material_page_add(ms_window_get_material_page(window), (GFile *const *)files->pdata,
                             (int)files->len, FALSE);
    else
        ms_window_open(window, (GFile *const *)files->pdata, (int)files->len, compare);
}

static GdkDragAction on_motion(MsWindow *window, double x)
{
    ms_inspect_page_aim_drop(ms_window_get_inspect_page(window), x);
    ms_material_page_aim_drop(ms_window_get_material_page(window), TRUE);
    return GDK_ACTION_COPY;
}

static void on_leave(MsWindow *window)
{
    ms_inspect_page_aim_drop(ms_window_get_inspect_page(window), NAN);
    ms_material_page_aim_drop(ms_window_get_material_page(window), FALSE);
}

static gboolean on_drop(MsWindow *window, const GValue *value, double x)
{
    gboolean compare = ms_inspect_page_aim_drop(ms_window_get_inspect_page(window), x);
    on_leave(window);
    open_list(window, value, compare);
    return TRUE;
}

void ms_window_accept_drops(MsWindow *window)
{
    GtkDropTarget *target = gtk_drop_target_new(GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);
    g_object_connect(target, "swapped-signal::enter", on_motion, window, "swapped-signal::motion", on_motion,
                     window, "swapped-signal::leave", on_leave, window, "swapped-signal::drop", on_drop,
                     window, NULL);
    /* Ahead of text fields, which would take a file's name. */
    gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(target), GTK_PHASE_CAPTURE);
    gtk_widget_add_controller(adw_application_window_get_content(ADW_APPLICATION_WINDOW(window)),
                              GTK_EVENT_CONTROLLER(target));
}

static void say_nothing_came(MsWindow *window)
{
    ms_toast(GTK_WIDGET(window), "%s", _("The clipboard holds no picture; copy one, or a file, first"));
}

static void on_pasted_bytes(GObject *stream, GAsyncResult *result, gpointer data)
{
    g_autoptr(GtkWidget) window = data;
    if (g_output_stream_splice_finish(G_OUTPUT_STREAM(stream), result, NULL) < 0) {
        say_nothing_came(data);
        return;
    }
    g_autoptr(GBytes) bytes = g_memory_output_stream_steal_as_bytes(G_MEMORY_OUTPUT_STREAM(stream));
    ms_window_open_bytes(MS_WINDOW(window), bytes, _("Pasted picture"));
}

static void on_pasted_stream(GObject *clipboard, GAsyncResult *result, gpointer data)
{
    g_autoptr(GtkWidget) window = data;
    g_autoptr(GInputStream) input = gdk_clipboard_read_finish(GDK_CLIPBOARD(clipboard), result, NULL, NULL);
    g_autoptr(GOutputStream) output = g_memory_output_stream_new_resizable();
    if (input)
        g_output_stream_splice_async(
            output, input, G_OUTPUT_STREAM_SPLICE_CLOSE_SOURCE | G_OUTPUT_STREAM_SPLICE_CLOSE_TARGET,
            G_PRIORITY_DEFAULT, NULL, on_pasted_bytes, g_object_ref(window));
    else
        say_nothing_came(data);
}

static void on_pasted_files(GObject *clipboard, GAsyncResult *result, gpointer data)
{
    g_autoptr(GtkWidget) window = data;
    const GValue *value = gdk_clipboard_read_value_finish(GDK_CLIPBOARD(clipboard), result, NULL);
    if (value && g_value_get_boxed(value))
        open_list(MS_WINDOW(window), value, FALSE);
    else
        say_nothing_came(data);
}

/* A picture is taken as the file's own bytes: a GdkTexture would lose the colour under clear texels. */
void ms_window_paste(MsWindow *window)
{
    static const char *types[] = {"image/png", "image/tiff", "image/bmp", "image/webp", "image/jpeg", NULL};
    GdkClipboard *clipboard = gtk_widget_get_clipboard(GTK_WIDGET(window));
    GdkContentFormats *offered = gdk_clipboard_get_formats(clipboard);
    if (gdk_content_formats_contain_gtype(offered, GDK_TYPE_FILE_LIST) &&
        !gdk_content_formats_contain_mime_type(offered, types[0]))
        gdk_clipboard_read_value_async(clipboard, GDK_TYPE_FILE_LIST, G_PRIORITY_DEFAULT, NULL,
                                       on_pasted_files, g_object_ref(window));
    else
        gdk_clipboard_read_async(clipboard, types, G_PRIORITY_DEFAULT, NULL, on_pasted_stream,
                                 g_object_ref(window));
}
