/* Reads an origin's files, and makes one image of them. */
#include "core/base/error.h"
#include "core/prepare/prepare.h"
#include "core/prepare/sky.h"
#include "core/texture/assemble.h"
#include "core/texture/cube_sheet.h"
#include "core/texture/origin.h"

gboolean ms_unfolds_to_cubemap(const MsShape *shape)
{
    return ms_is_sheet(shape) || ms_is_panorama(shape);
}

/* Faces are never smaller than the panorama's detail asks. Preparing shrinks them, so that a size gives the
 * same texels whether it was set before the file was opened or after. */
static MsImage *from_panorama(const MsSource *panorama, const MsPreparing *preparing,
                              const MsContext *context, GError **error)
{
    const MsShape *shape = &panorama->image->shape;
    MsImage *cubemap =
        ms_project_panorama(panorama, MAX(ms_panorama_side(shape), preparing->max_size), context, error);
    if (cubemap)
        ms_image_add_fact(cubemap, "faces_from", _("Faces from"), _("a panorama of %dx%d"), shape->width,
                          shape->height);
    return cubemap;
}

/* Channels that are named one by one are taken at their word, so this only tells. */
static void tell_of_gloss(const MsOrigin *origin, const MsPreparing *preparing, GArray *notices)
{
    g_autoptr(MsMaterial) material = ms_material_of(origin->paths);
    const char *gloss = material->files[MS_SLOT_GLOSS].path;
    for (int c = 0; c < 3 && gloss; c++) {
        const MsFeed *feed = &origin->feeds[c];
        if (g_strcmp0(feed->path, gloss) == 0 && feed->channel == MS_ANY_CHANNEL && !feed->invert &&
            !(preparing->invert >> c & 1))
            ms_tell(notices, MS_NOTICE_GLOSS_KEPT, _("%s is named as gloss, and was packed as it is"), gloss);
    }
}

static MsImage *put_together(const MsOrigin *origin, const MsSource *pieces, int count,
                             const MsPreparing *preparing, const MsContext *context, GError **error)
{
    if (origin->gathering == MS_GATHER_PACK)
        return ms_combine_channels(pieces, count, origin->feeds, context, error);
    if (origin->gathering == MS_GATHER_ARRAY)
        return ms_assemble_array(pieces, count, error);
    return count == 1 && ms_is_panorama(&pieces->image->shape)
               ? from_panorama(pieces, preparing, context, error)
               : ms_assemble_cubemap(pieces, count, error);
}

static void clear_piece(gpointer piece)
{
    ms_image_unref(((MsSource *)piece)->image);
}

MsImage *ms_origin_gather(const MsOrigin *origin, MsImage *const *images, const MsPreparing *preparing,
                          const MsContext *context, GError **error)
{
    if (origin->gathering == MS_GATHER_NONE)
        return ms_image_ref(images[0]);
    MsPreparing asked = preparing ? *preparing : (MsPreparing){0};
    g_autoptr(GArray) pieces = g_array_new(FALSE, FALSE, sizeof(MsSource));
    g_array_set_clear_func(pieces, clear_piece);
    g_autoptr(GArray) notices = ms_notices_new();
    for (char **path = origin->paths; *path; path++) {
        MsImage *image = *images++;
        g_autoptr(MsImage) plain = ms_unpack_now(context, image, error);
        if (!plain || !ms_image_wait(plain, context->cancellable, error)) {
            g_prefix_error(error, "%s: ", *path);
            return NULL;
        }
        g_autoptr(GArray) own = ms_image_notices(image);
        for (guint i = 0; i < own->len; i++)
            ms_tell(notices, g_array_index(own, MsNotice, i).kind, "%s: %s", *path,
                    g_array_index(own, MsNotice, i).text);
        if (image->premultiplied && !asked.premultiply)
            ms_tell(notices, MS_NOTICE_LOSS, _("%s: premultiplied colour became straight"), *path);
        g_array_append_vals(pieces, &(MsSource){g_steal_pointer(&plain), *path}, 1);
    }
    if (origin->gathering == MS_GATHER_PACK)
        tell_of_gloss(origin, &asked, notices);
    MsImage *whole =
        put_together(origin, (const MsSource *)pieces->data, (int)pieces->len, &asked, context, error);
    if (whole)
        ms_tell_all(whole->findings, notices);
    return whole;
}

/* A pack's few files are read side by side. An array may have thousands, so each of those is waited for. */
MsImage *ms_origin_open(const MsOrigin *origin, MsPart part, const MsPreparing *preparing,
                        const MsContext *context, GError **error)
{
    /* A cross or a panorama has no faces until it is unfolded. */
    MsPart of_whole = MS_PART_ALL;
    if (origin->gathering == MS_GATHER_CUBEMAP && !origin->paths[1]) {
        of_whole.face = part.face;
        part.face = -1;
    }
    g_autoptr(GPtrArray) images = g_ptr_array_new_with_free_func((GDestroyNotify)ms_image_unref);
    for (char **path = origin->paths; *path; path++) {
        MsImage *image = ms_source_open(*path, part, context, error);
        if (image)
            g_ptr_array_add(images, image);
        if (!image ||
            (origin->gathering == MS_GATHER_ARRAY && !ms_image_wait(image, context->cancellable, error))) {
            if (origin->gathering != MS_GATHER_NONE)
                g_prefix_error(error, "%s: ", *path);
            return NULL;
        }
    }
    g_autoptr(MsImage) whole =
        ms_origin_gather(origin, (MsImage *const *)images->pdata, preparing, context, error);
    return whole ? ms_image_part(whole, of_whole, error) : NULL;
}
