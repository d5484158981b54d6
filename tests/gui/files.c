/* Files on their way in and out. */
#include "tests/gui/inspecting.h"

#include "core/picture/read.h"

#include <glib/gstdio.h>

static GBytes *bytes_of(const char *path)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);
    GBytes *bytes = g_file_load_bytes(file, NULL, NULL, NULL);
    g_assert_nonnull(bytes);
    return bytes;
}

static void assert_same_files(const char *first, const char *second)
{
    g_autoptr(GBytes) a = bytes_of(first), b = bytes_of(second);
    g_assert_true(g_bytes_equal(a, b));
}

/* In place and by halves, as some paint programs do; or else under another name, and renamed. */
static void write_part(const char *path, const char *model, int percent, gboolean renamed)
{
    g_autoptr(GBytes) bytes = bytes_of(model);
    g_assert_true(g_file_set_contents_full(path, g_bytes_get_data(bytes, NULL),
                                           (gssize)g_bytes_get_size(bytes) * percent / 100,
                                           renamed ? G_FILE_SET_CONTENTS_CONSISTENT : 0, 0644, NULL));
}

static void test_drop(void)
{
    g_autofree char *path = artwork_path("rock <&> wäll_1.png"),
                    *broken = path_beside(path, "broken <b>.png");
    g_autoptr(Made) bc1 = convert(path, "bc1", MS_QUALITY_NORMAL);
    write_part(broken, path, 50, FALSE);
    gui_drop((const char *[]){path, NULL}, GTK_WIDGET(gui_window()), 300, 300);
    GUI_WAIT(is_settled());
    gui_point_away();
    GUI_WAIT(shows("picture1", bc1->decoded, 0));
    gui_text("rock <&> wäll_1.png");

    MsDocument *document = scene()->document;
    g_autoptr(GError) error = NULL;
    g_assert_null(ms_image_read(broken, NULL, NULL, &error));
    gui_drop((const char *[]){broken, NULL}, GTK_WIDGET(gui_window()), 300, 300);
    gui_text(ms_text("broken <b>.png: %s", error->message).text);
    gui_point_away();
    g_assert_true(scene()->document == document);
    g_assert_null(gui_lookup("thumbnails"));
    GUI_WAIT(shows("picture1", bc1->decoded, 0));
}

static void test_several(void)
{
    g_autoptr(MsImage) red = test_solid(SIDE, SIDE, 0xc02010ff);
    g_autofree char *first = artwork_path("first.png"), *second = save_picture(red, "second_red.png");
    open_file(first);
    gui_key("ctrl+o");
    gui_choose_file(second);
    GUI_WAIT(gui_lookup("thumbnails") && is_settled() && shows("picture0", red, 0));
    gui_key("ctrl+Page_Up");
    gui_text("Export BC1");
    GUI_WAIT(g_str_equal(gtk_window_get_title(GTK_WINDOW(gui_window())), "first.png"));
    gui_key("ctrl+w");
    GUI_WAIT(!gui_lookup("thumbnails") && is_settled() && shows("picture0", red, 0));
    gui_key("ctrl+w");
    gui_widget("try_sample");

    g_autoptr(GSettings) settings = g_settings_new(MS_APP_ID);
    g_auto(GStrv) recent = g_settings_get_strv(settings, "recent-files");
    g_assert_cmpuint(g_strv_length(recent), ==, 2);
    gtk_widget_activate_action(GTK_WIDGET(gui_window()), "win.open-path", "s", recent[0]);
    GUI_WAIT(is_settled() && shows("picture0", red, 0));
}

static void test_paste_keeps_hidden_colour(void)
{
    g_autoptr(MsImage) clear = test_artwork(MS_SAMPLE_U8, SIDE, SIDE, TRUE);
    memcpy(ms_image_plane(clear, 0, 0)->data, (guint8[]){200, 100, 50, 0}, 4);
    g_autofree char *path = save_picture(clear, "clear.png");
    gui_key("ctrl+v");
    gui_text("The clipboard holds no picture");
    g_autoptr(GSubprocess) owner = gui_spawn(
        G_SUBPROCESS_FLAGS_STDOUT_SILENCE | G_SUBPROCESS_FLAGS_STDERR_SILENCE,
        (const char *[]){"xclip", "-quiet", "-selection", "clipboard", "-t", "image/png", path, NULL});
    GdkClipboard *clipboard = gtk_widget_get_clipboard(GTK_WIDGET(gui_window()));
    GUI_WAIT(gdk_content_formats_contain_mime_type(gdk_clipboard_get_formats(clipboard), "image/png"));
    gui_key("ctrl+v");
    GUI_WAIT(is_settled());
    test_assert_same(scene()->document->source->image, clear);
    g_subprocess_force_exit(owner);
}

