/* A window that offers its arguments as files to drag, and prints how far the drag has come. */
#include <gtk/gtk.h>

static void say(const char *word)
{
    puts(word);
    fflush(stdout);
}

static void on_action_selected(GdkDrag *drag)
{
    if (gdk_drag_get_selected_action(drag) == GDK_ACTION_COPY)
        say("accepted");
}

static void on_begin(GtkDragSource *source, GdkDrag *drag)
{
    g_signal_connect(drag, "notify::selected-action", G_CALLBACK(on_action_selected), NULL);
    say("began");
}

int main(int argc, char **argv)
{
    g_setenv("GDK_DEBUG", "gl-disable", TRUE);
    g_setenv("GSK_RENDERER", "cairo", TRUE);
    gtk_init();
    GString *uris = g_string_new(NULL);
    for (int i = 1; i < argc; i++)
        g_string_append_printf(uris, "%s\r\n", g_filename_to_uri(argv[i], NULL, NULL));
    GtkDragSource *source = gtk_drag_source_new();
    gtk_drag_source_set_content(
        source, gdk_content_provider_new_for_bytes("text/uri-list", g_string_free_to_bytes(uris)));
    g_signal_connect(source, "drag-begin", G_CALLBACK(on_begin), NULL);
    g_signal_connect_swapped(source, "drag-end", G_CALLBACK(say), "ended");
    GtkEventController *motion = gtk_event_controller_motion_new();
    g_signal_connect_swapped(motion, "enter", G_CALLBACK(say), "pointed");

    GtkWidget *label = gtk_label_new("files");
    gtk_widget_add_controller(label, GTK_EVENT_CONTROLLER(source));
    gtk_widget_add_controller(label, motion);
    gtk_window_present(g_object_new(GTK_TYPE_WINDOW, "title", "drag-source", "decorated", FALSE,
                                    "default-width", 80, "default-height", 80, "child", label, NULL));
    for (;;)
        g_main_context_iteration(NULL, TRUE);
}
