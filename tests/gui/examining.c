/* The tools for finding an artifact, and the controls that a kind of texture calls for. */
#include "tests/gui/inspecting.h"

#include "core/measure/heatmap.h"

static void set_texel(MsImage *image, int slice, int x, int y, guint32 rgba)
{
    *(guint32 *)(ms_plane_row(ms_image_plane(image, 0, slice), y) + 4 * x) = GUINT32_TO_BE(rgba);
}

static void click_texel(const char *pane, int x, int y)
{
    gui_point(gui_widget(pane), pixel_of(x, y).x, pixel_of(x, y).y);
    gui_xdotool("click 1");
}

static void set_option(const char *action, const char *value)
{
    g_assert_true(gtk_widget_activate_action(GTK_WIDGET(gui_window()), action, "s", value));
}

static gboolean is_near(guint32 a, guint32 b, int tolerance)
{
    for (int shift = 0; shift < 24; shift += 8)
        if (ABS((int)(a >> shift & 255) - (int)(b >> shift & 255)) > tolerance)
            return FALSE;
    return TRUE;
}

static guint32 heat(int level)
{
    const guint8 *rgb = ms_heat_colors() + 4 * level;
    return (guint32)(rgb[0] << 16 | rgb[1] << 8 | rgb[2]);
}

/* No line passes through red, green, blue and black, so BC1 has to lose one of them. */
static void plant_bad_block(MsImage *image, int x, int y, guint32 strength)
{
    for (int c = 0; c < 3; c++)
        set_texel(image, 0, x + c, y + 1, strength << 8 * (c + 1) | 0xff);
}

static void test_worst_blocks(void)
{
    g_autoptr(MsImage) image = test_solid(SIDE, SIDE, 0x000000ff);
    plant_bad_block(image, 40, 12, 255);
    plant_bad_block(image, 8, 52, 90);
    g_autofree char *path = save_picture(image, "blocks.png");
    g_autoptr(Made) bc1 = convert(path, "bc1", MS_QUALITY_NORMAL);
    open_file(path);
    gui_click(gui_text("Worst Block"));
    gui_text("Worst block 1");
    g_assert_true(scene()->camera.x == 42 && scene()->camera.y == 14);
    gui_text("on a line");
    gui_text("Endpoints");
    gui_key("n");
    gui_text("Worst block 2");
    g_assert_true(scene()->camera.x == 10 && scene()->camera.y == 54);
    gui_key("shift+n");
    gui_text("Worst block 1");

    click_texel("picture1", 41, 13);
    guint32 decoded = texel(bc1->decoded, 0, 41, 13);
    gui_text(ms_text("0 255 0 → %u %u %u", decoded >> 16, decoded >> 8 & 255, decoded & 255).text);
    gui_point_away();
    gui_key("Escape");
    graphene_point_t line = pixel_of(35.5, 13);
    GUI_WAIT(gui_pixel(gui_lookup("picture0"), line.x, line.y) == 0);
    gui_key("k");
    GUI_WAIT(gui_pixel(gui_lookup("picture0"), line.x, line.y) != 0);
}

static void test_region(void)
{
    g_autofree char *path = artwork_path("wall.png");
    g_autoptr(Made) etc1 = convert(path, "etc1", MS_QUALITY_NORMAL);
    open_file(path);
    gui_drag(gui_widget("picture0"), 3, pixel_of(10, 20).x, pixel_of(10, 20).y, pixel_of(41, 35).x,
             pixel_of(41, 35).y);
    gui_text("Region 32 × 16 at 10, 20");
    double squares = 0;
    for (int i = 0; i < 32 * 16 * 3; i++) {
        int x = 10 + i % 32, y = 20 + i / 32 % 16, c = i / 512;
        squares += pow(test_sample(etc1->prepared, 0, x, y, c) - test_sample(etc1->decoded, 0, x, y, c), 2);
    }
    gui_text(ms_text("%.2f", 10 * log10(255 * 255 / (squares / (32 * 16 * 3)))).text);

    click_texel("picture0", 8, 12);
    gui_point_away();
    gui_key("ctrl+shift+Right");
    gui_key("ctrl+shift+Right");
    gui_key("ctrl+shift+Up");
    gui_text("Region 9 × 5 at 8, 8");
    gui_key("shift+Down");
    gui_key("ctrl+shift+Left");
    gui_text("Region 5 × 1 at 12, 9");
}

