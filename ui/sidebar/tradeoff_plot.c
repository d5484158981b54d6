#include "ui/sidebar/tradeoff_plot.h"

#define LEFT 40
#define RIGHT 4
#define TOP 9
#define BOTTOM 18
#define RADIUS 4
#define LINE_HEIGHT 13
/* Room for labels on either side of the points, in doublings of size. */
#define MARGIN 0.45
#define TICK_SPACING 64
/* An exact result has no score to plot, so it is drawn this far above the others. */
#define EXACT_LEAD 4

typedef struct {
    MsVariant variant;
    int rdo;
    gboolean other_strength, starred, on_view;
    guint64 bytes;
    double score, x, y;
} Dot;

struct _MsTradeoffPlot {
    MsPanel parent_instance;
    GtkWidget *area;
    GArray *dots;
};

G_DEFINE_FINAL_TYPE(MsTradeoffPlot, ms_tradeoff_plot, MS_TYPE_PANEL)

/* Sizes span sixteen times, so they are plotted by their logarithm. */
typedef struct {
    double bar, low, high, least, most, width, height;
} Axes;

static Dot *dot_at(MsTradeoffPlot *self, guint index)
{
    return &g_array_index(self->dots, Dot, index);
}

static gboolean by_download(const MsDocument *document)
{
    return document->recipe.encode.rdo > 0;
}

static void gather_dots(MsTradeoffPlot *self, const MsScene *scene)
{
    MsDocument *document = scene->document;
    g_autoptr(GArray) points = ms_document_get_points(document);
    for (guint i = 0; i < points->len; i++) {
        const MsPoint *point = &g_array_index(points, MsPoint, i);
        if (isnan(ms_outcome_score(point->outcome)))
            continue;
        Dot dot = {point->variant, point->outcome->recipe.encode.rdo,
                   ms_format_takes_rdo(point->variant.format) && point->rdo != document->recipe.encode.rdo,
                   .bytes = by_download(document) ? point->outcome->download
                                                  : ms_shape_size(&point->outcome->candidate->shape),
                   .score = ms_outcome_score(point->outcome)};
        dot.starred = !dot.other_strength && ms_document_is_starred(document, dot.variant);
        dot.on_view = ms_document_find_column(document, dot.variant) >= 0;
        if (dot.bytes > 0)
            g_array_append_val(self->dots, dot);
    }
}

static Axes fit_axes(MsTradeoffPlot *self, double bar, int width, int height)
{
    Axes axes = {bar, bar, bar, INFINITY, 0, width, height};
    gboolean exact = FALSE;
    for (guint i = 0; i < self->dots->len; i++) {
        const Dot *dot = dot_at(self, i);
        exact |= dot->score >= MS_UNSEEN_DB;
        axes.least = MIN(axes.least, log2((double)dot->bytes) - MARGIN);
        axes.most = MAX(axes.most, log2((double)dot->bytes) + 2 * MARGIN);
        axes.low = MIN(axes.low, dot->score);
        axes.high = dot->score >= MS_UNSEEN_DB ? axes.high : MAX(axes.high, dot->score);
    }
    axes.low = floor(axes.low - 1);
    axes.high = ceil(axes.high + (exact ? EXACT_LEAD : 1));
    return axes;
}

static double x_of(const Axes *axes, double doublings)
{
    return LEFT + (axes->width - LEFT - RIGHT) * (doublings - axes->least) / (axes->most - axes->least);
}

static double y_of(const Axes *axes, double score)
{
    return TOP +
           (axes->height - TOP - BOTTOM) * (axes->high - MIN(score, axes->high)) / (axes->high - axes->low);
}

static void rule(cairo_t *cr, const Axes *axes, double score)
{
    cairo_rectangle(cr, LEFT, round(y_of(axes, score)), axes->width - LEFT - RIGHT, 1);
    cairo_fill(cr);
}

