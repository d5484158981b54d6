/* Work in the background: its order, its results, and its end. */
#include "tests/gui/inspecting.h"

#include "core/target/suit.h"
#include "ui/timing/chart.h"

#include <sched.h>

/* Noise takes every encoder longest, so that work on it is still under way when a test acts. */
static char *slow_path(int side)
{
    g_autoptr(MsImage) noise = test_noise("rgba8", side, side, 3);
    noise->channels = MS_RGB;
    return save_picture(noise, "noise.png");
}

static void test_list(void)
{
    g_autofree char *path = artwork_path("wall.png");
    open_file(path);
    g_autoptr(GPtrArray) formats = ms_suitable_formats(&scene()->analysis);
    for (guint i = 0; i < formats->len; i++) {
        const MsFormat *format = formats->pdata[i];
        g_autoptr(Made) result = convert(path, format->name, MS_QUALITY_NORMAL);
        gui_text_in(gui_lookup(format->name), ms_text("%.2f", result->metrics.score).text);
        gui_text_in(gui_lookup(format->name), ms_text_bytes(ms_shape_size(&result->encoded->shape)).text);
    }
    set_key("quality", "fast");
    wait_until_settled();
    g_assert_cmpuint(ms_scene_outcome(scene(), 0)->download, >, 0);
    set_key("quality", "normal");
    gui_text("Desktop");
    gui_text("Mobile");

    g_autoptr(Made) bc7 = convert(path, "bc7", MS_QUALITY_NORMAL);
    gui_click(gui_widget("add"));
    gui_click(gui_text_in(gui_widget("add"), "BC7"));
    gui_point_away();
    GUI_WAIT(shows("picture3", bc7->decoded, 0));
}

static graphene_rect_t bounds_of(GtkWidget *widget, GtkWidget *within)
{
    graphene_rect_t bounds;
    g_assert_true(gtk_widget_compute_bounds(widget, within, &bounds));
    return bounds;
}

static void test_nothing_collides_or_clips(void)
{
    g_autofree char *path = artwork_path("wall.png");
    open_file(path);
    gui_key("ctrl+t");
    gui_widget("rows");
    GtkWidget *sidebar = gui_widget("sidebar"), *row = gui_widget("bc1");
    graphene_rect_t plot = bounds_of(gui_widget("plot"), sidebar);
    g_assert_cmpfloat(plot.origin.y + plot.size.height, <=, gtk_widget_get_height(sidebar));
    GtkWidget *cells = gtk_widget_get_first_child(gtk_list_box_row_get_child(GTK_LIST_BOX_ROW(row)));
    for (GtkWidget *cell = gtk_widget_get_first_child(cells), *next;
         (next = gtk_widget_get_next_sibling(cell)); cell = next)
        g_assert_cmpfloat(bounds_of(cell, row).origin.x + bounds_of(cell, row).size.width + 8, <=,
                          bounds_of(next, row).origin.x);
}

static void test_mip_field_gives_the_keyboard_back(void)
{
    g_autofree char *path = artwork_path("wall.png");
    open_file(path);
    GtkWidget *field = gui_widget("level_button");
    gui_click(gtk_widget_get_last_child(field));
    gui_key("2");
    gui_text("Export BC7");
    g_assert_cmpint(scene()->place.level, ==, 1);
    gui_click(gtk_widget_get_first_child(field));
    gui_key("ctrl+a");
    gui_key("3");
    gui_key("a");
    GUI_WAIT(scene()->place.level == 3 && scene()->options->solo == 4);
}

static void test_preview_then_cancel(void)
{
    MsVariant format = {.format = ms_format_find("astc8x8")};
    g_autofree char *path = slow_path(1024);
    gtk_widget_activate_action(GTK_WIDGET(gui_window()), "win.open-path", "s", path);
    gui_text("Export BC1");
    set_key("quality", "best");
    gui_key("9");
    GUI_WAIT(ms_document_get_outcome(scene()->document, format) &&
             ms_document_get_progress(scene()->document, format) > 0);
    g_assert_cmpint(ms_scene_outcome(scene(), 0)->recipe.encode.quality, ==, MS_QUALITY_FAST);
    g_assert_nonnull(gui_text_in(gui_widget("header1"), "Fast"));
    GUI_WAIT(scene()->columns[0].shown && scene()->columns[0].coming);

    g_autoptr(MsDocument) document = g_object_ref(scene()->document);
    gui_key("ctrl+w");
    GUI_WAIT(!ms_document_is_busy(document));
    g_assert_cmpint(ms_document_get_outcome(document, format)->recipe.encode.quality, ==, MS_QUALITY_FAST);
}

