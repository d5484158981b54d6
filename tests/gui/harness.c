#include "tests/gui/harness.h"

#include "ui/window/application.h"

#include <signal.h>
#include <sys/prctl.h>
#include <unistd.h>

#define WAIT_LIMIT (90 * G_TIME_SPAN_SECOND)

static GApplication *application;
static MsWindow *window;

static void die_with_parent(gpointer data)
{
    prctl(PR_SET_PDEATHSIG, SIGTERM);
}

GSubprocess *gui_spawn(GSubprocessFlags flags, const char *const *arguments)
{
    g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(flags);
    g_autoptr(GError) error = NULL;
    g_subprocess_launcher_set_child_setup(launcher, die_with_parent, NULL, NULL);
    GSubprocess *child = g_subprocess_launcher_spawnv(launcher, arguments, &error);
    g_assert_no_error(error);
    return child;
}

static void start_server(void)
{
    static GSubprocess *server;
    server = gui_spawn(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE,
                       (const char *[]){"Xvfb", "-displayfd", "1", "-screen", "0", "2800x1500x24",
                                        "-nolisten", "tcp", "-noreset", NULL});
    g_autoptr(GDataInputStream) lines = g_data_input_stream_new(g_subprocess_get_stdout_pipe(server));
    g_autofree char *number = g_data_input_stream_read_line(lines, NULL, NULL, NULL);
    g_assert_nonnull(number);
    g_setenv("DISPLAY", ms_text(":%s", number).text, TRUE);
}

void gui_init(int *argc, char ***argv)
{
    g_autofree char *home = test_folder();
    const char *const environment[][2] = {
        {"GDK_BACKEND", "x11"},
        {"GTK_A11Y", "none"},
        {"GSETTINGS_BACKEND", "memory"},
        {"GIO_USE_VFS", "local"},
        {"GIO_USE_VOLUME_MONITOR", "unix"},
        {"DBUS_SESSION_BUS_ADDRESS", "disabled:"},
        {"XDG_CONFIG_HOME", home},
        {"XDG_DATA_HOME", home},
        {"G_DEBUG", "fatal-criticals"},
        {"LIBGL_ALWAYS_SOFTWARE", "1"},
        {"GTK_IM_MODULE", "simple"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(environment); i++)
        g_setenv(environment[i][0], environment[i][1], TRUE);
    /* GTK itself is drawn several times faster by Cairo than by a software GPU. The panes use OpenGL still.
     */
    g_setenv("GSK_RENDERER", "cairo", FALSE);
    start_server();
    g_test_init(argc, argv, NULL);
    /* A bare X server draws warnings from GTK that say nothing about this program. */
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL);
    application = ms_application_new();
    g_assert_true(g_application_register(application, NULL, NULL));
    g_object_set(gtk_settings_get_default(), "gtk-enable-animations", FALSE, "gtk-font-name", "Cantarell 11",
                 "gtk-recent-files-enabled", FALSE, NULL);
}

int gui_run(void)
{
    int status = g_test_run();
    /* As the program does: drivers may be at work, and would not survive their own exit handlers. */
    test_remove_folders();
    fflush(NULL);
    _exit(status);
}

static void reset_settings(void)
{
    g_autoptr(GSettings) settings = g_settings_new(MS_APP_ID);
    g_autoptr(GSettingsSchema) schema = NULL;
    g_object_get(settings, "settings-schema", &schema, NULL);
    g_auto(GStrv) keys = g_settings_schema_list_keys(schema);
    for (char **key = keys; *key; key++)
        g_settings_reset(settings, *key);
    g_settings_set_int(settings, "window-height", 720);
}

static void open_window(void)
{
    g_application_activate(application);
    g_set_weak_pointer(&window, MS_WINDOW(gtk_application_get_active_window(GTK_APPLICATION(application))));
    gui_focus(GTK_WINDOW(window));
    gui_point_away();
}

static void close_window(void)
{
    if (window)
        gtk_window_destroy(GTK_WINDOW(window));
    GUI_WAIT(window == NULL);
}

