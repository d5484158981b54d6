#include "core/measure/score.h"

#include "core/codec/codec.h"
#include "core/measure/strips.h"

#define SCORE_COST (8.0 * MEASURE_STRIP)
#define LIGHT_COST (40.0 * MEASURE_STRIP)

struct MsScoring {
    ScoreParams kernel;
    gboolean of_blocks; /* the sums are those of block_error.h, and otherwise ScoreSums */
    gboolean is_signed;
    GPtrArray *sums; /* MsPlane, one a slice */
};

typedef struct {
    double detail_error, canvas_error; /* squared, on a scale of 255 */
    double detail, shown;              /* texels */
    double peak;
    gboolean unequal;
} Totals;

gboolean ms_scores_blocks(const MsImage *reference, const MsImage *other, const MsScoreParams *params)
{
    const MsShape *a = &reference->shape, *b = &other->shape;
    return params->sight.alpha == SIGHT_PLAIN && a->format->sample == MS_SAMPLE_U8 &&
           b->format->sample == MS_SAMPLE_U8 && b->format->codec.kernels.error && a->width == b->width &&
           a->height == b->height;
}

static void queue_sums(MsScoring *scoring, MsRun *run, const MsImage *reference, const MsImage *other)
{
    static const char *const kernels[] = {"score_rgba8", "score_rgba16", "score_rgba32f"};
    const MsFormat *format = other->shape.format;
    MsPass pass = scoring->of_blocks ? (MsPass){format->codec.kernels.error,
                                                MS_PARAMS(scoring->kernel.region), .cost = ERROR_COST}
                                     : (MsPass){kernels[format->sample], MS_PARAMS(scoring->kernel),
                                                .cost = scoring->kernel.light ? LIGHT_COST : SCORE_COST};
    for (int slice = 0; slice < ms_shape_slices(&reference->shape, 0); slice++) {
        MsPlane *texels = ms_image_plane(reference, 0, slice);
        MsPlane *sums = ms_strips_new(texels, 4, scoring->of_blocks ? ERROR_SUMS_SIZE : sizeof(ScoreSums));
        pass.in[0] = (MsInput){ms_image_plane(other, 0, slice), MEASURE_STRIP / format->block_height};
        pass.in[1] = (MsInput){texels, MEASURE_STRIP};
        pass.out[0].plane = sums;
        ms_run_add(run, &pass);
        ms_run_keep(run, sums);
        g_ptr_array_add(scoring->sums, sums);
    }
}

MsScoring *ms_scoring_new(MsRun *run, MsImage *reference, MsImage *other, const MsScoreParams *params,
                          GError **error)
{
    const MsShape *shape = &reference->shape;
    MsScale scale = other->shape.format->sample == MS_SAMPLE_F32 ? params->scale : MS_SCALE_UNIT;
    /* What was clipped is wholly wrong, and no more than that. Squares have to stay finite in any case. */
    ScoreParams kernel = {.sight = params->sight,
                          .channels = (int)(params->sight.alpha == SIGHT_PLAIN ? params->channels : MS_RGBA),
                          .light = scale == MS_SCALE_LIGHT,
                          .most = scale == MS_SCALE_SIGNED ? 1e12f : 1};
    if (!ms_region_bounds(params->region, ms_image_plane(reference, 0, 0), &kernel.region, error))
        return NULL;
    MsSample sample = MAX(shape->format->sample, other->shape.format->sample);
    g_autoptr(MsImage) top = ms_image_level(reference, 0), other_top = ms_image_level(other, 0);
    g_autoptr(MsImage) a = ms_convert_samples(run, top, sample, error);
    g_autoptr(MsImage) small = a ? ms_convert_samples(run, other_top, sample, error) : NULL;
    g_autoptr(MsImage) b =
        small ? ms_enlarge(run, small, shape->width, shape->height, &params->sampler, error) : NULL;
    if (!b)
        return NULL;
    MsScoring *scoring = g_new(MsScoring, 1);
    *scoring = (MsScoring){kernel, ms_scores_blocks(a, b, params), scale == MS_SCALE_SIGNED};
    GPtrArray *shared = scoring->of_blocks && params->measured
                            ? ms_measurement_sums_of(params->measured, a, b, kernel.region)
                            : NULL;
    scoring->sums =
        shared ? g_ptr_array_ref(shared) : g_ptr_array_new_with_free_func((GDestroyNotify)ms_plane_unref);
    if (!shared)
        queue_sums(scoring, run, a, b);
    return scoring;
}

