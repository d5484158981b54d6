/* From a source to the files that ship: platforms, stars, sizes, downloads, exports and a file's faults. */
#include "tests/gui/inspecting.h"

#include "core/picture/read.h"
#include "tests/cli/batch_common.h"
#include "ui/common/targets.h"

#include <glib/gstdio.h>

static void choose_targets(const char *names)
{
    g_autoptr(GSettings) settings = g_settings_new(MS_APP_ID);
    MsTargets targets = 0;
    g_assert_true(ms_targets_parse(names, &targets, NULL));
    ms_choose_targets(settings, targets);
}

static MsVariant active(void)
{
    return scene()->document->columns[scene()->active];
}

static GtkWidget *dialog_with(const char *text)
{
    GtkWidget *dialog = GTK_WIDGET(gtk_widget_get_root(gui_text(text)));
    gui_focus(GTK_WINDOW(dialog));
    return dialog;
}

static void answer(const char *text, const char *response)
{
    GtkWidget *dialog = dialog_with(text);
    adw_message_dialog_response(ADW_MESSAGE_DIALOG(dialog), response);
    gtk_window_destroy(GTK_WINDOW(dialog));
    gui_focus(GTK_WINDOW(gui_window()));
}

static double number(JsonObject *object, const char *key)
{
    return json_object_get_null_member(object, key) ? INFINITY : json_object_get_double_member(object, key);
}

/* Every figure that the window has of a platform is the one that `rank` prints. */
static void assert_as_ranked(const char *path, const MsTarget *target)
{
    g_autoptr(CliOutcome) ranked =
        test_cli(NULL, "rank", path, "-t", target->name, "--device", "cpu", "--json", NULL);
    JsonObject *json = cli_outcome_json(cli_outcome_demand(ranked, 0));
    MsVariant star;
    g_assert_true(ms_document_get_star(scene()->document, target, &star));
    g_assert_cmpstr(star.format->name, ==, json_object_get_string_member(json, "recommended"));
    g_assert_cmpint(ms_document_find_column(scene()->document, star), >=, 0);
    g_assert_nonnull(gui_lookup_text(json_object_get_string_member(json, "reason")));
    JsonArray *candidates = json_object_get_array_member(json, "candidates");
    int compared = 0;
    for (guint i = 0; i < json_array_get_length(candidates); i++) {
        JsonObject *candidate = json_array_get_object_element(candidates, i);
        MsVariant variant = {
            target, ms_format_find(json_object_get_string_member(candidate, "format")),
            g_bit_nth_msf((gulong)(SIDE / json_object_get_int_member(candidate, "width")), -1)};
        const MsOutcome *outcome = ms_document_get_outcome(scene()->document, variant);
        if (!outcome)
            continue;
        g_assert_cmpfloat(ms_outcome_score(outcome), ==, number(candidate, "score_db"));
        g_assert_cmpint(outcome->download, ==, json_object_get_int_member(candidate, "download_bytes"));
        g_assert_cmpint(ms_shape_size(&outcome->candidate->shape), ==,
                        json_object_get_int_member(candidate, "memory_bytes"));
        compared++;
    }
    g_assert_cmpint(compared, >=, 2);
}

static MsImage *new_bumps(void)
{
    MsImage *image = test_artwork(MS_SAMPLE_U8, SIDE, SIDE, FALSE);
    for (int i = 0; i < SIDE * SIDE; i++) {
        guint8 *texel = ms_image_plane(image, 0, 0)->data + 4 * i;
        double across = texel[0] / 255.0 - 0.5, down = texel[1] / 255.0 - 0.5;
        const double normal[] = {across, down, sqrt(1 - across * across - down * down)};
        for (int c = 0; c < 3; c++)
            texel[c] = (guint8)lround(127.5 + 127.5 * normal[c]);
    }
    return image;
}

