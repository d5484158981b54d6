/* Lighting a material, packing its masks and making a sky, as an artist does. It also runs without OpenGL. */
#include "tests/gui/inspecting.h"

#include "core/measure/heatmap.h"
#include "tests/support/cli.h"
#include "tests/support/files.h"
#include "ui/pack/dialog.h"
#include "ui/paint/gl.h"

#define SMALL 16

static char *folder;

static const char *in_folder(const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_intern_string(path);
}

static void save(MsImage *taken, const char *name)
{
    g_autoptr(MsImage) image = taken;
    test_save(image, folder, name);
}

static MsImage *opaque_noise(guint32 seed, gboolean grey)
{
    MsImage *noise = test_noise("rgba8", SMALL, SMALL, seed);
    for (guint8 *texel = ms_image_plane(noise, 0, 0)->data, *end = texel + 4 * SMALL * SMALL; texel < end;
         texel += 4) {
        memset(texel, texel[0], grey ? 3 : 0);
        texel[3] = 255;
    }
    return noise;
}

static void start(void)
{
    g_free(folder);
    folder = test_folder();
    g_autoptr(GSettings) settings = g_settings_new(MS_APP_ID);
    g_settings_set_strv(settings, "targets", (const char *[]){"desktop", NULL});
    /* A software GPU is slow at it. */
    g_settings_set_int(settings, "anisotropy", 1);
}

static MsStudio *studio(void)
{
    return ms_material_page_get_studio(ms_window_get_material_page(gui_window()));
}

static MsStudioMap *map_in(MsSlot slot)
{
    return ms_studio_find(studio(), slot);
}

static void wait_for_maps(guint count)
{
    GUI_WAIT(studio()->maps->len == count && !ms_studio_is_busy(studio()));
}

static void save_rock(void)
{
    save(test_solid(SMALL, SMALL, 0x2060C0FF), "rock_albedo.png");
    save(test_solid(SMALL, SMALL, 0x8080FFFF), "rock_normal.png");
    save(opaque_noise(1, FALSE), "rock_orm.png");
}

static void choose_format(const char *row, const char *format)
{
    gtk_widget_activate_action(gui_widget(row), "map.format", MS_VARIANT_TYPE, "desktop", format, 0);
}

/* Of three cells, at a distance from its middle. */
static guint32 lit(int cell, int x, int y)
{
    GtkWidget *viewport = gui_lookup("viewport");
    int width = (gtk_widget_get_width(viewport) + 4) / 3;
    return gui_pixel(viewport, cell * width + floor(width / 2.0) + x,
                     floor(gtk_widget_get_height(viewport) / 2.0) + y);
}

static int count_differences(int cell, gboolean from_black)
{
    const guint8 *black = ms_heat_colors();
    int count = 0;
    for (int i = -10; i < 10; i++)
        count += lit(cell, 7 * i, 5 * i) !=
                 (from_black ? (guint32)(black[0] << 16 | black[1] << 8 | black[2]) : lit(0, 7 * i, 5 * i));
    return count;
}

static gboolean is_red(guint32 pixel)
{
    return pixel >> 16 > 2 * (pixel & 0xFF);
}

/* Red in the middle, which is +Z, and green a quarter to the right. */
static MsImage *panorama(gboolean all_red)
{
    MsImage *image = ms_image_new((MsShape){ms_format_plain(MS_SAMPLE_F32), 4 * SMALL, 2 * SMALL}, NULL);
    float(*texels)[4] = (float(*)[4])ms_image_plane(image, 0, 0)->data;
    for (int i = 0; i < 8 * SMALL * SMALL; i++) {
        int quarter = all_red ? 2 : (i % (4 * SMALL) + SMALL / 2) / SMALL;
        memcpy(texels[i], (float[]){quarter == 2, quarter == 3, quarter != 2 && quarter != 3, 1},
               sizeof *texels);
    }
    return image;
}

static void test_find_the_map(void)
{
    start();
    save_rock();
    gui_drop((const char *[]){in_folder("rock_orm.png"), in_folder("rock_albedo.png"),
                              in_folder("rock_normal.png"), NULL},
             GTK_WIDGET(gui_window()), 300, 300);
    wait_for_maps(3);
    gui_point_away();
    MsVariant star;
    g_assert_true(ms_document_get_star(map_in(MS_SLOT_NORMAL)->document, studio()->target, &star));
    g_assert_true(ms_studio_outcome(studio(), map_in(MS_SLOT_NORMAL))->candidate->shape.format ==
                  star.format);
    choose_format("map3", "bc1");
    gui_key("1 2");
    wait_for_maps(3);
    GUI_WAIT(count_differences(1, FALSE) > 10 && count_differences(2, TRUE) > 10);
    gui_xdotool("keydown space");
    GUI_WAIT(count_differences(1, FALSE) == 0);
    gui_xdotool("keyup space key 3");
    GUI_WAIT(count_differences(2, TRUE) == 0);

    guint32 before = lit(0, 0, 0);
    gui_key("Right");
    GUI_WAIT(lit(0, 0, 0) != before && count_differences(1, FALSE) == 0);
    g_assert_false(is_red(lit(0, 0, 0)));
    save(test_solid(SMALL, SMALL, 0xF01000FF), "rock_albedo.png");
    GUI_WAIT(is_red(lit(0, 0, 0)));

    g_assert_false(is_red(lit(0, 0, -220)));
    save(panorama(TRUE), "dusk.exr");
    gui_drop((const char *[]){in_folder("dusk.exr"), NULL}, GTK_WIDGET(gui_window()), 300, 300);
    GUI_WAIT(is_red(lit(0, 0, -220)));
    g_assert_cmpuint(studio()->maps->len, ==, 3);
}

