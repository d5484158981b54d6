#include "ui/sidebar/probe_panel.h"

#include "ui/model/worst.h"
#include "ui/paint/soft_painter.h"

struct _MsProbePanel {
    MsPanel parent_instance;
    GtkWidget *hint, *texel_group, *block_group, *region_group, *clear_region, *original_side,
        *original_loupe, *loupe, *palette;
    GtkLabel *position, *rank, *loupe_name, *mode, *palette_title, *region_title;
    GtkGrid *values, *endpoints, *region;
};

G_DEFINE_FINAL_TYPE(MsProbePanel, ms_probe_panel, MS_TYPE_PANEL)

static guint32 shown_color(const MsScene *scene, const float rgba[4], MsSample sample)
{
    Look look = ms_scene_look(scene);
    look.lit = 0;
    look.exposure *= (float)(sample == MS_SAMPLE_F32);
    return ms_soft_shade(&look, rgba);
}

/* An endpoint's colour matters even where its alpha would hide it. */
static guint32 swatch_color(const MsScene *scene, const float rgba[4], MsSample sample)
{
    gboolean shows_alpha = scene->options->solo == 4;
    return shown_color(scene, (const float[]){rgba[0], rgba[1], rgba[2], shows_alpha ? rgba[3] : 1}, sample);
}

static void draw_loupe(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
    MsProbePanel *self = data;
    const MsScene *scene = ms_panel_get_scene(self);
    MsProbe probe;
    if (!scene || !ms_scene_probe(scene, &probe))
        return;
    const MsPlane *plane = GTK_WIDGET(area) == self->original_loupe ? probe.original : probe.plane;
    MsRegion block = probe.block;
    int side = MIN(width / block.width, height / block.height), margin = (width - side * block.width) / 2;
    cairo_translate(cr, margin - block.x * side, -block.y * side);
    for (int y = MAX(block.y, 0); plane && y < MIN(block.y + block.height, plane->height); y++) {
        for (int x = block.x; x < MIN(block.x + block.width, plane->width); x++) {
            float rgba[4];
            ms_texel_read(plane, x, y, rgba);
            ms_chart_fill(cr, shown_color(scene, rgba, ms_texel_sample(plane)), x * side, y * side, side,
                          side);
        }
    }
    cairo_set_line_width(cr, 1);
    for (int ring = 0; ring < 2; ring++) {
        cairo_set_source_rgb(cr, ring, ring, ring);
        cairo_rectangle(cr, probe.spot.x * side + ring + 0.5, probe.spot.y * side + ring + 0.5,
                        side - 2 * ring - 1, side - 2 * ring - 1);
        cairo_stroke(cr);
    }
}

static const MsBlockInsides *insides_of(const MsScene *scene, const MsProbe *probe)
{
    const MsAnswer *answer = scene->columns[probe->column].answers[MS_TOPIC_BLOCK];
    return answer && !answer->error && scene->columns[probe->column].blocks ? &answer->insides : NULL;
}

static void draw_palette(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer self)
{
    const MsScene *scene = ms_panel_get_scene(self);
    MsProbe probe;
    if (!scene || !ms_scene_probe(scene, &probe) || !insides_of(scene, &probe))
        return;
    const MsColors *palette = &insides_of(scene, &probe)->palette;
    MsSample sample = scene->columns[probe.column].blocks->shape.format->sample;
    int side = height;
    while (side > 3 && width / side * (height / side) < palette->count)
        side--;
    for (int i = 0, across = MAX(width / side, 1); i < palette->count; i++) {
        int row = i / across;
        ms_chart_fill(cr, swatch_color(scene, palette->rgba[i], sample), i % across * side, row * side,
                      side - 1, side - 1);
    }
}

static void show_values(MsProbePanel *self, const MsScene *scene, const MsProbe *probe)
{
    const char *const names[] = {_("Red"), _("Green"), _("Blue"), _("Alpha")};
    const MsPlane *planes[2] = {probe->original, probe->plane};
    float rgba[2][4] = {0};
    for (int i = 0; i < 2; i++)
        if (planes[i])
            ms_texel_read(planes[i], probe->spot.x, probe->spot.y, rgba[i]);
    gboolean both = planes[0] && planes[1];
    ms_table_set_row(self->values, 0, "", planes[0] ? _("Original") : "", planes[1] ? _("Decoded") : "",
                     both ? _("Difference") : "", NULL);
    for (int c = 0; c < 4; c++) {
        MsText texts[3] = {0};
        for (int i = 0; i < 2; i++)
            if (planes[i])
                texts[i] = ms_text_sample(rgba[i][c], ms_texel_sample(planes[i]), FALSE);
        if (both)
            texts[2] = ms_text_sample(rgba[1][c] - rgba[0][c],
                                      MAX(ms_texel_sample(planes[0]), ms_texel_sample(planes[1])), TRUE);
        ms_table_set_row(self->values, c + 1, names[c], texts[0].text, texts[1].text, texts[2].text, NULL);
    }
}

