#include "core/job/target.h"

#include "core/base/error.h"
#include "core/base/output.h"
#include "core/job/picture.h"

gboolean ms_may_write(const char *path, char *const *inputs, gboolean overwrite, GError **error)
{
    for (; *inputs; inputs++)
        if (ms_same_file(path, *inputs))
            return ms_fail(error, MS_ERROR_REFUSED,
                           _("is an input, and inputs are never overwritten; choose another name"));
    if (!overwrite && !ms_container_for_path(path) && g_file_test(path, G_FILE_TEST_EXISTS))
        return ms_fail(error, MS_ERROR_REFUSED,
                       _("exists, and may be somebody’s master; add --overwrite to replace it"));
    g_autofree char *folder = g_path_get_dirname(path);
    return g_file_test(folder, G_FILE_TEST_IS_DIR) ||
           ms_fail(error, MS_ERROR_REFUSED, _("its folder does not exist; create it first"));
}

gboolean ms_recipe_aim(MsRecipe *recipe, const char *path, GError **error)
{
    const MsContainer *container = ms_container_for_path(path);
    if (!container && !ms_picture_type_for_path(path))
        return ms_fail(error, MS_ERROR_USAGE,
                       _("the output’s name must end in .dds, .ktx, .ktx2, .pkm, .astc, .png, .tga, "
                         ".ppm or .exr, or in / for a folder"));
    if (container && recipe->container && recipe->container != container)
        return ms_fail(error, MS_ERROR_USAGE, _("--container says %s, but the output’s name says %s"),
                       recipe->container->name, container->name);
    recipe->container = container;
    return TRUE;
}

static MsContent *encode(const MsJob *job, const MsContext *context, GError **error)
{
    MsResult *result = ms_job_run(job, context, error);
    if (!result)
        return NULL;
    MsContent content = {ms_image_ref(job->recipe.container ? result->encoded : result->decoded), result,
                         g_ptr_array_ref(result->notices)};
    return g_memdup2(&content, sizeof content);
}

MsContent *ms_content_new(const MsJob *job, const char *path, const MsContext *context, GError **error)
{
    if (job->recipe.container)
        return encode(job, context, error);
    int slices = ms_shape_slices(&job->source->shape, 0);
    if (slices > 1) {
        ms_fail(error, MS_ERROR_REFUSED,
                _("has %d faces or layers, and a picture holds one; choose it with --face and --layer"),
                slices);
        return NULL;
    }
    /* A format with a picture's name asks to see what that format does. */
    MsJob top = *job;
    top.keep_decoded = top.recipe.no_mips = TRUE;
    if (top.recipe.format)
        return encode(&top, context, error);
    MsImage *picture = ms_job_picture(&top, context, error);
    if (!picture)
        return NULL;
    MsContent content = {picture, NULL,
                         ms_picture_notices(job->source, picture, ms_picture_type_for_path(path), context)};
    return g_memdup2(&content, sizeof content);
}

void ms_content_free(MsContent *content)
{
    ms_image_unref(content->image);
    g_clear_pointer(&content->result, ms_result_unref);
    g_ptr_array_unref(content->notices);
    g_free(content);
}
