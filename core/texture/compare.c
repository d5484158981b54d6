#include "core/texture/compare.h"

#include "core/base/error.h"
#include "core/measure/coverage.h"
#include "core/prepare/range.h"
#include "core/texture/losses.h"
#include "core/texture/prepared.h"
#include "core/texture/rules.h"

/* Texels by which a side may have been rounded when a picture was scaled. */
#define ROUNDING 2

typedef struct {
    MsRun *run;
    const MsCompareParams *params;
    MsImage *own[2];   /* with their own sizes and levels */
    MsImage *plain[2]; /* at the larger size */
    MsMapParams map;
} Pair;

void ms_comparison_free(MsComparison *comparison)
{
    g_clear_pointer(&comparison->worst_blocks, g_array_unref);
    for (int side = 0; side < 2; side++) {
        g_clear_pointer(&comparison->pitch_peaks[side], g_array_unref);
        g_clear_pointer(&comparison->coverage[side], g_array_unref);
    }
    g_clear_pointer(&comparison->map, ms_map_free);
    g_array_unref(comparison->notices);
    g_free(comparison);
}

/* The face and layer apply only to an image that has several, so that one can be set beside a picture. */
static MsImage *plain_part(MsImage *image, const MsImage *reference, const MsCompareParams *params,
                           gboolean is_reference, const MsContext *context, GError **error)
{
    MsPart part = params->part;
    if (ms_shape_slices(&image->shape, 0) == 1)
        part.face = part.layer = -1;
    part.name = NULL;
    g_autoptr(MsPrepared) mips = ms_prepared_new(
        &(MsSource){image, params->name}, &(MsPreparing){params->role, .alpha_cutoff = params->alpha_cutoff});
    if (is_reference && part.level > 0 && image->shape.levels == 1 && !ms_prepared_make(mips, context, error))
        return NULL;
    g_autoptr(MsImage) chosen = ms_image_part(mips->picture ? mips->picture : image, part, error);
    return chosen ? ms_unpack_for(context, chosen, reference, error) : NULL;
}

/* Whether one could be the other scaled. */
static gboolean same_proportions(const MsShape *a, const MsShape *b)
{
    gint64 skew = ABS((gint64)a->width * b->height - (gint64)a->height * b->width);
    return skew <= (gint64)ROUNDING * MAX(MAX(a->width, a->height), MAX(b->width, b->height));
}

gboolean ms_check_comparable(const MsShape *a, const MsShape *b, GError **error)
{
    if (!same_proportions(a, b))
        return ms_fail(error, MS_ERROR_REFUSED, _("the sizes differ in shape: %dx%d and %dx%d"), a->width,
                       a->height, b->width, b->height);
    return ms_shape_slices(a, 0) == ms_shape_slices(b, 0) ||
           ms_fail_as(error, MS_ERROR_REFUSED, MS_NOTICE_SEVERAL_SLICES,
                      _("they have %d and %d faces or layers"), ms_shape_slices(a, 0), ms_shape_slices(b, 0));
}

static MsMap *new_map(const Pair *pair, MsMapKind kind, int side, GError **error)
{
    MsMapParams params = pair->map;
    params.kind = kind;
    return ms_map_new(pair->run, pair->plain[0], pair->plain[side], &params, error);
}

static GArray *rank(const Pair *pair, MsMapKind kind, int side, GError **error)
{
    if (pair->params->worst == 0)
        return g_array_new(FALSE, FALSE, sizeof(MsMapCell));
    g_autoptr(MsMap) map = new_map(pair, kind, side, error);
    return map ? ms_map_worst(pair->run, map, pair->params->worst, error) : NULL;
}

static GArray *coverage_of(const Pair *pair, int side, GError **error)
{
    g_autoptr(GArray) levels = g_array_new(FALSE, TRUE, sizeof(double));
    /* A region is in the larger picture's texels. */
    MsImage *image = pair->params->region.width ? pair->plain[side] : pair->own[side];
    g_array_set_size(levels, (guint)image->shape.levels);
    if (!ms_alpha_coverage(pair->run, image, pair->params->alpha_cutoff, pair->params->region,
                           (double *)levels->data, error))
        return NULL;
    return g_steal_pointer(&levels);
}