static void test_reload(void)
{
    g_autoptr(MsImage) red = test_solid(SIDE, SIDE, 0xff0000ff), blue = test_solid(SIDE, SIDE, 0x0000ffff);
    g_autofree char *path = artwork_path("wall.png"), *reds = save_picture(red, "red.png"),
                    *blues = save_picture(blue, "blue.png");
    open_file(path);
    gui_key("plus");
    GUI_WAIT(scene()->camera.moved);
    MsCamera before = scene()->camera;
    write_part(path, reds, 100, TRUE);
    GUI_WAIT(drawn("picture1", 32, 32) == 0xff0000);
    write_part(path, blues, 60, FALSE);
    gui_text("The last good version is shown. wall.png");
    GUI_WAIT(drawn("picture1", 32, 32) == 0xff0000);
    write_part(path, blues, 100, FALSE);
    GUI_WAIT(!gui_lookup("trouble") && drawn("picture1", 32, 32) == 0x0000ff);
    g_assert_cmpint(g_remove(path), ==, 0);
    gui_text("there is no such file");
    write_part(path, reds, 100, TRUE);
    GUI_WAIT(!gui_lookup("trouble") && drawn("picture1", 32, 32) == 0xff0000);
    g_assert_true(scene()->camera.zoom == before.zoom && scene()->camera.x == before.x);
}

static void on_text(GObject *clipboard, GAsyncResult *result, gpointer text)
{
    *(char **)text = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);
}

static void run_copied_command(void)
{
    g_autofree char *text = NULL;
    gui_key("ctrl+shift+c");
    gui_text("Copied");
    gdk_clipboard_read_text_async(gtk_widget_get_clipboard(GTK_WIDGET(gui_window())), NULL, on_text, &text);
    GUI_WAIT(text);
    g_autofree char *folder = g_shell_quote(g_getenv("MIPSMITH_BUILD_DIR")),
                    *line = g_strconcat(folder, "/app/cli/", text, NULL);
    g_autoptr(GSubprocess) shell =
        gui_spawn(G_SUBPROCESS_FLAGS_STDOUT_SILENCE, (const char *[]){"sh", "-c", line, NULL});
    g_assert_true(g_subprocess_wait_check(shell, NULL, NULL));
}

static void test_export(void)
{
    g_autofree char *path = artwork_path("it's a wall.png"), *shown = path_beside(path, "shown.ktx");
    g_autofree char *kept = path_beside(path, "kept.ktx");
    g_autoptr(Made) best = convert(path, "etc1", MS_QUALITY_BEST);
    open_file(path);
    gui_click(gui_widget("etc1"));
    set_key("quality", "best");
    gui_click(gui_text("Export ETC1"));
    gui_choose_file(shown);
    gui_text("Wrote shown.ktx");
    g_autoptr(MsImage) written = ms_image_read(shown, NULL, NULL, NULL);
    test_assert_same(written, best->encoded);
    GUI_WAIT(shows("picture2", best->decoded, 0));
    g_assert_cmpint(g_rename(shown, kept), ==, 0);
    run_copied_command();
    assert_same_files(shown, kept);
}

static void test_command_is_never_mangled(void)
{
    g_autofree char *path = artwork_path("caf\xe9.png");
    open_file(path);
    gui_key("ctrl+shift+c");
    gui_text("is not UTF-8, so it cannot be copied");
}