static void test_tiling_and_pitch(void)
{
    g_autoptr(MsImage) image = test_solid(SIDE, SIDE, 0x202020ff);
    for (int i = 0; i < SIDE * SIDE; i += 16)
        set_texel(image, 0, i % SIDE + 1, i / SIDE, 0xe0e0e0ff);
    set_texel(image, 0, 33, 30, 0x202020ff);
    g_autofree char *path = save_picture(image, "bricks.png");
    open_file(path);
    set_option("view.heat-kind", "pitch");
    gui_key("h");
    gui_key("h");
    GUI_WAIT(!gui_lookup("heat0") && drawn("picture0", 33, 30) == heat(255) &&
             drawn("picture0", 33, 20) == heat(0));
    gui_key("h");
    gui_key("f");
    gui_key("t");
    GUI_WAIT(drawn("picture0", 17 - SIDE, 20) > 0xd00000 &&
             drawn("picture0", 17 + SIDE, 20 - SIDE) > 0xd00000);
}

static void test_foliage(void)
{
    g_autoptr(MsImage) image = test_solid(SIDE, SIDE, 0x00ff00ff);
    for (int i = 0; i < SIDE * SIDE / 2; i++)
        set_texel(image, 0, i % SIDE, i / SIDE, i < SIDE * SIDE / 4 ? 0x00ff0000 : 0x00ff00a0);
    g_autofree char *path = save_picture(image, "leaf.png");
    open_file(path);
    set_option("inspect.role", "cutout");
    gui_text("Coverage 75.0% → 75.0%");
    set_option("view.backdrop", "dark");
    GUI_WAIT(drawn("picture1", 30, 8) == 0x0f0f0f && drawn("picture1", 30, 24) == 0x00ff00);
    GtkWidget *slider = gui_widget("cutoff_scale");
    gui_drag(slider, 1, gtk_widget_get_width(slider) / 2.0, 5, gtk_widget_get_width(slider) * 0.85, 5);
    gui_text("Coverage 50.0% → 50.0%");
    GUI_WAIT(drawn("picture1", 30, 24) == 0x0f0f0f && drawn("picture1", 30, 40) == 0x00ff00);

    /* One bit of alpha blackens what fails the alpha test, which nobody sees. */
    gui_click(gui_widget("bc1a"));
    GUI_WAIT(is_settled() && drawn("heat1", 30, 24) == heat(0) && drawn("heat1", 30, 8) == heat(0));
}

static void test_normal_map(void)
{
    g_autoptr(MsImage) image = test_solid(SIDE, SIDE, 0);
    for (int i = 0; i < SIDE * SIDE; i++) {
        int row = i / SIDE;
        double x = (i % SIDE - 31.5) / 50, y = (31.5 - row) / 50, z = sqrt(1 - x * x - y * y);
        set_texel(image, 0, i % SIDE, row,
                  (guint32)lround(127.5 * (x + 1)) << 24 | (guint32)lround(127.5 * (y + 1)) << 16 |
                      (guint32)lround(127.5 * (z + 1)) << 8 | 255);
    }
    g_autofree char *path = save_picture(image, "dome_normal.png");
    open_file(path);
    gui_text("Export BC5");
    gui_text("Normal angle");
    GUI_WAIT(is_near(drawn("picture1", 20, 10), texel(image, 0, 20, 10), 3));
    gui_click(gui_widget("invert_green"));
    GUI_WAIT(is_near(drawn("picture1", 20, 10), texel(image, 0, 20, 10) ^ 0x00ff00, 3));

    gui_key("w");
    gui_key("l");
    for (int side = 0; side < 2; side++) {
        GtkWidget *pane = gui_widget("picture0");
        gui_drag(pane, 1, 60, 60, side * (scene()->camera.pane_width - 40) + 20,
                 scene()->camera.pane_height / 2);
        gui_point_away();
        GUI_WAIT((drawn("picture0", side ? 56 : 8, 24) & 255) >
                 (drawn("picture0", side ? 8 : 56, 24) & 255) + 40);
    }
}

