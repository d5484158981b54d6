#include "core/texture/encoder_bench.h"

#include "core/base/error.h"
#include "core/base/system.h"
#include "core/codec/rdo.h"

#define SHEET_WIDTH 8192
#define SHEET_ROWS_A_UNIT 68

gboolean ms_bench_goes_on(int rounds, double seconds)
{
    return rounds < 25 && seconds < 0.4;
}

gboolean ms_bench_score(MsDevices *devices, MsImage *plain, MsImage *encoded, guint count,
                        MsBenchResult *result, GError **error)
{
    MsChannels channels = encoded->shape.format->channels;
    MsMeasureParams params = {channels, channels & (plain->channels | MS_RGB)};
    MsMetrics metrics;
    if (!ms_measure(&(MsContext){devices}, plain, encoded, 0, &params, &metrics, error))
        return FALSE;
    result->psnr += MIN(metrics.psnr, MS_BENCH_MOST_DB) / count;
    result->psnr_with_alpha += MIN(ms_metrics_psnr_over(&metrics, params.needed), MS_BENCH_MOST_DB) / count;
    result->log_rmse += metrics.log_rmse / count;
    return TRUE;
}

/* The images' whole blocks in reading order, over and over, so that each keeps its content. */
static MsImage *new_sheet(const GPtrArray *images, const MsFormat *encoded, int rows, GError **error)
{
    const MsFormat *format = ((MsImage *)images->pdata[0])->shape.format;
    int width = MAX(encoded->block_width, 4), height = MAX(encoded->block_height, 4);
    int across = SHEET_WIDTH / width, down = rows / height;
    MsImage *sheet = ms_image_new((MsShape){format, across * width, down * height}, error);
    if (!sheet)
        return NULL;
    const MsPlane *to = ms_image_plane(sheet, 0, 0);
    gsize size = (gsize)to->texel_size;
    guint image = 0;
    for (int block = 0, left = 0, top = 0; block < across * down; block++) {
        const MsPlane *from = ms_image_plane(images->pdata[image], 0, 0);
        for (int i = 0; i < width * height; i++)
            memcpy(ms_plane_row(to, block / across * height + i / width) +
                       (block % across * width + i % width) * size,
                   ms_plane_row(from, MIN(top + i / width, from->height - 1)) +
                       MIN(left + i % width, from->width - 1) * size,
                   size);
        left = left + width < from->width ? left + width : 0;
        if (left == 0)
            top = top + height < from->height ? top + height : 0;
        if (left == 0 && top == 0)
            image = (image + 1) % images->len;
    }
    return sheet;
}

typedef struct {
    MsDevices *devices;
    MsQuality quality;
    const EncodeParams *params;
    GPtrArray *texels, *blocks; /* MsImage */
} Bench;

static gboolean time_round(const Bench *bench, gboolean on_gpu, double *seconds, GError **error)
{
    g_autoptr(MsTimeline) timeline = ms_timeline_new();
    const char *kernel = NULL;
    double thread_start = ms_thread_seconds();
    for (guint i = 0; i < bench->texels->len; i++) {
        MsImage *texels = bench->texels->pdata[i], *blocks = bench->blocks->pdata[i];
        g_autoptr(MsRun) run = ms_run_new(&(MsContext){bench->devices, .timeline = timeline});
        ms_encode_into(run, texels, blocks, bench->quality, bench->params);
        if (!ms_run_finish(run, error))
            return FALSE;
        kernel = ms_format_encoder(blocks->shape.format, texels->shape.format->sample, bench->quality,
                                   bench->params->black);
    }
    *seconds = ms_thread_seconds() - thread_start;
    if (on_gpu || ms_pool_threads(ms_devices_pool(bench->devices)) > 1)
        *seconds = ms_timeline_seconds(timeline, kernel) +
                   ms_rdo_seconds(timeline, ((MsImage *)bench->blocks->pdata[0])->shape.format);
    return TRUE;
}

