#include "core/job/copy.h"

#include "core/base/error.h"

static gboolean is_valid_as(const MsFormat *format, const MsFormat *wanted)
{
    return format == wanted || ms_format_hdr_twin(wanted) == format ||
           (g_str_equal(format->name, "etc1") && g_str_equal(wanted->name, "etc2")) ||
           (g_str_equal(format->name, "bc1") && g_str_equal(wanted->name, "bc1a"));
}

gboolean ms_job_is_copy(const MsJob *job)
{
    const MsImage *source = job->source;
    const MsFormat *format = source->shape.format;
    MsRecipe recipe = job->recipe;
    /* Rows that are stored bottom-up are the flipped picture already. */
    recipe.flip_y &= !source->bottom_up;
    if (job->prepare_only || source->swizzle[0] || ms_recipe_edits(&recipe))
        return FALSE;
    if (format->family == MS_FAMILY_PLAIN)
        return recipe.format == format && source->shape.levels > 1 && !source->bottom_up;
    return recipe.format ? is_valid_as(format, recipe.format)
                         : recipe.container && ms_container_holds(recipe.container, format);
}

MsImage *ms_copy_blocks(const MsJob *job, GError **error)
{
    const MsImage *source = job->source;
    const MsRecipe *recipe = &job->recipe;
    const MsContainer *container = recipe->container;
    MsShape shape = source->shape;
    if (recipe->format && ms_format_hdr_twin(recipe->format) != shape.format)
        shape.format = recipe->format;
    if (recipe->no_mips)
        shape.levels = 1;
    gboolean bottom_up = source->bottom_up && !recipe->flip_y;

    if (container && !container->mips && shape.levels > 1) {
        ms_fail(error, MS_ERROR_REFUSED,
                _("%s cannot hold its mips; add --no-mips to drop them, or choose ktx2"), container->label);
        return NULL;
    }
    if (container && !container->orientation && bottom_up) {
        ms_fail(error, MS_ERROR_REFUSED,
                _("its rows go bottom-up, so %s would show it upside down; choose ktx or ktx2, add --flip-y "
                  "to accept that, or convert it to PNG first"),
                container->label);
        return NULL;
    }
    if (container && !ms_container_check(container, &shape, error))
        return NULL;
    MsImage *copy = ms_image_new_for_planes(shape, (MsPlane *const *)source->planes->pdata);
    ms_image_copy_meaning(copy, source);
    copy->bottom_up = bottom_up;
    if (recipe->role != MS_ROLE_AUTO)
        copy->space =
            recipe->role == MS_ROLE_COLOR || recipe->role == MS_ROLE_CUTOUT ? MS_SPACE_SRGB : MS_SPACE_LINEAR;
    return copy;
}
