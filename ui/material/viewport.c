#include "ui/material/viewport.h"

#include "core/base/error.h"
#include "core/measure/map.h"
#include "ui/material/viewport_input.h"
#include "ui/paint/gl.h"
#include "ui/panel/pen.h"

/* Between cells, as between the headers above them. */
#define GAP 2

/* All that decides the pixels. It has no padding, so it compares as bytes. */
typedef struct {
    MsShot shot;
    MsSurface original, compressed;
    int cells, wipe; /* the original lies left of that pixel in the first cell */
    int heat;        /* on the compressed picture, as in Look */
    gboolean shows_original;
    double full;
} Frame;

struct _MsViewport {
    AdwBin parent_instance;
    MsStudio *studio;
    GtkWidget *area;
    Frame drawn;
    MsRendering original, compressed;
};

G_DEFINE_FINAL_TYPE(MsViewport, ms_viewport, ADW_TYPE_BIN)

static const MsViewOptions *options_of(MsViewport *self)
{
    return &self->studio->view->options;
}

int ms_viewport_count_cells(const MsViewOptions *options)
{
    return options->layout != MS_LAYOUT_SIDE_BY_SIDE ? 1 : options->heat == MS_HEAT_BELOW ? 3 : 2;
}

double ms_viewport_get_wipe(MsViewport *self)
{
    const MsViewOptions *options = options_of(self);
    return options->layout == MS_LAYOUT_WIPE && !options->show_original
               ? round(options->wipe * gtk_widget_get_width(GTK_WIDGET(self)))
               : -1;
}

static Frame frame_of(MsViewport *self)
{
    const MsViewOptions *options = options_of(self);
    int scale = gtk_widget_get_scale_factor(self->area), cells = ms_viewport_count_cells(options);
    Frame frame = {ms_studio_shot(self->studio),
                   ms_studio_surface(self->studio, TRUE),
                   ms_studio_surface(self->studio, FALSE),
                   cells,
                   scale * (int)MAX(ms_viewport_get_wipe(self), 0),
                   options->heat == MS_HEAT_ALONE  ? 1
                   : options->heat == MS_HEAT_OVER ? 2
                                                   : 0,
                   options->show_original,
                   ms_map_scale(MS_MAP_ERROR)->full / exp2(options->gain)};
    frame.shot.width = scale * MAX((gtk_widget_get_width(self->area) + GAP + cells - 1) / cells - GAP, 1);
    frame.shot.height = scale * gtk_widget_get_height(self->area);
    return frame;
}

static void show(MsViewport *self, const Frame *frame, int cell, gboolean original, int heat)
{
    int left = cell * (frame->shot.width + GAP * gtk_widget_get_scale_factor(self->area));
    if (original || heat)
        ms_render(&self->original, &frame->shot, &frame->original);
    if (!original)
        ms_render(&self->compressed, &frame->shot, &frame->compressed);
    ms_rendering_show(original ? &self->original : &self->compressed, &self->original, left,
                      original ? 0 : heat, frame->full);
}

static gboolean render(MsViewport *self)
{
    Frame frame = self->drawn = frame_of(self);
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT);
    if (!frame.shot.sky.name)
        return TRUE;
    show(self, &frame, frame.cells > 1, frame.shows_original, frame.heat);
    if (frame.cells > 2)
        show(self, &frame, 2, FALSE, 1);
    if (frame.cells == 1 && frame.wipe == 0)
        return TRUE;
    ms_render(&self->original, &frame.shot, &frame.original);
    glScissor(0, 0, frame.cells > 1 ? frame.shot.width : frame.wipe, frame.shot.height);
    glEnable(GL_SCISSOR_TEST);
    show(self, &frame, 0, TRUE, 0);
    glDisable(GL_SCISSOR_TEST);
    return TRUE;
}

static void redraw(MsViewport *self)
{
    gtk_widget_queue_draw(self->area);
}

static void on_changed(MsViewport *self)
{
    Frame frame = frame_of(self);
    if (!self->studio->uploading &&
        memcmp((const char *)&frame, (const char *)&self->drawn, sizeof frame) != 0)
        redraw(self);
}

static void ms_viewport_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    MsViewport *self = MS_VIEWPORT(widget);
    const MsViewOptions *options = options_of(self);
    MsPen pen = ms_pen_for(widget, snapshot);
    float wipe = (float)ms_viewport_get_wipe(self), cells = (float)ms_viewport_count_cells(options);
    gtk_widget_snapshot_child(widget, self->area, snapshot);
    if (wipe >= 0) {
        ms_pen_wipe(&pen, wipe);
        ms_pen_caption(&pen, _("Original"), 0, 0, 0, 0);
    }
    if (cells == 1 || options->show_original)
        ms_pen_caption(&pen, options->show_original ? _("Original") : _("Compressed"),
                       pen.width * MIN(cells, 2) / cells - 8, 0, 1, 0);
}

static void ms_viewport_finalize(GObject *object)
{
    MsViewport *self = MS_VIEWPORT(object);
    ms_rendering_clear(&self->original);
    ms_rendering_clear(&self->compressed);
    g_clear_object(&self->studio);
    G_OBJECT_CLASS(ms_viewport_parent_class)->finalize(object);
}

static void ms_viewport_class_init(MsViewportClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = ms_viewport_finalize;
    widget_class->snapshot = ms_viewport_snapshot;
    gtk_widget_class_set_css_name(widget_class, "pane");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void ms_viewport_init(MsViewport *self)
{
    gtk_widget_set_focusable(GTK_WIDGET(self), TRUE);
    gtk_widget_set_overflow(GTK_WIDGET(self), GTK_OVERFLOW_HIDDEN);
}

void ms_viewport_set_up(MsViewport *self, MsStudio *studio)
{
    self->studio = g_object_ref(studio);
    self->area = ms_gl_area_new();
    adw_bin_set_child(ADW_BIN(self), self->area);
    g_signal_connect_swapped(self->area, "render", G_CALLBACK(render), self);
    g_signal_connect_object(studio, "changed", G_CALLBACK(on_changed), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(studio, "moved", G_CALLBACK(redraw), self, G_CONNECT_SWAPPED);
    ms_viewport_add_input(self);
}

MsStudio *ms_viewport_get_studio(MsViewport *self)
{
    return self->studio;
}