/* A square of the colour, then its values. */
static char *endpoint_markup(const MsScene *scene, const MsFormat *format, const float rgba[4])
{
    GString *markup = g_string_new(NULL);
    for (int c = 0; c < 4; c++)
        if (format->channels >> c & 1 && (c < 3 || scene->analysis.needed & MS_ALPHA))
            g_string_append_printf(markup, "%s ", ms_text_sample(rgba[c], format->sample, FALSE).text);
    g_string_append_printf(markup, "<span background='#%06x'>\u2003</span>",
                           swatch_color(scene, rgba, format->sample) & 0xffffff);
    return g_string_free(markup, FALSE);
}

static void show_insides(MsProbePanel *self, const MsScene *scene, const MsProbe *probe)
{
    const MsBlockInsides *insides = insides_of(scene, probe);
    gtk_widget_set_visible(self->block_group, insides != NULL);
    if (!insides)
        return;
    gtk_label_set_label(self->mode, insides->mode);
    gtk_label_set_label(self->palette_title, insides->whole_palette ? _("Palette") : _("Colours used"));
    int pairs = MIN(insides->endpoints.count / 2, 4);
    for (int pair = 0; pair < pairs; pair++) {
        ms_table_set_row(self->endpoints, pair, pair ? "" : _("Endpoints"), "", "", NULL);
        for (int end = 0; end < 2; end++) {
            g_autofree char *markup =
                endpoint_markup(scene, scene->columns[probe->column].blocks->shape.format,
                                insides->endpoints.rgba[2 * pair + end]);
            /* The square is a space, and a label that wraps before one is wider with room than without. */
            g_object_set(gtk_grid_get_child_at(self->endpoints, end + 1, pair), "wrap", FALSE, "use-markup",
                         TRUE, "label", markup, NULL);
        }
    }
    ms_table_truncate(self->endpoints, pairs);
    gtk_widget_queue_draw(self->palette);
}

static void show_texel(MsProbePanel *self, const MsScene *scene, const MsProbe *probe)
{
    int rank = ms_scene_worst_rank(scene);
    const MsAnswer *worst = ms_column_answer(&scene->columns[scene->active], MS_TOPIC_WORST);
    MsText position = ms_text(_("Texel %d, %d"), probe->spot.x, probe->spot.y);
    if (scene->shape.faces == 6)
        ms_text_add(&position, "%s", ms_face_label(probe->spot.slice % 6));
    gtk_label_set_label(self->position, position.text);
    ms_show_text(self->rank, rank && !scene->marks.hovering
                                 ? ms_text(_("Worst block %d · RMS %.1f"), rank,
                                           g_array_index(worst->worst, MsBadBlock, rank - 1).error)
                                       .text
                                 : NULL);
    gtk_label_set_label(self->loupe_name, ms_scene_name(scene, probe->column));
    gtk_widget_set_visible(self->original_side, !scene->alone);
    gtk_widget_queue_draw(self->original_loupe);
    gtk_widget_queue_draw(self->loupe);
    show_values(self, scene, probe);
    show_insides(self, scene, probe);
}

static MsMetrics region_metrics(const MsScene *scene, int column)
{
    const MsAnswer *answer = scene->columns[column].answers[MS_TOPIC_REGION];
    return answer && !answer->error ? answer->metrics : MS_METRICS_NONE;
}

