#include "ui/timing/steps.h"

#include "ui/timing/chart.h"

struct _MsSteps {
    MsPanel parent_instance;
    GtkDrawingArea *rows;
};

G_DEFINE_FINAL_TYPE(MsSteps, ms_steps, MS_TYPE_PANEL)

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer self)
{
    g_autoptr(GArray) spans = ms_panel_get_scene(self) ? ms_scene_spans(ms_panel_get_scene(self)) : NULL;
    if (spans)
        ms_draw_timeline_rows(GTK_WIDGET(area), cr, spans, width);
}

static void ms_steps_refresh(MsPanel *panel, const MsScene *scene)
{
    g_autoptr(GArray) spans = ms_scene_spans(scene);
    gtk_drawing_area_set_content_height(MS_STEPS(panel)->rows, ms_timeline_rows_height(spans));
    gtk_widget_queue_draw(GTK_WIDGET(MS_STEPS(panel)->rows));
}

static void ms_steps_bind(MsPanel *panel, MsView *view)
{
    g_object_bind_property(view, "timeline", panel, "visible", G_BINDING_SYNC_CREATE);
}

static void ms_steps_class_init(MsStepsClass *klass)
{
    MS_PANEL_CLASS(klass)->bind = ms_steps_bind;
    MS_PANEL_CLASS(klass)->refresh = ms_steps_refresh;
    gtk_widget_class_set_template_from_resource(GTK_WIDGET_CLASS(klass), MS_RESOURCES "/timing/steps.ui");
    gtk_widget_class_bind_template_child(GTK_WIDGET_CLASS(klass), MsSteps, rows);
}

static void ms_steps_init(MsSteps *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_drawing_area_set_draw_func(self->rows, draw, self, NULL);
}
