#include "core/measure/measure.h"

#include "core/codec/codec.h"
#include "core/measure/angles.h"
#include "core/measure/strips.h"

#include <math.h>

#define HDR_ERROR_COST (40.0 * MEASURE_STRIP)
#define VALUE_ERROR_COST (3.0 * MEASURE_STRIP)
/* Half a step of a float's 24 bits. */
#define NEARLY_EQUAL_DB 150

/* What the planes of errors hold; kernels/measure has the layouts. */
typedef enum { SUMS_OF_BYTES, SUMS_OF_SHORTS, SUMS_OF_LIGHT, SUMS_OF_VALUES } Sums;

struct MsMeasurement {
    MsMeasureParams params;
    Sums sums;
    ErrorParams bounds, ssim_bounds;
    const MsPlane *compared[2];         /* the first slices, only to know them again */
    GPtrArray *errors, *ssims, *angles; /* MsPlane, one a slice */
};

/* On a scale of 255. */
typedef struct {
    double squares[4], largest[4];
    double squared_stops;
    double peak; /* of the reference, where 1 is full scale */
} Totals;

/* Wang et al. count only windows that lie wholly within the picture, unless there are none. */
static ErrorParams ssim_bounds(ErrorParams bounds, const MsPlane *plane)
{
    ErrorParams inner = {MAX(bounds.left, SSIM_RADIUS), MAX(bounds.top, SSIM_RADIUS),
                         MIN(bounds.right, plane->width - SSIM_RADIUS),
                         MIN(bounds.bottom, plane->height - SSIM_RADIUS)};
    return inner.left < inner.right && inner.top < inner.bottom ? inner : bounds;
}

static MsChannels colour_of(MsChannels channels)
{
    return channels & MS_RGB ? channels & MS_RGB : channels;
}

MsImage *ms_hide_clear(MsRun *run, const MsImage *cover, const MsImage *picture, GError **error)
{
    MsShape shape = picture->shape;
    shape.levels = 1;
    MsImage *shown = ms_image_new(shape, error);
    for (int slice = 0; shown && slice < ms_shape_slices(&shape, 0); slice++)
        ms_run_add(run, &(MsPass){"hide_clear",
                                  {{ms_image_plane(cover, 0, slice)}, {ms_image_plane(picture, 0, slice)}},
                                  {{ms_image_plane(shown, 0, slice)}}});
    return shown;
}

static void queue_errors(MsMeasurement *measurement, MsRun *run, const MsImage *reference,
                         const MsImage *other)
{
    const MsFormat *format = other->shape.format;
    gboolean values = measurement->sums == SUMS_OF_VALUES;
    /* What was clipped is wholly wrong, and no more than that. Squares have to stay finite in any case. */
    ValueParams limits = {measurement->bounds, measurement->params.scale == MS_SCALE_SIGNED ? 1e15f : 1};
    MsPass pass = values ? (MsPass){"value_error", MS_PARAMS(limits), .cost = VALUE_ERROR_COST}
                         : (MsPass){format->codec.kernels.error, MS_PARAMS(measurement->bounds),
                                    .cost = format->sample == MS_SAMPLE_F32 ? HDR_ERROR_COST : ERROR_COST};
    for (guint slice = 0; slice < other->planes->len; slice++) {
        MsPlane *texels = reference->planes->pdata[slice];
        MsPlane *sums = ms_strips_new(texels, values ? 1 : 4, ERROR_SUMS_SIZE);
        pass.in[0] = (MsInput){other->planes->pdata[slice], MEASURE_STRIP / format->block_height};
        pass.in[1] = (MsInput){texels, MEASURE_STRIP};
        pass.out[0].plane = sums;
        ms_run_add(run, &pass);
        ms_run_keep(run, sums);
        g_ptr_array_add(measurement->errors, sums);
    }
}

static Sums sums_for(MsSample reference, MsSample other, MsScale scale)
{
    if (other == MS_SAMPLE_F32)
        return scale == MS_SCALE_LIGHT ? SUMS_OF_LIGHT : SUMS_OF_VALUES;
    return reference > other ? SUMS_OF_VALUES : other == MS_SAMPLE_U8 ? SUMS_OF_BYTES : SUMS_OF_SHORTS;
}

static gboolean queue_slice_maps(MsMeasurement *measurement, MsRun *run, MsImage *reference, MsImage *other,
                                 int slice, GError **error)
{
    const MsMeasureParams *params = &measurement->params;
    g_autoptr(MsImage) a = ms_image_view(reference, 0, slice);
    g_autoptr(MsImage) b = ms_image_view(other, 0, slice);
    if (params->ssim && other->shape.format->sample != MS_SAMPLE_F32) {
        MapParams ssim = ms_map_params(measurement->ssim_bounds, colour_of(params->channels));
        MsPlane *sums = ms_queue_ssim(run, a, b, &ssim, NULL, error);
        if (!sums)
            return FALSE;
        g_ptr_array_add(measurement->ssims, sums);
    }
    if (params->angles) {
        MsPlane *tallies = ms_queue_angles(run, a, b, measurement->bounds, error);
        if (!tallies)
            return FALSE;
        g_ptr_array_add(measurement->angles, tallies);
    }
    return TRUE;
}

