#include "core/report/preview.h"

#include "core/base/lock.h"
#include "core/batch/allowance.h"
#include "core/measure/heatmap.h"
#include "core/picture/read.h"
#include "core/picture/write.h"
#include "core/prepare/range.h"
#include "core/texture/beside.h"
#include "core/texture/rules.h"
#include "core/texture/thumbnail.h"

/* More would make a page too heavy to mail. */
#define MOST_CLOSE_UPS 24
#define MOST_ICONS 300

#define ICON_SIDE 40
#define WHOLE_SIDE 144
/* In texels of the source. */
#define CLOSE_UP_WIDTH 64
#define CLOSE_UP_HEIGHT 48
/* The worst place is the square of this side with the most squared error. */
#define PLACE_SIDE 16

/* Two pictures of one size and sample type, as the score sees them, and where they differ. */
typedef struct {
    MsImage *original, *compressed;
    MsMap *map;
} Pair;

static void pair_clear(Pair *pair)
{
    g_clear_pointer(&pair->original, ms_image_unref);
    g_clear_pointer(&pair->compressed, ms_image_unref);
    g_clear_pointer(&pair->map, ms_map_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Pair, pair_clear)

/* Takes the picture, which may be NULL. */
static char *to_base64(MsImage *picture)
{
    g_autoptr(MsImage) plain = picture;
    g_autoptr(GPtrArray) chunks =
        plain ? ms_picture_serialize(ms_picture_type_for_path(".png"), plain, NULL, NULL) : NULL;
    g_autoptr(GByteArray) file = g_byte_array_new();
    for (guint i = 0; chunks && i < chunks->len; i++)
        g_byte_array_append(file, g_bytes_get_data(chunks->pdata[i], NULL),
                            (guint)g_bytes_get_size(chunks->pdata[i]));
    return chunks ? g_base64_encode(file->data, file->len) : NULL;
}

static MsCandidate *candidate_for(const MsReportRow *row, MsPrepared *prepared, const MsContext *context)
{
    if (row->status->state == MS_ITEM_PLANNED) {
        MsRecipe recipe = ms_report_recipe(row);
        g_autoptr(MsDraft) draft =
            recipe.encode.format ? ms_draft_new(prepared, &recipe.encode, context, NULL) : NULL;
        return draft ? ms_draft_finish(draft, NULL) : NULL;
    }
    g_autoptr(MsImage) written = ms_image_read(ms_report_output(row)->path, NULL, context->cancellable, NULL);
    g_autoptr(MsImage) top = written ? ms_image_view(written, 0, 0) : NULL;
    if (!top || top->shape.width != row->status->shape.width ||
        top->shape.height != row->status->shape.height)
        return NULL;
    /* The reference is compared as it is stored. */
    top->premultiplied = FALSE;
    return ms_candidate_of_file(top, &prepared->analysis);
}

static gboolean make_pair(Pair *pair, const MsPrepared *own, const MsPrepared *original,
                          const MsCandidate *candidate, const MsContext *context)
{
    const MsAnalysis *analysis = &original->analysis;
    const MsFormat *format = candidate->shape.format;
    g_autoptr(MsRun) run = ms_run_new(context);
    g_autoptr(MsImage) decoded = ms_candidate_decode(run, candidate, NULL);
    if (!decoded ||
        !(pair->original = ms_rescale_for(run, original->picture, analysis, format,
                                          decoded->shape.format->sample, NULL)) ||
        !(pair->compressed = ms_needs_drawing(own, original)
                                 ? ms_draw_beside(run, decoded, own, original, NULL)
                                 : ms_image_ref(decoded)))
        return FALSE;
    MsScoreParams score = ms_score_params(analysis, &original->preparing, format);
    MsMapParams params = {ms_usual_map(analysis, format->sample), score.channels, .sight = score.sight};
    if (!(pair->map = ms_map_new(run, pair->original, pair->compressed, &params, NULL)))
        return FALSE;
    ms_run_keep(run, pair->map->values);
    ms_run_keep_image(run, pair->original);
    ms_run_keep_image(run, pair->compressed);
    return ms_run_finish(run, NULL);
}

/* The map's squared values, summed or at their highest over each of so many cells, with the top row first. */
static float *gather_cells(const MsMap *map, int columns, int rows, gboolean highest, gboolean flipped)
{
    float *cells = g_new0(float, (gsize)columns *(gsize)rows);
    for (int y = 0; y < map->height; y++) {
        float *row = cells + (gsize)((flipped ? map->height - 1 - y : y) * rows / map->height * columns);
        const float *values = (const float *)ms_plane_row(map->values, y);
        for (int x = 0; x < map->width; x++) {
            float *cell = &row[x * columns / map->width], square = values[x] * values[x];
            *cell = highest ? MAX(*cell, square) : *cell + square;
        }
    }
    return cells;
}

/* Each texel shows the worst error under it, so that a small fault is not averaged away. */
static MsImage *shrink_map(const MsMap *map, MsShape shape, gboolean flipped)
{
    shape.width = MIN(shape.width, map->width);
    shape.height = MIN(shape.height, map->height);
    MsImage *image = ms_image_new(shape, NULL);
    if (!image)
        return NULL;
    image->channels = MS_RGB;
    g_autofree float *worst = gather_cells(map, shape.width, shape.height, TRUE, flipped);
    guint8 *texels = ms_image_plane(image, 0, 0)->data;
    for (int i = 0; i < shape.width * shape.height; i++) {
        double heat = MIN(sqrtf(worst[i]) / ms_map_scale(map->kind)->full, 1);
        memcpy(texels + 4 * i, ms_heat_colors() + 4 * lround(heat * (MS_HEAT_STEPS - 1)), 4);
    }
    return image;
}

static MsRegion worst_place(const MsMap *map, gboolean flipped)
{
    int columns = MAX(map->width / PLACE_SIDE, 1), rows = MAX(map->height / PLACE_SIDE, 1), worst = 0;
    g_autofree float *sums = gather_cells(map, columns, rows, FALSE, flipped);
    for (int i = 1; i < columns * rows; i++)
        worst = sums[i] > sums[worst] ? i : worst;
    int width = MIN(map->width, CLOSE_UP_WIDTH), height = MIN(map->height, CLOSE_UP_HEIGHT);
    int x = (2 * (worst % columns) + 1) * map->width / (2 * columns) - width / 2;
    int y = (2 * (worst / columns) + 1) * map->height / (2 * rows) - height / 2;
    return (MsRegion){CLAMP(x, 0, map->width - width), CLAMP(y, 0, map->height - height), width, height};
}

/* The same place of each picture, one below the other. */
static MsImage *cut_out(MsImage *const *pictures, int count, MsRegion place, gboolean flipped)
{
    const MsFormat *format = pictures[0]->shape.format;
    MsImage *cut = ms_image_new((MsShape){format, place.width, count * place.height}, NULL);
    for (int y = 0; cut && y < count * place.height; y++) {
        const MsImage *picture = pictures[y / place.height];
        int row = place.y + y % place.height;
        memcpy(ms_plane_row(ms_image_plane(cut, 0, 0), y),
               ms_plane_row(ms_image_plane(picture, 0, 0), flipped ? picture->shape.height - 1 - row : row) +
                   (gsize)(place.x * format->block_size),
               (gsize)place.width * (gsize)format->block_size);
    }
    return cut;
}

static void add_close_ups(MsPreview *preview, const Pair *pair, const MsAnalysis *analysis, gboolean flipped,
                          const MsContext *context)
{
    MsRegion place = worst_place(pair->map, flipped);
    g_autoptr(MsImage) both = cut_out((MsImage *[]){pair->original, pair->compressed}, 2, place, flipped);
    /* As one picture, so that HDR gets one exposure. */
    g_autoptr(MsImage) shown =
        both ? ms_thumbnail(&(MsSource){both}, &(MsPreparing){analysis->role}, MS_MAX_SIDE, context, NULL)
             : NULL;
    if (!shown)
        return;
    preview->original = to_base64(cut_out(&shown, 1, (MsRegion){0, 0, place.width, place.height}, FALSE));
    preview->compressed =
        to_base64(cut_out(&shown, 1, (MsRegion){0, place.height, place.width, place.height}, FALSE));
    preview->place = (MsBox){place.x, place.y, place.width, place.height};
    preview->width = pair->map->width;
    preview->height = pair->map->height;
}

static void look_closely(MsPreview *preview, const MsReportRow *row, MsPrepared *original,
                         const MsPreparing *preparing, MsImage *whole, const MsContext *context)
{
    if (!ms_prepared_make(original, context, NULL))
        return;
    g_autoptr(MsPrepared) own = ms_prepared_vary(original, preparing);
    g_autoptr(MsCandidate) candidate = candidate_for(row, own, context);
    g_auto(Pair) pair = {0};
    if (!candidate || !make_pair(&pair, own, original, candidate, context))
        return;
    preview->whole = to_base64(ms_image_ref(whole));
    preview->heatmap = to_base64(shrink_map(pair.map, whole->shape, preparing->flip_y));
    add_close_ups(preview, &pair, &original->analysis, preparing->flip_y, context);
}

typedef struct {
    const MsReportRow *row;
    MsPreview *preview;
    gboolean closely;
} Order;

/* The orders are of one source, whose outputs share what they can. */
static void fill_orders(const GArray *orders, const MsSource *source, const MsContext *context)
{
    g_autoptr(MsPrepared) original = NULL;
    g_autoptr(MsImage) whole = NULL;
    for (guint i = 0; i < orders->len; i++) {
        const Order *order = &g_array_index(orders, Order, i);
        MsPreparing preparing = ms_report_recipe(order->row).prepare;
        preparing.no_mips = TRUE;
        preparing.prefilter = FALSE;
        MsPreparing unshrunk = ms_original_preparing(&preparing, &source->image->shape);
        g_autoptr(MsPrepared) before = original;
        original = before ? ms_prepared_vary(before, &unshrunk) : ms_prepared_new(source, &unshrunk);
        if (!before || !ms_analyses_alike(&before->preparing, &preparing)) {
            g_clear_pointer(&whole, ms_image_unref);
            whole = ms_thumbnail(source, &preparing, WHOLE_SIDE, context, NULL);
        }
        if (!whole)
            continue;
        order->preview->icon = to_base64(
            ms_thumbnail(&(MsSource){whole}, &(MsPreparing){MS_ROLE_COLOR}, ICON_SIDE, context, NULL));
        if (order->closely)
            look_closely(order->preview, order->row, original, &preparing, whole, context);
    }
}

typedef struct {
    GPtrArray *sources; /* for each, an array of Order */
    const MsContext *context;
    MsAllowance allowance;
    GMutex lock;
    guint done;
} Queue;

static void take_turn(int index, gpointer data)
{
    Queue *queue = data;
    const GArray *orders = queue->sources->pdata[index];
    const MsBatchInput *input = g_array_index(orders, Order, 0).row->item->input;
    MsContext quiet = {queue->context->devices, queue->context->cancellable};
    g_autoptr(GPtrArray) content = ms_batch_input_load(input, &(MsFingerprint){0}, quiet.cancellable, NULL);
    if (content) {
        guint64 memory = ms_batch_input_foresee(content);
        ms_allowance_take(&queue->allowance, memory);
        MsImage *image = ms_batch_input_decode(input, content, FALSE, &quiet, NULL);
        MsImage *first = image ? ms_image_view(image, 0, 0) : NULL;
        g_clear_pointer(&image, ms_image_unref);
        if (first)
            fill_orders(orders, &(MsSource){first, input->path}, &quiet);
        g_clear_pointer(&first, ms_image_unref);
        ms_allowance_give(&queue->allowance, memory);
    }
    MS_HOLD(&queue->lock);
    if (queue->context->progress)
        queue->context->progress((double)++queue->done / queue->sources->len, queue->context->user_data);
}

static void clear_preview(gpointer data)
{
    MsPreview *preview = data;
    g_free(preview->icon);
    g_free(preview->whole);
    g_free(preview->heatmap);
    g_free(preview->original);
    g_free(preview->compressed);
}

GArray *ms_previews_new(const GArray *rows, guint64 memory, const MsContext *context)
{
    GArray *previews = g_array_sized_new(FALSE, TRUE, sizeof(MsPreview), rows->len);
    g_array_set_clear_func(g_array_set_size(previews, rows->len), clear_preview);
    g_autoptr(GPtrArray) sources = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_autoptr(GHashTable) by_input = g_hash_table_new(NULL, NULL);
    for (guint i = 0, count = 0; i < rows->len && count < MOST_ICONS; i++) {
        const MsReportRow *row = &g_array_index(rows, MsReportRow, i);
        if (ms_item_status_memory(row->status) == 0)
            continue;
        GArray *orders = g_hash_table_lookup(by_input, row->item->input);
        if (!orders) {
            g_ptr_array_add(sources, orders = g_array_new(FALSE, FALSE, sizeof(Order)));
            g_hash_table_insert(by_input, (gpointer)row->item->input, orders);
        }
        Order order = {row, &g_array_index(previews, MsPreview, i),
                       count++ < MOST_CLOSE_UPS && isfinite(row->status->score)};
        g_array_append_val(orders, order);
    }
    Queue queue = {sources, context, {memory}};
    g_autoptr(MsPool) pool = ms_pool_new(ms_pool_threads(ms_devices_pool(context->devices)));
    ms_pool_for(pool, (int)sources->len, take_turn, &queue);
    ms_allowance_clear(&queue.allowance);
    g_mutex_clear(&queue.lock);
    return previews;
}
