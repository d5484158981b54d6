#include "tests/gui/inspecting.h"

#include "core/picture/read.h"
#include "core/texture/save.h"

#define SAMPLES_A_SIDE 7

const MsScene *scene(void)
{
    return &ms_inspect_page_get_inspection(ms_window_get_inspect_page(gui_window()))->scene;
}

char *save_picture(MsImage *image, const char *name)
{
    g_autofree char *folder = test_folder();
    char *path = g_build_filename(folder, name, NULL);
    g_autoptr(GError) error = NULL;
    ms_image_save(image, path, NULL, test_cpu(), &error);
    g_assert_no_error(error);
    return path;
}

char *artwork_path(const char *name)
{
    g_autoptr(MsImage) artwork = test_artwork(MS_SAMPLE_U8, SIDE, SIDE, FALSE);
    return save_picture(artwork, name);
}

char *path_beside(const char *path, const char *name)
{
    g_autofree char *folder = g_path_get_dirname(path);
    return g_build_filename(folder, name, NULL);
}

void open_file(const char *path)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_application_open(g_application_get_default(), &file, 1, "");
    GUI_WAIT(scene()->document && g_strcmp0(scene()->document->source->path, path) == 0);
    wait_until_settled();
}

gboolean is_settled(void)
{
    gboolean settled = scene()->document && !ms_document_is_busy(scene()->document);
    for (int i = MS_ORIGINAL; settled && i < scene()->column_count; i++) {
        const MsColumn *column = ms_scene_column(scene(), i);
        settled = !column->coming;
        for (MsTopic topic = 0; topic < MS_TOPIC_COUNT; topic++)
            settled &= !column->pending[topic];
    }
    return settled;
}

void wait_until_settled(void)
{
    GUI_WAIT(is_settled() && (gui_wait_for_frame(GTK_WIDGET(gui_window())), is_settled()));
}

void show_format(const char *name)
{
    ms_document_show(scene()->document, (MsVariant){.format = ms_format_find(name)});
}

void set_key(const char *key, const char *value)
{
    gtk_widget_activate_action(GTK_WIDGET(gui_window()), "inspect.set", "(ss)", key, value);
}

Made *convert(const char *path, const char *format, MsQuality quality)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(MsImage) source = ms_image_read(path, NULL, NULL, &error);
    g_autofree char *name = g_path_get_basename(path);
    g_assert_no_error(error);
    MsRecipe recipe = MS_RECIPE_DEFAULT;
    recipe.encode = (MsEncoding){ms_format_find(format), quality};
    Made *result = test_inspect(test_cpu(), (MsSource){source, name}, recipe, &error);
    g_assert_no_error(error);
    return result;
}

graphene_point_t pixel_of(double x, double y)
{
    x += 0.5;
    y += 0.5;
    ms_camera_to_pixels(&scene()->camera, &x, &y);
    return (graphene_point_t){(float)x, (float)y};
}

guint32 drawn(const char *pane, int x, int y)
{
    return gui_lookup(pane) ? gui_pixel(gui_lookup(pane), pixel_of(x, y).x, pixel_of(x, y).y) : G_MAXUINT32;
}

guint32 texel(const MsImage *plain, int level, int x, int y)
{
    guint32 rgb = 0;
    for (int c = 0; c < 3; c++)
        rgb = rgb << 8 | (guint32)test_sample(plain, level, x >> level, y >> level, c);
    return rgb;
}

gboolean shows(const char *pane, const MsImage *plain, int level)
{
    for (int i = 0; i < SAMPLES_A_SIDE * SAMPLES_A_SIDE; i++) {
        int x = (i % SAMPLES_A_SIDE + 1) * plain->shape.width / (SAMPLES_A_SIDE + 1) + i % 3;
        int y = (i / SAMPLES_A_SIDE + 1) * plain->shape.height / (SAMPLES_A_SIDE + 1) + i % 4;
        if (drawn(pane, x, y) != texel(plain, level, x, y))
            return FALSE;
    }
    return TRUE;
}
