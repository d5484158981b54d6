#include "core/job/picture.h"

#include "core/base/error.h"
#include "core/job/range.h"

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

MsImage *ms_fit_picture(const MsJob *job, MsImage *picture, const MsPictureType *type, GPtrArray *notices,
                        const MsContext *context, GError **error)
{
    MsRecipe unedited = MS_RECIPE_DEFAULT;
    unedited.role = job->recipe.role;
    MsAnalysis analysis = ms_analyse(picture, job->name, &unedited, ms_devices_pool(context->devices));
    if (!ms_picture_type_has_alpha(type) && analysis.alpha != MS_ALPHA_OPAQUE)
        g_ptr_array_add(notices, g_strdup(_("alpha was dropped, because this type of file has none")));
    if (analysis.lacks_z)
        g_ptr_array_add(notices, g_strdup(_("this normal map has no Z in blue; --role normal rebuilds it")));
    MsSample held = picture->shape.format->sample, wanted = ms_picture_type_sample(type, held);
    char *clipped = held == MS_SAMPLE_F32 && wanted != held ? ms_describe_clipping(picture, "EXR") : NULL;
    if (clipped)
        g_ptr_array_add(notices, clipped);
    g_autoptr(MsRun) run = ms_side_run_new(context);
    return ms_finish_image(run, ms_change_range_as(analysis.role, run, picture, wanted, error), error);
}
