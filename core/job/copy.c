#include "core/job/copy.h"

#include "core/base/error.h"
#include "core/job/notices.h"

static gboolean is_valid_as(const MsFormat *format, const MsFormat *wanted)
{
    return format == wanted || ms_format_hdr_twin(wanted) == format ||
           (g_str_equal(format->name, "etc1") && g_str_equal(wanted->name, "etc2")) ||
           (g_str_equal(format->name, "bc1") && g_str_equal(wanted->name, "bc1a"));
}

/* The recipe without the edits that the source has had already. */
static MsRecipe remaining_edits(const MsJob *job)
{
    MsRecipe recipe = job->recipe;
    recipe.flip_y &= !job->source->bottom_up;
    recipe.premultiply &= !job->source->premultiplied;
    if (!ms_changes_size(&recipe, &job->source->shape)) {
        recipe.max_size = 0;
        recipe.resize = recipe.pad = MS_FIT_NONE;
    }
    return recipe;
}

static gboolean can_mark(const MsRecipe *recipe, const MsImage *image, MsContainerMarks mark)
{
    return !recipe->container || ms_container_marks(recipe->container, image, &recipe->file) & mark;
}

gboolean ms_job_is_copy(const MsJob *job)
{
    const MsImage *source = job->source;
    const MsFormat *format = source->shape.format;
    MsRecipe recipe = remaining_edits(job);
    if (job->prepare_only || recipe.new_mips || ms_recipe_edits(&recipe) ||
        (source->swizzle[0] && !can_mark(&recipe, source, MS_MARK_SWIZZLE)))
        return FALSE;
    if (!ms_format_is_compressed(format))
        return recipe.format == format && source->shape.levels > 1 && !source->bottom_up &&
               !source->swizzle[0];
    return recipe.format ? is_valid_as(format, recipe.format)
                         : recipe.container && ms_container_holds(recipe.container, format);
}

static gboolean check_fit(const MsContainer *container, const MsImage *copy, GError **error)
{
    if (!container->mips && copy->shape.levels > 1)
        return ms_fail(error, MS_ERROR_REFUSED,
                       _("%s cannot hold its mips; add --no-mips to drop them, or choose ktx2"),
                       container->label);
    if (!container->orientation && copy->bottom_up)
        return ms_fail(
            error, MS_ERROR_REFUSED,
            _("its rows go bottom-up, so %s would show it upside down; choose ktx or ktx2, add --flip-y "
              "to accept that, or convert it to PNG first"),
            container->label);
    return ms_container_check(container, &copy->shape, error);
}

static MsSpace space_of_role(MsRole role)
{
    return ms_role_is_colour(role) ? MS_SPACE_SRGB : MS_SPACE_LINEAR;
}

/* A header that must say sRGB or linear would otherwise call every untagged painting linear. */
static gboolean guess_space(const MsJob *job, MsResult *result, const MsContext *context, GError **error)
{
    g_autoptr(MsImage) top = ms_image_level(job->source, 0);
    g_autoptr(MsImage) plain = ms_unpack_now(context, top, error);
    if (!plain)
        return FALSE;
    MsAnalysis guess = ms_analyse(plain, job->name, &job->recipe, ms_devices_pool(context->devices));
    result->encoded->space = space_of_role(guess.role);
    ms_notice(result, _("the source has no sRGB tag, so it was tagged for the role %s (%s)"),
              ms_role_name(guess.role), guess.reason);
    return TRUE;
}

static gboolean settle_space(const MsJob *job, MsResult *result, const MsContext *context, GError **error)
{
    const MsRecipe *recipe = &job->recipe;
    MsImage *copy = result->encoded;
    if (recipe->role != MS_ROLE_AUTO)
        copy->space = space_of_role(recipe->role);
    if (!can_mark(recipe, copy, MS_MARK_SRGB)) {
        if (job->source->space == MS_SPACE_SRGB && copy->space == MS_SPACE_SRGB)
            ms_notice(result,
                      recipe->container == ms_container_find("dds")
                          ? _("the sRGB tag was lost, because the legacy %s header has none; --dx10 keeps it")
                          : _("the sRGB tag was lost, because %s has none for this format; KTX2 keeps it"),
                      recipe->container->label);
        return TRUE;
    }
    /* Untagged premultiplied colour was multiplied as stored, which an sRGB tag would deny. */
    return copy->space != MS_SPACE_UNKNOWN || !copy->shape.format->vulkan.srgb || copy->premultiplied ||
           guess_space(job, result, context, error);
}

gboolean ms_copy_blocks(const MsJob *job, MsResult *result, const MsContext *context, GError **error)
{
    const MsImage *source = job->source;
    const MsRecipe *recipe = &job->recipe;
    MsShape shape = source->shape;
    if (recipe->format && ms_format_hdr_twin(recipe->format) != shape.format)
        shape.format = recipe->format;
    shape.levels = ms_recipe_levels(recipe, shape.levels);
    MsImage *copy = ms_image_new_for_planes(shape, (MsPlane *const *)source->planes->pdata);
    ms_image_copy_origin(copy, source);
    copy->bottom_up &= !recipe->flip_y;

    result->copied = TRUE;
    result->encoded = copy;
    result->recipe.format = shape.format;
    result->analysis = (MsAnalysis){recipe->role, _("the blocks were copied"), .needed = copy->channels};
    return (!recipe->container || check_fit(recipe->container, copy, error)) &&
           settle_space(job, result, context, error);
}
