#include "core/prepare/prepare.h"

#include "core/base/error.h"
#include "core/prepare/alpha.h"
#include "core/prepare/arrange.h"
#include "core/prepare/profile.h"
#include "core/prepare/resample.h"
#include "core/prepare/sky.h"

#include <math.h>

int ms_cutoff_byte(const MsPreparing *preparing)
{
    return CLAMP((int)ceil(preparing->alpha_cutoff * 255), 1, 255);
}

static int fit_up(int side, MsFit fit)
{
    if (fit == MS_FIT_POWER_OF_TWO)
        return side == 1 ? 1 : 1 << g_bit_storage((gulong)side - 1);
    return fit == MS_FIT_FOUR ? (side + 3) / 4 * 4 : side;
}

static int fit_down(int side, MsFit fit)
{
    if (fit == MS_FIT_POWER_OF_TWO)
        return 1 << (g_bit_storage((gulong)side) - 1);
    return fit == MS_FIT_FOUR ? MAX(side / 4 * 4, 4) : side;
}

static int fit_nearest(int side, MsFit fit)
{
    int below = fit_down(side, fit), above = fit_up(side, fit);
    return side - below < above - side ? below : above;
}

/* The size before padding. */
static void resized_size(const MsPreparing *preparing, int *width, int *height)
{
    int longer = MAX(*width, *height);
    /* Neither fit may carry a side back past the limit. */
    int limit = preparing->max_size > 0 ? MIN(preparing->max_size, MS_MAX_SIDE) : MS_MAX_SIDE;
    limit = fit_down(fit_down(limit, preparing->resize), preparing->pad);
    int *sides[] = {width, height};
    for (int i = 0; i < 2; i++) {
        if (longer > limit)
            *sides[i] = MAX((*sides[i] * limit + longer / 2) / longer, 1);
        *sides[i] = fit_nearest(*sides[i], preparing->resize);
    }
}

gboolean ms_check_preparing(const MsPreparing *preparing, const MsShape *source, GError **error)
{
    return !preparing->prefilter || source->faces > 1 ||
           ms_fail_as(error, MS_ERROR_REFUSED, MS_NOTICE_NO_CUBEMAP, _("only a cubemap can be prefiltered"));
}

MsShape ms_prepared_shape(const MsPreparing *preparing, const MsShape *source, const MsFormat *format)
{
    MsShape shape = *source;
    shape.format = format;
    resized_size(preparing, &shape.width, &shape.height);
    shape.width = fit_up(shape.width, preparing->pad);
    shape.height = fit_up(shape.height, preparing->pad);
    if (!ms_keeps_mips(preparing, source))
        shape.levels = ms_full_levels(MAX(shape.width, shape.depth), shape.height);
    shape.levels = ms_kept_levels(preparing, shape.levels);
    return shape;
}

gboolean ms_changes_size(const MsPreparing *preparing, const MsShape *shape)
{
    int width = shape->width, height = shape->height;
    resized_size(preparing, &width, &height);
    return width != shape->width || height != shape->height || width != fit_up(width, preparing->pad) ||
           height != fit_up(height, preparing->pad);
}

gboolean ms_keeps_mips(const MsPreparing *preparing, const MsShape *shape)
{
    return shape->levels > 1 && ms_wants_mips(preparing) && !preparing->new_mips && !preparing->prefilter &&
           !ms_changes_size(preparing, shape);
}

static MsImage *first_levels(const MsImage *image, int levels)
{
    MsShape shape = image->shape;
    shape.levels = levels;
    return ms_image_new_for_planes(shape, (MsPlane **)image->planes->pdata);
}

/* Moves *image on to the result of a step, which is NULL if that failed. */
static gboolean advance(MsImage **image, MsImage *next)
{
    ms_image_unref(*image);
    *image = next;
    return next != NULL;
}

static gboolean is_srgb(const MsImage *plain, const MsAnalysis *analysis)
{
    return ms_role_is_colour(analysis->role) && plain->shape.format->sample != MS_SAMPLE_F32;
}

static gboolean has_profile_to_apply(const MsImage *image, const MsAnalysis *analysis)
{
    return ms_role_is_colour(analysis->role) && (image->profile || image->profiles);
}

/* Mirroring a cubemap also exchanges its sky and its ground. */
static void exchange_poles(MsImage *cubemap)
{
    enum { FACES = 6, UP = 2, DOWN = 3 };
    for (gpointer *faces = cubemap->planes->pdata; faces < cubemap->planes->pdata + cubemap->planes->len;
         faces += FACES) {
        gpointer up = faces[UP];
        faces[UP] = faces[DOWN];
        faces[DOWN] = up;
    }
}

/* The steps that turn stored values into those that they stand for. */
static int steps_to_meaning(const MsImage *plain, const MsAnalysis *analysis)
{
    int steps = analysis->lacks_z ? ARRANGE_REBUILD_Z : 0;
    if (plain->shape.format->sample != MS_SAMPLE_F32)
        return steps;
    if (analysis->signed_normals)
        steps |= ARRANGE_FROM_SIGNED | ARRANGE_REPAIR;
    if (plain->associated && ms_role_is_colour(analysis->role) && analysis->alpha != MS_ALPHA_OPAQUE)
        steps |= ARRANGE_STRAIGHTEN | ARRANGE_REPAIR;
    /* A profile gives negative light for colours beyond sRGB. */
    return steps | (analysis->lacks_z || has_profile_to_apply(plain, analysis) ? ARRANGE_REPAIR : 0);
}

