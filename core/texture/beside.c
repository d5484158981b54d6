#include "core/texture/beside.h"

#include "core/prepare/arrange.h"
#include "core/prepare/resample.h"
#include "core/texture/rules.h"

static MsShape shape_by(const MsPreparing *preparing, const MsShape *source)
{
    return ms_prepared_shape(preparing, source, source->format);
}

static gboolean same_sides(MsShape a, MsShape b)
{
    return a.width == b.width && a.height == b.height;
}

MsPreparing ms_original_preparing(const MsPreparing *preparing, const MsShape *source)
{
    MsPreparing unlimited = *preparing;
    unlimited.max_size = 0;
    /* Prefiltered levels stand for roughness, so those of two sizes would not match. */
    if (preparing->prefilter || same_sides(shape_by(preparing, source), shape_by(&unlimited, source)))
        return *preparing;
    unlimited.pad = unlimited.resize = MS_FIT_NONE;
    return unlimited;
}

/* What takes a version back to the original's way up and channels. */
static ArrangeParams undoing(const MsPrepared *own, const MsPrepared *original)
{
    ArrangeParams params = ms_arrangement("");
    if (own) {
        params.invert = (int)(own->preparing.invert ^ original->preparing.invert);
        params.steps = own->preparing.flip_y != original->preparing.flip_y ? ARRANGE_FLIP : 0;
    }
    return params;
}

gboolean ms_needs_drawing(const MsPrepared *own, const MsPrepared *original)
{
    ArrangeParams params = undoing(own, original);
    return params.invert || params.steps ||
           !same_sides(shape_by(&own->preparing, &own->source.image->shape), original->picture->shape);
}

int ms_level_drawn(const MsShape *shape, const MsShape *original, int level)
{
    int side = ms_level_side(MAX(original->width, original->height), level), drawn = 0;
    while (drawn + 1 < shape->levels && MAX(shape->width, shape->height) >> (drawn + 1) >= side)
        drawn++;
    return drawn;
}

static MsImage *scale(MsRun *run, MsImage *level, int width, int height, const MsSampler *sampler,
                      GError **error)
{
    gboolean padded = sampler->across < 1 || sampler->down < 1;
    if (padded || (level->shape.width <= width && level->shape.height <= height))
        return ms_enlarge(run, level, width, height, sampler, error);
    MsFiltering how = {sampler->srgb && level->shape.format->sample != MS_SAMPLE_F32 ? MEANS_SRGB : 0};
    return ms_resize(run, level, width, height, &how, error);
}

/* Padding is taken off first and put on last, since it lies below the picture whichever way up that is. */
static MsImage *draw_level(MsRun *run, MsImage *plain, const MsPrepared *own, const MsPrepared *original,
                           int level, GError **error)
{
    const MsShape *whole = &original->picture->shape;
    MsShape filled = own ? ms_prepared_content(own) : plain->shape, content = ms_prepared_content(original);
    MsSampler sampler =
        ms_score_params(&original->analysis, &original->preparing, plain->shape.format).sampler;
    sampler.across = (double)filled.width / plain->shape.width;
    sampler.down = (double)filled.height / plain->shape.height;
    ArrangeParams params = undoing(own, original);
    g_autoptr(MsImage) drawn = ms_image_level(plain, ms_level_drawn(&plain->shape, whole, level));
    g_autoptr(MsImage) scaled = scale(run, drawn, ms_level_side(content.width, level),
                                      ms_level_side(content.height, level), &sampler, error);
    g_autoptr(MsImage) arranged = scaled ? ms_arrange(run, scaled, &params, error) : NULL;
    return arranged ? ms_pad(run, arranged, ms_level_side(whole->width, level),
                             ms_level_side(whole->height, level), error)
                    : NULL;
}

static gboolean reaches(const MsShape *shape, const MsShape *original, int level)
{
    int drawn = ms_level_drawn(shape, original, level);
    return ms_shape_slices(shape, drawn) == ms_shape_slices(original, level) &&
           MAX(shape->width, shape->height) >> drawn <
               2 * ms_level_side(MAX(original->width, original->height), level);
}

MsImage *ms_draw_beside(MsRun *run, MsImage *plain, const MsPrepared *own, const MsPrepared *original,
                        GError **error)
{
    const MsShape *whole = &original->picture->shape;
    MsShape shape = plain->shape;
    shape.width = whole->width;
    shape.height = whole->height;
    shape.levels = 0;
    g_autoptr(GPtrArray) planes = g_ptr_array_new_with_free_func((GDestroyNotify)ms_plane_unref);
    do {
        g_autoptr(MsImage) level = draw_level(run, plain, own, original, shape.levels, error);
        if (!level)
            return NULL;
        for (guint slice = 0; slice < level->planes->len; slice++)
            g_ptr_array_add(planes, ms_plane_ref(level->planes->pdata[slice]));
    } while (++shape.levels < whole->levels && reaches(&plain->shape, whole, shape.levels));
    MsImage *image = ms_image_new_for_planes(shape, (MsPlane **)planes->pdata);
    ms_image_copy_meaning(image, plain);
    return image;
}

double ms_score_larger(MsImage *plain, const MsPrepared *original, const MsContext *context, GError **error)
{
    const MsShape *small = &original->picture->shape;
    MsScoreParams params = ms_score_params(&original->analysis, &original->preparing, plain->shape.format);
    g_autoptr(MsRun) run = ms_quiet_run_new(context);
    g_autoptr(MsImage) reference =
        ms_enlarge(run, original->picture, MAX(plain->shape.width, small->width),
                   MAX(plain->shape.height, small->height), &params.sampler, error);
    g_autoptr(MsScoring) scoring = reference ? ms_scoring_new(run, reference, plain, &params, error) : NULL;
    return scoring && ms_run_finish(run, error) ? ms_scoring_result(scoring) : NAN;
}
