#include "ui/model/scene.h"

#include "core/base/error.h"
#include "core/texture/beside.h"
#include "core/texture/rules.h"

/* Halving an odd side, or one that has to stay whole blocks, is not exact. */
#define MOST_SCALE_DRIFT 0.02

const MsColumn *ms_scene_column(const MsScene *scene, int column)
{
    return column == MS_ORIGINAL ? &scene->original : &scene->columns[column];
}

const char *ms_scene_name(const MsScene *scene, int column)
{
    if (column == MS_ORIGINAL || column >= scene->column_count)
        return _("Original");
    MsVariant variant = scene->document->columns[column];
    return variant.format ? ms_variant_name(variant) : scene->document->rival->name;
}

const MsOutcome *ms_scene_outcome(const MsScene *scene, int column)
{
    if (column == MS_ORIGINAL || column >= scene->column_count)
        return NULL;
    return ms_document_get_outcome(scene->document, scene->document->columns[column]);
}

static gboolean is_real(const MsShape *shape)
{
    return shape->format->sample == MS_SAMPLE_F32;
}

static gboolean has_place(const MsScene *scene, const MsImage *image)
{
    return image && ms_place_exists(scene->place, &image->shape) &&
           image->shape.width == scene->shape.width && image->shape.height == scene->shape.height;
}

gboolean ms_scene_can_compare(const MsScene *scene, int column)
{
    const MsImage *picture = ms_scene_column(scene, column)->picture;
    return column != MS_ORIGINAL && !scene->alone && has_place(scene, picture) &&
           has_place(scene, scene->original.picture) && is_real(&picture->shape) == is_real(&scene->shape) &&
           ms_shape_slices(&picture->shape, scene->place.level) ==
               ms_shape_slices(&scene->shape, scene->place.level);
}

/* Encoding has measured the top level already, unless the blocks were copied. */
static const MsOutcome *measured_by_encoding(const MsScene *scene, int column)
{
    const MsOutcome *outcome = ms_scene_outcome(scene, column);
    gboolean applies = scene->place.level == 0 && !ms_scene_column(scene, column)->gpu_picture;
    return applies && !isnan(ms_outcome_metrics(outcome)->score) ? outcome : NULL;
}

MsMetrics ms_scene_metrics(const MsScene *scene, int column)
{
    const MsAnswer *answer = ms_column_answer(ms_scene_column(scene, column), MS_TOPIC_LEVEL);
    const MsOutcome *outcome = measured_by_encoding(scene, column);
    /* A smaller picture's other figures were of that picture, and not of the original. */
    MsMetrics metrics =
        answer ? answer->metrics : *ms_outcome_metrics(outcome && outcome->redrawn ? NULL : outcome);
    if (outcome)
        metrics.score = ms_outcome_score(outcome);
    return metrics;
}

double ms_scene_coverage(const MsScene *scene, int column, int level)
{
    const MsColumn *shown = ms_scene_column(scene, column);
    const MsAnswer *answer = shown->answers[MS_TOPIC_COVERAGE];
    return answer && !answer->error && shown->picture && level < shown->picture->shape.levels
               ? answer->coverage[level]
               : NAN;
}

/* How many texels on view each texel of the column's blocks covers along a side, and which of their levels
 * is drawn. 0 if it has no blocks that can be pointed at. */
static int block_scale(const MsScene *scene, int column, int *level)
{
    const MsImage *blocks = scene->columns[column].blocks;
    if (!blocks || !ms_format_is_compressed(blocks->shape.format) ||
        !has_place(scene, scene->columns[column].picture))
        return 0;
    *level = ms_level_drawn(&blocks->shape, &scene->shape, scene->place.level);
    double scale = (double)ms_level_side(scene->shape.width, scene->place.level) /
                   ms_level_side(blocks->shape.width, *level);
    return fabs(scale / round(scale) - 1) < MOST_SCALE_DRIFT ? (int)round(scale) : 0;
}