/* Of the dragged region, or else of the whole level. */
static void show_figures(MsProbePanel *self, const MsScene *scene)
{
    int slice;
    MsRegion region;
    gboolean has_region = ms_scene_region(scene, &slice, &region),
             angles = scene->analysis.role == MS_ROLE_NORMAL;
    gtk_widget_set_visible(self->region_group, !scene->alone);
    gtk_widget_set_visible(self->clear_region, has_region);
    gtk_label_set_label(
        self->region_title,
        has_region
            ? ms_text(_("Region %d × %d at %d, %d"), region.width, region.height, region.x, region.y).text
            : _("Whole Picture"));
    ms_table_set_row(self->region, 0, "", _("Score"), _("PSNR"), _("SSIM"),
                     angles ? _("Mean °") : _("Largest"), NULL);
    for (int column = 0; column < scene->column_count; column++) {
        MsMetrics metrics = has_region ? region_metrics(scene, column) : ms_scene_metrics(scene, column);
        ms_table_set_row(
            self->region, column + 1, ms_scene_name(scene, column), ms_text_score(metrics.score).text,
            ms_text_number(metrics.psnr, 2).text, ms_text_number(metrics.ssim, 4).text,
            ms_text_number(angles ? metrics.angle_mean : metrics.max_error, angles ? 2 : 0).text, NULL);
        gtk_label_set_ellipsize(GTK_LABEL(gtk_grid_get_child_at(self->region, 0, column + 1)),
                                PANGO_ELLIPSIZE_MIDDLE);
        for (int figure = 1; figure <= 4; figure++)
            gtk_label_set_wrap(GTK_LABEL(gtk_grid_get_child_at(self->region, figure, column + 1)), FALSE);
    }
    ms_table_truncate(self->region, scene->column_count + 1);
}

/* SSIM takes about as long as encoding, so it is measured only while it can be read. */
static void on_mapped(MsProbePanel *self)
{
    g_object_set(ms_panel_get_inspection(self)->view, "details", gtk_widget_get_mapped(GTK_WIDGET(self)),
                 NULL);
}

static void ms_probe_panel_refresh(MsPanel *panel, const MsScene *scene)
{
    MsProbePanel *self = MS_PROBE_PANEL(panel);
    MsProbe probe;
    gboolean probing = ms_scene_probe(scene, &probe);
    gtk_widget_set_visible(self->texel_group, probing);
    gtk_widget_set_visible(self->hint, !probing);
    if (probing)
        show_texel(self, scene, &probe);
    show_figures(self, scene);
}

static void ms_probe_panel_class_init(MsProbePanelClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    MS_PANEL_CLASS(klass)->interests = MS_CHANGE_POINTING;
    MS_PANEL_CLASS(klass)->refresh = ms_probe_panel_refresh;
    gtk_widget_class_set_template_from_resource(widget_class, MS_RESOURCES "/sidebar/probe_panel.ui");
    gtk_widget_class_bind_template_child(widget_class, MsProbePanel, hint);
    gtk_widget_class_bind_template_child(widget_class, MsProbePanel, texel_group);
    gtk_widget_class_bind_template_child(widget_class, MsProbePanel, block_group);
    gtk_widget_class_bind_template_child(widget_class, MsProbePanel, region_group);
    gtk_widget_class_bind_template_child(widget_class, MsProbePanel, clear_region);
    gtk_widget_class_bind_template_child(widget_class, MsProbePanel, original_side);
    gtk_widget_class_bind_template_child(widget_class, MsProbePanel, original_loupe);
    gtk_widget_class_bind_template_child(widget_class, MsProbePanel, loupe);
    gtk_widget_class_bind_template_child(widget_class, MsProbePanel, palette);
    gtk_widget_class_bind_template_child(widget_class, MsProbePanel, position);
    gtk_widget_class_bind_template_child(widget_class, MsProbePanel, rank);
    gtk_widget_class_bind_template_child(widget_class, MsProbePanel, loupe_name);
    gtk_widget_class_bind_template_child(widget_class, MsProbePanel, mode);
    gtk_widget_class_bind_template_child(widget_class, MsProbePanel, palette_title);
    gtk_widget_class_bind_template_child(widget_class, MsProbePanel, region_title);
    gtk_widget_class_bind_template_child(widget_class, MsProbePanel, values);
    gtk_widget_class_bind_template_child(widget_class, MsProbePanel, endpoints);
    gtk_widget_class_bind_template_child(widget_class, MsProbePanel, region);
}

static void ms_probe_panel_init(MsProbePanel *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    g_object_connect(self, "signal-after::map", on_mapped, NULL, "signal-after::unmap", on_mapped, NULL,
                     NULL);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self->original_loupe), draw_loupe, self, NULL);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self->loupe), draw_loupe, self, NULL);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self->palette), draw_palette, self, NULL);
}
