#include "ui/sidebar/tradeoff_plot.h"

#define LEFT 40
#define RIGHT 8
#define TOP 9
#define BOTTOM 20
#define RADIUS 4
#define LINE_HEIGHT 13
/* An exact result has no PSNR to plot, so it is drawn this far above the others. */
#define EXACT_LEAD 4

typedef struct {
    const MsFormat *format;
    int position; /* in the list */
    double bits, psnr;
    double x, y;
} Point;

struct _MsTradeoffPlot {
    MsPanel parent_instance;
    GtkWidget *area;
    GArray *points;
};

G_DEFINE_FINAL_TYPE(MsTradeoffPlot, ms_tradeoff_plot, MS_TYPE_PANEL)

typedef struct {
    double low, high, most_bits, width, height;
} Axes;

static Axes gather_points(MsTradeoffPlot *self, const MsScene *scene, int width, int height)
{
    const GPtrArray *formats = scene->document->formats;
    Axes axes = {scene->options->target_psnr, scene->options->target_psnr, 8, width, height};
    gboolean exact = FALSE;
    g_array_set_size(self->points, 0);
    for (guint i = 0; i < formats->len; i++) {
        const MsOutcome *outcome = ms_document_get_outcome(scene->document, formats->pdata[i]);
        if (isnan(ms_outcome_metrics(outcome)->score))
            continue;
        Point point = {formats->pdata[i], (int)i, ms_format_bits_per_texel(formats->pdata[i]),
                       outcome->candidate->metrics.score};
        g_array_append_val(self->points, point);
        exact |= isinf(point.psnr) != 0;
        axes.most_bits = MAX(axes.most_bits, point.bits);
        axes.low = MIN(axes.low, point.psnr);
        axes.high = isinf(point.psnr) ? axes.high : MAX(axes.high, point.psnr);
    }
    axes.low = floor(axes.low - 1);
    axes.high = ceil(axes.high + (exact ? EXACT_LEAD : 1));
    return axes;
}

/* The room to the right is for the labels of the largest formats. */
static double x_of(const Axes *axes, double bits)
{
    return LEFT + (axes->width - LEFT - RIGHT) * bits / (axes->most_bits * 1.28);
}

static double y_of(const Axes *axes, double psnr)
{
    return TOP +
           (axes->height - TOP - BOTTOM) * (axes->high - MIN(psnr, axes->high)) / (axes->high - axes->low);
}

static void rule(cairo_t *cr, const Axes *axes, double psnr)
{
    cairo_rectangle(cr, LEFT, round(y_of(axes, psnr)), axes->width - LEFT - RIGHT, 1);
    cairo_fill(cr);
}

static void draw_axes(GtkWidget *area, cairo_t *cr, const Axes *axes, const MsScene *scene)
{
    double span = axes->high - axes->low;
    int step = span > 40 ? 20 : span > 24 ? 10 : span > 9 ? 5 : 2;
    for (int psnr = (int)ceil(axes->low / step) * step; psnr <= axes->high; psnr += step) {
        ms_chart_ink(cr, area, 0.1);
        rule(cr, axes, psnr);
        ms_chart_ink(cr, area, 0.6);
        ms_chart_text(cr, area, LEFT - 4, y_of(axes, psnr), 1, ms_text(_("%d dB"), psnr).text);
    }
    MsShape shape = scene->shape;
    shape.format = ms_format_plain(MS_SAMPLE_U8);
    for (int part = 1; part <= 4; part *= 2) {
        double bits = axes->most_bits / part;
        ms_chart_text(cr, area, x_of(axes, bits), axes->height - BOTTOM / 2.0 + 2, 0.5,
                      ms_text_bytes((guint64)((double)ms_shape_size(&shape) * bits / 32)).text);
    }
    ms_chart_ink(cr, area, 0.3);
    rule(cr, axes, axes->low);
    cairo_set_source_rgba(cr, 0.15, 0.7, 0.42, 0.13);
    cairo_rectangle(cr, LEFT, TOP, axes->width - LEFT - RIGHT,
                    round(y_of(axes, scene->options->target_psnr)) - TOP);
    cairo_fill(cr);
    cairo_set_source_rgba(cr, 0.15, 0.7, 0.42, 0.8);
    rule(cr, axes, scene->options->target_psnr);
}