static gboolean ran_on(const char *step, const char *device)
{
    g_autoptr(GArray) spans = ms_scene_spans(scene());
    for (guint i = 0; i < spans->len; i++)
        if (g_str_equal(g_array_index(spans, MsSpan, i).step, step) &&
            g_str_equal(g_array_index(spans, MsSpan, i).device, device))
            return TRUE;
    return FALSE;
}

static void test_timeline_and_devices(void)
{
    g_autofree char *path = artwork_path("wall.png");
    open_file(path);
    g_assert_true(ran_on("read", "cpu") && ran_on("bc1_normal", "cpu"));
    GtkWidget *strip = gui_widget("strip");
    int x = 0;
    GUI_WAIT(gui_pixel(strip, x++ % gtk_widget_get_width(strip), 6) == 0x9a9996);
    gui_key("ctrl+t");
    gui_widget("rows");

    gtk_widget_activate_action(GTK_WIDGET(gui_window()), "win.device", "s", "no such card");
    gui_text("no such card");
    gui_text("Device: Automatic · CPU");
    gui_click(gui_widget("device"));
    gui_click(gui_text("(OpenCL)"));
    GUI_WAIT(ran_on("bc1_fast", "opencl:0") || ran_on("bc1_normal", "opencl:0"));
    g_autoptr(GArray) devices = ms_device_list();
    gui_text(ms_text("Device: %s", g_array_index(devices, MsDeviceInfo, 0).name).text);
}

static gboolean strip_has(guint32 color)
{
    GtkWidget *strip = gui_widget("strip");
    for (int x = 0; x < gtk_widget_get_width(strip); x += 16)
        if (gui_pixel(strip, x, 4) == color)
            return TRUE;
    return FALSE;
}

/* Such a kernel's name has no quality in it. */
static void test_timeline_knows_single_encoders(void)
{
    g_autofree char *path = artwork_path("wall.png");
    open_file(path);
    show_format("astc4x4");
    wait_until_settled();
    g_assert_true(ran_on("astc_encode", "cpu") && strip_has(0x3584e4));
}

static void test_settings_show_an_unlisted_size(void)
{
    g_autofree char *path = artwork_path("wall.png");
    open_file(path);
    gui_click(gui_text("Settings"));
    GtkDropDown *sizes = GTK_DROP_DOWN(gui_widget("max-size"));
    const char *const values[] = {"48", "20", "512"};
    for (gsize i = 0; i < G_N_ELEMENTS(values); i++) {
        MsRecipe recipe = scene()->document->recipe;
        g_assert_true(ms_recipe_set(&recipe, "max-size", values[i], NULL));
        ms_document_set_recipe(scene()->document, &recipe);
        GUI_WAIT(
            g_str_equal(gtk_string_object_get_string(gtk_drop_down_get_selected_item(sizes)), values[i]));
    }
    gtk_drop_down_set_selected(sizes, g_list_model_get_n_items(gtk_drop_down_get_model(sizes)) - 1);
    g_assert_cmpint(scene()->document->recipe.prepare.max_size, ==, 20);
}

static gboolean focus_is_in(const char *name)
{
    GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(gui_window()));
    return focus && gtk_widget_is_ancestor(focus, gui_lookup(name));
}

static void test_keyboard_alone(void)
{
    g_autofree char *path = artwork_path("wall.png");
    open_file(path);
    gui_key("w");
    gui_key("ctrl+Right");
    GUI_WAIT(scene()->options->wipe > 0.5);
    gui_key("F6");
    GUI_WAIT(focus_is_in("sidebar"));
    gui_key("F6");
    GUI_WAIT(focus_is_in("stage"));
    gui_key("ctrl+shift+p");
    gui_widget("ship-desktop");
    gui_key("Down");
    gui_key("space");
    GUI_WAIT(scene()->document->targets == ms_target_bit(&ms_targets[1]));
    gui_key("Escape");
}