static void draw_axes(GtkWidget *area, cairo_t *cr, const Axes *axes, const char *name)
{
    static const int steps[] = {2, 5, 10, 20, 50};
    const int *step = steps;
    while (*step < 50 && y_of(axes, axes->high - *step) - TOP < 1.5 * LINE_HEIGHT)
        step++;
    for (int score = (int)ceil(axes->low / *step) * *step; score <= axes->high; score += *step) {
        ms_chart_ink(cr, area, 0.1);
        rule(cr, axes, score);
        ms_chart_ink(cr, area, 0.6);
        if (y_of(axes, score) < axes->height - BOTTOM - LINE_HEIGHT / 2.0)
            ms_chart_text(cr, area, LEFT - 4, y_of(axes, score), 1, ms_text(_("%d dB"), score).text);
    }
    ms_chart_ink(cr, area, 0.6);
    double foot = axes->height - BOTTOM / 2.0 + 2, named = ms_chart_text(cr, area, 0, foot, 0, name);
    int stride = (int)ceil(TICK_SPACING / (x_of(axes, 1) - x_of(axes, 0)));
    for (int doublings = (int)ceil(axes->least); x_of(axes, doublings) < axes->width - TICK_SPACING / 2.0;
         doublings += stride)
        if (x_of(axes, doublings) > named + TICK_SPACING / 2.0)
            ms_chart_text(cr, area, x_of(axes, doublings), foot, 0.5,
                          ms_text_bytes((guint64)exp2(doublings)).text);
    ms_chart_ink(cr, area, 0.3);
    rule(cr, axes, axes->low);
    cairo_set_source_rgba(cr, 0.15, 0.7, 0.42, 0.13);
    cairo_rectangle(cr, LEFT, TOP, axes->width - LEFT - RIGHT, round(y_of(axes, axes->bar)) - TOP);
    cairo_fill(cr);
    cairo_set_source_rgba(cr, 0.15, 0.7, 0.42, 0.8);
    rule(cr, axes, axes->bar);
}

static void ink_on_view(cairo_t *cr, double alpha)
{
    cairo_set_source_rgba(cr, 0.21, 0.52, 0.89, alpha);
}

/* To the same format's next strength, and to its next size. */
static void draw_links(MsTradeoffPlot *self, cairo_t *cr, const Dot *dot)
{
    const Dot *stronger = NULL;
    for (guint i = 0; i < self->dots->len; i++) {
        const Dot *other = dot_at(self, i);
        MsVariant halved = {dot->variant.target, dot->variant.format, dot->variant.halvings + 1};
        if (ms_variant_equal(other->variant, dot->variant) && other->rdo > dot->rdo &&
            (!stronger || other->rdo < stronger->rdo))
            stronger = other;
        if (!ms_variant_equal(other->variant, halved) || other->other_strength || dot->other_strength)
            continue;
        ms_chart_ink(cr, self->area, 0.2);
        cairo_move_to(cr, dot->x, dot->y);
        cairo_line_to(cr, other->x, other->y);
        cairo_stroke(cr);
    }
    if (!stronger)
        return;
    ink_on_view(cr, 0.8);
    cairo_move_to(cr, dot->x, dot->y);
    cairo_line_to(cr, stronger->x, stronger->y);
    cairo_stroke(cr);
}

static void draw_dot(GtkWidget *area, cairo_t *cr, const Dot *dot)
{
    gboolean minor = dot->other_strength || (dot->variant.halvings && !dot->on_view);
    ms_chart_ink(cr, area, 0.5);
    if (dot->on_view)
        ink_on_view(cr, 1);
    if (dot->starred)
        cairo_set_source_rgb(cr, 0.9, 0.65, 0.04);
    else
        cairo_arc(cr, dot->x, dot->y, minor ? RADIUS * 0.6 : RADIUS, 0, 2 * G_PI);
    for (int i = 0; dot->starred && i < 10; i++)
        cairo_line_to(cr, dot->x + sin(i * G_PI / 5) * RADIUS * (i % 2 ? 0.9 : 2),
                      dot->y - cos(i * G_PI / 5) * RADIUS * (i % 2 ? 0.9 : 2));
    cairo_fill(cr);
}