static void test_export_tells_of_losses(void)
{
    g_autoptr(MsImage) glass = test_artwork(MS_SAMPLE_U8, SIDE, SIDE, TRUE);
    g_autofree char *path = save_picture(glass, "glass.png"), *opaque = path_beside(path, "opaque.ppm");
    open_file(path);
    gui_key("ctrl+e");
    gui_choose_file(opaque);
    gui_text("Alpha was dropped, because this type of file has none");
    g_assert_false(g_file_test(opaque, G_FILE_TEST_EXISTS));
    gui_focus(gui_lookup_window(ADW_TYPE_MESSAGE_DIALOG));
    gui_key("Return");
    gui_text("Wrote opaque.ppm");
}

static void test_export_asks_first(void)
{
    g_autofree char *path = artwork_path("wall.png"), *other = artwork_path("wall.png");
    g_autofree char *taken = path_beside(path, "taken.dds"), *stem = path_beside(path, "taken");
    write_part(taken, path, 100, FALSE);
    open_file(path);
    gui_key("ctrl+e");
    gui_choose_file(stem);
    gui_text("“taken.dds” already exists");
    gui_focus(gui_lookup_window(ADW_TYPE_MESSAGE_DIALOG));
    gui_key("Escape");
    GUI_WAIT(!gui_lookup_window(ADW_TYPE_MESSAGE_DIALOG));
    assert_same_files(taken, other);

    gui_focus(GTK_WINDOW(gui_window()));
    gui_key("ctrl+e");
    gui_choose_file(path);
    GtkWindow *question = gui_lookup_window(GTK_TYPE_MESSAGE_DIALOG);
    gui_focus(question);
    gui_click(gui_text_in(GTK_WIDGET(question), "Replace"));
    gui_text("wall.png is open as an original");
    assert_same_files(path, other);
}

static void test_save_comparison(void)
{
    g_autofree char *path = artwork_path("wall.png"), *saved = path_beside(path, "comparison.png");
    g_autoptr(Made) bc1 = convert(path, "bc1", MS_QUALITY_NORMAL);
    open_file(path);
    gui_key("ctrl+shift+s");
    gui_choose_file(saved);
    gui_text("Wrote comparison.png");
    g_autoptr(MsImage) image = ms_image_read(saved, NULL, NULL, NULL);
    graphene_point_t at = pixel_of(30, 17);
    g_assert_true(gtk_widget_compute_point(gui_widget("picture1"), gui_widget("stage"), &at, &at));
    g_assert_cmphex(texel(image, 0, (int)at.x, (int)at.y), ==, texel(bc1->decoded, 0, 30, 17));
}

static void test_texture_and_its_source(void)
{
    g_autofree char *path = artwork_path("wall.png");
    g_autoptr(Made) bc1 = convert(path, "bc1", MS_QUALITY_FAST);
    g_autoptr(MsImage) small = test_solid(64, 8, 0x808080ff);
    g_autofree char *texture = save_picture(bc1->encoded, "wall.dds"),
                    *unlike = save_picture(small, "small.png");
    open_file(texture);
    GUI_WAIT(!gui_lookup("picture0") && shows("picture1", bc1->decoded, 0));
    gui_text("Expected size");
    gui_text("7 of 7");
    gui_drop((const char *[]){unlike, NULL}, gui_widget("invitation"), 50, 50);
    gui_text("small.png and wall.dds: the sizes differ in shape: 64x8 and 64x64");
    gui_drop((const char *[]){path, NULL}, gui_widget("invitation"), 50, 50);
    gui_text(ms_text("%.2f dB", bc1->metrics.score).text);
    gui_point_away();
    GUI_WAIT(shows("picture0", bc1->prepared, 0) && shows("picture1", bc1->decoded, 0));
}

int main(int argc, char **argv)
{
    gui_init(&argc, &argv);
    gui_add_test("/files/drop", test_drop);
    gui_add_test("/files/several", test_several);
    gui_add_test("/files/paste-keeps-hidden-colour", test_paste_keeps_hidden_colour);
    gui_add_test("/files/reload", test_reload);
    gui_add_test("/files/export", test_export);
    gui_add_test("/files/command-is-never-mangled", test_command_is_never_mangled);
    gui_add_test("/files/export-tells-of-losses", test_export_tells_of_losses);
    gui_add_test("/files/export-asks-first", test_export_asks_first);
    gui_add_test("/files/save-comparison", test_save_comparison);
    gui_add_test("/files/texture-and-its-source", test_texture_and_its_source);
    return gui_run();
}