void ms_scene_block_size(const MsScene *scene, int column, int *width, int *height)
{
    int number = column == MS_ORIGINAL ? scene->active : column, level,
        scale = block_scale(scene, number, &level);
    *width = scale ? scale * scene->columns[number].blocks->shape.format->block_width : 4;
    *height = scale ? scale * scene->columns[number].blocks->shape.format->block_height : 4;
}

static const MsPlane *plane_at(const MsScene *scene, const MsImage *image, MsSpot spot)
{
    return has_place(scene, image) ? ms_image_plane(image, scene->place.level, spot.slice) : NULL;
}

gboolean ms_scene_probe(const MsScene *scene, MsProbe *probe)
{
    const MsMarks *marks = &scene->marks;
    MsSpot spot;
    gboolean hovering =
        marks->hovering && ms_place_locate(scene->place, &scene->shape, marks->x, marks->y, &spot);
    if (!hovering &&
        !(marks->pinned && ms_place_locate(scene->place, &scene->shape, marks->pin_x, marks->pin_y, &spot)))
        return FALSE;
    int number = hovering && marks->hovered != MS_ORIGINAL ? marks->hovered : scene->active, width, height;
    const MsColumn *column = &scene->columns[number];
    ms_scene_block_size(scene, number, &width, &height);
    gboolean turned = column->upside_down;
    int rows = ms_level_side(scene->shape.height, scene->place.level);
    int block_y = (turned ? rows - 1 - spot.y : spot.y) / height;
    *probe = (MsProbe){
        spot,
        number,
        scene->alone ? NULL : plane_at(scene, scene->original.picture, spot),
        plane_at(scene, column->picture, spot),
        {spot.x / width * width, turned ? rows - (block_y + 1) * height : block_y * height, width, height},
        spot.x / width,
        block_y};
    return probe->original || probe->plane;
}

gboolean ms_scene_region(const MsScene *scene, int *slice, MsRegion *region)
{
    const MsMarks *marks = &scene->marks;
    const MsShape *shape = &scene->shape;
    if (!marks->has_region)
        return FALSE;
    MsSpot start = {scene->place.slice};
    ms_place_locate(scene->place, shape, marks->from_x, marks->from_y, &start);
    double x, y;
    ms_place_position(scene->place, shape, (MsSpot){start.slice}, &x, &y);
    int width = ms_level_side(shape->width, scene->place.level),
        height = ms_level_side(shape->height, scene->place.level);
    int left = (int)MAX((MIN(marks->from_x, marks->to_x) - x) * width / shape->width, 0);
    int top = (int)MAX((MIN(marks->from_y, marks->to_y) - y) * height / shape->height, 0);
    int right = (int)MIN(ceil((MAX(marks->from_x, marks->to_x) - x) * width / shape->width), width);
    int bottom = (int)MIN(ceil((MAX(marks->from_y, marks->to_y) - y) * height / shape->height), height);
    *slice = start.slice;
    *region = (MsRegion){left, top, right - left, bottom - top};
    return right > left && bottom > top;
}

gboolean ms_scene_is_lit(const MsScene *scene)
{
    return scene->options->lit && scene->analysis.role == MS_ROLE_NORMAL;
}

Look ms_scene_look(const MsScene *scene)
{
    const MsViewOptions *options = scene->options;
    MsRole role = scene->analysis.role;
    /* Where alpha is a mask, blending by it would hide colour that matters. */
    gboolean blends = role == MS_ROLE_AUTO || scene->analysis.alpha_is_opacity || options->blend_mask;
    gboolean tests = options->alpha_test && role == MS_ROLE_CUTOUT;
    double reach = MAX(hypot(options->light_x, options->light_y), 1);
    double x = options->light_x / reach, y = options->light_y / reach;
    return (Look){.solo = (float)options->solo,
                  .backdrop = blends ? (float)options->backdrop : 0,
                  .cutoff = tests ? (float)MAX(scene->document->recipe.prepare.alpha_cutoff, 1e-4) : 0,
                  .checker = 8,
                  .exposure = (float)exp2(options->exposure),
                  .lit = (float)ms_scene_is_lit(scene),
                  .light_x = (float)x,
                  .light_y = (float)y,
                  .light_z = (float)sqrt(MAX(1 - x * x - y * y, 0))};
}