/* Unity has BC7 stored upside down, and wants green up. Neither may show on screen. */
static void test_stars_are_ranks_and_the_batchs(void)
{
    g_autoptr(MsImage) glass = test_artwork(MS_SAMPLE_U8, SIDE, SIDE, TRUE), bumps = new_bumps();
    g_auto(GStrv) paths = g_new0(char *, 3);
    paths[0] = save_picture(glass, "glass.png");
    paths[1] = save_picture(bumps, "rock_normal_dx.png");
    gui_click(gui_widget("platforms"));
    gui_click(gui_widget("ship-mobile-astc"));
    gui_click(gui_widget("ship-unity"));
    gui_key("Escape");
    gui_text("Mobile with ASTC, Unity");
    for (char **path = paths; *path; path++) {
        open_file(*path);
        const MsListing *listing = scene()->document->listing;
        for (guint i = 0; i < 2; i++) {
            assert_as_ranked(*path, ms_listing_platform(listing, i)->target);
            g_assert_cmpfloat(test_psnr(scene()->original.picture, scene()->columns[i].picture, MS_RG), >,
                              25);
        }
        g_assert_true(ms_scene_outcome(scene(), 1)->redrawn);

        g_autofree char *folder = g_path_get_dirname(*path), *name = g_path_get_basename(*path);
        gui_click(gui_text("Export for Platforms"));
        if (path == paths)
            answer("Unity: BC7", "export");
        else {
            answer("Unity: BC5", "folder");
            gui_choose_file(folder);
        }
        test_cli_ok(folder, "convert", name, "-o", "batch/", "--pick", "-t", "mobile-astc,unity", "--device",
                    "cpu", NULL);
        *strrchr(name, '.') = 0;
        const char *const files[] = {"mobile-astc/%s.ktx2", "unity/%s.dds"};
        for (int i = 0; i < 2; i++) {
            MsText file = ms_text(files[i], name);
            GUI_WAIT(test_exists(folder, file.text));
            test_assert_same_file(folder, file.text, ms_text("batch/%s", file.text).text);
        }
    }
}

/* Unity refuses such blocks until they are padded, and then has them stored upside down. */
static void test_padding_stays_below(void)
{
    g_autoptr(MsImage) sheet = test_artwork(MS_SAMPLE_U8, 56, 77, FALSE);
    g_autofree char *path = save_picture(sheet, "sheet.png");
    choose_targets("unity");
    open_file(path);
    gui_text("Export RGBA8");
    gui_click(gui_text_in(gui_widget("mends"), "Pad"));
    gui_text("Export BC7");
    wait_until_settled();
    g_assert_true(ms_scene_outcome(scene(), scene()->active)->redrawn);
    g_assert_cmpfloat(test_psnr(scene()->original.picture, scene()->columns[scene()->active].picture, MS_RGB),
                      >, 33);
}

static void test_web(void)
{
    g_autofree char *path = artwork_path("wall.png"), *written = path_beside(path, "wall.ktx2");
    choose_targets("gltf");
    open_file(path);
    assert_as_ranked(path, active().target);
    gui_text("memory once transcoded");
    gui_click(gui_widget("etc1s"));
    gui_click(gui_text("Export ETC1S"));
    gui_choose_file(written);
    gui_text("Wrote wall.ktx2");
    GStatBuf status;
    g_assert_cmpint(g_stat(written, &status), ==, 0);
    g_assert_cmpint(ms_scene_outcome(scene(), scene()->active)->download, ==, status.st_size);
}

static void test_kind_and_bar(void)
{
    g_autofree char *path = artwork_path("wall.png");
    choose_targets("desktop");
    open_file(path);
    GtkSpinButton *bar = GTK_SPIN_BUTTON(gui_widget("bar_button"));
    double usual = gtk_spin_button_get_value(bar);
    gtk_spin_button_set_value(bar, usual - 18);
    gui_text("Export BC1");
    gui_text("BC1 (DXT1) is the smallest that reaches");
    gtk_spin_button_set_value(bar, usual);
    gui_text("Export BC7");
    gui_click(gui_widget("nature"));
    gui_click(gui_text("Pixel art"));
    gui_text("Pixel art: it was chosen");
    g_assert_cmpfloat(gtk_spin_button_get_value(bar), >, usual);
}

static void test_old_target_becomes_the_bar(void)
{
    g_autoptr(GSettings) settings = g_settings_new(MS_APP_ID);
    g_settings_set_double(settings, "target-psnr", 43);
    gui_reopen();
    g_autofree char *path = artwork_path("wall.png");
    open_file(path);
    g_assert_cmpint(scene()->document->recipe.choose.bar, ==, 5);
    g_settings_set_int(settings, "bar", -2);
    gui_reopen();
    g_assert_cmpint(g_settings_get_int(settings, "bar"), ==, -2);
}

static void assert_sides(const char *path, const char *format, int width, int height)
{
    GUI_WAIT(g_file_test(path, G_FILE_TEST_EXISTS));
    g_autoptr(MsImage) image = ms_image_read(path, NULL, NULL, NULL);
    g_assert_cmpstr(image->shape.format->name, ==, format);
    g_assert_true(image->shape.width == width && image->shape.height == height);
}

