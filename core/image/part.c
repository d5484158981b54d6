#include "core/image/part.h"

#include "core/base/error.h"
#include "core/base/text.h"

gboolean ms_part_set(MsPart *part, const char *key, const char *value, GError **error)
{
    static const char *const face_names[] = {"+x", "-x", "+y", "-y", "+z", "-z"};
    if (g_str_equal(key, "part")) {
        part->name = g_intern_string(value);
        return TRUE;
    }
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
        return ms_fail(error, MS_ERROR_USAGE, _("%s cannot be “%s”; it counts from 0"), key, value);
    *field = (int)number;
    return TRUE;
}

static gboolean check_indices(MsPart part, const MsShape *whole, GError **error)
{
    if (part.level >= whole->levels)
        return ms_fail(error, MS_ERROR_REFUSED, _("there is no level %d; the last is %d"), part.level,
                       whole->levels - 1);
    if (part.face >= whole->faces)
        return ms_fail(error, MS_ERROR_REFUSED, _("there is no face %d; the last is %d"), part.face,
                       whole->faces - 1);
    int layers = whole->layers * ms_level_side(whole->depth, MAX(part.level, 0));
    return part.layer < layers || ms_fail(error, MS_ERROR_REFUSED, _("there is no layer %d; the last is %d"),
                                          part.layer, layers - 1);
}

gboolean ms_part_check_name(MsPart part, const MsImage *image, GError **error)
{
    if (!part.name || image->part)
        return TRUE;
    g_autofree char *name = ms_printable(part.name);
    return ms_fail(error, MS_ERROR_REFUSED, _("there is no part or layer “%s”; the file holds one picture"),
                   name);
}

MsImage *ms_image_part(MsImage *image, MsPart part, GError **error)
{
    const MsShape *whole = &image->shape;
    if (!ms_part_check_name(part, image, error) || !check_indices(part, whole, error))
        return NULL;
    if (part.level < 0 && part.face < 0 && part.layer < 0)
        return ms_image_ref(image);

    int first = MAX(part.level, 0), depth = ms_level_side(whole->depth, first);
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
    MsImage *view = ms_image_share(image, shape, (MsPlane *const *)planes->pdata);
    ms_tell_all(view->findings, image->findings);
    return view;
}
