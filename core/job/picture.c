#include "core/job/picture.h"

#include "core/base/error.h"
#include "core/job/range.h"
#include "core/prepare/profile.h"

MsImage *ms_job_picture(const MsJob *job, const MsContext *context, GError **error)
{
    g_autoptr(MsImage) top = ms_image_level(job->source, 0);
    g_autoptr(MsImage) plain = ms_unpack_now(context, top, error);
    if (!plain || !ms_image_wait(plain, context->cancellable, error))
        return NULL;
    MsJob edit = {plain, job->name, job->recipe, .prepare_only = TRUE};
    edit.recipe.no_mips = TRUE;
    if (!ms_recipe_edits(&edit.recipe) && edit.recipe.role == MS_ROLE_AUTO && !plain->profile)
        return g_steal_pointer(&plain);
    /* A cutout's colour is bled for the GPU's sake, which a picture has no need of. */
    if (edit.recipe.role == MS_ROLE_AUTO &&
        ms_analyse(plain, job->name, &edit.recipe, ms_devices_pool(context->devices)).role == MS_ROLE_CUTOUT)
        edit.recipe.role = MS_ROLE_COLOR;
    g_autoptr(MsResult) result = ms_job_run(&edit, context, error);
    return result ? ms_image_ref(result->prepared) : NULL;
}

/* Only EXR holds floats as EXR gave them: with alpha multiplied into colour, and normals from -1 to 1. */
static MsImage *fit_floats(MsRun *run, MsImage *picture, MsSample wanted, MsAnalysis analysis, GError **error)
{
    analysis.lacks_z = FALSE;
    if (wanted != MS_SAMPLE_F32)
        return ms_as_meant(run, picture, &analysis, error);
    MsImage *view = ms_image_level(picture, 0);
    view->associated |= !ms_role_is_colour(analysis.role);
    return view;
}

MsImage *ms_fit_picture(const MsJob *job, MsImage *picture, const MsPictureType *type, GPtrArray *notices,
                        const MsContext *context, GError **error)
{
    MsRecipe unedited = MS_RECIPE_DEFAULT;
    unedited.role = job->recipe.role;
    MsAnalysis analysis = ms_analyse(picture, job->name, &unedited, ms_devices_pool(context->devices));
    /* With a format, the job has told of it. */
    if (job->source && !job->recipe.format && ms_role_is_colour(analysis.role))
        ms_tell_profiles(job->source, notices);
    if (!ms_picture_type_has_alpha(type) && analysis.alpha != MS_ALPHA_OPAQUE)
        g_ptr_array_add(notices, g_strdup(_("alpha was dropped, because this type of file has none")));
    if (analysis.lacks_z)
        g_ptr_array_add(notices, g_strdup(_("this normal map has no Z in blue; --role normal rebuilds it")));
    MsSample held = picture->shape.format->sample, wanted = ms_picture_type_sample(type, held);
    g_autoptr(MsRun) first = ms_side_run_new(context);
    g_autoptr(MsImage) meant =
        held == MS_SAMPLE_F32
            ? ms_finish_image(first, fit_floats(first, picture, wanted, analysis, error), error)
            : ms_image_ref(picture);
    if (!meant)
        return NULL;
    const MsFormat *format = ms_format_plain(wanted);
    ms_tell_lost_range(meant, &analysis, format, "EXR", notices);
    if (analysis.fine_height && wanted == MS_SAMPLE_U8)
        g_ptr_array_add(
            notices,
            g_strdup(_("the heights were rounded to 8 bits, which may show as steps; PNG keeps 16")));
    g_autoptr(MsRun) run = ms_side_run_new(context);
    MsImage *fitted =
        ms_finish_image(run, ms_rescale_for(run, meant, &analysis, format, wanted, error), error);
    if (fitted && held != wanted && wanted == MS_SAMPLE_F32)
        fitted->associated = !ms_role_is_colour(analysis.role);
    return fitted;
}
