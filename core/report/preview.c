#include "core/report/preview.h"

#include "core/measure/heatmap.h"
#include "core/picture/read.h"
#include "core/picture/write.h"
#include "core/texture/candidate.h"
#include "core/texture/rules.h"
#include "core/texture/thumbnail.h"

static char *to_base64(MsImage *plain)
{
    g_autoptr(GPtrArray) parts = ms_picture_serialize(ms_picture_type_for_path(".png"), plain, NULL, NULL);
    g_autoptr(GByteArray) file = g_byte_array_new();
    for (guint i = 0; parts && i < parts->len; i++)
        g_byte_array_append(file, g_bytes_get_data(parts->pdata[i], NULL),
                            (guint)g_bytes_get_size(parts->pdata[i]));
    return parts ? g_base64_encode(file->data, file->len) : NULL;
}

static MsMap *map_errors(MsPrepared *prepared, const char *output, const MsContext *context)
{
    g_autoptr(MsImage) written = ms_image_read(output, NULL, context->cancellable, NULL);
    g_autoptr(MsImage) top = written ? ms_image_view(written, 0, 0) : NULL;
    g_autoptr(MsRun) run = ms_run_new(context);
    g_autoptr(MsImage) picture = top ? ms_prepared_queue(run, prepared, NULL) : NULL;
    if (!picture || picture->shape.width != top->shape.width || picture->shape.height != top->shape.height)
        return NULL;
    /* The reference is compared as it is stored. */
    top->premultiplied = FALSE;
    const MsAnalysis *analysis = &prepared->analysis;
    const MsFormat *format = top->shape.format;
    g_autoptr(MsCandidate) candidate = ms_candidate_of_file(top, analysis);
    g_autoptr(MsImage) decoded = ms_candidate_decode(run, candidate, NULL);
    g_autoptr(MsImage) reference = ms_encoder_input(run, picture, analysis, format, NULL);
    MsMapParams params = {ms_usual_map(analysis, format->sample),
                          ms_measure_params(analysis, format).channels};
    g_autoptr(MsMap) map = decoded && reference ? ms_map_new(run, reference, decoded, &params, NULL) : NULL;
    return map && ms_run_finish(run, NULL) ? g_steal_pointer(&map) : NULL;
}

/* Each texel shows the worst error under it, so that a small fault is not averaged away. */
static MsImage *shrink_map(const MsMap *map, MsShape shape, gboolean flipped)
{
    MsImage *image = ms_image_new(shape, NULL);
    if (!image)
        return NULL;
    image->channels = MS_RGB;
    g_autofree float *worst = g_new0(float, (gsize)shape.width *(gsize)shape.height);
    for (int y = 0; y < map->height; y++) {
        float *cells = worst + (flipped ? map->height - 1 - y : y) * shape.height / map->height * shape.width;
        const float *values = (const float *)ms_plane_row(map->values, y);
        for (int x = 0; x < map->width; x++)
            cells[x * shape.width / map->width] = MAX(cells[x * shape.width / map->width], values[x]);
    }
    guint8 *texels = ms_image_plane(image, 0, 0)->data;
    for (int i = 0; i < shape.width * shape.height; i++) {
        double heat = MIN(worst[i] / ms_map_scale(map->kind)->full, 1);
        memcpy(texels + 4 * i, ms_heat_colors() + 4 * lround(heat * (MS_HEAT_STEPS - 1)), 4);
    }
    return image;
}

MsPreview ms_preview_new(const MsReportRow *row, const MsContext *context)
{
    g_autoptr(MsImage) whole = ms_batch_input_read(row->item->input, context, NULL);
    g_autoptr(MsImage) first = whole ? ms_image_view(whole, 0, 0) : NULL;
    MsSource source = {first, row->item->input->path};
    MsPreparing preparing = ms_report_recipe(row).prepare;
    preparing.no_mips = TRUE;
    g_autoptr(MsImage) thumbnail =
        first ? ms_thumbnail(&source, &preparing, MS_PREVIEW_SIDE, context, NULL) : NULL;
    if (!thumbnail)
        return (MsPreview){0};
    g_autoptr(MsPrepared) prepared = ms_prepared_new(&source, &preparing);
    g_autoptr(MsMap) map = map_errors(prepared, ms_report_output(row)->path, context);
    g_autoptr(MsImage) heatmap = map ? shrink_map(map, thumbnail->shape, row->status->flipped) : NULL;
    return (MsPreview){to_base64(thumbnail), heatmap ? to_base64(heatmap) : NULL};
}

void ms_preview_clear(MsPreview *preview)
{
    g_free(preview->thumbnail);
    g_free(preview->heatmap);
}