static void test_hdr(void)
{
    g_autoptr(MsImage) image = ms_image_new((MsShape){ms_format_plain(MS_SAMPLE_F32), SIDE, SIDE}, NULL);
    for (int i = 0; i < SIDE * SIDE; i++)
        memcpy(ms_image_plane(image, 0, 0)->data + 16 * i, (float[]){0.125f, 0.5f, 12, 1}, 16);
    g_autofree char *path = save_picture(image, "sky.exr");
    open_file(path);
    gui_text("Export BC6H");
    gui_text("Log error");
    GUI_WAIT(is_near(drawn("picture0", 9, 9), 0x63bcff, 1));
    gtk_range_set_value(GTK_RANGE(gui_widget("exposure_scale")), 2);
    GUI_WAIT(is_near(drawn("picture0", 9, 9), 0xbcffff, 1) && is_near(drawn("picture1", 9, 9), 0xbcffff, 2));
    click_texel("picture1", 9, 9);
    gui_text("0.125 0.5 12 →");
}

static void test_cubemap_array(void)
{
    g_autoptr(MsImage) image =
        ms_image_new((MsShape){ms_format_plain(MS_SAMPLE_U8), 16, 16, .faces = 6, .layers = 2}, NULL);
    for (int i = 0; i < 12 * 256; i++)
        set_texel(image, i / 256, i % 16, i / 16 % 16, 0x10000000U * (i / 256 + 1) | 0x4080ff);
    g_autofree char *path = save_picture(image, "probes.ktx2");
    open_file(path);
    static const int cells[6][2] = {{2, 1}, {0, 1}, {1, 0}, {1, 2}, {1, 1}, {3, 1}};
    for (guint32 face = 0; face < 6; face++)
        GUI_WAIT(drawn("picture1", 16 * cells[face][0] + 8, 16 * cells[face][1] + 8) ==
                 (0x100000 * (face + 1) | 0x4080));
    gui_click(gui_widget("cross"));
    gtk_drop_down_set_selected(GTK_DROP_DOWN(gui_widget("face")), 3);
    GUI_WAIT(drawn("picture1", 8, 8) == 0x404080);
    gtk_spin_button_set_value(GTK_SPIN_BUTTON(gui_widget("layer_button")), 1);
    GUI_WAIT(drawn("picture1", 8, 8) == 0xa04080);
}

/* ETC is exact by its specification, and every driver has its own idea of BC1. */
static void test_gpu_decoder(void)
{
    g_autofree char *path = artwork_path("wall.png");
    g_autoptr(Made) bc1 = convert(path, "bc1", MS_QUALITY_NORMAL),
                    etc1 = convert(path, "etc1", MS_QUALITY_NORMAL);
    open_file(path);
    gui_click(gui_widget("view_button"));
    gui_click(gui_text("Decode on This"));
    GUI_WAIT(scene()->columns[0].gpu_picture && scene()->columns[1].gpu_picture);
    gui_point_away();
    g_assert_cmpstr(gtk_label_get_text(GTK_LABEL(gui_text_in(gui_widget("header1"), "GPU"))), ==, "GPU");
    double difference = test_max_difference(scene()->columns[0].picture, bc1->decoded, MS_RGBA);
    g_assert_true(difference >= 1 && difference <= 2);
    GUI_WAIT(shows("picture1", scene()->columns[0].picture, 0) && shows("picture2", etc1->decoded, 0));
    gui_click(gui_text("Probe"));
    gui_text(ms_text("%.2f", test_psnr(bc1->prepared, scene()->columns[0].picture, MS_RGB)).text);
    gui_text(ms_text("%.4f", etc1->metrics.ssim).text);
}

int main(int argc, char **argv)
{
    gui_init(&argc, &argv);
    gui_add_test("/examining/worst-blocks", test_worst_blocks);
    gui_add_test("/examining/region", test_region);
    gui_add_test("/examining/tiling-and-pitch", test_tiling_and_pitch);
    gui_add_test("/examining/foliage", test_foliage);
    gui_add_test("/examining/normal-map", test_normal_map);
    gui_add_test("/examining/hdr", test_hdr);
    gui_add_test("/examining/cubemap-array", test_cubemap_array);
    gui_add_test("/examining/gpu-decoder", test_gpu_decoder);
    return gui_run();
}