static void test_export_mends_remembers_and_repeats(void)
{
    g_autoptr(MsImage) sheet = test_artwork(MS_SAMPLE_U8, 56, 78, TRUE);
    g_autofree char *path = save_picture(sheet, "sheet.png"), *game = test_folder();
    g_autofree char *shipped = g_build_filename(game, "hud.dds", NULL);
    open_file(path);
    gui_key("ctrl+e");
    gui_choose_file(shipped);
    GtkWidget *dialog = dialog_with("Export Anyway?");
    gui_text_in(dialog, "which Direct3D refuses");
    g_assert_false(g_file_test(shipped, G_FILE_TEST_EXISTS));
    answer("Export Anyway?", "pad");
    assert_sides(shipped, "bc3", 56, 80);
    gui_text("Wrote hud.dds");
    g_autoptr(GBytes) first = test_read(game, "hud.dds");

    gui_reopen();
    g_assert_cmpint(g_remove(shipped), ==, 0);
    open_file(path);
    gui_key("F5");
    assert_sides(shipped, "bc3", 56, 80);
    g_autoptr(GBytes) again = test_read(game, "hud.dds");
    g_assert_true(g_bytes_equal(first, again));

    test_write(game, "hud.dds", "made by hand", -1);
    gui_key("F5");
    answer("“hud.dds” already exists", "cancel");
    g_autoptr(GBytes) kept = test_read(game, "hud.dds");
    g_assert_cmpstr(g_bytes_get_data(kept, NULL), ==, "made by hand");
}

static void test_enter_does_not_blur_lettering(void)
{
    g_autoptr(MsImage) sheet = test_artwork(MS_SAMPLE_U8, 56, 78, TRUE);
    const char *const cases[][2] = {{"surface", "resize"}, {"lettering", "pad"}};
    g_autofree char *path = save_picture(sheet, "sheet.png"), *shipped = path_beside(path, "sheet.dds");
    open_file(path);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        set_key("kind", cases[i][0]);
        gui_key("ctrl+e");
        gui_choose_file(shipped);
        g_assert_cmpstr(
            adw_message_dialog_get_default_response(ADW_MESSAGE_DIALOG(dialog_with("Export Anyway?"))), ==,
            cases[i][1]);
        answer("Export Anyway?", "cancel");
    }
}

static void test_black_in_bc1(void)
{
    g_autoptr(MsImage) inked = test_artwork(MS_SAMPLE_U8, SIDE, SIDE, FALSE),
                       sky = test_artwork(MS_SAMPLE_F32, SIDE, SIDE, FALSE);
    for (int i = 0; i < SIDE * SIDE; i += 5)
        memset(ms_image_plane(inked, 0, 0)->data + 4 * i, 0, 3);
    g_autofree char *path = save_picture(inked, "wall.png"), *folder = g_path_get_dirname(path),
                    *shipped = path_beside(path, "wall.dds"), *hdr = save_picture(sky, "sky.exr");
    open_file(path);
    double plain = ms_outcome_score(ms_scene_outcome(scene(), 0));
    gui_click(gui_text("Settings"));
    gtk_switch_set_active(GTK_SWITCH(gui_widget("bc1-black")), TRUE);
    wait_until_settled();
    g_assert_cmpfloat(ms_outcome_score(ms_scene_outcome(scene(), 0)), >, plain + 1);
    gui_key("ctrl+e");
    gui_choose_file(shipped);
    gui_text("Wrote wall.dds");
    test_cli_ok(folder, "convert", path, "-o", "cli.dds", "-f", "bc1", "--bc1-black", "--device", "cpu",
                NULL);
    test_assert_same_file(folder, "wall.dds", "cli.dds");

    open_file(hdr);
    gui_click(gui_text("Settings"));
    gui_widget("dx10");
    g_assert_null(gui_lookup("bc1-black"));
}

static void assert_scores_as_compared(const char *original, const char *other)
{
    g_autoptr(CliOutcome) compared =
        test_cli(NULL, "compare", original, other, "--device", "cpu", "--json", NULL);
    JsonObject *json = cli_outcome_json(cli_outcome_demand(compared, 0));
    gui_text_in(gui_widget("header1"), ms_text("%.2f dB", number(json, "score_db")).text);
}

static void test_sizes(void)
{
    g_autofree char *path = artwork_path("wall.png"), *half = path_beside(path, "half.dds"),
                    *small = path_beside(path, "small.png");
    open_file(path);
    MsCamera before = scene()->camera;
    gui_key("2");
    gui_click(gui_widget("chooser"));
    gui_click(gui_text("Half Size, 32 × 32"));
    gui_point_away();
    gui_click(gui_text("Export BC7 at ½"));
    gui_choose_file(half);
    assert_sides(half, "bc7", SIDE / 2, SIDE / 2);
    wait_until_settled();
    g_assert_true(scene()->camera.zoom == before.zoom && scene()->original.picture->shape.width == SIDE);
    assert_scores_as_compared(path, half);
    g_autoptr(MsImage) file = ms_image_read(half, NULL, NULL, NULL), decoded = test_decode(test_cpu(), file);
    g_autoptr(MsImage) second = ms_image_level(scene()->columns[0].picture, 1),
                       top = ms_image_level(decoded, 0);
    test_assert_same(second, top);
    gui_key("bracketleft");
    gui_text("Export BC7 at ¼");

    test_cli_ok(NULL, "convert", path, "-o", small, "--max-size", "16", "--device", "cpu", NULL);
    const char *const pairs[][2] = {{path, half}, {small, half}};
    for (int i = 0; i < 2; i++) {
        g_autoptr(GFile) other = g_file_new_for_path(pairs[i][1]);
        open_file(pairs[i][0]);
        ms_window_open(gui_window(), &other, 1, TRUE);
        gui_text_in(gui_widget("header1"), "half.dds");
        assert_scores_as_compared(pairs[i][0], pairs[i][1]);
        GUI_WAIT(ms_column_answer(&scene()->columns[0], MS_TOPIC_HEAT));
    }
}

