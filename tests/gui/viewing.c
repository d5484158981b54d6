/* What the panes draw. The build runs this for each renderer and scale, and without OpenGL. */
#include "tests/gui/inspecting.h"

#include "core/measure/heatmap.h"

static guint32 heat_of(const Made *result, int x, int y)
{
    double error = 0;
    for (int c = 0; c < 3; c++)
        error = MAX(error, fabs(test_sample(result->prepared, 0, x, y, c) -
                                test_sample(result->decoded, 0, x, y, c)));
    const guint8 *rgb = ms_heat_colors() + 4 * lround(MIN(error / ms_map_scale(MS_MAP_ERROR)->full, 1) * 255);
    return (guint32)(rgb[0] << 16 | rgb[1] << 8 | rgb[2]);
}

static void test_first_sight(void)
{
    g_autofree char *path = artwork_path("wall.png");
    g_autoptr(Made) bc1 = convert(path, "bc1", MS_QUALITY_NORMAL),
                    etc1 = convert(path, "etc1", MS_QUALITY_NORMAL);
    open_file(path);
    GtkWidget *canvas = gtk_widget_get_first_child(gui_widget("picture0"));
    gboolean no_gl = g_getenv("GDK_DISABLE") || g_strcmp0(g_getenv("GDK_DEBUG"), "gl-disable") == 0;
    g_assert_cmpint(GTK_IS_GL_AREA(canvas), ==, !no_gl);
    g_assert_cmpint(gtk_widget_get_scale_factor(canvas), ==, g_getenv("GDK_SCALE") ? 2 : 1);
    GUI_WAIT(shows("picture0", bc1->prepared, 0) && shows("picture1", bc1->decoded, 0) &&
             shows("picture2", etc1->decoded, 0));
    g_assert_false(shows("picture1", bc1->prepared, 0));
    for (int i = 1; i < SIDE; i += 3)
        GUI_WAIT(drawn("heat1", i, SIDE - i) == heat_of(bc1, i, SIDE - i) &&
                 drawn("heat2", i, i) == heat_of(etc1, i, i));
    gui_text(ms_text("%.2f dB", bc1->metrics.score).text);

    gui_key("g");
    GUI_WAIT(drawn("picture1", 9, 30) == 0x010101 * (guint32)test_sample(bc1->decoded, 0, 9, 30, 1));
    gui_key("g");
    gui_key("period");
    GUI_WAIT(shows("picture0", bc1->prepared, 1) && shows("picture1", bc1->decoded, 1));
}

static void test_zoom_and_pan(void)
{
    g_autofree char *path = artwork_path("wall.png");
    g_autoptr(Made) etc1 = convert(path, "etc1", MS_QUALITY_NORMAL);
    open_file(path);
    GtkWidget *pane = gui_widget("picture1");
    graphene_point_t at = pixel_of(20, 41);
    gui_point(pane, at.x, at.y);
    gui_text("20, 41");
    gui_xdotool("click --repeat 12 --delay 5 4");
    gui_text("6400%");
    g_assert_cmpfloat(graphene_point_distance(&at, (graphene_point_t[]){pixel_of(20, 41)}, NULL, NULL), <,
                      46);

    at = pixel_of(20, 41);
    gui_drag(pane, 1, 60, 60, 90, 40);
    GUI_WAIT(pixel_of(20, 41).x == at.x + 30 && pixel_of(20, 41).y == at.y - 20);
    gui_point_away();
    /* Crisp to the pixel, in a pane that was not touched. */
    at = pixel_of(20, 41);
    GUI_WAIT(gui_pixel(gui_lookup("picture2"), at.x + 31, at.y) == texel(etc1->decoded, 0, 20, 41) &&
             gui_pixel(gui_lookup("picture2"), at.x + 32, at.y) == texel(etc1->decoded, 0, 21, 41));

    MsCamera before = scene()->camera;
    gui_key("2");
    set_key("quality", "best");
    gui_text("Export BC7");
    g_assert_true(scene()->camera.zoom == before.zoom && scene()->camera.x == before.x &&
                  scene()->camera.y == before.y);
    gui_key("0");
    GUI_WAIT(!scene()->camera.moved);
}

static void test_wipe_and_flip(void)
{
    g_autofree char *path = artwork_path("wall.png");
    g_autoptr(Made) bc1 = convert(path, "bc1", MS_QUALITY_NORMAL),
                    etc1 = convert(path, "etc1", MS_QUALITY_NORMAL);
    open_file(path);
    gui_key("f");
    GUI_WAIT(!gui_lookup("picture1") && shows("picture0", bc1->decoded, 0));
    gui_key("5");
    GUI_WAIT(shows("picture0", etc1->decoded, 0));
    gui_xdotool("keydown space");
    GUI_WAIT(shows("picture0", etc1->prepared, 0));
    gui_xdotool("keyup space");
    GUI_WAIT(shows("picture0", etc1->decoded, 0));

    gui_key("w");
    GtkWidget *pane = gui_widget("picture0");
    double middle = scene()->camera.pane_width / 2;
    gui_drag(pane, 1, middle, 100, scene()->camera.pane_width - 20, 100);
    gui_point_away();
    GUI_WAIT(shows("picture0", etc1->prepared, 0));
    gui_drag(pane, 1, scene()->camera.pane_width - 20, 100, 20, 100);
    gui_point_away();
    GUI_WAIT(shows("picture0", etc1->decoded, 0));
}

/* Twice as wide as the largest texture of most GPUs. */
static void test_past_the_texture_limit(void)
{
    g_autoptr(MsImage) strip = test_solid(MS_MAX_SIDE, 4, 0x204080ff);
    memcpy(ms_plane_row(ms_image_plane(strip, 0, 0), 1) + 4 * (MS_MAX_SIDE - 2), (guint8[]){250, 10, 30, 255},
           4);
    g_autofree char *path = save_picture(strip, "strip.png");
    open_file(path);
    gui_key("n");
    GUI_WAIT(scene()->camera.x == MS_MAX_SIDE - 2);
    GUI_WAIT(drawn("picture0", MS_MAX_SIDE - 2, 1) == 0xfa0a1e &&
             drawn("picture0", MS_MAX_SIDE - 7, 1) == 0x204080);
}

int main(int argc, char **argv)
{
    gui_init(&argc, &argv);
    gui_add_test("/viewing/first-sight", test_first_sight);
    gui_add_test("/viewing/zoom-and-pan", test_zoom_and_pan);
    gui_add_test("/viewing/wipe-and-flip", test_wipe_and_flip);
    gui_add_test("/viewing/past-the-texture-limit", test_past_the_texture_limit);
    return gui_run();
}