static gboolean add_details(MsComparison *comparison, const Pair *pair, gboolean has_alpha, GError **error)
{
    const MsCompareParams *params = pair->params;
    if (!(comparison->worst_blocks = rank(pair, MS_MAP_BLOCK, 1, error)))
        return FALSE;
    for (int side = 0; side < 2; side++) {
        if (params->pitch > 0 && !(comparison->pitch_peaks[side] = rank(pair, MS_MAP_PITCH, side, error)))
            return FALSE;
        if (has_alpha && !(comparison->coverage[side] = coverage_of(pair, side, error)))
            return FALSE;
    }
    MsMapKind kind = params->map != MS_MAP_COUNT ? params->map
                     : params->pitch > 0         ? MS_MAP_PITCH
                                                 : pair->map.kind;
    if (!params->keep_map)
        return TRUE;
    if (!(comparison->map = new_map(pair, kind, 1, error)))
        return FALSE;
    ms_run_keep(pair->run, comparison->map->values);
    return ms_run_finish(pair->run, error);
}

/* Leaving out the first picture's clear texels. */
static gboolean measure_visible(const Pair *pair, double *psnr, GError **error)
{
    g_autoptr(MsImage) reference = ms_image_level(pair->plain[0], 0);
    g_autoptr(MsImage) shown = ms_hide_clear(pair->run, reference, pair->plain[1], error);
    MsMeasureParams params = {pair->map.channels, .region = pair->params->region};
    g_autoptr(MsMeasurement) measurement =
        shown ? ms_measurement_new(pair->run, reference, shown, 0, &params, error) : NULL;
    double visible = 0;
    if (!measurement || !ms_alpha_coverage(pair->run, reference, G_MINFLOAT, params.region, &visible, error))
        return FALSE;
    *psnr = visible > 0 && visible < 1 ? ms_measurement_metrics(measurement).psnr + 10 * log10(visible) : NAN;
    return TRUE;
}

