#include "ui/stage/pane_marks.h"

#include "ui/panel/pen.h"

#define LEAST_GRID_PIXELS 8

static const GdkRGBA white = {1, 1, 1, 1}, faint = {1, 1, 1, 0.3f}, dark = {0, 0, 0, 0.3f},
                     blue = {0.38f, 0.75f, 1, 1}, yellow = {1, 0.85f, 0.25f, 1};

static const MsScene *scene_of(const MsPen *pen)
{
    return ms_panel_get_scene(pen->widget);
}

static float scale_of(const MsPen *pen)
{
    return (float)gtk_widget_get_scale_factor(pen->widget);
}

static graphene_point_t corner(const MsPen *pen, MsSpot spot)
{
    double x, y;
    ms_place_position(scene_of(pen)->place, &scene_of(pen)->shape, spot, &x, &y);
    ms_camera_to_pixels(&scene_of(pen)->camera, &x, &y);
    return (graphene_point_t){(float)ms_first_pixel(x) / scale_of(pen),
                              (float)ms_first_pixel(y) / scale_of(pen)};
}

/* From inside a cube, a rectangle is seen askew, and its far edges may belong to another face. */
static graphene_rect_t bounds_inside(const MsPen *pen, int slice, MsRegion region)
{
    const MsScene *scene = scene_of(pen);
    graphene_point_t middle =
        corner(pen, (MsSpot){slice, region.x + region.width / 2, region.y + region.height / 2});
    float texel = (float)ldexp(scene->camera.zoom, scene->place.level) / scale_of(pen),
          odd = region.width % 2 * texel / 2;
    float width = roundf(texel * (float)region.width), height = roundf(texel * (float)region.height);
    return GRAPHENE_RECT_INIT(roundf(middle.x + odd - width / 2), roundf(middle.y + odd - height / 2), width,
                              height);
}

static graphene_rect_t bounds_of(const MsPen *pen, int slice, MsRegion region)
{
    if (scene_of(pen)->camera.inside)
        return bounds_inside(pen, slice, region);
    graphene_point_t from = corner(pen, (MsSpot){slice, region.x, region.y});
    graphene_point_t to = corner(pen, (MsSpot){slice, region.x + region.width, region.y + region.height});
    return GRAPHENE_RECT_INIT(from.x, from.y, to.x - from.x, to.y - from.y);
}

/* A light line beside a dark one shows on any picture. */
static void draw_grid(const MsPen *pen, int column, int slice)
{
    const MsScene *scene = scene_of(pen);
    MsRegion all = {0, 0, ms_level_side(scene->shape.width, scene->place.level),
                    ms_level_side(scene->shape.height, scene->place.level)};
    graphene_rect_t seen = bounds_of(pen, slice, all);
    int across, down;
    ms_scene_block_size(scene, column, &across, &down);
    float line = 1 / scale_of(pen);
    if (seen.size.width / (float)all.width * (float)across < LEAST_GRID_PIXELS ||
        !graphene_rect_intersection(&seen, &GRAPHENE_RECT_INIT(0, 0, pen->width, pen->height), &seen))
        return;
    for (int i = 0; i < MAX(all.width / across, all.height / down) + 1; i++) {
        graphene_point_t at = corner(pen, (MsSpot){slice, i * across, i * down});
        for (int side = 0; side < 2; side++) {
            if (at.x > seen.origin.x && at.x < seen.origin.x + seen.size.width)
                ms_pen_fill(pen, side ? &dark : &faint, at.x - line * side, seen.origin.y, line,
                            seen.size.height);
            if (at.y > seen.origin.y && at.y < seen.origin.y + seen.size.height)
                ms_pen_fill(pen, side ? &dark : &faint, seen.origin.x, at.y - line * side, seen.size.width,
                            line);
        }
    }
}

static void draw_probe(const MsPen *pen, int column)
{
    const MsScene *scene = scene_of(pen);
    MsProbe probe;
    if (ms_scene_probe(scene, &probe)) {
        graphene_rect_t texel =
            bounds_of(pen, probe.spot.slice, (MsRegion){probe.spot.x, probe.spot.y, 1, 1});
        float grow = MIN(texel.size.width - 5, 0) / 2;
        ms_pen_outline(pen, &white, *graphene_rect_inset(&texel, floorf(grow), floorf(grow)));
    }
    MsSpot pin;
    if (!scene->marks.pinned ||
        !ms_place_locate(scene->place, &scene->shape, scene->marks.pin_x, scene->marks.pin_y, &pin))
        return;
    int width, height;
    ms_scene_block_size(scene, column, &width, &height);
    ms_pen_outline(
        pen, &yellow,
        bounds_of(pen, pin.slice, (MsRegion){pin.x / width * width, pin.y / height * height, width, height}));
}

static void draw_region(const MsPen *pen, int column, gboolean heat)
{
    int slice;
    MsRegion region;
    if (!ms_scene_region(scene_of(pen), &slice, &region))
        return;
    graphene_rect_t bounds = bounds_of(pen, slice, region);
    ms_pen_outline(pen, &blue, bounds);
    const MsAnswer *answer = ms_scene_column(scene_of(pen), column)->answers[MS_TOPIC_REGION];
    MsText text = answer && !answer->error ? ms_text_psnr(answer->metrics.score)
                                           : ms_text("%d × %d", region.width, region.height);
    if (!heat &&
        graphene_rect_intersection(&bounds, &GRAPHENE_RECT_INIT(0, 0, pen->width, pen->height), NULL))
        ms_pen_caption(pen, text.text, bounds.origin.x - 2, bounds.origin.y - 5, 0, 1);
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
        return _("It differs from the original in shape, layers or range, so there is no heatmap");
    return NULL;
}

void ms_pane_draw_marks(MsPane *pane, GtkSnapshot *snapshot, gboolean heat, gboolean named)
{
    const MsScene *scene = ms_panel_get_scene(pane);
    MsPen pen = ms_pen_for(GTK_WIDGET(pane), snapshot);
    int column = ms_pane_column_at(pane, G_MAXINT);
    for (int face = 0; scene->options->grid && !scene->camera.inside && face < ms_place_faces(scene->place);
         face++)
        draw_grid(&pen, column, scene->place.slice + face);
    draw_region(&pen, column, heat);
    draw_probe(&pen, column);

    float wipe = (float)ms_pane_get_wipe(pane) / scale_of(&pen), reach = MIN(pen.width, pen.height) / 2;
    if (wipe >= 0) {
        ms_pen_wipe(&pen, wipe);
        ms_pen_caption(&pen, ms_scene_name(scene, MS_ORIGINAL), 0, 0, 0, 0);
    }
    if (named || (scene->options->show_original && !heat && !scene->alone))
        ms_pen_caption(&pen, ms_scene_name(scene, column), pen.width, 0, 1, 0);
    if (ms_scene_is_lit(scene) && !heat)
        ms_pen_disc(&pen, &yellow, pen.width / 2 + reach * (float)scene->options->light_x,
                    pen.height / 2 - reach * (float)scene->options->light_y, 9);
    if (excuse(scene, column, heat))
        ms_pen_caption(&pen, excuse(scene, column, heat), pen.width / 2, pen.height / 2, 0.5f, 0.5f);
}
