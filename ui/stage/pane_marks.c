#include "ui/stage/pane_marks.h"

#define LEAST_GRID_PIXELS 8

static const GdkRGBA white = {1, 1, 1, 1}, shadow = {0, 0, 0, 0.7f}, faint = {1, 1, 1, 0.3f},
                     dark = {0, 0, 0, 0.3f}, blue = {0.38f, 0.75f, 1, 1}, yellow = {1, 0.85f, 0.25f, 1};

/* Lengths here are the widget's, so they are device pixels over `scale`. */
typedef struct {
    MsPane *pane;
    GtkSnapshot *snapshot;
    const MsScene *scene;
    float scale, width, height;
} Pen;

static void fill(const Pen *pen, const GdkRGBA *color, float x, float y, float width, float height)
{
    gtk_snapshot_append_color(pen->snapshot, color, &GRAPHENE_RECT_INIT(x, y, width, height));
}

static void fill_rounded(const Pen *pen, const GdkRGBA *color, graphene_rect_t bounds, float radius)
{
    GskRoundedRect shape;
    gtk_snapshot_push_rounded_clip(pen->snapshot, gsk_rounded_rect_init_from_rect(&shape, &bounds, radius));
    gtk_snapshot_append_color(pen->snapshot, color, &bounds);
    gtk_snapshot_pop(pen->snapshot);
}

static void disc(const Pen *pen, const GdkRGBA *color, float x, float y, float radius)
{
    fill_rounded(pen, &shadow,
                 GRAPHENE_RECT_INIT(x - radius - 1, y - radius - 1, 2 * radius + 2, 2 * radius + 2),
                 radius + 1);
    fill_rounded(pen, color, GRAPHENE_RECT_INIT(x - radius, y - radius, 2 * radius, 2 * radius), radius);
}

/* Outside the rectangle, so that it hides none of the texels meant. */
static void outline(const Pen *pen, const GdkRGBA *color, graphene_rect_t bounds)
{
    for (int ring = 0; ring < 2; ring++) {
        const GdkRGBA ink = ring ? shadow : *color;
        GskRoundedRect shape;
        graphene_rect_inset(&bounds, -1, -1);
        gtk_snapshot_append_border(pen->snapshot, gsk_rounded_rect_init_from_rect(&shape, &bounds, 0),
                                   (float[]){1, 1, 1, 1}, (GdkRGBA[]){ink, ink, ink, ink});
    }
}

/* Kept inside the pane. The alignments, 0 to 1, say which point of it lies at x, y. */
static void caption(const Pen *pen, const char *text, float x, float y, float align_x, float align_y)
{
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(GTK_WIDGET(pen->pane), text);
    pango_layout_set_width(layout, (int)MAX(pen->width - 40, 40) * PANGO_SCALE);
    pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
    int width, height;
    pango_layout_get_pixel_size(layout, &width, &height);
    graphene_rect_t bounds = GRAPHENE_RECT_INIT(0, 0, width + 16, height + 8);
    bounds.origin.x =
        roundf(MAX(MIN(x - align_x * bounds.size.width, pen->width - bounds.size.width - 8), 8));
    bounds.origin.y =
        roundf(MAX(MIN(y - align_y * bounds.size.height, pen->height - bounds.size.height - 8), 8));
    fill_rounded(pen, &shadow, bounds, 6);
    gtk_snapshot_save(pen->snapshot);
    gtk_snapshot_translate(pen->snapshot, &GRAPHENE_POINT_INIT(bounds.origin.x + 8, bounds.origin.y + 4));
    gtk_snapshot_append_layout(pen->snapshot, layout, &white);
    gtk_snapshot_restore(pen->snapshot);
}

static graphene_point_t corner(const Pen *pen, MsSpot spot)
{
    double x, y;
    ms_place_position(pen->scene->place, &pen->scene->shape, spot, &x, &y);
    ms_camera_to_pixels(&pen->scene->camera, &x, &y);
    return (graphene_point_t){(float)ms_first_pixel(x) / pen->scale, (float)ms_first_pixel(y) / pen->scale};
}

static graphene_rect_t bounds_of(const Pen *pen, int slice, MsRegion region)
{
    graphene_point_t from = corner(pen, (MsSpot){slice, region.x, region.y});
    graphene_point_t to = corner(pen, (MsSpot){slice, region.x + region.width, region.y + region.height});
    return GRAPHENE_RECT_INIT(from.x, from.y, to.x - from.x, to.y - from.y);
}

/* A light line beside a dark one shows on any picture. */
static void draw_grid(const Pen *pen, int column, int slice)
{
    const MsScene *scene = pen->scene;
    MsRegion all = {0, 0, ms_level_side(scene->shape.width, scene->place.level),
                    ms_level_side(scene->shape.height, scene->place.level)};
    graphene_rect_t seen = bounds_of(pen, slice, all);
    int across, down;
    ms_scene_block_size(scene, column, &across, &down);
    float line = 1 / pen->scale;
    if (seen.size.width / (float)all.width * (float)across < LEAST_GRID_PIXELS ||
        !graphene_rect_intersection(&seen, &GRAPHENE_RECT_INIT(0, 0, pen->width, pen->height), &seen))
        return;
    for (int i = 0; i < MAX(all.width / across, all.height / down) + 1; i++) {
        graphene_point_t at = corner(pen, (MsSpot){slice, i * across, i * down});
        for (int side = 0; side < 2; side++) {
            if (at.x > seen.origin.x && at.x < seen.origin.x + seen.size.width)
                fill(pen, side ? &dark : &faint, at.x - line * side, seen.origin.y, line, seen.size.height);
            if (at.y > seen.origin.y && at.y < seen.origin.y + seen.size.height)
                fill(pen, side ? &dark : &faint, seen.origin.x, at.y - line * side, seen.size.width, line);
        }
    }
}