static void pair_clear(Pair *pair)
{
    for (int side = 0; side < 2; side++)
        g_clear_pointer(&pair->plain[side], ms_image_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Pair, pair_clear)

/* Brings both to one size, and finishes the run. */
static gboolean measure_pair(Pair *pair, const MsMeasureParams *measure, MsScoreParams score,
                             MsMetrics *metrics, GError **error)
{
    const MsShape *a = &pair->own[0]->shape, *b = &pair->own[1]->shape;
    for (int side = 0; side < 2; side++) {
        pair->plain[side] = ms_enlarge(pair->run, pair->own[side], MAX(a->width, b->width),
                                       MAX(a->height, b->height), &score.sampler, error);
        if (!pair->plain[side])
            return FALSE;
        ms_run_hold_image(pair->run, pair->own[side]);
        ms_run_hold_image(pair->run, pair->plain[side]);
    }
    g_autoptr(MsMeasurement) measurement =
        ms_measurement_new(pair->run, pair->plain[0], pair->plain[1], 0, measure, error);
    score.measured = measurement;
    g_autoptr(MsScoring) scoring =
        measurement ? ms_scoring_new(pair->run, pair->plain[0], pair->plain[1], &score, error) : NULL;
    if (!scoring || !ms_run_finish(pair->run, error))
        return FALSE;
    *metrics = ms_measurement_metrics(measurement);
    metrics->score = ms_scoring_result(scoring);
    return TRUE;
}

/* A grey picture is grey in all three channels, where a one-channel texture says nothing of two. */
static MsChannels compared_colour(const MsImage *a, const MsImage *b, gboolean b_is_texture)
{
    MsChannels colour = (b->channels | (b_is_texture ? 0 : a->channels)) & MS_RGB;
    return colour == MS_RGB && (a->channels & MS_RGB) == MS_RG ? MS_RG : colour;
}

MsComparison *ms_compare(MsImage *reference, MsImage *other, const MsCompareParams *params,
                         const MsContext *context, GError **error)
{
    g_autoptr(MsImage) a = plain_part(reference, reference, params, TRUE, context, error);
    g_autoptr(MsImage) b = a ? plain_part(other, reference, params, FALSE, context, error) : NULL;
    if (!b || !ms_check_comparable(&a->shape, &b->shape, error))
        return NULL;
    MsPool *pool = ms_devices_pool(context->devices);
    /* One of the two may be what was made from the other's part. */
    if (!ms_part_check_name(params->part, other->part ? other : reference, error))
        return NULL;
    MsAnalysis analysis = ms_analyse(a, params->name, &(MsPreparing){params->role}, pool);
    MsAnalysis of_other = ms_analyse(b, NULL, &(MsPreparing){analysis.role}, pool);
    gboolean has_alpha = analysis.alpha != MS_ALPHA_OPAQUE || of_other.alpha != MS_ALPHA_OPAQUE;
    MsChannels channels = compared_colour(a, b, ms_container_of(other) != NULL) | (has_alpha ? MS_ALPHA : 0);

    g_autoptr(MsRun) run = ms_run_new(context);
    g_autoptr(MsImage) meant = ms_as_meant(run, a, &analysis, error);
    g_autoptr(MsImage) second = meant ? ms_as_meant(run, b, &of_other, error) : NULL;
    if (!second)
        return NULL;
    /* Normals from -1 to 1 were just moved to where a signed texture's integers have them. */
    analysis.is_signed &= !of_other.signed_normals;
    const MsFormat *stored = ms_image_stored_shape(other).format;
    MsSample finest = MAX(a->shape.format->sample, b->shape.format->sample);
    gboolean alike = (a->shape.format->sample == MS_SAMPLE_F32) == (b->shape.format->sample == MS_SAMPLE_F32);
    g_autoptr(MsImage) first =
        alike ? ms_image_ref(meant) : ms_rescale_for(run, meant, &analysis, stored, finest, error);
    MsMeasureParams usual = ms_measure_params(&analysis, stored);
    MsMeasureParams measure = {
        channels, channels, params->region, .ssim = TRUE, .angles = usual.angles, .scale = usual.scale};
    MsScoreParams score =
        ms_score_params(&analysis, &(MsPreparing){.alpha_cutoff = params->alpha_cutoff}, stored);
    score.region = params->region;
    if (analysis.alpha == MS_ALPHA_OPAQUE)
        score.channels |= channels & MS_ALPHA;
    g_auto(Pair) pair = {run,
                         params,
                         {first, second},
                         .map = {ms_usual_map(&analysis, b->shape.format->sample), channels,
                                 .pitch = params->pitch, .region = params->region, .sight = score.sight}};
    MsMetrics metrics;
    if (!first || !measure_pair(&pair, &measure, score, &metrics, error))
        return NULL;

    g_autoptr(MsComparison) comparison = g_new0(MsComparison, 1);
    comparison->metrics = metrics;
    if (analysis.negative != of_other.negative || analysis.infinite != of_other.infinite ||
        analysis.not_a_number != of_other.not_a_number)
        ms_metrics_deny_equality(&comparison->metrics);
    comparison->notices = ms_notices_new();
    if (analysis.hdr && b->shape.format->sample != MS_SAMPLE_F32)
        ms_tell_clipping(a, &analysis, stored, comparison->notices);
    if (ms_shape_slices(&a->shape, 0) > 1 && (params->worst > 0 || params->keep_map))
        ms_tell(comparison->notices, MS_NOTICE_FIRST_SLICE,
                _("the worst blocks, the pitch check and the map are of the first face or layer"));
    const MsFormat *format = other->shape.format;
    for (int side = 0; side < 2; side++)
        if (pair.plain[side] != pair.own[side])
            ms_tell(comparison->notices, MS_NOTICE_REMARK,
                    _("%dx%d was enlarged to %dx%d, as a GPU would draw it"), pair.own[side]->shape.width,
                    pair.own[side]->shape.height, pair.plain[side]->shape.width,
                    pair.plain[side]->shape.height);
    if (ms_format_is_compressed(format) && pair.plain[1] == second) {
        pair.map.block_width = format->block_width;
        pair.map.block_height = format->block_height;
    }
    comparison->visible_psnr = NAN;
    if (analysis.alpha_is_opacity && !measure_visible(&pair, &comparison->visible_psnr, error))
        return NULL;
    return add_details(comparison, &pair, has_alpha, error) ? g_steal_pointer(&comparison) : NULL;
}
