/* The Batch page, worked as a person would. */
#include "tests/cli/batch_common.h"
#include "tests/gui/harness.h"

#include <unistd.h>

#define MANY_ROWS 10000

static MsLibrary *library(void)
{
    return ms_batch_page_get_library(ms_window_get_batch_page(gui_window()));
}

static void wait_for(MsItemState state, guint count)
{
    GUI_WAIT(ms_library_get_activity(library()) == MS_WISH_NOTHING &&
             library()->totals.states[state] == count);
}

static void drop(const char *folder)
{
    g_autofree char *art = g_build_filename(folder, "art", NULL);
    gui_drop((const char *[]){art, NULL}, GTK_WIDGET(gui_window()), 300, 300);
    gui_focus(GTK_WINDOW(gui_window()));
}

static void choose(const char *name, const char *label)
{
    GtkDropDown *choice = GTK_DROP_DOWN(gui_widget(name));
    guint index = 0;
    while (!g_str_equal(gtk_string_list_get_string(GTK_STRING_LIST(gtk_drop_down_get_model(choice)), index),
                        label))
        index++;
    gtk_drop_down_set_selected(choice, index);
}

static void choose_file(const char *button, const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    gui_click(gui_widget(button));
    gui_choose_file(path);
}

static void assert_same_outputs(const char *folder, int count, const char *extension)
{
    for (int i = 0; i < count; i++) {
        g_autofree char *window = nth_name("art-converted/", i, extension),
                        *headless = nth_name("cli/", i, extension);
        test_assert_same_file(folder, window, headless);
    }
}

static void test_drop_gives_the_bytes_of_the_command_line(void)
{
    g_autofree char *folder = new_library(4, 64);
    paint(folder, "art/<b>R&D.png", 8, 8, 0);
    paint(folder, "art/<b>r&d.tga", 8, 8, 0);
    drop(folder);
    wait_for(MS_ITEM_PLANNED, 4);
    gui_text("<b>R&D.png");
    gui_text("Name clash");
    gui_text("→ sub/1.dds");
    g_assert_false(test_exists(folder, "art-converted"));

    gui_click(gui_widget("convert"));
    wait_for(MS_ITEM_WRITTEN, 4);
    cli_outcome_free(convert_batch(folder, "art -o cli", 1));
    assert_same_outputs(folder, 4, ".dds");
    g_assert_cmpint(convert_and_count(folder, "art -o art-converted", 1, "unchanged"), ==, 4);
    choose_file("save_report", folder, "page.html");
    gui_text("Saved page.html");
    g_autoptr(GBytes) page = test_read(folder, "page.html");
    g_assert_nonnull(strstr(g_bytes_get_data(page, NULL), "4 written"));
}

static void test_override_inspect_and_preset(void)
{
    g_autofree char *folder = new_library(3, 64);
    test_write(folder, "bevy.mipsmith", "target = bevy\nquality = fast\n", -1);
    drop(folder);
    choose_file("open_preset", folder, "bevy.mipsmith");
    gui_text("→ 2.ktx2");
    gui_key("ctrl+Return");
    wait_for(MS_ITEM_WRITTEN, 3);

    gui_click(gui_text("sub/1.png"));
    choose("override.format", "BC3 (DXT5)");
    choose("override.role", "Data");
    wait_for(MS_ITEM_PLANNED, 1);
    paint(folder, "art/2.png", 64, 64, 9);
    g_autoptr(GBytes) before = test_read(folder, "art-converted/2.ktx2");
    gui_click(gui_widget("convert_row"));
    wait_for(MS_ITEM_WRITTEN, 3);
    g_autoptr(GBytes) after = test_read(folder, "art-converted/2.ktx2");
    g_assert_true(g_bytes_equal(before, after));

    choose_file("save_preset", folder, "saved.mipsmith");
    gui_text("Saved saved.mipsmith");
    g_autoptr(CliOutcome) headless = convert_batch(folder, "art -o cli --preset saved.mipsmith", 0);
    g_assert_cmpstr(text_in(headless, "cli/sub/1.ktx2", "format"), ==, "bc3");
    assert_same_outputs(folder, 2, ".ktx2");

    gtk_widget_activate(gui_widget("inspect_row"));
    const MsScene *scene = &ms_inspect_page_get_inspection(ms_window_get_inspect_page(gui_window()))->scene;
    GUI_WAIT(scene->document && scene->analysis.role == MS_ROLE_DATA &&
             !ms_document_is_busy(scene->document));
    g_assert_cmpstr(scene->document->columns[scene->active].format->name, ==, "bc3");
}