static void draw_probe(const Pen *pen, int column)
{
    const MsScene *scene = pen->scene;
    MsProbe probe;
    if (ms_scene_probe(scene, &probe)) {
        graphene_rect_t texel =
            bounds_of(pen, probe.spot.slice, (MsRegion){probe.spot.x, probe.spot.y, 1, 1});
        float grow = MIN(texel.size.width - 5, 0) / 2;
        outline(pen, &white, *graphene_rect_inset(&texel, floorf(grow), floorf(grow)));
    }
    MsSpot pin;
    if (!scene->marks.pinned ||
        !ms_place_locate(scene->place, &scene->shape, scene->marks.pin_x, scene->marks.pin_y, &pin))
        return;
    int width, height;
    ms_scene_block_size(scene, column, &width, &height);
    outline(
        pen, &yellow,
        bounds_of(pen, pin.slice, (MsRegion){pin.x / width * width, pin.y / height * height, width, height}));
}

static void draw_region(const Pen *pen, int column, gboolean heat)
{
    int slice;
    MsRegion region;
    if (!ms_scene_region(pen->scene, &slice, &region))
        return;
    graphene_rect_t bounds = bounds_of(pen, slice, region);
    outline(pen, &blue, bounds);
    const MsAnswer *answer = ms_scene_column(pen->scene, column)->answers[MS_TOPIC_REGION];
    MsText text = answer && !answer->error ? ms_text_psnr(answer->metrics.psnr)
                                           : ms_text("%d × %d", region.width, region.height);
    if (!heat &&
        graphene_rect_intersection(&bounds, &GRAPHENE_RECT_INIT(0, 0, pen->width, pen->height), NULL))
        caption(pen, text.text, bounds.origin.x - 2, bounds.origin.y - 5, 0, 1);
}

static void draw_wipe(const Pen *pen, float x)
{
    fill(pen, &shadow, x - 1, 0, 2, pen->height);
    fill(pen, &white, x, 0, 1, pen->height);
    float y = roundf(pen->height / 2);
    fill_rounded(pen, &shadow, GRAPHENE_RECT_INIT(x - 7, y - 21, 15, 42), 7);
    fill_rounded(pen, &white, GRAPHENE_RECT_INIT(x - 6, y - 20, 13, 40), 6);
    fill(pen, &shadow, x - 2, y - 8, 1, 16);
    fill(pen, &shadow, x + 2, y - 8, 1, 16);
}

/* Why the pane is empty or unchanged; or NULL. */
static const char *excuse(const MsScene *scene, int number, gboolean heat)
{
    const MsColumn *column = ms_scene_column(scene, number);
    const MsOutcome *outcome = ms_scene_outcome(scene, number);
    const MsAnswer *answer = column->answers[MS_TOPIC_HEAT];
    if (outcome && outcome->error)
        return heat ? NULL : outcome->error;
    if (column->picture && !ms_place_exists(scene->place, &column->picture->shape))
        return heat ? NULL : _("This file has no such mip level or layer");
    if (answer && answer->error)
        return heat || scene->options->heat != MS_HEAT_BELOW ? answer->error : NULL;
    if (heat && column->picture && !answer && !ms_scene_can_compare(scene, number) &&
        scene->options->heat_kind != MS_MAP_PITCH)
        return _("It differs from the original in size, layers or range, so there is no heatmap");
    return NULL;
}

void ms_pane_draw_marks(MsPane *pane, GtkSnapshot *snapshot, gboolean heat, gboolean named)
{
    GtkWidget *widget = GTK_WIDGET(pane);
    const MsScene *scene = ms_panel_get_scene(pane);
    Pen pen = {pane,
               snapshot,
               scene,
               (float)gtk_widget_get_scale_factor(widget),
               (float)gtk_widget_get_width(widget),
               (float)gtk_widget_get_height(widget)};
    int column = ms_pane_column_at(pane, G_MAXINT);
    for (int face = 0; scene->options->grid && face < ms_place_faces(scene->place); face++)
        draw_grid(&pen, column, scene->place.slice + face);
    draw_region(&pen, column, heat);
    draw_probe(&pen, column);

    float wipe = (float)ms_pane_get_wipe(pane) / pen.scale, reach = MIN(pen.width, pen.height) / 2;
    if (wipe >= 0) {
        draw_wipe(&pen, wipe);
        caption(&pen, ms_scene_name(scene, MS_ORIGINAL), 0, 0, 0, 0);
    }
    if (named || (scene->options->show_original && !heat && !scene->alone))
        caption(&pen, ms_scene_name(scene, column), pen.width, 0, 1, 0);
    if (ms_scene_is_lit(scene) && !heat)
        disc(&pen, &yellow, pen.width / 2 + reach * (float)scene->options->light_x,
             pen.height / 2 - reach * (float)scene->options->light_y, 9);
    if (excuse(scene, column, heat))
        caption(&pen, excuse(scene, column, heat), pen.width / 2, pen.height / 2, 0.5f, 0.5f);
}
