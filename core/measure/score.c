#include "core/measure/score.h"

#include "core/codec/codec.h"
#include "core/measure/strips.h"

#define SCORE_COST (4.0 * MEASURE_STRIP)
#define LIGHT_COST (40.0 * MEASURE_STRIP)

struct MsScoring {
    int channels; /* how many an error is spread over */
    gboolean is_signed;
    double area;
    GPtrArray *sums; /* MsPlane of ScoreSums, one a slice */
};

static const char *kernel_for(MsSample sample, Sight sight)
{
    static const char *const kernels[] = {"score_rgba8", "score_rgba16", "score_rgba32f"};
    return sample == MS_SAMPLE_U8 && sight.alpha == SIGHT_PLAIN ? "score_bytes" : kernels[sample];
}

MsScoring *ms_scoring_new(MsRun *run, MsImage *reference, MsImage *other, const MsScoreParams *params,
                          GError **error)
{
    const MsShape *shape = &reference->shape;
    MsScale scale = other->shape.format->sample == MS_SAMPLE_F32 ? params->scale : MS_SCALE_UNIT;
    gboolean plain = params->sight.alpha == SIGHT_PLAIN;
    /* What was clipped is wholly wrong, and no more than that. Squares have to stay finite in any case. */
    ScoreParams kernel = {.sight = params->sight,
                          .channels = (int)(plain ? params->channels : MS_RGBA),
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
    *scoring = (MsScoring){plain ? __builtin_popcount(params->channels) : 3, scale == MS_SCALE_SIGNED,
                           ms_bounds_area(kernel.region) * a->planes->len,
                           g_ptr_array_new_with_free_func((GDestroyNotify)ms_plane_unref)};
    for (guint slice = 0; slice < a->planes->len; slice++) {
        MsPlane *sums = ms_strips_new(a->planes->pdata[slice], 4, sizeof(ScoreSums));
        ms_run_add(run, &(MsPass){kernel_for(sample, params->sight),
                                  {{b->planes->pdata[slice], MEASURE_STRIP},
                                   {a->planes->pdata[slice], MEASURE_STRIP}},
                                  {{sums}},
                                  MS_PARAMS(kernel),
                                  .cost = kernel.light ? LIGHT_COST : SCORE_COST});
        ms_run_keep(run, sums);
        g_ptr_array_add(scoring->sums, sums);
    }
    return scoring;
}

double ms_scoring_result(const MsScoring *scoring)
{
    double detail_error = 0, canvas_error = 0, peak = 0;
    guint64 detail = 0, shown = 0, unequal = 0;
    for (guint slice = 0; slice < scoring->sums->len; slice++) {
        const MsPlane *plane = scoring->sums->pdata[slice];
        const ScoreSums *sums = (const ScoreSums *)plane->data;
        for (gsize i = 0; i < ms_plane_size(plane) / sizeof *sums; i++) {
            detail_error += sums[i].detail_error;
            canvas_error += sums[i].canvas_error;
            detail += sums[i].counts & 255;
            shown += sums[i].counts >> 8 & 255;
            unequal += sums[i].counts >> 16;
            peak = MAX(peak, sums[i].peak);
        }
    }
    if (unequal == 0)
        return INFINITY;
    /* Canvas never helps. It counts only if it comes out worse than the detail, or is all there is. */
    double error = MAX(detail > 0 ? detail_error / (double)detail : 0,
                       (detail_error + canvas_error) / (shown > 0 ? (double)shown : scoring->area));
    double full = 255 * (!scoring->is_signed ? 1 : peak > 0 ? 2 * peak : 2);
    double score = error > 0 ? 10 * log10(full * full * scoring->channels / error) : MS_UNSEEN_DB;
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