/* Beside the point, at the first of a few places that is free of other points and labels. */
static void draw_label(GtkWidget *area, cairo_t *cr, const Point *point, GArray *taken)
{
    g_autofree char *name = g_ascii_strup(point->format->name, -1);
    const char *text = point->format->family == MS_FAMILY_ASTC ? point->format->name + strlen("astc") : name;
    int width = (int)ms_chart_text(NULL, area, 0, 0, 0, text);
    for (int attempt = 0; attempt < 6; attempt++) {
        int lift = attempt < 2 ? 0 : attempt < 4 ? -LINE_HEIGHT * 2 / 3 : LINE_HEIGHT * 2 / 3;
        GdkRectangle place = {(int)point->x + (attempt % 2 ? -RADIUS - 4 - width : RADIUS + 4),
                              (int)point->y + lift - LINE_HEIGHT / 2 + 1, width, LINE_HEIGHT - 2};
        gboolean clear = place.x > LEFT && place.y >= 0 && place.x + width < gtk_widget_get_width(area);
        for (guint i = 0; clear && i < taken->len; i++)
            clear = !gdk_rectangle_intersect(&place, &g_array_index(taken, GdkRectangle, i), NULL);
        if (clear) {
            ms_chart_text(cr, area, place.x, point->y + lift, 0, text);
            g_array_append_val(taken, place);
            return;
        }
    }
}

static void draw_star(cairo_t *cr, const Point *point)
{
    for (int i = 0; i < 10; i++)
        cairo_line_to(cr, point->x + sin(i * G_PI / 5) * RADIUS * (i % 2 ? 0.9 : 2),
                      point->y - cos(i * G_PI / 5) * RADIUS * (i % 2 ? 0.9 : 2));
    cairo_set_source_rgb(cr, 0.9, 0.65, 0.04);
}

static void draw(GtkDrawingArea *drawing_area, cairo_t *cr, int width, int height, gpointer data)
{
    MsTradeoffPlot *self = data;
    const MsScene *scene = ms_panel_get_scene(self);
    if (!scene)
        return;
    Axes axes = gather_points(self, scene, width, height);
    const MsFormat *recommended = ms_document_recommend(scene->document, scene->options->target_psnr);
    g_autoptr(GArray) taken = g_array_new(FALSE, FALSE, sizeof(GdkRectangle));
    draw_axes(self->area, cr, &axes, scene);
    for (guint i = 0; i < self->points->len; i++) {
        Point *point = &g_array_index(self->points, Point, i);
        point->x = x_of(&axes, point->bits);
        point->y = y_of(&axes, point->psnr);
        g_array_append_vals(
            taken, &(GdkRectangle){(int)point->x - RADIUS, (int)point->y - RADIUS, 2 * RADIUS, 2 * RADIUS},
            1);
        ms_chart_ink(cr, self->area, 0.5);
        if (ms_document_find_column(scene->document, point->format) >= 0)
            cairo_set_source_rgb(cr, 0.21, 0.52, 0.89);
        if (point->format == recommended)
            draw_star(cr, point);
        else
            cairo_arc(cr, point->x, point->y, RADIUS, 0, 2 * G_PI);
        cairo_fill(cr);
    }
    ms_chart_ink(cr, self->area, 0.9);
    for (guint i = 0; i < self->points->len; i++)
        draw_label(self->area, cr, &g_array_index(self->points, Point, i), taken);
}

static void on_pressed(MsTradeoffPlot *self, int presses, double x, double y)
{
    const Point *nearest = NULL;
    for (guint i = 0; i < self->points->len; i++) {
        const Point *point = &g_array_index(self->points, Point, i);
        if (hypot(point->x - x, point->y - y) <
            (nearest ? hypot(nearest->x - x, nearest->y - y) : 6 * RADIUS))
            nearest = point;
    }
    if (nearest)
        gtk_widget_activate_action(GTK_WIDGET(self), "inspect.show-listed", "i", nearest->position);
}

static void ms_tradeoff_plot_refresh(MsPanel *panel, const MsScene *scene)
{
    gtk_widget_queue_draw(MS_TRADEOFF_PLOT(panel)->area);
}

static void ms_tradeoff_plot_finalize(GObject *object)
{
    g_array_unref(MS_TRADEOFF_PLOT(object)->points);
    G_OBJECT_CLASS(ms_tradeoff_plot_parent_class)->finalize(object);
}

static void ms_tradeoff_plot_class_init(MsTradeoffPlotClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = ms_tradeoff_plot_finalize;
    MS_PANEL_CLASS(klass)->refresh = ms_tradeoff_plot_refresh;
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(klass), GTK_ACCESSIBLE_ROLE_IMG);
}

static void ms_tradeoff_plot_init(MsTradeoffPlot *self)
{
    self->points = g_array_new(FALSE, FALSE, sizeof(Point));
    self->area = gtk_drawing_area_new();
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self->area), draw, self, NULL);
    adw_bin_set_child(ADW_BIN(self), self->area);
    GtkGesture *click = gtk_gesture_click_new();
    g_signal_connect_swapped(click, "pressed", G_CALLBACK(on_pressed), self);
    gtk_widget_add_controller(self->area, GTK_EVENT_CONTROLLER(click));
}
