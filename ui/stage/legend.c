#include "ui/stage/legend.h"

#include "ui/panel/gain.h"
#include "ui/panel/heat_scale.h"

#define LINE_HEIGHT 17

struct _MsLegend {
    MsPanel parent_instance;
    GtkDropDown *kind;
    GtkAdjustment *pitch;
    GtkWidget *chart, *pitch_row;
    MsGain *gain;
};

G_DEFINE_FINAL_TYPE(MsLegend, ms_legend, MS_TYPE_PANEL)

/* The square root of each bin's share, since the rare large errors are the ones that are seen. */
static double bar_height(const MsAnswer *answer, int bin)
{
    double total = 0;
    for (int i = 0; i < MS_HISTOGRAM_BINS; i++)
        total += answer->histogram[i];
    return sqrt(answer->histogram[bin] / MAX(total, 1));
}

static const MsAnswer *answer_of(const MsScene *scene, int column)
{
    const MsAnswer *answer = scene->columns[column].answers[MS_TOPIC_HEAT];
    return answer && answer->heat ? answer : NULL;
}

static void draw_histograms(GtkWidget *area, cairo_t *cr, const MsScene *scene, double width, double height)
{
    static const double dashes[] = {3, 2};
    double step = width / MS_HISTOGRAM_BINS, tallest = 0;
    for (int column = 0; column < scene->column_count; column++)
        for (int bin = 0; answer_of(scene, column) && bin < MS_HISTOGRAM_BINS; bin++)
            tallest = MAX(tallest, bar_height(answer_of(scene, column), bin));
    for (int i = 0; i < scene->column_count; i++) {
        int column = (scene->active + i) % scene->column_count;
        const MsAnswer *answer = answer_of(scene, column);
        double key_y = LINE_HEIGHT * (i + 0.5);
        if (!answer)
            continue;
        ms_chart_ink(cr, area, 0.9);
        ms_chart_text(cr, area, width - 22, key_y, 1, ms_scene_name(scene, column));
        for (int bin = 0; bin < MS_HISTOGRAM_BINS; bin++) {
            double bar = bar_height(answer, bin) / tallest * (height - 2);
            if (i == 0)
                cairo_rectangle(cr, round(bin * step), height - ceil(bar),
                                round((bin + 1) * step) - round(bin * step) - 1, ceil(bar));
            else
                cairo_line_to(cr, (bin + 0.5) * step, height - bar);
        }
        if (i == 0) {
            cairo_rectangle(cr, width - 16, key_y - 4, 16, 8);
            ms_chart_ink(cr, area, 0.35);
            cairo_fill(cr);
            continue;
        }
        cairo_move_to(cr, width - 16, key_y);
        cairo_rel_line_to(cr, 16, 0);
        cairo_set_line_width(cr, 1.5);
        cairo_set_dash(cr, dashes, i == 2 ? 2 : 0, 0);
        cairo_stroke(cr);
    }
}

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer self)
{
    const MsScene *scene = ms_panel_get_scene(self);
    if (!scene)
        return;
    GtkWidget *widget = GTK_WIDGET(area);
    ms_draw_heat_scale(widget, cr, scene->options->heat_kind, scene->options->gain);
    draw_histograms(widget, cr, scene, width, height - MS_HEAT_SCALE_HEIGHT - 2);
}

static void ms_legend_refresh(MsPanel *panel, const MsScene *scene)
{
    MsLegend *self = MS_LEGEND(panel);
    gtk_widget_set_visible(self->pitch_row, scene->options->heat_kind == MS_MAP_PITCH);
    gtk_widget_queue_draw(self->chart);
}

static void ms_legend_bind(MsPanel *panel, MsView *view)
{
    MsLegend *self = MS_LEGEND(panel);
    ms_bind_option(view, "heat-kind", self->kind);
    ms_gain_bind(self->gain, view);
    ms_bind_option(view, "pitch", self->pitch);
}

static void ms_legend_class_init(MsLegendClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    MS_PANEL_CLASS(klass)->bind = ms_legend_bind;
    MS_PANEL_CLASS(klass)->refresh = ms_legend_refresh;
    g_type_ensure(MS_TYPE_GAIN);
    gtk_widget_class_set_css_name(widget_class, "legend");
    gtk_widget_class_set_template_from_resource(widget_class, MS_RESOURCES "/stage/legend.ui");
    gtk_widget_class_bind_template_child(widget_class, MsLegend, kind);
    gtk_widget_class_bind_template_child(widget_class, MsLegend, gain);
    gtk_widget_class_bind_template_child(widget_class, MsLegend, pitch);
    gtk_widget_class_bind_template_child(widget_class, MsLegend, pitch_row);
    gtk_widget_class_bind_template_child(widget_class, MsLegend, chart);
}

static void ms_legend_init(MsLegend *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    g_autoptr(GtkStringList) kinds = gtk_string_list_new(NULL);
    for (MsMapKind kind = 0; kind < MS_MAP_COUNT; kind++)
        gtk_string_list_append(kinds, _(ms_map_scale(kind)->label));
    gtk_drop_down_set_model(self->kind, G_LIST_MODEL(kinds));
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self->chart), draw, self, NULL);
}
