#include "core/job/target.h"

#include "core/base/error.h"
#include "core/base/file.h"
#include "core/base/output.h"
#include "core/container/peek.h"
#include "core/job/picture.h"

gboolean ms_may_write(const char *path, char *const *inputs, gboolean overwrite, GError **error)
{
    for (; *inputs; inputs++)
        if (ms_same_file(path, *inputs))
            return ms_fail(error, MS_ERROR_REFUSED,
                           _("is an input, and inputs are never overwritten; choose another name"));
    if (g_file_test(path, G_FILE_TEST_IS_SYMLINK) && !g_file_test(path, G_FILE_TEST_EXISTS))
        return ms_fail(error, MS_ERROR_REFUSED,
                       _("is a link that leads nowhere; mend it, or choose another name"));
    if (!overwrite && !ms_container_for_path(path) && g_file_test(path, G_FILE_TEST_EXISTS))
        return ms_fail(error, MS_ERROR_REFUSED,
                       _("exists, and may be somebody’s master; add --overwrite to replace it"));
    if (!overwrite && ms_file_is_read_only(path))
        return ms_fail(error, MS_ERROR_REFUSED, _("is read-only; add --overwrite to replace it"));
    if (!overwrite && ms_texture_is_foreign(path))
        return ms_fail(error, MS_ERROR_REFUSED,
                       _("exists, and Mipsmith did not write it; add --overwrite to replace it"));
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

static gboolean encode(MsContent *content, const MsJob *job, const MsContext *context, GError **error)
{
    if (!(content->result = ms_job_run(job, context, error)))
        return FALSE;
    content->image =
        ms_image_ref(job->recipe.container ? content->result->encoded : content->result->decoded);
    content->notices = g_ptr_array_ref(content->result->notices);
    return TRUE;
}

static gboolean make_picture(MsContent *content, const MsJob *job, const MsPictureType *type,
                             const MsContext *context, GError **error)
{
    int slices = ms_shape_slices(&job->source->shape, 0);
    if (slices > 1)
        return ms_fail(
            error, MS_ERROR_REFUSED,
            _("has %d faces or layers, and a picture holds one; choose it with --face and --layer"), slices);
    MsJob top = *job;
    top.keep_decoded = top.recipe.no_mips = TRUE;
    /* A format with a picture's name asks to see what that format does. */
    if (!top.recipe.format) {
        content->image = ms_job_picture(&top, context, error);
        content->notices = ms_image_notices(job->source);
    } else if (encode(content, &top, context, error)) {
        top.recipe.role = content->result->analysis.role;
    }
    g_autoptr(MsImage) picture = g_steal_pointer(&content->image);
    return picture &&
           (content->image = ms_fit_picture(&top, picture, type, content->notices, context, error));
}

MsContent *ms_content_new(const MsJob *job, const char *path, const MsContext *context, GError **error)
{
    g_autoptr(MsContent) content = g_new0(MsContent, 1);
    gboolean made = job->recipe.container
                        ? encode(content, job, context, error)
                        : make_picture(content, job, ms_picture_type_for_path(path), context, error);
    return made ? g_steal_pointer(&content) : NULL;
}

void ms_content_free(MsContent *content)
{
    g_clear_pointer(&content->image, ms_image_unref);
    g_clear_pointer(&content->result, ms_result_unref);
    g_clear_pointer(&content->notices, g_ptr_array_unref);
    g_free(content);
}