static ArrangeParams first_arrangement(const MsImage *plain, const MsPreparing *preparing,
                                       const MsAnalysis *analysis)
{
    ArrangeParams params = ms_arrangement(preparing->swizzle);
    params.invert = (int)preparing->invert;
    params.steps = (preparing->flip_y ? ARRANGE_FLIP : 0) | steps_to_meaning(plain, analysis);
    if (plain->shape.format->sample != MS_SAMPLE_F32)
        return params;
    /* The analysis vouches only for what it saw of the top level. */
    if (analysis->partial || plain->shape.levels > 1 || ms_replaces_floats(analysis))
        params.steps |= ARRANGE_REPAIR;
    if (analysis->is_signed)
        params.steps |= ARRANGE_SIGNED;
    return params;
}

MsImage *ms_as_meant(MsRun *run, MsImage *plain, const MsAnalysis *analysis, GError **error)
{
    ArrangeParams params = ms_arrangement("");
    params.steps = steps_to_meaning(plain, analysis);
    MsImage *image =
        has_profile_to_apply(plain, analysis) ? ms_convert_profile(run, plain, plain) : ms_image_ref(plain);
    if (!advance(&image, ms_arrange(run, image, &params, error)) || image == plain)
        return image;
    ms_image_copy_meaning(image, plain);
    g_clear_pointer(&image->profile, g_bytes_unref);
    g_clear_pointer(&image->profiles, g_ptr_array_unref);
    image->associated = FALSE;
    image->channels |= analysis->lacks_z ? MS_RGB : 0;
    return image;
}

static MsAlphaPlan plan_alpha(MsImage *original, gboolean resized, const MsPreparing *preparing,
                              const MsAnalysis *analysis)
{
    MsAlphaPlan plan = {G_MAXINT, G_MAXINT, original};
    gboolean cutout = analysis->role == MS_ROLE_CUTOUT && analysis->alpha != MS_ALPHA_OPAQUE;
    /* A resized top level has lost its hidden colour, as a mip has. */
    if (analysis->alpha_is_opacity && !preparing->premultiply)
        plan.bleed_from = cutout || resized ? 0 : 1;
    if (cutout && preparing->alpha_cutoff > 0)
        plan.cover_from = resized ? 0 : 1;
    return plan;
}

/* From the arranged top level to every level, at the recipe's size. */
static MsImage *make_levels(MsRun *run, MsImage *top, gboolean srgb, const MsPreparing *preparing,
                            const MsAnalysis *analysis, GError **error)
{
    MsFiltering how = {(srgb ? MEANS_SRGB : 0) | (analysis->alpha_is_opacity ? MEANS_OPACITY : 0) |
                           (analysis->role == MS_ROLE_NORMAL ? MEANS_NORMAL : 0) |
                           (analysis->is_signed ? MEANS_SIGNED : 0),
                       preparing->filter, preparing->edges};
    int width = top->shape.width, height = top->shape.height;
    resized_size(preparing, &width, &height);
    gboolean resized = width != top->shape.width || height != top->shape.height;
    MsImage *image = ms_resize(run, top, width, height, &how, error);
    if (!image || !advance(&image, ms_pad(run, image, fit_up(width, preparing->pad),
                                          fit_up(height, preparing->pad), error)))
        return NULL;

    /* Padding changes the share that is covered. */
    g_autoptr(MsImage) original = ms_image_ref(resized ? top : image);
    MsAlphaPlan plan = plan_alpha(original, resized, preparing, analysis);
    int levels = ms_kept_levels(preparing, ms_full_levels(image->shape.width, image->shape.height));
    if (preparing->prefilter && levels > 1)
        advance(&image, ms_prefilter(run, image, levels, how.meaning, analysis->alpha != MS_ALPHA_OPAQUE));
    /* Bleeding draws on the smaller levels, wanted or not. */
    else if (ms_wants_mips(preparing) || plan.bleed_from == 0)
        advance(&image, ms_make_mips(run, image, &how));
    advance(&image, ms_finish_alpha(run, image, &plan, preparing));
    advance(&image, first_levels(image, ms_kept_levels(preparing, image->shape.levels)));
    return image;
}

MsImage *ms_prepare(MsRun *run, MsImage *plain, const MsPreparing *preparing, const MsAnalysis *analysis,
                    GError **error)
{
    if (!ms_check_preparing(preparing, &plain->shape, error))
        return NULL;
    gboolean srgb = is_srgb(plain, analysis);
    ArrangeParams first = first_arrangement(plain, preparing, analysis), last = ms_arrangement("");
    last.srgb = srgb;
    last.steps = preparing->premultiply && analysis->alpha != MS_ALPHA_OPAQUE ? ARRANGE_PREMULTIPLY : 0;

    gboolean keeps_mips = ms_keeps_mips(preparing, &plain->shape);
    MsImage *image = first_levels(plain, keeps_mips ? ms_kept_levels(preparing, plain->shape.levels) : 1);
    if (has_profile_to_apply(plain, analysis))
        advance(&image, ms_convert_profile(run, image, plain));
    if (preparing->flip_y && image->shape.faces > 1)
        exchange_poles(image);
    if (!advance(&image, ms_arrange(run, image, &first, error)) ||
        (!keeps_mips && !advance(&image, make_levels(run, image, srgb, preparing, analysis, error))) ||
        !advance(&image, ms_arrange(run, image, &last, error)))
        return NULL;
    image->space = srgb ? MS_SPACE_SRGB : MS_SPACE_LINEAR;
    image->channels = ms_arranged_channels(plain->channels, &first) | (analysis->lacks_z ? MS_RGB : 0);
    image->premultiplied = last.steps != 0;
    image->is_signed = analysis->is_signed;
    image->lossy = plain->lossy;
    image->packed = plain->packed;
    return image;
}
