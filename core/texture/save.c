#include "core/texture/save.h"

#include "core/base/error.h"
#include "core/base/file.h"
#include "core/base/output.h"
#include "core/container/peek.h"
#include "core/picture/write.h"
#include "core/prepare/range.h"

gboolean ms_writing_aim(MsWriting *writing, const char *path, GError **error)
{
    const MsContainer *container = ms_container_for_path(path);
    if (!container && !ms_picture_type_for_path(path))
        return ms_fail(error, MS_ERROR_USAGE,
                       _("the output’s name must end in .dds, .ktx, .ktx2, .pkm, .astc, .png, .tga, "
                         ".ppm or .exr, or in / for a folder"));
    if (container && writing->container && writing->container != container)
        return ms_fail(error, MS_ERROR_USAGE, _("the container is set to %s, but the output’s name says %s"),
                       writing->container->name, container->name);
    writing->container = container;
    return TRUE;
}

/* Why the file is not ours to replace; or NULL. */
static const char *claim_on(const char *path)
{
    if (!ms_container_for_path(path) && ms_file_exists(path))
        return _("exists, and may be somebody’s master");
    if (ms_file_is_read_only(path))
        return _("is read-only");
    return ms_texture_is_foreign(path) ? _("exists, and Mipsmith did not write it") : NULL;
}

gboolean ms_may_write(const char *path, char *const *inputs, gboolean overwrite, GError **error)
{
    for (; *inputs; inputs++)
        if (ms_same_file(path, *inputs))
            return ms_fail(error, MS_ERROR_REFUSED,
                           _("is an input, and inputs are never overwritten; choose another name"));
    if (ms_file_status(path, NULL).is_link && !ms_file_exists(path))
        return ms_fail(error, MS_ERROR_REFUSED,
                       _("is a link that leads nowhere; mend it, or choose another name"));
    const char *claim = overwrite ? NULL : claim_on(path);
    if (claim)
        return ms_fail_as(error, MS_ERROR_REFUSED, MS_NOTICE_WOULD_REPLACE, "%s", claim);
    g_autofree char *folder = g_path_get_dirname(path);
    return ms_is_folder(folder) ||
           ms_fail(error, MS_ERROR_REFUSED, _("its folder does not exist; create it first"));
}

static GPtrArray *picture_chunks(MsImage *image, const MsPictureType *type, const MsContext *context,
                                 GError **error)
{
    g_autoptr(MsRun) run = ms_quiet_run_new(context);
    g_autoptr(MsImage) top = ms_image_view(image, 0, 0);
    MsSample sample = ms_picture_type_sample(type, top->shape.format->sample);
    g_autoptr(MsImage) texels = ms_run_result(run, ms_change_range(run, top, sample, error), error);
    return texels ? ms_picture_serialize(type, texels, ms_devices_pool(context->devices), error) : NULL;
}

gboolean ms_image_save(MsImage *image, const char *path, const MsContainerOptions *options,
                       const MsContext *context, GError **error)
{
    const MsContainer *container = ms_container_for_path(path);
    double start = ms_now();
    g_autoptr(GPtrArray) chunks =
        container ? ms_container_serialize(container, image, options, context->cancellable, error)
                  : picture_chunks(image, ms_picture_type_for_path(path), context, error);
    if (!chunks || !ms_write_file(path, chunks, context->cancellable, error))
        return FALSE;
    ms_timeline_add_since(context->timeline, "write", start, ms_chunks_size(chunks));
    return TRUE;
}