static MsQuestion about_difference(const MsScene *scene, int column, gboolean wanted)
{
    if (!wanted || !ms_scene_can_compare(scene, column))
        return (MsQuestion){0};
    return (MsQuestion){scene->original.picture, scene->columns[column].picture, scene->place};
}

static Sight sight_of(const MsScene *scene)
{
    return ms_score_params(&scene->analysis, &scene->document->recipe.prepare, scene->shape.format).sight;
}

static MsQuestion about_map(const MsScene *scene, int column, MsMapKind kind, gboolean wanted)
{
    MsQuestion question = about_difference(scene, column, wanted && kind != MS_MAP_PITCH);
    MsImage *picture = ms_scene_column(scene, column)->picture;
    if (wanted && kind == MS_MAP_PITCH && has_place(scene, picture)) {
        question = (MsQuestion){NULL, picture, scene->place,
                                .pitch = ldexp(scene->options->pitch, -scene->place.level)};
        int slice;
        MsRegion region;
        if (ms_scene_region(scene, &slice, &region))
            question.measure.region = region;
    }
    question.kind = kind;
    if (scene->options->backdrop && !scene->options->solo)
        question.sight = sight_of(scene);
    question.measure.channels =
        scene->options->solo ? 1U << (scene->options->solo - 1) : scene->analysis.needed;
    if (kind == MS_MAP_BLOCK)
        ms_scene_block_size(scene, column, &question.block_width, &question.block_height);
    return question;
}

static MsQuestion about_figures(const MsScene *scene, int column, gboolean wanted)
{
    MsQuestion question = about_difference(scene, column, wanted);
    if (!question.picture)
        return question;
    question.measure = ms_measure_params(&scene->analysis, scene->columns[column].blocks->shape.format);
    question.measure.ssim = scene->options->details;
    question.sight = sight_of(scene);
    return question;
}

static MsQuestion about_block(const MsScene *scene, int column)
{
    MsProbe probe;
    int level;
    if (!ms_scene_probe(scene, &probe) || probe.column != column || !block_scale(scene, column, &level))
        return (MsQuestion){0};
    MsImage *blocks = scene->columns[column].blocks;
    return (MsQuestion){NULL,
                        blocks,
                        {level, probe.spot.slice},
                        .measure.region = {MIN(probe.block_x, ms_shape_columns(&blocks->shape, level) - 1),
                                           MIN(probe.block_y, ms_shape_rows(&blocks->shape, level) - 1)}};
}

MsQuestion ms_scene_question(const MsScene *scene, int column, MsTopic topic)
{
    const MsViewOptions *options = scene->options;
    const MsColumn *shown = ms_scene_column(scene, column);
    gboolean has_row = options->layout == MS_LAYOUT_SIDE_BY_SIDE && !scene->alone;
    MsQuestion question = {0};
    MsRegion region = {0};
    const MsOutcome *measured = measured_by_encoding(scene, column);
    int slice = 0;
    switch (topic) {
    case MS_TOPIC_HEAT:
        question = about_map(scene, column, options->heat_kind,
                             options->heat == MS_HEAT_BELOW ? has_row : options->heat != MS_HEAT_HIDDEN);
        question.gain = exp2(options->gain);
        break;
    case MS_TOPIC_WORST:
        return about_map(scene, column, MS_MAP_BLOCK, column == scene->active && scene->marks.ranks_blocks);
    case MS_TOPIC_LEVEL:
        return about_figures(scene, column, !measured || measured->redrawn || options->details);
    case MS_TOPIC_REGION:
        question = about_figures(scene, column, ms_scene_region(scene, &slice, &region));
        question.place.slice = slice;
        question.measure.region = region;
        break;
    case MS_TOPIC_COVERAGE:
        if (scene->analysis.alpha != MS_ALPHA_OPAQUE)
            question =
                (MsQuestion){NULL, shown->picture, .cutoff = scene->document->recipe.prepare.alpha_cutoff};
        break;
    default:
        return about_block(scene, column);
    }
    return question;
}