static MsText label_of(const Dot *dot)
{
    const MsFormat *format = dot->variant.format;
    const char *size = dot->variant.halvings == 1 ? "½" : dot->variant.halvings ? "¼" : "";
    if (dot->other_strength)
        return ms_text("%d", dot->rdo);
    if (*size && !dot->on_view)
        return ms_text("%s", size);
    int skipped = format->family == MS_FAMILY_ASTC ? (int)strlen("ASTC ") : 0;
    return ms_text("%.*s%s%s", (int)ms_format_short_label_length(format) - skipped, format->label + skipped,
                   *size ? " " : "", size);
}

/* Beside the dot, at the first of a few places that is free of other dots and labels. */
static void draw_label(GtkWidget *area, cairo_t *cr, const Dot *dot, GArray *taken)
{
    MsText text = label_of(dot);
    int width = (int)ms_chart_text(NULL, area, 0, 0, 0, text.text);
    for (int attempt = 0; attempt < 6; attempt++) {
        int lift = attempt < 2 ? 0 : attempt < 4 ? -LINE_HEIGHT * 2 / 3 : LINE_HEIGHT * 2 / 3;
        GdkRectangle place = {(int)dot->x + (attempt % 2 ? -RADIUS - 4 - width : RADIUS + 4),
                              (int)dot->y + lift - LINE_HEIGHT / 2 + 1, width, LINE_HEIGHT - 2};
        gboolean clear = place.x > LEFT && place.y >= 0 && place.x + width < gtk_widget_get_width(area) &&
                         place.y + place.height < gtk_widget_get_height(area) - BOTTOM + RADIUS;
        for (guint i = 0; clear && i < taken->len; i++)
            clear = !gdk_rectangle_intersect(&place, &g_array_index(taken, GdkRectangle, i), NULL);
        if (clear) {
            ms_chart_text(cr, area, place.x, dot->y + lift, 0, text.text);
            g_array_append_val(taken, place);
            return;
        }
    }
}

/* Platforms that share a format have their dots in one place, and smaller sizes score much alike. */
static gboolean repeats(MsTradeoffPlot *self, const Dot *dot)
{
    for (const Dot *earlier = dot_at(self, 0); earlier < dot; earlier++)
        if (hypot(earlier->x - dot->x, earlier->y - dot->y) < LINE_HEIGHT &&
            g_str_equal(label_of(earlier).text, label_of(dot).text))
            return TRUE;
    return FALSE;
}

/* Where room is short, the stars and what is on view get their labels first. */
static void draw_labels(MsTradeoffPlot *self, cairo_t *cr)
{
    g_autoptr(GArray) taken = g_array_new(FALSE, FALSE, sizeof(GdkRectangle));
    for (guint i = 0; i < self->dots->len; i++) {
        const Dot *dot = dot_at(self, i);
        /* A label that sat right on another dot would be read as that one's. */
        int across = dot->starred ? 2 * RADIUS : RADIUS + 2, up = RADIUS + 2;
        GdkRectangle place = {(int)dot->x - across, (int)dot->y - up, 2 * across, 2 * up};
        g_array_append_val(taken, place);
    }
    for (int round = 0; round < 2; round++) {
        ms_chart_ink(cr, self->area, round ? 0.65 : 1);
        for (guint i = 0; i < self->dots->len; i++) {
            const Dot *dot = dot_at(self, i);
            if ((dot->starred || (dot->on_view && !dot->other_strength)) != round && !repeats(self, dot))
                draw_label(self->area, cr, dot, taken);
        }
    }
}

