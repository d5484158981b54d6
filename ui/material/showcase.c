#include "ui/material/showcase.h"

#include "ui/material/light_popover.h"
#include "ui/material/viewport.h"
#include "ui/panel/gain.h"
#include "ui/panel/heat_scale.h"
#include "ui/panel/layouts.h"
#include "ui/panel/panel.h"

struct _MsShowcase {
    AdwBin parent_instance;
    GtkStack *states;
    MsViewport *viewport;
    GtkWidget *heat_header, *legend, *scale, *working;
    GtkLabel *original_figures, *compressed_figures;
    MsLightPopover *light;
    MsGain *gain;

    MsStudio *studio;
    double drawn_gain;
};

G_DEFINE_FINAL_TYPE(MsShowcase, ms_showcase, ADW_TYPE_BIN)

static MsText describe_original(const MsStudio *studio)
{
    guint64 size = 0;
    int count = 0;
    for (guint i = 0; i < studio->maps->len; i++) {
        const MsStudioMap *map = studio->maps->pdata[i];
        count += map->slot != MS_SLOT_NONE;
        if (map->slot != MS_SLOT_NONE && map->document->base)
            size += ms_shape_size(&map->document->base->picture->shape);
    }
    MsText text = ms_text(g_dngettext(GETTEXT_PACKAGE, "%d map", "%d maps", count), count);
    ms_text_add(&text, "%s", ms_text_bytes(size).text);
    return text;
}

static MsText describe_compressed(const MsStudio *studio)
{
    MsText text = {""};
    for (guint i = 0; i < studio->maps->len; i++) {
        const MsStudioMap *map = studio->maps->pdata[i];
        const MsOutcome *outcome = ms_studio_outcome(studio, map);
        if (map->slot != MS_SLOT_NONE)
            ms_text_add(&text, "%s",
                        map->bypassed || (outcome && outcome->error) ? _("Original")
                        : outcome                                    ? outcome->candidate->shape.format->label
                                                                     : _("Working…"));
    }
    return text;
}

static void refresh(MsShowcase *self)
{
    const MsStudio *studio = self->studio;
    const MsViewOptions *options = &studio->view->options;
    if (!gtk_widget_get_mapped(GTK_WIDGET(self->viewport)))
        return;
    gboolean beside = ms_viewport_count_cells(options) == 3;
    gtk_widget_set_visible(self->heat_header, beside);
    gtk_widget_set_visible(self->legend,
                           beside || options->heat == MS_HEAT_OVER || options->heat == MS_HEAT_ALONE);
    gtk_label_set_label(self->original_figures, describe_original(studio).text);
    gtk_label_set_label(self->compressed_figures, describe_compressed(studio).text);
    gtk_widget_set_visible(self->working, ms_studio_is_busy(studio));
    if (self->drawn_gain != options->gain)
        gtk_widget_queue_draw(self->scale);
}

static void draw_scale(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
    MsShowcase *self = data;
    self->drawn_gain = self->studio->view->options.gain;
    ms_draw_heat_scale(GTK_WIDGET(area), cr, MS_MAP_ERROR, self->drawn_gain);
}

/* The shaders are compiled when they are first needed. */
static void ms_showcase_map(GtkWidget *widget)
{
    MsShowcase *self = MS_SHOWCASE(widget);
    if (!ms_render_works())
        gtk_stack_set_visible_child_name(self->states, "no-gl");
    else if (!ms_viewport_get_studio(self->viewport))
        ms_viewport_set_up(self->viewport, self->studio);
    GTK_WIDGET_CLASS(ms_showcase_parent_class)->map(widget);
    refresh(self);
}

gboolean ms_showcase_take_focus(MsShowcase *self)
{
    GtkWidget *viewport = GTK_WIDGET(self->viewport);
    return gtk_widget_get_mapped(viewport) && gtk_widget_grab_focus(viewport);
}

static void ms_showcase_finalize(GObject *object)
{
    g_clear_object(&MS_SHOWCASE(object)->studio);
    G_OBJECT_CLASS(ms_showcase_parent_class)->finalize(object);
}

static void ms_showcase_class_init(MsShowcaseClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = ms_showcase_finalize;
    widget_class->map = ms_showcase_map;
    g_type_ensure(MS_TYPE_GAIN);
    g_type_ensure(MS_TYPE_LAYOUTS);
    g_type_ensure(MS_TYPE_LIGHT_POPOVER);
    g_type_ensure(MS_TYPE_VIEWPORT);
    gtk_widget_class_set_template_from_resource(widget_class, MS_RESOURCES "/material/showcase.ui");
    gtk_widget_class_bind_template_child(widget_class, MsShowcase, states);
    gtk_widget_class_bind_template_child(widget_class, MsShowcase, viewport);
    gtk_widget_class_bind_template_child(widget_class, MsShowcase, heat_header);
    gtk_widget_class_bind_template_child(widget_class, MsShowcase, legend);
    gtk_widget_class_bind_template_child(widget_class, MsShowcase, scale);
    gtk_widget_class_bind_template_child(widget_class, MsShowcase, working);
    gtk_widget_class_bind_template_child(widget_class, MsShowcase, original_figures);
    gtk_widget_class_bind_template_child(widget_class, MsShowcase, compressed_figures);
    gtk_widget_class_bind_template_child(widget_class, MsShowcase, light);
    gtk_widget_class_bind_template_child(widget_class, MsShowcase, gain);
}

static void ms_showcase_init(MsShowcase *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self->scale), draw_scale, self, NULL);
}

void ms_showcase_set_up(MsShowcase *self, MsStudio *studio)
{
    self->studio = g_object_ref(studio);
    ms_light_popover_set_up(self->light, studio);
    ms_gain_bind(self->gain, studio->view);
    g_signal_connect_object(studio, "changed", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
}
