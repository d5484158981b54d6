/* Times the window, under Xvfb, and prints the figures. Usage: measure-window MEDIUM.png LARGE.png */
#include "tests/gui/inspecting.h"

#include <time.h>

#define ROUNDS 5
#define LARGE_SECONDS 12

static const char *medium, *large;
static double woke, woke_busy, woke_queued, longest, longest_busy, longest_own;

static double thread_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/* How long this thread has been ready to run, with every core taken. */
static double queued_seconds(void)
{
    g_autofree char *text = NULL;
    g_assert_true(g_file_get_contents("/proc/thread-self/schedstat", &text, NULL, NULL));
    return g_ascii_strtod(strchr(text, ' '), NULL) / 1e9;
}

/* A stall is the time from one poll to the next. */
static int timed_poll(GPollFD *descriptors, guint count, int timeout)
{
    if (woke > 0) {
        double stall = ms_now() - woke;
        longest = MAX(longest, stall);
        longest_own = MAX(longest_own, stall - (queued_seconds() - woke_queued));
        longest_busy = MAX(longest_busy, thread_seconds() - woke_busy);
    }
    int ready = g_poll(descriptors, count, timeout);
    woke_queued = queued_seconds();
    woke = ms_now();
    woke_busy = thread_seconds();
    return ready;
}

#define WAIT_CLOSELY(condition) \
    while (gui_not(condition))  \
    g_main_context_iteration(NULL, TRUE)

static gboolean has_picture(int number)
{
    const MsColumn *column = ms_scene_column(scene(), number);
    return ms_sheet_shows(column->shown, column->picture, scene()->place);
}

static gboolean has_heatmap(int column)
{
    return has_picture(column) && ms_column_answer(&scene()->columns[column], MS_TOPIC_HEAT);
}

static double lap(double *since)
{
    double before = *since;
    *since = ms_now();
    return 1000 * (*since - before);
}

static void measure_medium(void)
{
    GtkWidget *window = GTK_WIDGET(gui_window());
    for (int round = 0; round < ROUNDS; round++) {
        g_settings_reset(ms_inspect_page_get_settings(ms_window_get_inspect_page(gui_window())), "sources");
        double since = ms_now();
        gtk_widget_activate_action(window, "win.open-path", "s", medium);
        WAIT_CLOSELY(scene()->document != NULL);
        double read = lap(&since);
        WAIT_CLOSELY(scene()->original.shown != NULL);
        double original = lap(&since);
        WAIT_CLOSELY(has_picture(0));
        double first = lap(&since);
        WAIT_CLOSELY(has_heatmap(0) && has_heatmap(1));
        double all = lap(&since);
        WAIT_CLOSELY(ms_scene_outcome(scene(), 1)->recipe.encode.quality == MS_QUALITY_NORMAL);
        lap(&since);
        show_format("bc7");
        WAIT_CLOSELY(has_picture(0));
        g_print("read %.0f ms, original +%.0f, first format +%.0f, both with heatmaps +%.0f; change to BC7 "
                "%.0f\n",
                read, original, first, all, lap(&since));
        g_autoptr(MsDocument) document = g_object_ref(scene()->document);
        gtk_widget_activate_action(window, "inspect.close", NULL);
        GUI_WAIT(!ms_document_is_busy(document));
    }
}

static gboolean shows_strength(int rdo)
{
    const MsOutcome *outcome = ms_scene_outcome(scene(), scene()->active);
    return outcome && outcome->recipe.encode.rdo == rdo && has_picture(scene()->active);
}

/* From a move of the slider to a new picture and download size. */
static void measure_slider(void)
{
    open_file(medium);
    show_format("bc7");
    wait_until_settled();
    for (int rdo = 15; rdo < MS_MOST_RDO; rdo += 20) {
        double since = ms_now();
        clock_t began = clock();
        gtk_range_set_value(GTK_RANGE(gui_lookup("rdo_scale")), rdo);
        WAIT_CLOSELY(shows_strength(rdo));
        g_print("BC7 at strength %d: %.0f ms, with %.0f ms of CPU time\n", rdo, lap(&since),
                1000.0 * (double)(clock() - began) / CLOCKS_PER_SEC);
    }
}

static void measure_large(void)
{
    GtkWidget *window = GTK_WIDGET(gui_window());
    g_main_context_set_poll_func(NULL, timed_poll);
    gtk_widget_activate_action(window, "win.open-path", "s", large);
    gui_text("Export BC1");
    gtk_widget_activate_action(window, "inspect.quality", "s", "best");
    WAIT_CLOSELY(has_heatmap(0) && has_heatmap(1));
    for (double end = ms_now() + LARGE_SECONDS; ms_now() < end;)
        g_main_context_iteration(NULL, TRUE);
    g_print("longest stall %.0f ms; without waiting for a core %.0f ms; on the processor %.0f ms\n",
            1000 * longest, 1000 * longest_own, 1000 * longest_busy);
    g_autoptr(MsDocument) document = g_object_ref(scene()->document);
    double since = ms_now();
    gtk_widget_activate_action(window, "inspect.close", NULL);
    WAIT_CLOSELY(!ms_document_is_busy(document));
    g_print("cancel %.0f ms\n", lap(&since));
}

int main(int argc, char **argv)
{
    gui_init(&argc, &argv);
    if (argc != 3) {
        g_printerr("usage: measure-window MEDIUM.png LARGE.png\n");
        return 2;
    }
    medium = argv[1];
    large = argv[2];
    gui_add_test("/measure/medium", measure_medium);
    gui_add_test("/measure/slider", measure_slider);
    gui_add_test("/measure/large", measure_large);
    return gui_run();
}