/* The first encoding, which warms everything up and gives the quality. */
static gboolean add_image(Bench *bench, MsImage *plain, const MsFormat *format, MsTimeline *timeline,
                          GError **error)
{
    g_autoptr(MsRun) run = ms_run_new(&(MsContext){bench->devices, .timeline = timeline});
    g_autoptr(MsImage) top = ms_image_view(plain, 0, 0);
    MsImage *texels =
        ms_convert_samples(run, top, ms_format_sample_for(format, top->shape.format->sample), error);
    if (!texels)
        return FALSE;
    g_ptr_array_add(bench->texels, texels);
    MsImage *blocks = ms_encode(run, texels, format, bench->quality, bench->params, error);
    if (!blocks)
        return FALSE;
    g_ptr_array_add(bench->blocks, blocks);
    ms_run_keep_image(run, texels);
    ms_run_keep_image(run, blocks);
    return ms_run_finish(run, error);
}

static gboolean replace_with_sheet(Bench *bench, const MsFormat *format, GError **error)
{
    MsGpu *gpu = ms_devices_claim_gpu(bench->devices);
    int rows = MIN(SHEET_ROWS_A_UNIT * MAX(gpu ? gpu->info.compute_units : 1, 1), 16384);
    g_clear_pointer(&gpu, ms_devices_release_gpu);
    g_autoptr(MsImage) sheet = new_sheet(bench->texels, format, rows, error);
    g_ptr_array_set_size(bench->texels, 0);
    g_ptr_array_set_size(bench->blocks, 0);
    return sheet && add_image(bench, sheet, format, NULL, error);
}

gboolean ms_bench_encoding(MsDevices *devices, const GPtrArray *images, const MsFormat *format,
                           MsQuality quality, const EncodeParams *params, MsBenchResult *result,
                           GError **error)
{
    if (format->family == MS_FAMILY_PLAIN)
        return ms_fail(error, MS_ERROR_USAGE, _("%s needs no encoding, so there is nothing to time"),
                       format->label);
    g_autoptr(GPtrArray) texels = g_ptr_array_new_with_free_func((GDestroyNotify)ms_image_unref);
    g_autoptr(GPtrArray) blocks = g_ptr_array_new_with_free_func((GDestroyNotify)ms_image_unref);
    Bench bench = {devices, quality, params, texels, blocks};
    *result = (MsBenchResult){0};
    double spent = 0, best = INFINITY, texel_count = 0;
    for (guint i = 0; i < images->len; i++) {
        g_autoptr(MsTimeline) timeline = ms_timeline_new();
        double start = ms_thread_seconds();
        if (!add_image(&bench, images->pdata[i], format, timeline, error))
            return FALSE;
        spent += ms_thread_seconds() - start;
        result->compile_seconds += ms_timeline_seconds(timeline, "compile");
        if (!ms_bench_score(devices, images->pdata[i], blocks->pdata[i], images->len, result, error))
            return FALSE;
    }

    gboolean on_gpu = ms_devices_forced(devices) && !(format->flags & MS_FORMAT_ON_HOST);
    /* RDO would find that the sheet repeats itself, and skip most of it. */
    if (on_gpu && !ms_rdo_applies(format, params) && !replace_with_sheet(&bench, format, error))
        return FALSE;
    /* In a slow encoder warming up is lost in the noise, so the first encoding serves as the round. */
    if (!on_gpu && ms_pool_threads(ms_devices_pool(devices)) == 1 && !ms_bench_goes_on(1, spent))
        best = spent;
    else
        spent = 0;
    for (int round = 0; ms_bench_goes_on(round, spent); round++) {
        double seconds = 0;
        if (!time_round(&bench, on_gpu, &seconds, error))
            return FALSE;
        spent += seconds;
        best = MIN(best, seconds);
    }
    for (guint i = 0; i < texels->len; i++)
        texel_count +=
            (double)((MsImage *)texels->pdata[i])->shape.width * ((MsImage *)texels->pdata[i])->shape.height;
    result->mpix_per_s = texel_count / MAX(best, 1e-9) / 1e6;
    return TRUE;
}
