/* Seeded random input, which must draw no critical from GTK. MIPSMITH_RANDOM_STEPS makes the run longer, and
 * MIPSMITH_RANDOM_SEED another one. */
#include "tests/gui/inspecting.h"

#define USUAL_STEPS 40
#define HEADER_HEIGHT 50

static guint number_from(const char *variable, guint usual)
{
    return g_getenv(variable) ? (guint)g_ascii_strtoull(g_getenv(variable), NULL, 10) : usual;
}

static GPtrArray *new_files(void)
{
    g_autoptr(MsImage) glass = test_artwork(MS_SAMPLE_U8, 56, 78, TRUE);
    g_autoptr(MsImage) sky = test_artwork(MS_SAMPLE_F32, SIDE, SIDE / 2, FALSE);
    g_autoptr(MsImage) blocks = test_noise("bc3", SIDE / 2, SIDE / 2, 1);
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(paths, artwork_path("wall.png"));
    g_ptr_array_add(paths, artwork_path("a_rock_whose_name_is_far_too_long_for_any_label_normal.png"));
    g_ptr_array_add(paths, save_picture(glass, "leaf_cutout.png"));
    g_ptr_array_add(paths, save_picture(sky, "sky.exr"));
    g_ptr_array_add(paths, save_picture(blocks, "shipped.dds"));
    g_ptr_array_add(paths,
                    path_beside(paths->pdata[0], "a file that is not there, which a long toast tells.png"));
    return paths;
}

static void press_a_key(GRand *random)
{
    g_auto(GStrv) keys = g_strsplit(
        "s w f r a h h k t i l n period comma plus minus 0 1 2 3 4 5 6 Escape F9 F9 "
        "Tab Tab Down Right Return ctrl+t ctrl+Page_Down ctrl+w ctrl+e ctrl+shift+e bracketleft n n",
        " ", -1);
    gui_key(keys[g_rand_int_range(random, 0, (int)g_strv_length(keys))]);
}

/* Half of all clicks go to the side panel, and none to the buttons that close the window. */
static void click(GRand *random)
{
    GtkWidget *window = GTK_WIDGET(gui_window());
    int width = gtk_widget_get_width(window), height = gtk_widget_get_height(window);
    int x = g_rand_int_range(random, g_rand_boolean(random) ? width - 380 : 10, width - 10);
    gui_point(window, x,
              g_rand_int_range(random, HEADER_HEIGHT, g_rand_int_range(random, 0, 3) ? height - 10 : 130));
    gui_xdotool("click 1");
}

/* An open file that is cut short stays on view, under a banner. */
static void spoil(const char *path)
{
    if (scene()->document && g_strcmp0(scene()->document->source->path, path) == 0)
        g_assert_true(g_file_set_contents(path, "half", -1, NULL));
}

/* To the other pages, and to windows of their own. */
static void wander(GRand *random, GFile *file)
{
    static const char *const actions[] = {"win.show-help-overlay", "app.about", "win.show-material",
                                          "win.pack"};
    g_autoptr(GFile) folder = g_file_get_parent(file);
    guint choice = (guint)g_rand_int_range(random, 0, G_N_ELEMENTS(actions) + 1);
    if (choice < G_N_ELEMENTS(actions))
        gtk_widget_activate_action(GTK_WIDGET(gui_window()), actions[choice], NULL);
    else
        ms_window_open(gui_window(), &folder, 1, FALSE);
}

/* Before anything is typed into a file chooser. */
static void dismiss(GtkWindow *window)
{
    if (window == GTK_WINDOW(gui_window()) || !gtk_widget_get_mapped(GTK_WIDGET(window)))
        return;
    if (GTK_IS_DIALOG(window))
        gtk_dialog_response(GTK_DIALOG(window), GTK_RESPONSE_CANCEL);
    else
        gtk_window_close(window);
    gui_focus(GTK_WINDOW(gui_window()));
}

/* GtkBox relies on more room never calling for a larger size the other way, but says so only when it is
 * squeezed, which takes a long run to come by. So every widget is asked, and squeezed. */
static void assert_room_never_hurts(GtkWidget *widget)
{
    if (!gtk_widget_get_visible(widget))
        return;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        assert_room_never_hurts(child);
    for (GtkOrientation way = GTK_ORIENTATION_HORIZONTAL; way <= GTK_ORIENTATION_VERTICAL; way++) {
        int least, in_all_the_room;
        gtk_widget_measure(widget, way, -1, &least, NULL, NULL, NULL);
        gtk_widget_measure(widget, way, 1 << 20, &in_all_the_room, NULL, NULL, NULL);
        for (GtkWidget *outer = widget; in_all_the_room > least && outer;
             outer = gtk_widget_get_parent(outer))
            g_test_message("within %s", gtk_widget_get_name(outer));
        g_assert_cmpint(in_all_the_room, <=, least);
        gtk_widget_measure(widget, !way, least, NULL, NULL, NULL, NULL);
    }
}

static void test_random_input(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(number_from("MIPSMITH_RANDOM_SEED", 1));
    g_autoptr(GPtrArray) paths = new_files();
    open_file(paths->pdata[0]);
    for (guint step = 0; step < number_from("MIPSMITH_RANDOM_STEPS", USUAL_STEPS); step++) {
        int kind = g_rand_int_range(random, 0, 20);
        g_autoptr(GFile) file =
            g_file_new_for_path(paths->pdata[g_rand_int_range(random, 0, (int)paths->len)]);
        g_test_message("step %u is of kind %d", step, kind);
        if (kind < 3)
            ms_window_open(gui_window(), &file, 1, kind == 0);
        else if (kind == 4)
            spoil(scene()->document ? scene()->document->source->path : "");
        else if (kind == 5)
            wander(random, file);
        else if (kind == 3)
            gtk_window_set_default_size(GTK_WINDOW(gui_window()), g_rand_int_range(random, 700, 1400),
                                        g_rand_int_range(random, 400, 850));
        else
            (kind < 12 ? press_a_key : click)(random);
        gui_wait_for_frame(GTK_WIDGET(gui_window()));
        for (guint i = g_list_model_get_n_items(gtk_window_get_toplevels()); i-- > 0;) {
            g_autoptr(GtkWindow) window = g_list_model_get_item(gtk_window_get_toplevels(), i);
            if (window) {
                assert_room_never_hurts(GTK_WIDGET(window));
                dismiss(window);
            }
        }
    }
    g_assert_true(gtk_widget_get_mapped(GTK_WIDGET(gui_window())));
}

int main(int argc, char **argv)
{
    gui_init(&argc, &argv);
    gui_add_test("/random/input", test_random_input);
    return gui_run();
}