/* From the picture to the header bar and back, in both directions. */
static void assert_tab_goes_round(const char *control)
{
    GtkWidget *window = GTK_WIDGET(gui_window()), *start = gtk_window_get_focus(GTK_WINDOW(window));
    for (GtkDirectionType way = GTK_DIR_TAB_FORWARD; way <= GTK_DIR_TAB_BACKWARD; way++) {
        gboolean in_header = FALSE, at_control = FALSE;
        int steps = 0;
        do {
            g_assert_cmpint(steps++, <, 100);
            g_signal_emit_by_name(window, "move-focus", way);
            in_header |= focus_is_in("platforms");
            at_control |= focus_is_in(control);
        } while (gtk_window_get_focus(GTK_WINDOW(window)) != start);
        g_assert_true(in_header && at_control);
    }
}

static void test_tab_is_never_trapped(void)
{
    g_autofree char *path = artwork_path("wall.png");
    open_file(path);
    assert_tab_goes_round("view_button");
    gui_key("m");
    gui_widget("format_button");
    GUI_WAIT(focus_is_in("showcase"));
    assert_tab_goes_round("light_button");
}

static void assert_nothing_spins(GtkWidget *widget)
{
    g_assert_false(GTK_IS_SPINNER(widget) && gtk_spinner_get_spinning(GTK_SPINNER(widget)));
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        assert_nothing_spins(child);
}

/* Even a hidden spinner has GTK work through every frame. */
static void test_idle(void)
{
    g_autofree char *path = artwork_path("wall.png");
    open_file(path);
    assert_nothing_spins(GTK_WIDGET(gui_window()));
}

static void test_closing_during_export(void)
{
    g_autofree char *path = slow_path(4096), *exported = path_beside(path, "noise.ktx2");
    gtk_widget_activate_action(GTK_WIDGET(gui_window()), "win.open-path", "s", path);
    gui_text("Export BC1");
    set_key("quality", "best");
    gui_key("9");
    gui_click(gui_text("Export ASTC 8x8"));
    gui_choose_file(exported);
    gui_text("will be written");
    gui_key("ctrl+q");
    gui_click(gui_text_in(GTK_WIDGET(gtk_widget_get_root(gui_text("Stop Exporting?"))), "Close"));
    GUI_WAIT(!gui_window());
    g_assert_false(g_file_test(exported, G_FILE_TEST_EXISTS));
}

static void test_program_closes_during_work(void)
{
    g_autofree char *path = slow_path(1024);
    g_autofree char *program =
        g_build_filename(g_getenv("MIPSMITH_BUILD_DIR"), "app", "window", "mipsmith", NULL);
    g_autoptr(GSubprocess) child = gui_spawn(0, (const char *[]){program, path, NULL});
    gui_xdotool("search --sync --onlyvisible --name ^noise.png$ windowfocus --sync");
    GUI_WAIT((gui_key("ctrl+q"), g_subprocess_get_identifier(child) == NULL));
    g_assert_true(g_subprocess_get_successful(child));
}

int main(int argc, char **argv)
{
    /* On one core, slow work outlasts the test's clicks whatever the machine. */
    cpu_set_t core = {0};
    CPU_SET(sched_getcpu(), &core);
    sched_setaffinity(0, sizeof core, &core);
    gui_init(&argc, &argv);
    g_test_add_func("/working/program-closes-during-work", test_program_closes_during_work);
    gui_add_test("/working/list", test_list);
    gui_add_test("/working/nothing-collides-or-clips", test_nothing_collides_or_clips);
    gui_add_test("/working/mip-field-gives-the-keyboard-back", test_mip_field_gives_the_keyboard_back);
    gui_add_test("/working/preview-then-cancel", test_preview_then_cancel);
    gui_add_test("/working/timeline-and-devices", test_timeline_and_devices);
    gui_add_test("/working/timeline-knows-single-encoders", test_timeline_knows_single_encoders);
    gui_add_test("/working/settings-show-an-unlisted-size", test_settings_show_an_unlisted_size);
    gui_add_test("/working/keyboard-alone", test_keyboard_alone);
    gui_add_test("/working/tab-is-never-trapped", test_tab_is_never_trapped);
    gui_add_test("/working/idle", test_idle);
    gui_add_test("/working/closing-during-export", test_closing_during_export);
    return gui_run();
}
