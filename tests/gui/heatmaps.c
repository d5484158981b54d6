/* The colours that each kind of heatmap puts on the screen, against values worked out here. */
#include "tests/gui/inspecting.h"

#include "core/measure/heatmap.h"

typedef double (*Difference)(const MsImage *a, const MsImage *b, int x, int y);

static double lost_structure(const MsImage *a, const MsImage *b, int x, int y)
{
    return 1 - (test_ssim_at(a, b, x, y, 0) + test_ssim_at(a, b, x, y, 1) + test_ssim_at(a, b, x, y, 2)) / 3;
}

static double block_error(const MsImage *a, const MsImage *b, int x, int y)
{
    double squares = 0;
    for (int i = 0; i < 16 * 3; i++) {
        int column = x / 4 * 4 + i % 4, row = y / 4 * 4 + i / 4 % 4;
        squares += pow(test_sample(a, 0, column, row, i / 16) - test_sample(b, 0, column, row, i / 16), 2);
    }
    return sqrt(squares / (16 * 3));
}

static double component(const MsImage *normals, int x, int y, int axis)
{
    return test_sample(normals, 0, x, y, axis) /
               (normals->shape.format->sample == MS_SAMPLE_U8 ? 255 : 65535) -
           0.5;
}

static double angle(const MsImage *a, const MsImage *b, int x, int y)
{
    double aa = 0, ab = 0, bb = 0;
    for (int axis = 0; axis < 3; axis++) {
        double first = component(a, x, y, axis), second = component(b, x, y, axis);
        aa += first * first;
        ab += first * second;
        bb += second * second;
    }
    return acos(MIN(ab / sqrt(aa * bb), 1)) * 180 / G_PI;
}

static double stops(const MsImage *a, const MsImage *b, int x, int y)
{
    double largest = 0;
    for (int c = 0; c < 3; c++)
        largest = MAX(largest, fabs(log2((test_sample(a, 0, x, y, c) + 1.0 / 1024) /
                                         (test_sample(b, 0, x, y, c) + 1.0 / 1024))));
    return largest;
}

/* Whether the colour is that step of the scale, or one beside it. */
static gboolean is_heat(guint32 colour, int step)
{
    for (int near = MAX(step - 1, 0); near <= MIN(step + 1, MS_HEAT_STEPS - 1); near++) {
        const guint8 *rgb = ms_heat_colors() + 4 * near;
        if (colour == (guint32)(rgb[0] << 16 | rgb[1] << 8 | rgb[2]))
            return TRUE;
    }
    return FALSE;
}

static void assert_heatmap(MsMapKind kind, double full, Difference difference)
{
    g_assert_cmpint(scene()->options->heat_kind, ==, kind);
    wait_until_settled();
    int telling = 0;
    for (int x = 6, y = SIDE - 7; x < SIDE - 6; x += 2, y -= 2) {
        double value = difference(scene()->original.picture, scene()->columns[0].picture, x, y);
        int step = (int)lround(MIN(value / full, 1) * (MS_HEAT_STEPS - 1));
        GUI_WAIT(is_heat(drawn("heat1", x, y), step));
        telling += step > 4 && step < MS_HEAT_STEPS - 4;
    }
    /* A map that is all black, or all white, would agree with any formula. */
    g_assert_cmpint(telling, >=, 5);
}

static void choose_kind(MsMapKind kind)
{
    MsInspection *inspection = ms_inspect_page_get_inspection(ms_window_get_inspect_page(gui_window()));
    g_object_set(inspection->view, "heat-kind", kind, NULL);
}

static void test_ssim_and_blocks(void)
{
    g_autofree char *path = artwork_path("wall.png");
    open_file(path);
    choose_kind(MS_MAP_SSIM);
    assert_heatmap(MS_MAP_SSIM, 0.2, lost_structure);
    choose_kind(MS_MAP_BLOCK);
    assert_heatmap(MS_MAP_BLOCK, 16, block_error);
}

static void test_angles(void)
{
    g_autoptr(MsImage) image = test_artwork(MS_SAMPLE_U8, SIDE, SIDE, FALSE);
    for (int i = 0; i < SIDE * SIDE; i++) {
        guint8 *texel = ms_image_plane(image, 0, 0)->data + 4 * i;
        double across = texel[0] / 200.0 - 0.64, down = texel[1] / 200.0 - 0.64;
        const double normal[] = {across, down, sqrt(1 - across * across - down * down)};
        for (int c = 0; c < 3; c++)
            texel[c] = (guint8)lround(127.5 + 127.5 * normal[c]);
    }
    g_autofree char *path = save_picture(image, "rock_normal.png");
    open_file(path);
    assert_heatmap(MS_MAP_ANGLE, 10, angle);
}

static void test_stops(void)
{
    g_autoptr(MsImage) image = test_artwork(MS_SAMPLE_F32, SIDE, SIDE, FALSE);
    g_autofree char *path = save_picture(image, "sky.exr");
    open_file(path);
    assert_heatmap(MS_MAP_LOG, 0.4, stops);
}

int main(int argc, char **argv)
{
    gui_init(&argc, &argv);
    gui_add_test("/heatmaps/ssim-and-blocks", test_ssim_and_blocks);
    gui_add_test("/heatmaps/angles", test_angles);
    gui_add_test("/heatmaps/stops", test_stops);
    return gui_run();
}