static void draw(GtkDrawingArea *drawing_area, cairo_t *cr, int width, int height, gpointer data)
{
    MsTradeoffPlot *self = data;
    const MsScene *scene = ms_panel_get_scene(self);
    g_array_set_size(self->dots, 0);
    if (scene && scene->document->base)
        gather_dots(self, scene);
    if (!scene || self->dots->len == 0)
        return;
    Axes axes = fit_axes(self, ms_bar_for(scene->document->base, &scene->document->recipe.choose).score,
                         width, height);
    draw_axes(self->area, cr, &axes, by_download(scene->document) ? _("Download") : _("Memory"));
    for (guint i = 0; i < self->dots->len; i++) {
        dot_at(self, i)->x = x_of(&axes, log2((double)dot_at(self, i)->bytes));
        dot_at(self, i)->y = y_of(&axes, dot_at(self, i)->score);
    }
    cairo_set_line_width(cr, 1.25);
    for (guint i = 0; i < self->dots->len; i++)
        draw_links(self, cr, dot_at(self, i));
    for (int stars = 0; stars < 2; stars++)
        for (guint i = 0; i < self->dots->len; i++)
            if (dot_at(self, i)->starred == stars)
                draw_dot(self->area, cr, dot_at(self, i));
    draw_labels(self, cr);
}

static const Dot *dot_near(MsTradeoffPlot *self, double x, double y)
{
    const Dot *nearest = NULL;
    for (guint i = 0; i < self->dots->len; i++) {
        const Dot *dot = dot_at(self, i);
        if (hypot(dot->x - x, dot->y - y) < (nearest ? hypot(nearest->x - x, nearest->y - y) : 5 * RADIUS))
            nearest = dot;
    }
    return nearest;
}

static void on_pressed(MsTradeoffPlot *self, int presses, double x, double y)
{
    const Dot *dot = dot_near(self, x, y);
    if (dot && dot->other_strength)
        gtk_widget_activate_action(GTK_WIDGET(self), "inspect.set", "(ss)", "rdo",
                                   ms_text("%d", dot->rdo).text);
    else if (dot)
        ms_document_show(ms_panel_get_scene(self)->document, dot->variant);
}

static gboolean on_query_tooltip(MsTradeoffPlot *self, int x, int y, gboolean by_keyboard,
                                 GtkTooltip *tooltip)
{
    const Dot *dot = dot_near(self, x, y);
    if (!dot)
        return FALSE;
    MsText text = ms_text("%s", ms_variant_name(dot->variant));
    if (dot->rdo)
        ms_text_add(&text, _("strength %d"), dot->rdo);
    ms_text_add(&text, "%s", ms_text_psnr(dot->score).text);
    ms_text_add(&text, "%s", ms_text_bytes(dot->bytes).text);
    gtk_tooltip_set_text(tooltip, text.text);
    return TRUE;
}

static void ms_tradeoff_plot_refresh(MsPanel *panel, const MsScene *scene)
{
    gtk_widget_queue_draw(MS_TRADEOFF_PLOT(panel)->area);
}

static void ms_tradeoff_plot_finalize(GObject *object)
{
    g_array_unref(MS_TRADEOFF_PLOT(object)->dots);
    G_OBJECT_CLASS(ms_tradeoff_plot_parent_class)->finalize(object);
}

static void ms_tradeoff_plot_class_init(MsTradeoffPlotClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = ms_tradeoff_plot_finalize;
    MS_PANEL_CLASS(klass)->refresh = ms_tradeoff_plot_refresh;
}

static void ms_tradeoff_plot_init(MsTradeoffPlot *self)
{
    self->area = g_object_new(GTK_TYPE_DRAWING_AREA, "has-tooltip", TRUE, "accessible-role",
                              GTK_ACCESSIBLE_ROLE_IMG, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->area), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _("Size against score of each format"), -1);
    g_signal_connect_swapped(self->area, "query-tooltip", G_CALLBACK(on_query_tooltip), self);
    gtk_widget_add_controller(self->area, g_object_connect(gtk_gesture_click_new(), "swapped-signal::pressed",
                                                           on_pressed, self, NULL));
    adw_bin_set_child(ADW_BIN(self), self->area);
    self->dots = g_array_new(FALSE, FALSE, sizeof(Dot));
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self->area), draw, self, NULL);
}