MsMeasurement *ms_measurement_new(MsRun *run, MsImage *reference, MsImage *other, int level,
                                  const MsMeasureParams *params, GError **error)
{
    g_autoptr(MsMeasurement) measurement = g_new0(MsMeasurement, 1);
    measurement->params = *params;
    const MsFormat *format = other->shape.format;
    MsSample source = reference->shape.format->sample, sample = ms_format_sample_for(format, source);
    if (sample != MS_SAMPLE_F32)
        measurement->params.scale = MS_SCALE_UNIT;
    measurement->sums = sums_for(source, sample, params->scale);
    measurement->errors = g_ptr_array_new_with_free_func((GDestroyNotify)ms_plane_unref);
    measurement->ssims = g_ptr_array_new_with_free_func((GDestroyNotify)ms_plane_unref);
    measurement->angles = g_ptr_array_new_with_free_func((GDestroyNotify)ms_plane_unref);
    const MsPlane *plane = ms_image_plane(reference, level, 0);
    if (!ms_region_bounds(params->region, plane, &measurement->bounds, error))
        return NULL;
    measurement->ssim_bounds = ssim_bounds(measurement->bounds, plane);

    g_autoptr(MsImage) reference_level = ms_image_level(reference, level);
    g_autoptr(MsImage) other_level = ms_image_level(other, level);
    gboolean values = measurement->sums == SUMS_OF_VALUES;
    gboolean fused = !values && !params->ssim && !params->angles && !params->hides_clear &&
                     ms_format_kernels(format, source)->error;
    g_autoptr(MsImage) b = fused ? ms_image_ref(other_level) : ms_decode_for(run, other_level, source, error);
    g_autoptr(MsImage) seen = !b                    ? NULL
                              : params->hides_clear ? ms_hide_clear(run, b, reference_level, error)
                                                    : ms_image_ref(reference_level);
    g_autoptr(MsImage) a = seen ? ms_convert_samples(run, seen, values ? source : sample, error) : NULL;
    if (!a)
        return NULL;
    queue_errors(measurement, run, a, b);
    measurement->compared[0] = ms_image_plane(a, 0, 0);
    measurement->compared[1] = ms_image_plane(b, 0, 0);
    for (int slice = 0; slice < (int)b->planes->len; slice++)
        if (!queue_slice_maps(measurement, run, seen, b, slice, error))
            return NULL;
    return g_steal_pointer(&measurement);
}

GPtrArray *ms_measurement_sums_of(const MsMeasurement *measurement, const MsImage *reference,
                                  const MsImage *other, ErrorParams bounds)
{
    gboolean same = measurement->compared[0] == ms_image_plane(reference, 0, 0) &&
                    measurement->compared[1] == ms_image_plane(other, 0, 0) &&
                    memcmp(&measurement->bounds, &bounds, sizeof bounds) == 0;
    return same ? measurement->errors : NULL;
}

void ms_measurement_free(MsMeasurement *measurement)
{
    g_ptr_array_unref(measurement->errors);
    g_ptr_array_unref(measurement->ssims);
    g_ptr_array_unref(measurement->angles);
    g_free(measurement);
}

static void add_byte_sums(Totals *totals, const MsPlane *plane)
{
    const guint32 *words = (const guint32 *)plane->data;
    guint64 squares[4] = {0};
    guint32 largest[4] = {0};
    for (gsize i = 0; i < ms_plane_size(plane) / sizeof *words; i += 8) {
        for (int c = 0; c < 4; c++) {
            squares[c] += words[i + c] & 0xffffff;
            largest[c] = MAX(largest[c], words[i + c] >> 24);
        }
    }
    for (int c = 0; c < 4; c++) {
        totals->squares[c] += (double)squares[c];
        totals->largest[c] = MAX(totals->largest[c], largest[c]);
    }
}

static void add_wide_sums(Totals *totals, const MsPlane *plane, gboolean hdr)
{
    const float *end = (const float *)(plane->data + ms_plane_size(plane));
    for (const float *item = (const float *)plane->data; item < end; item += 8) {
        for (int c = 0; c < 4; c++) {
            totals->squares[c] += item[c] / (hdr ? 2.0 * EXPOSURE_STOPS + 1 : 257.0 * 257);
            totals->largest[c] = MAX(totals->largest[c], hdr ? item[7] : item[4 + c] / 257.0);
        }
        totals->squared_stops += (double)item[4] + item[5] + item[6];
    }
}