static void test_correct_and_export(void)
{
    start();
    save_rock();
    save(test_solid(SMALL, SMALL, 0x808080FF), "rocket_roughness.png");
    open_file(in_folder("rock_normal.png"));
    gui_key("m");
    wait_for_maps(3);
    gui_text("Materials Cannot Be Lit Here");
    choose_format("map1", "bc7");
    choose_format("map2", "bc5");
    choose_format("map3", "bc1");
    /* With their mips, each has 16 + 4 + 1 + 1 + 1 blocks. */
    gui_text_in(gui_widget("memory"), ms_text_bytes(23 * (16 + 16 + 8)).text);

    g_mkdir_with_parents(in_folder("out"), 0777);
    gui_key("ctrl+e");
    gui_choose_file(in_folder("out"));
    gui_text("Wrote");
    g_assert_cmpint(test_count_entries(in_folder("out")), ==, 3);
    test_cli_ok(folder, "convert", "rock_orm.png", "-o", "own.dds", "-t", "desktop", "-f", "bc1", "--device",
                "cpu", NULL);
    test_assert_same_file(folder, "own.dds", "out/rock_orm.dds");

    gtk_widget_activate_action(gui_widget("map1"), "map.job", "t", (guint64)MS_SLOT_OCCLUSION);
    GUI_WAIT(map_in(MS_SLOT_OCCLUSION)->document->base->analysis.role == MS_ROLE_DATA);
    gui_key("ctrl+w");
    wait_for_maps(0);
    gui_key("alt+1 m");
    wait_for_maps(3);
    g_assert_null(map_in(MS_SLOT_COLOUR));
    g_assert_cmpstr(map_in(MS_SLOT_OCCLUSION)->document->source->name, ==, "rock_albedo.png");
    gtk_widget_activate_action(gui_widget("map2"), "map.job", "t", (guint64)MS_SLOT_COLOUR);
    GUI_WAIT(map_in(MS_SLOT_COLOUR)->document->recipe.prepare.role == MS_ROLE_AUTO);
}

static double green_psnr(const char *format)
{
    MsVariant variant = {scene()->document->columns[0].target, ms_format_find(format)};
    return ms_outcome_metrics(ms_document_get_outcome(scene()->document, variant))->channel_psnr[1];
}

static void test_pack(void)
{
    start();
    g_autoptr(MsImage) occlusion = opaque_noise(2, TRUE), gloss = test_solid(SMALL, SMALL, 0x000000FF);
    for (int i = 0; i < SMALL * SMALL; i++)
        memset(ms_image_plane(gloss, 0, 0)->data + 4 * i, i % 2 ? 0x30 : 0x70, 3);
    test_save(occlusion, folder, "wall_ao.png");
    test_save(gloss, folder, "wall_gloss.png");
    save(test_solid(SMALL, SMALL, 0x404040FF), "anything.png");
    open_file(in_folder("wall_ao.png"));
    gui_key("ctrl+p");
    gui_text("Roughness, from Gloss");
    GtkWindow *dialog = gui_lookup_window(MS_TYPE_PACK_DIALOG);
    gui_focus(dialog);
    gui_drop((const char *[]){in_folder("anything.png"), NULL}, gui_widget("blue-feed"), 200, 20);
    gui_focus(dialog);
    gui_click(gui_widget("pack"));
    GUI_WAIT(g_str_equal(scene()->document->source->name, "wall_orm.png"));
    gui_focus(GTK_WINDOW(gui_window()));
    wait_until_settled();
    g_assert_cmphex(texel(scene()->original.picture, 0, 1, 0), ==,
                    (texel(occlusion, 0, 1, 0) & 0xFF0000) | 0xCF40);

    /* Occlusion leaks into roughness where both must lie on one line. */
    g_assert_cmpfloat(green_psnr("bc1"), <, 25);
    g_assert_cmpfloat(green_psnr("bc7"), >, green_psnr("bc1") + 15);
    gui_text(ms_text("G %.1f", green_psnr(scene()->document->columns[0].format->name)).text);

    save(test_solid(SMALL, SMALL, 0x101010FF), "anything.png");
    GUI_WAIT((texel(scene()->document->source->image, 0, 1, 0) & 0xFF) == 0x10);
    wait_until_settled();
    gui_key("ctrl+e");
    gui_choose_file(in_folder("window.dds"));
    gui_text("Wrote");
    test_cli_ok(folder, "convert", "--pack", "wall_ao.png", "wall_gloss.png:invert", "anything.png", "-o",
                "own.dds", "-t", "desktop", "-f", scene()->document->columns[scene()->active].format->name,
                "--device", "cpu", NULL);
    test_assert_same_file(folder, "own.dds", "window.dds");

    g_autoptr(GSettings) settings = g_settings_new(MS_APP_ID);
    g_auto(GStrv) recent = g_settings_get_strv(settings, "recent-files");
    save(test_solid(SMALL, SMALL, 0x8080FFFF), "wall_normal.png");
    gui_key("ctrl+w");
    gtk_widget_activate_action(GTK_WIDGET(gui_window()), "win.open-path", "s", recent[0]);
    GUI_WAIT(scene()->document && scene()->document->source->origin->gathering == MS_GATHER_PACK);
    gui_key("m");
    wait_for_maps(2);
    g_assert_cmpint(map_in(MS_SLOT_PACKED)->holds[1], ==, MS_SLOT_ROUGHNESS);
    g_assert_nonnull(map_in(MS_SLOT_NORMAL));

    /* Packed anew for Unity, the old pack gives way, and gloss is as it was. */
    gui_key("ctrl+p");
    adw_combo_row_set_selected(ADW_COMBO_ROW(gui_widget("layout")), 1);
    gtk_widget_activate(gui_widget("pack"));
    GUI_WAIT(map_in(MS_SLOT_PACKED)->holds[3] == MS_SLOT_GLOSS);
    wait_for_maps(2);
    g_assert_cmpfloat(test_sample(map_in(MS_SLOT_PACKED)->document->source->image, 0, 1, 0, 3), ==, 0x30);
    g_assert_cmpfloat(test_sample(map_in(MS_SLOT_PACKED)->document->source->image, 0, 1, 0, 0), ==, 0x10);
}

