#include "core/job/picture.h"

#include "core/base/error.h"
#include "core/job/range.h"

static MsImage *with_z(MsImage *plain, const MsContext *context, GError **error)
{
    g_autoptr(MsRun) run = ms_run_new(context);
    g_autoptr(MsImage) rebuilt = ms_rebuild_z(run, plain, error);
    if (!rebuilt)
        return NULL;
    rebuilt->channels |= MS_BLUE;
    ms_run_keep_image(run, rebuilt);
    return ms_run_finish(run, error) ? g_steal_pointer(&rebuilt) : NULL;
}

MsImage *ms_job_picture(const MsJob *job, const MsContext *context, GError **error)
{
    g_autoptr(MsImage) top = ms_image_level(job->source, 0);
    g_autoptr(MsImage) plain = ms_unpack_now(context, top, error);
    if (!plain || !ms_image_wait(plain, context->cancellable, error))
        return NULL;
    MsJob edit = {plain, job->name, job->recipe, .prepare_only = TRUE};
    edit.recipe.no_mips = TRUE;
    if (!ms_recipe_edits(&edit.recipe) && plain->channels == MS_RG && edit.recipe.role == MS_ROLE_NORMAL)
        return with_z(plain, context, error);
    if (!ms_recipe_edits(&edit.recipe) && edit.recipe.role == MS_ROLE_AUTO && !plain->profile)
        return g_steal_pointer(&plain);
    /* A cutout's colour is bled for the GPU's sake, which a picture has no need of. */
    if (edit.recipe.role == MS_ROLE_AUTO &&
        ms_analyse(plain, job->name, &edit.recipe, ms_devices_pool(context->devices)).role == MS_ROLE_CUTOUT)
        edit.recipe.role = MS_ROLE_COLOR;
    g_autoptr(MsResult) result = ms_job_run(&edit, context, error);
    return result ? ms_image_ref(result->prepared) : NULL;
}

GPtrArray *ms_picture_notices(const MsImage *source, const MsImage *picture, const MsPictureType *type,
                              const MsContext *context)
{
    GPtrArray *notices = g_ptr_array_copy(source->problems, (GCopyFunc)(GCallback)g_strdup, NULL);
    if (!ms_picture_type_has_alpha(type) &&
        ms_analyse(picture, NULL, &MS_RECIPE_DEFAULT, ms_devices_pool(context->devices)).alpha !=
            MS_ALPHA_OPAQUE)
        g_ptr_array_add(notices, g_strdup(_("alpha was dropped, because this type of file has none")));
    MsSample sample = picture->shape.format->sample;
    char *clipped = sample == MS_SAMPLE_F32 && ms_picture_type_sample(type, sample) != sample
                        ? ms_describe_clipping(picture, "EXR")
                        : NULL;
    if (clipped)
        g_ptr_array_add(notices, clipped);
    return notices;
}

gboolean ms_part_set(MsPart *part, const char *key, const char *value, GError **error)
{
    static const char *const face_names[] = {"+x", "-x", "+y", "-y", "+z", "-z"};
    int *field = g_str_equal(key, "level")  ? &part->level
                 : g_str_equal(key, "face") ? &part->face
                                            : &part->layer;
    for (int face = 0; face < 6 && field == &part->face; face++) {
        if (g_ascii_strcasecmp(value, face_names[face]) == 0) {
            *field = face;
            return TRUE;
        }
    }
    gint64 number = 0;
    if (!g_ascii_string_to_signed(value, 10, 0, G_MAXINT, &number, NULL))
        return ms_fail(error, MS_ERROR_USAGE, _("--%s cannot be “%s”; it counts from 0"), key, value);
    *field = (int)number;
    return TRUE;
}

static gboolean check_index(int index, int count, const char *option, GError **error)
{
    return index < count ||
           ms_fail(error, MS_ERROR_REFUSED, _("there is no %s %d; the last is %d"), option, index, count - 1);
}

MsImage *ms_image_part(MsImage *image, MsPart part, GError **error)
{
    const MsShape *whole = &image->shape;
    if (part.level < 0 && part.face < 0 && part.layer < 0)
        return ms_image_ref(image);
    int first = MAX(part.level, 0);
    if (!check_index(first, whole->levels, _("level"), error))
        return NULL;
    int depth = ms_level_side(whole->depth, first);
    if (!check_index(part.face, whole->faces, _("face"), error) ||
        !check_index(part.layer, whole->layers * depth, _("layer"), error))
        return NULL;

    gboolean one_layer = part.layer >= 0;
    MsShape shape = {whole->format,
                     ms_level_side(whole->width, first),
                     ms_level_side(whole->height, first),
                     one_layer && depth > 1 ? 1 : whole->levels - first,
                     part.face < 0 ? whole->faces : 1,
                     one_layer ? 1 : whole->layers,
                     one_layer ? 1 : depth};
    g_autoptr(GPtrArray) planes = g_ptr_array_new();
    for (int level = first; level < first + shape.levels; level++) {
        int level_depth = ms_level_side(whole->depth, level);
        for (int slice = 0; slice < ms_shape_slices(whole, level); slice++) {
            int face = slice / level_depth % whole->faces;
            int layer = slice / level_depth / whole->faces * level_depth + slice % level_depth;
            if ((part.face < 0 || face == part.face) && (!one_layer || layer == part.layer))
                g_ptr_array_add(planes, ms_image_plane(image, level, slice));
        }
    }
    MsImage *view = ms_image_new_for_planes(shape, (MsPlane *const *)planes->pdata);
    ms_image_copy_origin(view, image);
    return view;
}
