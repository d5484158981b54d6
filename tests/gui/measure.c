/* Times the window, under Xvfb, and prints the figures. Usage: measure-window MEDIUM.png LARGE.png */
#include "tests/gui/inspecting.h"

#include <time.h>

#define ROUNDS 5
#define LARGE_SECONDS 8
/* From the launch until a quick user drops a file. */
#define DROP_SECONDS 1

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

static gboolean is_listed(MsDocument *document)
{
    if (!ms_document_is_prepared(document))
        return FALSE;
    for (guint i = 0; i < document->listing->rows->len; i++) {
        MsVariant row = g_array_index(document->listing->rows, MsVariant, i);
        const MsOutcome *outcome = ms_document_get_outcome(document, row);
        if (!outcome || !outcome->download || ms_document_is_stand_in(document, row, outcome))
            return FALSE;
    }
    return TRUE;
}

/* From the end of reading until every row has its figures. A source remembers its quality. */
static void measure_list(void)
{
    GtkWidget *window = GTK_WIDGET(gui_window());
    double drop = ms_now() + DROP_SECONDS;
    GUI_WAIT(ms_now() > drop);
    for (int round = 0; round < 4; round++) {
        gtk_widget_activate_action(window, "win.open-path", "s", medium);
        WAIT_CLOSELY(scene()->document != NULL);
        double since = ms_now();
        g_autoptr(MsDocument) document = g_object_ref(scene()->document);
        WAIT_CLOSELY(is_listed(document));
        g_print("%u rows at %s: %.0f ms\n", document->listing->rows->len,
                ms_quality_name(document->recipe.encode.quality), lap(&since));
        set_key("quality", round % 2 ? "normal" : "fast");
        gtk_widget_activate_action(window, "inspect.close", NULL);
        /* A first launch leaves every kernel in the cache. */
        GUI_WAIT(!ms_document_is_busy(document) && !ms_devices_busy(document->devices));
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

static void watch_stalls(const char *work)
{
    woke = longest = longest_own = longest_busy = 0;
    for (double end = ms_now() + LARGE_SECONDS; ms_now() < end;)
        g_main_context_iteration(NULL, ms_document_is_busy(scene()->document));
    g_print("%s: longest stall %.0f ms; without waiting for a core %.0f ms; on the processor %.0f ms\n", work,
            1000 * longest, 1000 * longest_own, 1000 * longest_busy);
}

static void measure_large_at(const char *work)
{
    GtkWidget *window = GTK_WIDGET(gui_window());
    g_main_context_set_poll_func(NULL, timed_poll);
    g_settings_reset(ms_inspect_page_get_settings(ms_window_get_inspect_page(gui_window())), "sources");
    gtk_widget_activate_action(window, "win.open-path", "s", large);
    WAIT_CLOSELY(scene()->document && ms_document_is_prepared(scene()->document));
    if (g_str_equal(work, "best"))
        set_key("quality", work);
    else if (g_str_equal(work, "rdo"))
        gtk_range_set_value(GTK_RANGE(gui_lookup("rdo_scale")), 50);
    else
        show_format(work);
    watch_stalls(work);
    g_autoptr(MsDocument) document = g_object_ref(scene()->document);
    double since = ms_now();
    gtk_widget_activate_action(window, "inspect.close", NULL);
    WAIT_CLOSELY(!ms_document_is_busy(document));
    g_print("cancel %.0f ms\n", lap(&since));
}

static void measure_large(void)
{
    measure_large_at("best");
    measure_large_at("rdo");
    measure_large_at("etc1s");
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
    gui_add_test("/measure/list", measure_list);
    gui_add_test("/measure/slider", measure_slider);
    gui_add_test("/measure/large", measure_large);
    return gui_run();
}
