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

/* Or -1. */
static int position_of(const char *name, const char *label)
{
    GListModel *labels = gtk_drop_down_get_model(GTK_DROP_DOWN(gui_widget(name)));
    for (guint i = 0; i < g_list_model_get_n_items(labels); i++)
        if (g_str_equal(gtk_string_list_get_string(GTK_STRING_LIST(labels), i), label))
            return (int)i;
    return -1;
}

static void choose(const char *name, const char *label)
{
    GUI_WAIT(position_of(name, label) >= 0 && gtk_widget_is_sensitive(gui_widget(name)));
    gtk_drop_down_set_selected(GTK_DROP_DOWN(gui_widget(name)), (guint)position_of(name, label));
}

/* For a button that may lie below the fold. */
static void press(const char *name)
{
    gtk_widget_activate(gui_widget(name));
}

static void choose_file(const char *button, const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    press(button);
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

    gui_click(gui_text("1.png"));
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

    MsVariant half = {scene->document->columns[scene->active].target, ms_format_find("bc7"), 1};
    ms_document_show(scene->document, half);
    GUI_WAIT(gtk_widget_is_sensitive(gui_widget("use_in_batch")));
    gui_click(gui_widget("use_in_batch"));
    gui_text("32x32");
    g_autoptr(CliOutcome) returned = convert_batch(folder, "art -o cli", 0);
    g_assert_cmpstr(text_in(returned, "cli/sub/1.ktx2", "format"), ==, "bc7");
    g_assert_cmpint(json_object_get_int_member(row_for(returned, "cli/sub/1.ktx2"), "width"), ==, 32);
}

static void type_budget(const char *mib)
{
    gui_click(gui_widget("budget"));
    gui_key("ctrl+a");
    gui_xdotool("type %s", mib);
    gui_key("Return");
}

static void wait_for_memory(double least_mib, double most_mib)
{
    GUI_WAIT(ms_library_get_activity(library()) == MS_WISH_NOTHING && !library()->totals.at_most &&
             (double)library()->totals.memory >= least_mib * (1 << 20) &&
             (double)library()->totals.memory <= most_mib * (1 << 20));
}

static const MsReportRow *row_at(guint index)
{
    return &ms_library_row_of(library(), ms_batch_items(library()->batch)->pdata[index])->content;
}

static void test_fit_the_phone(void)
{
    g_autofree char *folder = new_library(8, 128);
    GSettings *settings = ms_inspect_page_get_settings(ms_window_get_inspect_page(gui_window()));
    g_settings_set_strv(settings, "targets", (const char *[]){"mobile", NULL});
    drop(folder);
    wait_for(MS_ITEM_PLANNED, 8);
    GUI_WAIT(gtk_image_get_paintable(GTK_IMAGE(gui_widget("thumbnail"))));
    g_assert_true(position_of("batch.format", "ETC2") > 0 && position_of("batch.format", "BC7") < 0);
    g_assert_false(test_exists(folder, "art/library.mipsmith"));

    type_budget("0.001");
    gui_text("the least that would do is");
    g_assert_false(gtk_widget_is_sensitive(gui_widget("convert")));
    gui_click(gui_widget("mend"));
    GUI_WAIT(gtk_widget_is_sensitive(gui_widget("convert")));
    type_budget("0.04");
    wait_for_memory(0.035, 0.04);
    guint shrunk = library()->totals.shrunk;
    g_assert_cmpuint(shrunk, >, 2);

    gtk_editable_set_text(GTK_EDITABLE(gui_widget("search")), "/sub/");
    GUI_WAIT(!gui_lookup_text("0.png"));
    gui_click(gui_text("1.png"));
    gui_xdotool("keydown ctrl");
    gui_click(gui_text("3.png"));
    gui_xdotool("keyup ctrl");
    gui_text("2 textures");
    g_assert_true(position_of("override.format", "ETC2") > 0 && position_of("override.format", "BC7") < 0);
    gui_click(gui_widget("protect"));
    GUI_WAIT(row_at(4)->item->settings.protect && row_at(5)->item->settings.protect);
    wait_for_memory(0.035, 0.04);
    g_assert_true(row_at(4)->status->shape.width == 128 && row_at(5)->status->shape.width == 128);
    gui_widget("mark");
    gui_click(gui_widget("skip"));
    wait_for(MS_ITEM_SKIPPED, 2);
    gui_key("ctrl+z");
    wait_for(MS_ITEM_PLANNED, 8);
    gui_click(gui_widget("show_memory"));
    gui_text("sub/");
    gui_click(gui_widget("convert"));
    wait_for(MS_ITEM_WRITTEN, 8);
    cli_outcome_free(convert_batch(folder, "art -o cli", 0));
    assert_same_outputs(folder, 8, ".ktx");

    /* Tomorrow, after other work. */
    ms_project_remove(library()->project, 0, 1);
    g_settings_set_strv(settings, "targets", (const char *[]){"desktop", NULL});
    gtk_widget_activate(
        gtk_widget_get_ancestor(gui_text_in(gui_widget("recent"), "art"), GTK_TYPE_LIST_BOX_ROW));
    wait_for(MS_ITEM_UNCHANGED, 8);
    g_assert_cmpstr(gtk_editable_get_text(GTK_EDITABLE(gui_widget("budget"))), ==, "0.04");
    g_autoptr(GVariant) targets = g_settings_get_value(settings, "targets");
    g_autofree char *names = g_variant_print(targets, FALSE);
    g_assert_cmpstr(names, ==, "['mobile']");
}

