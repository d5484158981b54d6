#include "ui/stage/pane.h"

#include "ui/stage/canvas.h"
#include "ui/stage/pane_input.h"
#include "ui/stage/pane_marks.h"

struct _MsPane {
    MsPanel parent_instance;
    int column;
    gboolean heat;
    GtkWidget *canvas;
};

G_DEFINE_FINAL_TYPE(MsPane, ms_pane, MS_TYPE_PANEL)

/* Whether it is the only pane, and so stands for every column. */
static gboolean is_shared(MsPane *self, const MsScene *scene)
{
    return !self->heat && self->column == MS_ORIGINAL && scene->options->layout != MS_LAYOUT_SIDE_BY_SIDE &&
           scene->column_count > 0;
}

double ms_pane_get_wipe(MsPane *self)
{
    const MsScene *scene = ms_panel_get_scene(self);
    gboolean wipes =
        is_shared(self, scene) && scene->options->layout == MS_LAYOUT_WIPE && !scene->options->show_original;
    return wipes ? round(scene->options->wipe * scene->camera.pane_width) : -1;
}

int ms_pane_column_at(MsPane *self, double x)
{
    const MsScene *scene = ms_panel_get_scene(self);
    if ((scene->options->show_original && !self->heat && !scene->alone) || x < ms_pane_get_wipe(self))
        return MS_ORIGINAL;
    return is_shared(self, scene) ? scene->active : self->column;
}

static void add_copies(const MsScene *scene, const MsSheet *sheet, MsPatch model, GArray *patches)
{
    const MsCamera *camera = &scene->camera;
    if (!sheet || sheet->place.cross != scene->place.cross)
        return;
    if (camera->inside) {
        model.focal = ms_camera_focal(camera);
        model.heading = camera->heading;
        model.x = camera->pane_width / 2;
        model.y = camera->pane_height / 2;
        ms_sheet_add_patches(sheet, model, patches);
        return;
    }
    /* A sheet of an earlier size fills the same area until its successor is ready. */
    model.scale_x = camera->zoom * scene->shape.width / sheet->shape.width;
    int reach = camera->copies / 2;
    for (int row = -reach; row <= reach; row++) {
        for (int column = -reach; column <= reach; column++) {
            model.x = column * camera->width;
            model.y = row * camera->height;
            ms_camera_to_pixels(camera, &model.x, &model.y);
            ms_sheet_add_patches(sheet, model, patches);
        }
    }
}

static void add_column(MsPane *self, const MsScene *scene, cairo_rectangle_int_t clip, GArray *patches)
{
    const MsColumn *column = ms_scene_column(scene, ms_pane_column_at(self, clip.x));
    const MsAnswer *answer = column->answers[MS_TOPIC_HEAT];
    MsHeatPlacement placement = self->heat ? MS_HEAT_ALONE : scene->options->heat;
    const MsSheet *heat =
        answer && (placement == MS_HEAT_ALONE || placement == MS_HEAT_OVER) ? answer->heat : NULL;
    if (!self->heat && !(heat && placement == MS_HEAT_ALONE)) {
        MsPatch model = {.clip = clip, .smooth = scene->options->bilinear, .look = ms_scene_look(scene)};
        model.look.checker *= (float)gtk_widget_get_scale_factor(GTK_WIDGET(self));
        add_copies(scene, column->shown, model, patches);
        add_copies(scene, column->coming, model, patches);
    }
    add_copies(scene, heat, (MsPatch){.clip = clip, .look.heat = placement == MS_HEAT_OVER ? 2 : 1}, patches);
}

static void ms_pane_refresh(MsPanel *panel, const MsScene *scene)
{
    MsPane *self = MS_PANE(panel);
    int scale = gtk_widget_get_scale_factor(self->canvas);
    int width = scale * gtk_widget_get_width(self->canvas),
        height = scale * gtk_widget_get_height(self->canvas);
    int wipe = (int)CLAMP(ms_pane_get_wipe(self), 0, width);
    GArray *patches = g_array_new(FALSE, FALSE, sizeof(MsPatch));
    if (scene->camera.zoom > 0) {
        add_column(self, scene, (cairo_rectangle_int_t){0, 0, wipe, height}, patches);
        add_column(self, scene, (cairo_rectangle_int_t){wipe, 0, width - wipe, height}, patches);
    }
    ms_canvas_set_patches(self->canvas, patches);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

/* Panes are of one size, but for rounding; the first tells the camera. */
static void on_resize(MsPane *self)
{
    const MsScene *scene = ms_panel_get_scene(self);
    if (!scene)
        return;
    int scale = gtk_widget_get_scale_factor(self->canvas);
    if (!self->heat && self->column == (scene->alone ? 0 : MS_ORIGINAL))
        ms_camera_set_pane(ms_inspection_move_camera(ms_panel_get_inspection(self)),
                           scale * gtk_widget_get_width(self->canvas),
                           scale * gtk_widget_get_height(self->canvas));
    ms_pane_refresh(MS_PANEL(self), scene);
}

static void ms_pane_size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
    gtk_widget_allocate(MS_PANE(widget)->canvas, width, height, baseline, NULL);
    on_resize(MS_PANE(widget));
}

static void ms_pane_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    MsPane *self = MS_PANE(widget);
    const MsScene *scene = ms_panel_get_scene(self);
    gtk_widget_snapshot_child(widget, self->canvas, snapshot);
    if (scene && scene->camera.zoom > 0)
        ms_pane_draw_marks(self, snapshot, self->heat, is_shared(self, scene));
}

static void ms_pane_class_init(MsPaneClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    widget_class->size_allocate = ms_pane_size_allocate;
    widget_class->snapshot = ms_pane_snapshot;
    MS_PANEL_CLASS(klass)->interests = MS_CHANGE_ANY;
    MS_PANEL_CLASS(klass)->refresh = ms_pane_refresh;
    gtk_widget_class_set_css_name(widget_class, "pane");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void ms_pane_init(MsPane *self)
{
    self->canvas = ms_canvas_new();
    adw_bin_set_child(ADW_BIN(self), self->canvas);
    gtk_widget_set_layout_manager(GTK_WIDGET(self), NULL);
    g_signal_connect(self, "notify::scale-factor", G_CALLBACK(gtk_widget_queue_allocate), NULL);
}

MsPane *ms_pane_new(int column, gboolean heat)
{
    MsPane *self = g_object_new(MS_TYPE_PANE, "overflow", GTK_OVERFLOW_HIDDEN, "focusable", !heat, "name",
                                ms_text("%s%d", heat ? "heat" : "picture", column + 1).text, NULL);
    self->column = column;
    self->heat = heat;
    ms_pane_add_input(self);
    return self;
}
