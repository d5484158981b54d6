#include "core/batch/preview.h"

#include "core/job/picture.h"
#include "core/job/range.h"
#include "core/measure/heatmap.h"
#include "core/picture/read.h"

static char *to_base64(MsImage *plain)
{
    g_autoptr(GPtrArray) parts = ms_picture_serialize(ms_picture_type_for_path(".png"), plain, NULL, NULL);
    g_autoptr(GByteArray) file = g_byte_array_new();
    for (guint i = 0; parts && i < parts->len; i++)
        g_byte_array_append(file, g_bytes_get_data(parts->pdata[i], NULL),
                            (guint)g_bytes_get_size(parts->pdata[i]));
    return parts ? g_base64_encode(file->data, file->len) : NULL;
}

/* The first slice of the picture, as the recipe prepares it. */
static MsImage *prepare(MsImage *source, const MsReportRow *row, MsRecipe recipe, const MsContext *context)
{
    g_autoptr(MsImage) first = ms_image_view(source, 0, 0);
    MsJob job = {first, row->item->input->path, recipe, .prepare_only = TRUE};
    job.recipe.no_mips = TRUE;
    g_autoptr(MsResult) result = ms_job_run(&job, context, NULL);
    return result ? ms_image_ref(result->prepared) : NULL;
}

static MsImage *in_range(MsImage *plain, MsSample sample, const MsContext *context)
{
    g_autoptr(MsRun) run = ms_run_new(context);
    g_autoptr(MsImage) changed = plain ? ms_change_range(run, plain, sample, NULL) : NULL;
    if (changed)
        ms_run_keep_image(run, changed);
    return changed && ms_run_finish(run, NULL) ? g_steal_pointer(&changed) : NULL;
}

static MsMap *map_errors(MsImage *source, const MsReportRow *row, const MsContext *context)
{
    const MsFormat *format = row->status->shape.format;
    g_autoptr(MsImage) written = ms_image_read(ms_report_output(row)->path, NULL, context->cancellable, NULL);
    g_autoptr(MsImage) top = written ? ms_image_view(written, 0, 0) : NULL;
    if (!top)
        return NULL;
    /* The reference is compared as it is stored. */
    top->premultiplied = FALSE;
    g_autoptr(MsImage) decoded = ms_unpack_now(context, top, NULL);
    g_autoptr(MsImage) prepared = prepare(source, row, ms_report_recipe(row), context);
    g_autoptr(MsImage) reference =
        decoded ? in_range(prepared, decoded->shape.format->sample, context) : NULL;
    if (!reference || reference->shape.width != decoded->shape.width ||
        reference->shape.height != decoded->shape.height)
        return NULL;
    g_autoptr(MsRun) run = ms_run_new(context);
    MsMapParams params = {format->sample == MS_SAMPLE_F32 ? MS_MAP_LOG : MS_MAP_ERROR, format->channels};
    g_autoptr(MsMap) map = ms_map_new(run, reference, decoded, &params, NULL);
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
    g_autoptr(MsImage) source = ms_image_read(row->item->input->path, NULL, context->cancellable, NULL);
    MsRecipe small = row->item->settings.recipe;
    small.max_size = small.max_size ? MIN(small.max_size, MS_PREVIEW_SIDE) : MS_PREVIEW_SIDE;
    small.flip_y = small.premultiply = FALSE;
    small.invert = ms_report_recipe(row).invert;
    small.pad = small.resize = MS_FIT_NONE;
    g_autoptr(MsImage) reduced = source ? prepare(source, row, small, context) : NULL;
    g_autoptr(MsImage) thumbnail = in_range(reduced, MS_SAMPLE_U8, context);
    if (!thumbnail)
        return (MsPreview){0};
    g_autoptr(MsMap) map = map_errors(source, row, context);
    g_autoptr(MsImage) heatmap = map ? shrink_map(map, thumbnail->shape, row->status->flipped) : NULL;
    return (MsPreview){to_base64(thumbnail), heatmap ? to_base64(heatmap) : NULL};
}

void ms_preview_clear(MsPreview *preview)
{
    g_free(preview->thumbnail);
    g_free(preview->heatmap);
}
