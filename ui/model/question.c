#include "ui/model/question.h"

#include "core/measure/coverage.h"
#include "core/measure/worst.h"

#define WORST_COUNT 100

MsQuestion ms_question_copy(const MsQuestion *question)
{
    if (question->reference)
        ms_image_ref(question->reference);
    if (question->picture)
        ms_image_ref(question->picture);
    return *question;
}

void ms_question_clear(MsQuestion *question)
{
    g_clear_pointer(&question->reference, ms_image_unref);
    g_clear_pointer(&question->picture, ms_image_unref);
}

void ms_answer_free(MsAnswer *answer)
{
    g_free(answer->error);
    g_clear_pointer(&answer->heat, ms_sheet_free);
    g_clear_pointer(&answer->worst, g_array_unref);
    g_free(answer);
}

/* One slice of the level on view, or with -1 all of them. */
static MsImage *part_of(const MsImage *image, const MsQuestion *question, int slice)
{
    return slice < 0 ? ms_image_level(image, question->place.level)
                     : ms_image_view(image, question->place.level, slice);
}

static MsMap *map_face(MsRun *run, const MsQuestion *question, int face, GError **error)
{
    MsMapParams params = {question->kind,
                          question->measure.channels,
                          .block_width = question->block_width,
                          .block_height = question->block_height,
                          .pitch = question->pitch,
                          .region = question->measure.region,
                          .sight = question->sight};
    int slice = question->place.slice + face;
    g_autoptr(MsImage) picture = part_of(question->picture, question, slice);
    g_autoptr(MsImage) reference = question->reference ? part_of(question->reference, question, slice) : NULL;
    return ms_map_new(run, reference, picture, &params, error);
}

/* A byte a cell takes a quarter of the memory, and is all that the colour scale can show. */
static MsPyramid *to_levels(const MsPlane *values, double full, guint *histogram)
{
    g_autoptr(MsPlane) levels = ms_plane_new(values->width, values->height, 1);
    if (!levels->data)
        return NULL;
    float scale = (float)(255 / full);
    /* Separate counts, since neighbours often fall into one bin and would wait for each other. */
    guint counts[4][256] = {0};
    for (int y = 0, width = values->width; y < values->height; y++) {
        const float *from = (const float *)ms_plane_row(values, y);
        guint8 *to = ms_plane_row(levels, y);
        for (int x = 0; x < width; x++)
            to[x] = (guint8)(int)MIN(MAX(from[x], 0) * scale + 0.5f, 255);
        for (int x = 0; x < width; x++)
            counts[x & 3][to[x]]++;
    }
    for (int i = 0; i < 4 * 256; i++)
        histogram[MIN((i % 256 + 2) * MS_HISTOGRAM_BINS / 256, MS_HISTOGRAM_BINS - 1)] +=
            counts[i / 256][i % 256];
    MsPyramid *pyramid = ms_pyramid_new(levels);
    ms_pyramid_build(pyramid);
    return pyramid;
}

static void map_heat(MsRun *run, const MsQuestion *question, MsAnswer *answer, GError **error)
{
    g_autoptr(MsSheet) sheet = g_new(MsSheet, 1);
    *sheet = (MsSheet){question->place, question->picture->shape};
    for (int face = 0; face < ms_place_faces(question->place); face++) {
        g_autoptr(MsMap) map = map_face(run, question, face, error);
        if (!map)
            return;
        ms_run_keep(run, map->values);
        if (!ms_run_finish(run, error))
            return;
        sheet->faces[face] =
            to_levels(map->values, ms_map_scale(map->kind)->full / question->gain, answer->histogram);
        if (!sheet->faces[face])
            return;
        sheet->cell_width = map->cell_width;
        sheet->cell_height = map->cell_height;
    }
    answer->heat = g_steal_pointer(&sheet);
}

static int worst_first(gconstpointer a, gconstpointer b)
{
    float first = ((const MsBadBlock *)a)->error, second = ((const MsBadBlock *)b)->error;
    return (first < second) - (first > second);
}

static void rank_blocks(MsRun *run, const MsQuestion *question, MsAnswer *answer, GError **error)
{
    answer->worst = g_array_new(FALSE, FALSE, sizeof(MsBadBlock));
    for (int face = 0; face < ms_place_faces(question->place); face++) {
        g_autoptr(MsMap) map = map_face(run, question, face, error);
        g_autoptr(GArray) cells = map ? ms_map_worst(run, map, WORST_COUNT, error) : NULL;
        if (!cells)
            return;
        for (guint i = 0; i < cells->len; i++) {
            const MsMapCell *cell = &g_array_index(cells, MsMapCell, i);
            MsBadBlock block = {{question->place.slice + face, cell->x, cell->y}, cell->value};
            g_array_append_val(answer->worst, block);
        }
    }
    g_array_sort(answer->worst, worst_first);
    g_array_set_size(answer->worst, MIN(answer->worst->len, WORST_COUNT));
}

static void measure(MsRun *run, const MsQuestion *question, MsAnswer *answer, GError **error)
{
    int slice = question->measure.region.width ? question->place.slice : -1;
    g_autoptr(MsImage) reference = part_of(question->reference, question, slice),
                       picture = part_of(question->picture, question, slice);
    const MsMeasureParams *params = &question->measure;
    if (ms_measure(ms_run_context(run), reference, picture, 0, params, &answer->metrics, error))
        answer->metrics.score =
            ms_score(ms_run_context(run), reference, picture,
                     &(MsScoreParams){params->needed, question->sight, params->scale, params->region}, error);
}

static void count_coverage(MsRun *run, const MsQuestion *question, MsAnswer *answer, GError **error)
{
    ms_alpha_coverage(run, question->picture, question->cutoff, (MsRegion){0}, answer->coverage, error);
}

static void open_block(MsRun *run, const MsQuestion *question, MsAnswer *answer, GError **error)
{
    const MsPlane *blocks = ms_image_plane(question->picture, question->place.level, question->place.slice);
    const guint8 *row = ms_plane_row(blocks, question->measure.region.y);
    ms_describe_block(run, question->picture->shape.format,
                      row + question->measure.region.x * blocks->texel_size, &answer->insides, error);
}

void ms_question_answer(MsTopic topic, const MsQuestion *question, MsAnswer *answer, const MsContext *context,
                        GError **error)
{
    static void (*const answerers[MS_TOPIC_COUNT])(MsRun *, const MsQuestion *, MsAnswer *, GError **) = {
        map_heat, measure, measure, rank_blocks, count_coverage, open_block};
    g_autoptr(MsRun) run = ms_run_new(context);
    answerers[topic](run, question, answer, error);
}

gboolean ms_question_equal(const MsQuestion *a, const MsQuestion *b)
{
    return a->reference == b->reference && a->picture == b->picture && a->kind == b->kind &&
           a->gain == b->gain && a->pitch == b->pitch && a->cutoff == b->cutoff &&
           a->block_width == b->block_width && a->block_height == b->block_height &&
           a->sight.alpha == b->sight.alpha && a->sight.cutoff == b->sight.cutoff &&
           memcmp(&a->place, &b->place, sizeof a->place) == 0 &&
           memcmp(&a->measure, &b->measure, sizeof a->measure) == 0;
}