static void test_follows_the_preset_and_spares_a_broken_one(void)
{
    g_autofree char *folder = new_library(2, 16);
    test_write(folder, "art/library.mipsmith", "<<<<<<< ours\n", -1);
    drop(folder);
    gui_text("library.mipsmith: line 1");
    choose("batch.quality", "Best");
    g_autoptr(GBytes) broken = test_read(folder, "art/library.mipsmith");
    g_assert_cmpstr(g_bytes_get_data(broken, NULL), ==, "<<<<<<< ours\n");
    test_write(folder, "art/library.mipsmith", "# Agreed with Art.\ntarget = bevy\n", -1);
    gui_text("→ 0.ktx2");
    choose("batch.quality", "Fast");
    g_autoptr(GBytes) saved = test_read(folder, "art/library.mipsmith");
    g_assert_true(g_str_has_suffix(g_bytes_get_data(saved, NULL),
                                   "# Agreed with Art.\ntarget = bevy\nquality = fast\n"));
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

static void test_a_long_name_is_whole(void)
{
    g_autofree char *folder = new_library(1, 16);
    paint(folder, "art/characters/hero/T_hero_leather_boots_albedo.png", 16, 16, 1);
    drop(folder);
    wait_for(MS_ITEM_PLANNED, 2);
    g_assert_false(pango_layout_is_ellipsized(
        gtk_label_get_layout(GTK_LABEL(gui_text("T_hero_leather_boots_albedo.png")))));
}

static void assert_mnemonics_differ(GtkWidget *widget, GHashTable *taken)
{
    if (!gtk_widget_get_mapped(widget))
        return;
    guint key = GTK_IS_LABEL(widget) ? gtk_label_get_mnemonic_keyval(GTK_LABEL(widget)) : GDK_KEY_VoidSymbol;
    if (key != GDK_KEY_VoidSymbol && !g_hash_table_add(taken, GUINT_TO_POINTER(key)))
        g_test_fail_printf("%s shares its mnemonic", gtk_label_get_text(GTK_LABEL(widget)));
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        assert_mnemonics_differ(child, taken);
}

static void test_protect_by_keyboard(void)
{
    g_autofree char *folder = new_library(3, 16);
    test_write(folder, "art/notes.txt", "text", -1);
    drop(folder);
    wait_for(MS_ITEM_PLANNED, 3);
    gui_widget("passed_over");
    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
    assert_mnemonics_differ(GTK_WIDGET(gui_window()), taken);
    gui_key("F6");
    gui_key("F6");
    gui_key("shift+Down");
    gui_text("2 textures");
    gui_key("alt+p");
    gui_text("Overridden 2");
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
    gui_text("→ new/a.dds");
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
    gui_add_test("/batch/fit-the-phone", test_fit_the_phone);
    gui_add_test("/batch/follows-the-preset-and-spares-a-broken-one",
                 test_follows_the_preset_and_spares_a_broken_one);
    gui_add_test("/batch/asks-before-replacing", test_asks_before_replacing);
    gui_add_test("/batch/tells-what-is-passed-over", test_tells_what_is_passed_over);
    gui_add_test("/batch/a-long-name-is-whole", test_a_long_name_is_whole);
    gui_add_test("/batch/protect-by-keyboard", test_protect_by_keyboard);
    gui_add_test("/batch/watch", test_watch);
    gui_add_test("/batch/many-rows-and-cancel", test_many_rows_and_cancel);
    return gui_run();
}
