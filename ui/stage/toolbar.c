#include "ui/stage/toolbar.h"

#include "ui/panel/layouts.h"

struct _MsToolbar {
    MsPanel parent_instance;
    GtkAdjustment *level;
    GtkLabel *zoom;
    GtkWidget *layouts, *levels, *worst;
};

G_DEFINE_FINAL_TYPE(MsToolbar, ms_toolbar, MS_TYPE_PANEL)

static void ms_toolbar_refresh(MsPanel *panel, const MsScene *scene)
{
    MsToolbar *self = MS_TOOLBAR(panel);
    gtk_label_set_label(self->zoom, ms_text(_("%.0f%%"), 100 * scene->camera.zoom).text);
    if (gtk_adjustment_get_upper(self->level) != scene->shape.levels - 1)
        gtk_adjustment_set_upper(self->level, scene->shape.levels - 1);
    gtk_adjustment_set_value(self->level, scene->place.level);
    gtk_widget_set_sensitive(self->levels, scene->shape.levels > 1);
    gtk_widget_set_sensitive(self->layouts, !scene->alone);
    gtk_widget_set_sensitive(self->worst, !scene->alone);
}

static void ms_toolbar_bind(MsPanel *panel, MsView *view)
{
    ms_bind_option(view, "level", MS_TOOLBAR(panel)->level);
}

static void ms_toolbar_class_init(MsToolbarClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    MS_PANEL_CLASS(klass)->interests = MS_CHANGE_POINTING;
    MS_PANEL_CLASS(klass)->bind = ms_toolbar_bind;
    MS_PANEL_CLASS(klass)->refresh = ms_toolbar_refresh;
    g_type_ensure(MS_TYPE_LAYOUTS);
    gtk_widget_class_set_template_from_resource(widget_class, MS_RESOURCES "/stage/toolbar.ui");
    gtk_widget_class_bind_template_child(widget_class, MsToolbar, level);
    gtk_widget_class_bind_template_child(widget_class, MsToolbar, levels);
    gtk_widget_class_bind_template_child(widget_class, MsToolbar, layouts);
    gtk_widget_class_bind_template_child(widget_class, MsToolbar, worst);
    gtk_widget_class_bind_template_child(widget_class, MsToolbar, zoom);
}

static void ms_toolbar_init(MsToolbar *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
