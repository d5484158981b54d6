/* Every sample texture that the core reads is shown, down to its last level, layer and slice. */
#include "tests/gui/inspecting.h"

#include "core/picture/read.h"

static gboolean shows_place(void)
{
    const MsColumn *column = &scene()->columns[0];
    return scene()->document && ms_sheet_shows(column->shown, column->picture, scene()->place);
}

static void open_and_probe(const char *path, const MsShape *shape)
{
    GtkWidget *window = GTK_WIDGET(gui_window());
    MsInspection *inspection = ms_inspect_page_get_inspection(ms_window_get_inspect_page(gui_window()));
    gtk_widget_activate_action(window, "win.open-path", "s", path);
    GUI_WAIT(shows_place());
    g_assert_true(scene()->alone);
    g_object_set(inspection->view, "cross", FALSE, "face", 5, "layer", shape->layers - 1, "depth",
                 shape->depth - 1, "level", shape->levels - 1, NULL);
    g_assert_cmpint(scene()->place.slice, ==, ms_shape_slices(shape, shape->levels - 1) - 1);
    *ms_inspection_move_marks(inspection) =
        (MsMarks){.pinned = TRUE, .pin_x = shape->width - 0.5, .pin_y = shape->height - 0.5};
    GUI_WAIT(shows_place() && (!ms_format_is_compressed(shape->format) ||
                               ms_column_answer(&scene()->columns[0], MS_TOPIC_BLOCK)));
    ms_inspect_page_close_current(ms_window_get_inspect_page(gui_window()));
}

static void open_all_in(const char *folder)
{
    g_autoptr(GPtrArray) paths = test_sample_files(folder);
    for (guint i = 0; i < paths->len; i++) {
        g_autoptr(MsImage) image =
            ms_container_for_path(paths->pdata[i]) ? ms_image_read(paths->pdata[i], NULL, NULL, NULL) : NULL;
        if (!image)
            continue;
        g_test_message("%s", (const char *)paths->pdata[i]);
        open_and_probe(paths->pdata[i], &image->shape);
    }
}

static void test_textures(void)
{
    for (const MsContainer *const *container = ms_containers; *container; container++)
        open_all_in(ms_text("formats/%s", (*container)->name).text);
}

static void test_basis(void)
{
    open_all_in("basis");
}

int main(int argc, char **argv)
{
    gui_init(&argc, &argv);
    gui_add_test("/samples/textures", test_textures);
    gui_add_test("/samples/basis", test_basis);
    return gui_run();
}