static void add_value_sums(Totals *totals, const MsPlane *plane)
{
    const float *end = (const float *)(plane->data + ms_plane_size(plane));
    for (const float *item = (const float *)plane->data; item < end; item += 8) {
        for (int c = 0; c < 4; c++)
            totals->squares[c] += 255.0 * 255 * item[c];
        for (int c = 0; c < 3; c++)
            totals->largest[c] = MAX(totals->largest[c], 255.0 * item[4 + c]);
        totals->peak = MAX(totals->peak, item[7]);
    }
}

static Totals totals_of(const MsMeasurement *measurement)
{
    Totals totals = {0};
    for (guint slice = 0; slice < measurement->errors->len; slice++) {
        const MsPlane *sums = measurement->errors->pdata[slice];
        if (measurement->sums == SUMS_OF_BYTES)
            add_byte_sums(&totals, sums);
        else if (measurement->sums == SUMS_OF_VALUES)
            add_value_sums(&totals, sums);
        else
            add_wide_sums(&totals, sums, measurement->sums == SUMS_OF_LIGHT);
    }
    double span = totals.peak > 0 ? 2 * totals.peak : 2;
    for (int c = 0; c < 3 && measurement->params.scale == MS_SCALE_SIGNED; c++) {
        totals.squares[c] /= span * span;
        totals.largest[c] /= span;
    }
    return totals;
}

static double psnr_over(const Totals *totals, MsChannels channels, double texels)
{
    double squares = 0;
    for (int c = 0; c < 4; c++)
        squares += channels >> c & 1 ? totals->squares[c] : 0;
    return squares > 0 ? 10 * log10(255.0 * 255 * texels * __builtin_popcount(channels) / squares) : INFINITY;
}

MsMetrics ms_measurement_metrics(const MsMeasurement *measurement)
{
    const MsMeasureParams *params = &measurement->params;
    guint slices = measurement->errors->len;
    Totals totals = totals_of(measurement);
    double texels = ms_bounds_area(measurement->bounds) * slices;
    MsMetrics metrics = MS_METRICS_NONE;
    metrics.psnr = psnr_over(&totals, colour_of(params->channels), texels);
    metrics.max_error = 0;
    for (int c = 0; c < 4; c++) {
        if ((params->channels | params->needed) >> c & 1)
            metrics.channel_psnr[c] = psnr_over(&totals, 1 << c, texels);
        if (colour_of(params->channels) >> c & 1)
            metrics.max_error = MAX(metrics.max_error, totals.largest[c]);
    }
    double of_all = psnr_over(&totals, MS_RGB | params->channels | params->needed, texels);
    double of_needed = psnr_over(&totals, params->needed ? params->needed : params->channels, texels);
    if (params->counts_dropped && isinf(metrics.psnr))
        metrics.psnr = isinf(of_needed) ? of_all : of_needed;
    if (measurement->sums == SUMS_OF_LIGHT)
        metrics.log_rmse = sqrt(totals.squared_stops / (3 * texels));
    if (measurement->ssims->len > 0) {
        metrics.ssim = 1;
        for (guint slice = 0; slice < slices; slice++)
            metrics.ssim -= ms_sum_floats(measurement->ssims->pdata[slice]) /
                            ms_bounds_area(measurement->ssim_bounds) / slices;
    }
    if (params->angles)
        ms_sum_angles(measurement->angles, texels, &metrics);
    return metrics;
}

double ms_metrics_psnr_over(const MsMetrics *metrics, MsChannels channels)
{
    double squares = 0;
    for (int c = 0; c < 4; c++)
        squares += channels >> c & 1 ? pow(10, metrics->channel_psnr[c] / -10) : 0;
    return -10 * log10(squares / __builtin_popcount(channels));
}

gboolean ms_metrics_are_exact(const MsMetrics *metrics)
{
    gboolean exact = isinf(metrics->psnr) != 0;
    for (int c = 0; c < 4; c++)
        exact &= !isfinite(metrics->channel_psnr[c]);
    return exact;
}

void ms_metrics_deny_equality(MsMetrics *metrics)
{
    double *figures[] = {&metrics->psnr, &metrics->channel_psnr[0], &metrics->channel_psnr[1],
                         &metrics->channel_psnr[2]};
    for (gsize i = 0; i < G_N_ELEMENTS(figures); i++)
        *figures[i] = isinf(*figures[i]) ? NEARLY_EQUAL_DB : *figures[i];
    if (isinf(metrics->score))
        metrics->score = MS_UNSEEN_DB;
}

gboolean ms_measure(const MsContext *context, MsImage *reference, MsImage *other, int level,
                    const MsMeasureParams *params, MsMetrics *metrics, GError **error)
{
    g_autoptr(MsRun) run = ms_run_new(context);
    g_autoptr(MsMeasurement) measurement = ms_measurement_new(run, reference, other, level, params, error);
    if (!measurement || !ms_run_finish(run, error))
        return FALSE;
    *metrics = ms_measurement_metrics(measurement);
    return TRUE;
}
