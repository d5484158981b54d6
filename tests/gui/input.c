/* The part of the harness that talks to the X server. */
#include "tests/gui/harness.h"

#include <X11/Xutil.h>
#include <gdk/x11/gdkx.h>

/* Clear of the window at any scale. */
#define SOURCE_X 2620
#define DRAG_STEPS 4

static Display *server(void)
{
    return gdk_x11_display_get_xdisplay(gdk_display_get_default());
}

static Window id_of(GtkWidget *widget)
{
    return gdk_x11_surface_get_xid(gtk_native_get_surface(gtk_widget_get_native(widget)));
}

void gui_xdotool(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *rest = g_strdup_vprintf(format, arguments), *line = g_strconcat("xdotool ", rest, NULL);
    va_end(arguments);
    g_auto(GStrv) words = g_strsplit(line, " ", -1);
    g_autoptr(GSubprocess) tool = gui_spawn(G_SUBPROCESS_FLAGS_STDOUT_SILENCE, (const char *const *)words);
    GUI_WAIT(g_subprocess_get_identifier(tool) == NULL);
    g_assert_true(g_subprocess_get_successful(tool));
    gdk_display_sync(gdk_display_get_default());
    gui_turn(g_get_monotonic_time(), "", G_STRLOC);
}

static void on_screen(GtkWidget *widget, double x, double y, int *screen_x, int *screen_y)
{
    GtkNative *native = gtk_widget_get_native(widget);
    int scale = gtk_widget_get_scale_factor(widget);
    double left, top, frame_x, frame_y;
    Window child;
    g_assert_true(gtk_widget_translate_coordinates(widget, GTK_WIDGET(native), 0, 0, &left, &top));
    gtk_native_get_surface_transform(native, &frame_x, &frame_y);
    XTranslateCoordinates(server(), id_of(widget), DefaultRootWindow(server()),
                          (int)(scale * (left + frame_x) + x), (int)(scale * (top + frame_y) + y), screen_x,
                          screen_y, &child);
}

void gui_point(GtkWidget *widget, double x, double y)
{
    int screen_x, screen_y;
    on_screen(widget, x, y, &screen_x, &screen_y);
    gui_xdotool("mousemove %d %d", screen_x, screen_y);
    /* GTK holds a motion back until the next frame. */
    gui_wait_for_frame(widget);
}

void gui_point_away(void)
{
    gui_point(GTK_WIDGET(gui_window()), 400, 2);
}

void gui_click(GtkWidget *widget)
{
    double half = gtk_widget_get_scale_factor(widget) / 2.0;
    gui_point(widget, half * gtk_widget_get_width(widget), half * gtk_widget_get_height(widget));
    gui_xdotool("click 1");
}

void gui_drag(GtkWidget *widget, int button, double from_x, double from_y, double to_x, double to_y)
{
    gui_point(widget, from_x, from_y);
    gui_xdotool("mousedown %d", button);
    for (int step = 1; step <= DRAG_STEPS; step++)
        gui_point(widget, from_x + (to_x - from_x) * step / DRAG_STEPS,
                  from_y + (to_y - from_y) * step / DRAG_STEPS);
    gui_xdotool("mouseup %d", button);
}

void gui_focus(GtkWindow *window)
{
    gui_wait_for_frame(GTK_WIDGET(window));
    gui_xdotool("windowraise %lu windowfocus %lu", id_of(GTK_WIDGET(window)), id_of(GTK_WIDGET(window)));
    /* A dialog that opens meanwhile takes the keyboard. */
    GtkWindow *dialog;
    GUI_WAIT(gtk_window_is_active(window) ||
             ((dialog = gui_lookup_window(ADW_TYPE_MESSAGE_DIALOG)) && dialog != window));
}

void gui_key(const char *key)
{
    gui_xdotool("key %s", key);
}

static gboolean has_chosen(GtkFileChooser *chooser, GFile *wanted)
{
    g_autoptr(GFile) file = gtk_file_chooser_get_file(chooser);
    return file && g_file_equal(file, wanted);
}