static void test_asks_before_replacing(void)
{
    g_autofree char *folder = new_library(2, 16);
    test_write(folder, "art-converted/0.dds", "made by hand", -1);
    drop(folder);
    wait_for(MS_ITEM_KEPT, 1);
    for (int replace = 0; replace < 2; replace++) {
        gui_click(gui_widget("convert"));
        GtkWindow *dialog = NULL;
        GUI_WAIT((dialog = gui_lookup_window(ADW_TYPE_MESSAGE_DIALOG)));
        g_autoptr(GBytes) kept = test_read(folder, "art-converted/0.dds");
        g_assert_cmpstr(g_bytes_get_data(kept, NULL), ==, "made by hand");
        adw_message_dialog_response(ADW_MESSAGE_DIALOG(dialog), replace ? "replace" : "keep");
        gtk_window_destroy(dialog);
        wait_for(MS_ITEM_KEPT, replace ? 0 : 1);
    }
    cli_outcome_free(convert_batch(folder, "art -o cli", 0));
    assert_same_outputs(folder, 2, ".dds");
}

static void test_tells_what_is_passed_over(void)
{
    g_autofree char *folder = new_library(2, 16);
    test_write(folder, "art/<b>notes.txt", "text", -1);
    test_write(folder, "idle.mipsmith", "[sub]\nquality = fast\n", -1);
    drop(folder);
    choose_file("open_preset", folder, "idle.mipsmith");
    gui_text("the rule [sub] matches no file; for a folder, write [sub/]");
    g_assert_cmpuint(library()->totals.omitted, ==, 1);
    gui_click(gui_widget("passed_over"));
    GtkWidget *list = gui_widget("omissions");
    GUI_WAIT(gtk_widget_get_mapped(list));
    g_assert_true(g_pattern_match_simple("Not a picture* (1): */art/<b>notes.txt",
                                         gtk_label_get_text(GTK_LABEL(list))));
    gui_key("Escape");
}

static void test_watch(void)
{
    g_autofree char *folder = new_library(2, 16);
    drop(folder);
    gui_click(gui_widget("watch"));
    wait_for(MS_ITEM_WRITTEN, 2);
    paint(folder, "art/0.png", 16, 16, 1);
    GUI_WAIT(same_content(folder, "art-converted/0.dds", "art-converted/sub/1.dds"));
    paint(folder, "art/new/a.png", 16, 16, 1);
    gui_text("new/a.png");
    GUI_WAIT(test_exists(folder, "art-converted/new/a.dds"));
}

static void test_many_rows_and_cancel(void)
{
    g_autofree char *folder = new_library(1, 64), *first = g_build_filename(folder, "art/0.png", NULL);
    for (int i = 1; i < MANY_ROWS; i++) {
        g_autofree char *path = g_strdup_printf("%s/art/copy %d.png", folder, i);
        g_assert_cmpint(link(first, path), ==, 0);
    }
    drop(folder);
    choose("batch.quality", "Best");
    GUI_WAIT(g_list_model_get_n_items(G_LIST_MODEL(library()->rows)) == MANY_ROWS);
    gui_click(gui_widget("convert"));
    GUI_WAIT(library()->totals.states[MS_ITEM_WRITTEN] > 0);
    gui_click(gui_widget("cancel"));
    GUI_WAIT(ms_library_get_activity(library()) == MS_WISH_NOTHING);
    guint written = library()->totals.states[MS_ITEM_WRITTEN];
    g_assert_cmpuint(written, <, MANY_ROWS);
    g_assert_cmpint(count_files(folder, "art-converted"), ==, written + 1);
    gtk_editable_set_text(GTK_EDITABLE(gui_widget("search")), "COPY 9999");
    gui_text("copy 9999.png");
}

int main(int argc, char **argv)
{
    gui_init(&argc, &argv);
    gui_add_test("/batch/drop-gives-the-bytes-of-the-command-line",
                 test_drop_gives_the_bytes_of_the_command_line);
    gui_add_test("/batch/override-inspect-and-preset", test_override_inspect_and_preset);
    gui_add_test("/batch/asks-before-replacing", test_asks_before_replacing);
    gui_add_test("/batch/tells-what-is-passed-over", test_tells_what_is_passed_over);
    gui_add_test("/batch/watch", test_watch);
    gui_add_test("/batch/many-rows-and-cancel", test_many_rows_and_cancel);
    return gui_run();
}