static void add_block_sums(Totals *totals, const MsPlane *plane, const ScoreParams *kernel)
{
    const guint32 *words = (const guint32 *)plane->data;
    guint64 all[4] = {0}, flat[4] = {0}, flat_texels = 0;
    for (gsize i = 0; i < ms_plane_size(plane) / sizeof *words; i += 8) {
        for (int c = 0; c < 4; c++) {
            all[c] += words[i + c] & 0xffffff;
            flat[c] += words[i + 4 + c] & 0xffffff;
        }
        flat_texels += words[i + 4] >> 24;
    }
    for (int c = 0; c < 4; c++) {
        totals->unequal |= all[c] > 0 && (kernel->channels | MS_RGB) >> c & 1;
        totals->detail_error += kernel->channels >> c & 1 ? (double)(all[c] - flat[c]) : 0;
        totals->canvas_error += kernel->channels >> c & 1 ? (double)flat[c] : 0;
    }
    totals->shown += ms_bounds_area(kernel->region);
    totals->detail += ms_bounds_area(kernel->region) - (double)flat_texels;
}

static void add_score_sums(Totals *totals, const MsPlane *plane)
{
    const ScoreSums *sums = (const ScoreSums *)plane->data;
    for (gsize i = 0; i < ms_plane_size(plane) / sizeof *sums; i++) {
        totals->detail_error += sums[i].detail_error;
        totals->canvas_error += sums[i].canvas_error;
        totals->detail += sums[i].counts & 255;
        totals->shown += sums[i].counts >> 8 & 255;
        totals->unequal |= sums[i].counts >> 16 != 0;
        totals->peak = MAX(totals->peak, sums[i].peak);
    }
}

double ms_scoring_result(const MsScoring *scoring)
{
    const ScoreParams *kernel = &scoring->kernel;
    Totals totals = {0};
    for (guint slice = 0; slice < scoring->sums->len; slice++) {
        if (scoring->of_blocks)
            add_block_sums(&totals, scoring->sums->pdata[slice], kernel);
        else
            add_score_sums(&totals, scoring->sums->pdata[slice]);
    }
    if (!totals.unequal)
        return INFINITY;
    double shown = totals.shown > 0 ? totals.shown : ms_bounds_area(kernel->region) * scoring->sums->len;
    /* Canvas never helps. It counts only if it comes out worse than the detail, or is all there is. */
    double error = MAX(totals.detail > 0 ? totals.detail_error / totals.detail : 0,
                       (totals.detail_error + totals.canvas_error) / shown);
    double full = 255 * (!scoring->is_signed ? 1 : totals.peak > 0 ? 2 * totals.peak : 2);
    int channels = kernel->sight.alpha == SIGHT_PLAIN ? __builtin_popcount((guint)kernel->channels) : 3;
    double score = error > 0 ? 10 * log10(full * full * channels / error) : MS_UNSEEN_DB;
    return round(100 * CLAMP(score, 0, MS_UNSEEN_DB)) / 100;
}

void ms_scoring_free(MsScoring *scoring)
{
    g_ptr_array_unref(scoring->sums);
    g_free(scoring);
}

double ms_score(const MsContext *context, MsImage *reference, MsImage *other, const MsScoreParams *params,
                GError **error)
{
    g_autoptr(MsRun) run = ms_run_new(context);
    g_autoptr(MsScoring) scoring = ms_scoring_new(run, reference, other, params, error);
    return scoring && ms_run_finish(run, error) ? ms_scoring_result(scoring) : NAN;
}