static void test_slider(void)
{
    g_autofree char *path = artwork_path("wall.png"), *folder = g_path_get_dirname(path);
    open_file(path);
    guint64 plain = ms_scene_outcome(scene(), 0)->download;
    GtkWidget *slider = gui_widget("rdo_scale");
    gui_drag(slider, 1, 2, 5, gtk_widget_get_width(slider) + 20, 5);
    gui_point_away();
    wait_until_settled();
    const MsOutcome *outcome = ms_scene_outcome(scene(), 0);
    g_assert_cmpuint(outcome->download, <, plain);
    g_assert_false(gtk_widget_has_focus(slider));
    gui_text_in(gui_widget("header1"), ms_text_bytes(outcome->download).text);
    test_cli_ok(folder, "convert", path, "-o", "cli.dds", "-f", "bc1", "--rdo", "100", "--device", "cpu",
                NULL);
    g_autofree char *written = path_beside(path, "cli.dds");
    g_autoptr(MsImage) blocks = ms_image_read(written, NULL, NULL, NULL),
                       decoded = test_decode(test_cpu(), blocks);
    GUI_WAIT(shows("picture1", decoded, 0));

    g_autoptr(GArray) points = ms_document_get_points(scene()->document);
    int strengths = 0;
    for (guint i = 0; i < points->len; i++)
        strengths += ms_variant_equal(g_array_index(points, MsPoint, i).variant, active()) &&
                     g_array_index(points, MsPoint, i).outcome;
    g_assert_cmpint(strengths, ==, 5);
}

static void test_faults_are_mended(void)
{
    g_autoptr(MsImage) bumps = new_bumps();
    g_autofree char *source = save_picture(bumps, "rock_normal.png"), *folder = g_path_get_dirname(source);
    g_autofree char *path = path_beside(source, "rock_normal.ktx2"),
                    *mended = path_beside(source, "mended_normal.ktx2");
    test_cli_ok(folder, "convert", source, "-o", path, "-f", "rgba8", "--role", "color", "--no-mips",
                "--device", "cpu", NULL);
    choose_targets("desktop");
    open_file(path);
    gui_text("but is tagged sRGB");
    gui_text("of GPU memory, where BC5 would take");
    const char *const faults[] = {"srgb-data", "no-mips", "uncompressed"};
    for (gsize i = 0; i < G_N_ELEMENTS(faults); i++) {
        gui_click(gui_widget(faults[i]));
        gui_text_in(gui_widget(faults[i]), "Export…");
    }
    gui_click(gui_widget("no-mips"));
    gui_choose_file(mended);
    assert_sides(mended, "bc5", SIDE, SIDE);
    open_file(mended);
    gui_text("No faults were found");
    choose_targets("mobile");
    gui_text("Mobile does not load BC5");
}

int main(int argc, char **argv)
{
    gui_init(&argc, &argv);
    gui_add_test("/shipping/stars-are-ranks-and-the-batchs", test_stars_are_ranks_and_the_batchs);
    gui_add_test("/shipping/padding-stays-below", test_padding_stays_below);
    gui_add_test("/shipping/web", test_web);
    gui_add_test("/shipping/kind-and-bar", test_kind_and_bar);
    gui_add_test("/shipping/old-target-becomes-the-bar", test_old_target_becomes_the_bar);
    gui_add_test("/shipping/export-mends-remembers-and-repeats", test_export_mends_remembers_and_repeats);
    gui_add_test("/shipping/enter-does-not-blur-lettering", test_enter_does_not_blur_lettering);
    gui_add_test("/shipping/black-in-bc1", test_black_in_bc1);
    gui_add_test("/shipping/sizes", test_sizes);
    gui_add_test("/shipping/slider", test_slider);
    gui_add_test("/shipping/faults-are-mended", test_faults_are_mended);
    return gui_run();
}