static guint32 ahead(const char *pane)
{
    GtkWidget *widget = gui_lookup(pane);
    return gui_pixel(widget, gtk_widget_get_width(widget) / 2.0, gtk_widget_get_height(widget) / 2.0);
}

static void test_sky(void)
{
    start();
    save(panorama(FALSE), "dusk.exr");
    open_file(in_folder("dusk.exr"));
    gui_click(gui_widget("fold"));
    GUI_WAIT(scene()->shape.faces == 6 && is_settled());
    GUI_WAIT(ahead("picture0") == 0xFF0000 && is_red(ahead("picture1")));
    /* A drag of a focal length turns it by a radian. */
    gui_drag(gui_widget("picture0"), 1, 20 + 1.5 * ms_camera_focal(&scene()->camera), 100, 20, 100);
    gui_point_away();
    GUI_WAIT(ahead("picture0") == 0x00FF00);

    gui_click(gui_widget("prefilter"));
    GUI_WAIT(scene()->document->recipe.prepare.prefilter && is_settled());
    MsRecipe recipe = scene()->document->recipe;
    recipe.prepare.max_size = 32;
    ms_document_set_recipe(scene()->document, &recipe);
    GUI_WAIT(scene()->shape.width == 32 && is_settled());
    gui_key("period period period period");
    GUI_WAIT(ahead("picture0") >> 16 > 0x20);
    gui_key("ctrl+e");
    gui_choose_file(in_folder("window.dds"));
    gui_text("Wrote");
    test_cli_ok(folder, "convert", "--cubemap", "dusk.exr", "--prefilter", "--max-size", "32", "-o",
                "own.dds", "-t", "desktop", "-f", "bc6h", "--device", "cpu", NULL);
    test_assert_same_file(folder, "own.dds", "window.dds");
}

static void test_six_faces(void)
{
    static const char *const names[6] = {"sky_nz.png", "sky_px.png", "sky_pz.png",
                                         "sky_ny.png", "sky_py.png", "sky_nx.png"};
    start();
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_object_unref);
    for (guint32 i = 0; i < 6; i++) {
        save(test_solid(8, 8, 0x20 * i << 24 | 0xFF), names[i]);
        g_ptr_array_add(files, g_file_new_for_path(in_folder(names[i])));
    }
    ms_window_open(gui_window(), (GFile *const *)files->pdata, 6, FALSE);
    GUI_WAIT(is_settled() && ahead("picture0") == 0x400000);
    gui_key("Up Up Up Up Up Up Up Up");
    GUI_WAIT(ahead("picture0") == 0x800000);
}

int main(int argc, char **argv)
{
    gui_init(&argc, &argv);
    if (ms_gl_context()) {
        gui_add_test("/materials/find-the-map", test_find_the_map);
        gui_add_test("/materials/sky", test_sky);
    } else {
        gui_add_test("/materials/correct-and-export", test_correct_and_export);
        gui_add_test("/materials/pack", test_pack);
        gui_add_test("/materials/six-faces", test_six_faces);
    }
    return gui_run();
}