/* The chooser's own field completes names as they are typed, and so races with typing. */
void gui_choose_file(const char *path)
{
    GtkWindow *dialog;
    GUI_WAIT((dialog = gui_lookup_window(GTK_TYPE_FILE_CHOOSER_DIALOG)));
    GtkFileChooser *chooser = GTK_FILE_CHOOSER(dialog);
    g_autoptr(GFile) file = g_file_new_for_path(path);
    gui_focus(dialog);
    if (gtk_file_chooser_get_action(chooser) == GTK_FILE_CHOOSER_ACTION_SAVE)
        gtk_file_chooser_set_current_name(chooser, path);
    else
        gtk_file_chooser_set_file(chooser, file, NULL);
    GUI_WAIT(has_chosen(chooser, file));
    /* A long path widens the dialog, and moves its buttons. */
    gui_wait_for_frame(GTK_WIDGET(dialog));
    gui_click(gtk_dialog_get_widget_for_response(GTK_DIALOG(dialog), GTK_RESPONSE_ACCEPT));
    GUI_WAIT(!gui_lookup_window(GTK_TYPE_FILE_CHOOSER_DIALOG) || gui_lookup_window(GTK_TYPE_MESSAGE_DIALOG));
    if (!gui_lookup_window(GTK_TYPE_MESSAGE_DIALOG))
        gui_focus(GTK_WINDOW(gui_window()));
}

static gboolean has_said(GSubprocess *source, GString *heard, const char *word)
{
    char text[256];
    gssize count = g_pollable_input_stream_read_nonblocking(
        G_POLLABLE_INPUT_STREAM(g_subprocess_get_stdout_pipe(source)), text, sizeof text, NULL, NULL);
    g_string_append_len(heard, text, MAX(count, 0));
    return strstr(heard->str, word) != NULL;
}

/* Each side acts on motion alone, so the pointer has to keep moving until the source reports. */
static void wiggle_until(GSubprocess *source, GString *heard, const char *word, int x, int y)
{
    int turn = 0;
    GUI_WAIT((gui_xdotool("mousemove %d %d", x + turn++ % 2, y), has_said(source, heard, word)));
}

void gui_drop(const char *const *paths, GtkWidget *widget, double x, double y)
{
    g_autofree char *program =
        g_build_filename(g_getenv("MIPSMITH_BUILD_DIR"), "tests", "gui", "drag-source", NULL);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, program);
    g_strv_builder_addv(builder, (const char **)paths);
    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    g_autoptr(GSubprocess) source = gui_spawn(G_SUBPROCESS_FLAGS_STDOUT_PIPE, (const char *const *)arguments);
    g_autoptr(GString) heard = g_string_new(NULL);
    int screen_x, screen_y;
    on_screen(widget, x, y, &screen_x, &screen_y);

    gui_xdotool("search --sync --onlyvisible --name ^drag-source$ windowmove %d 0", SOURCE_X);
    wiggle_until(source, heard, "pointed", SOURCE_X + 20, 20);
    gui_xdotool("mousedown 1");
    wiggle_until(source, heard, "began", SOURCE_X + 60, 60);
    wiggle_until(source, heard, "accepted", screen_x, screen_y);
    gui_xdotool("mouseup 1");
    GUI_WAIT(has_said(source, heard, "ended"));
    g_subprocess_force_exit(source);
    GUI_WAIT(g_subprocess_get_identifier(source) == NULL);
    gui_focus(GTK_WINDOW(gui_window()));
}

guint32 gui_pixel(GtkWidget *widget, double x, double y)
{
    int screen_x, screen_y;
    on_screen(widget, x, y, &screen_x, &screen_y);
    XImage *image =
        XGetImage(server(), DefaultRootWindow(server()), screen_x, screen_y, 1, 1, AllPlanes, ZPixmap);
    guint32 pixel = XGetPixel(image, 0, 0) & 0xffffff;
    XDestroyImage(image);
    return pixel;
}