void gui_reopen(void)
{
    close_window();
    open_window();
}

static void run_in_window(gconstpointer test)
{
    reset_settings();
    open_window();
    ((void (*)(void))test)();
    close_window();
}

void gui_add_test(const char *path, void (*test)(void))
{
    g_test_add_data_func(path, (gconstpointer)test, run_in_window);
}

MsWindow *gui_window(void)
{
    return window;
}

static void set_flag(gpointer flag)
{
    *(gboolean *)flag = TRUE;
}

void gui_turn(gint64 began, const char *condition, const char *place)
{
    if (g_get_monotonic_time() - began > WAIT_LIMIT) {
        g_spawn_command_line_sync("import -window root gui-failure.png", NULL, NULL, NULL, NULL);
        g_error("%s: this never came true: %s; see gui-failure.png", place, condition);
    }
    gboolean passed = FALSE;
    g_timeout_add_once(10, set_flag, &passed);
    while (!passed)
        g_main_context_iteration(NULL, TRUE);
}

typedef gboolean (*Match)(GtkWidget *widget, gconstpointer data);

static GtkWidget *search(GtkWidget *widget, Match match, gconstpointer data)
{
    if (!gtk_widget_get_mapped(widget))
        return NULL;
    GtkWidget *found = match(widget, data) ? widget : NULL;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !found;
         child = gtk_widget_get_next_sibling(child))
        found = search(child, match, data);
    return found;
}

static GtkWidget *search_windows(Match match, gconstpointer data)
{
    g_autoptr(GList) windows = gtk_window_list_toplevels();
    GtkWidget *found = NULL;
    for (GList *link = windows; link && !found; link = link->next)
        found = search(link->data, match, data);
    return found;
}

static gboolean has_name(GtkWidget *widget, gconstpointer name)
{
    return g_str_equal(gtk_widget_get_name(widget), name) ||
           g_strcmp0(gtk_buildable_get_buildable_id(GTK_BUILDABLE(widget)), name) == 0;
}

static gboolean has_text(GtkWidget *widget, gconstpointer part)
{
    return GTK_IS_LABEL(widget) && strstr(gtk_label_get_text(GTK_LABEL(widget)), part);
}

static gboolean has_type(GtkWidget *widget, gconstpointer type)
{
    return GTK_IS_WINDOW(widget) && G_TYPE_CHECK_INSTANCE_TYPE(widget, *(const GType *)type);
}

GtkWidget *gui_lookup(const char *name)
{
    return search_windows(has_name, name);
}

GtkWidget *gui_lookup_text(const char *part)
{
    return search_windows(has_text, part);
}

GtkWindow *gui_lookup_window(GType type)
{
    return GTK_WINDOW(search_windows(has_type, &type));
}

static gboolean count_frame(GtkWidget *widget, GdkFrameClock *clock, gpointer frames)
{
    return ++*(int *)frames < 2;
}

void gui_wait_for_frame(GtkWidget *widget)
{
    static int frames;
    frames = 0;
    gtk_widget_add_tick_callback(GTK_WIDGET(gtk_widget_get_native(widget)), count_frame, &frames, NULL);
    GUI_WAIT(frames == 2);
}

static GtkWidget *await(Match match, const char *wanted)
{
    GtkWidget *found;
    for (gint64 began = g_get_monotonic_time(); !(found = search_windows(match, wanted));)
        gui_turn(began, wanted, "on screen");
    gui_wait_for_frame(found);
    return search_windows(match, wanted);
}

GtkWidget *gui_widget(const char *name)
{
    return await(has_name, name);
}

GtkWidget *gui_text(const char *part)
{
    return await(has_text, part);
}

GtkWidget *gui_text_in(GtkWidget *parent, const char *part)
{
    GUI_WAIT(search(parent, has_text, part));
    gui_wait_for_frame(search(parent, has_text, part));
    return search(parent, has_text, part);
}
