#include "core/image/image.h"

#include "core/base/error.h"

gboolean ms_check_size(guint64 width, guint64 height, guint64 slices, GError **error)
{
    if (width == 0 || height == 0 || slices == 0)
        return ms_fail(error, MS_ERROR_DAMAGED, _("the picture has no texels; export it again"));
    if (width > MS_MAX_SIDE || height > MS_MAX_SIDE)
        return ms_fail(error, MS_ERROR_TOO_LARGE,
                       _("%.0fx%.0f is past the limit of %d texels a side; scale it down"), (double)width,
                       (double)height, MS_MAX_SIDE);
    if (slices > MS_MAX_SLICES)
        return ms_fail(error, MS_ERROR_TOO_LARGE,
                       _("%.0f layers and faces are past the limit of %d; split it"), (double)slices,
                       MS_MAX_SLICES);
    if (width * height * slices > MS_MAX_TEXELS)
        return ms_fail(error, MS_ERROR_TOO_LARGE,
                       _("%.0f texels are past the limit of 2^30 in all; scale it down"),
                       (double)(width * height * slices));
    return TRUE;
}

int ms_full_levels(int width, int height)
{
    return (int)g_bit_storage((gulong)MAX(width, height));
}

static MsShape with_counts(MsShape shape)
{
    shape.levels = MAX(shape.levels, 1);
    shape.faces = MAX(shape.faces, 1);
    shape.layers = MAX(shape.layers, 1);
    shape.depth = MAX(shape.depth, 1);
    return shape;
}

int ms_shape_slices(const MsShape *shape, int level)
{
    return MAX(shape->faces, 1) * MAX(shape->layers, 1) * ms_level_side(shape->depth, level);
}

guint64 ms_shape_plane_size(const MsShape *shape, int level)
{
    return (guint64)ms_shape_columns(shape, level) * (guint64)ms_shape_rows(shape, level) *
           (guint64)shape->format->block_size;
}

guint64 ms_shape_size(const MsShape *shape)
{
    guint64 size = 0;
    for (int level = 0; level < MAX(shape->levels, 1); level++)
        size += ms_shape_plane_size(shape, level) * (guint64)ms_shape_slices(shape, level);
    return size;
}

static void free_fact(gpointer data)
{
    MsFact *fact = data;
    g_free(fact->key);
    g_free(fact->label);
    g_free(fact->value);
    g_free(fact);
}

static MsImage *new_empty(MsShape shape)
{
    MsImage *image = g_atomic_rc_box_new0(MsImage);
    image->shape = with_counts(shape);
    image->channels = shape.format->channels;
    image->is_signed = (shape.format->flags & MS_FORMAT_SIGNED) != 0;
    image->facts = g_ptr_array_new_with_free_func(free_fact);
    image->findings = ms_notices_new();
    image->planes = g_ptr_array_new_with_free_func((GDestroyNotify)ms_plane_unref);
    return image;
}

MsImage *ms_image_new(MsShape shape, GError **error)
{
    shape = with_counts(shape);
    /* A file may claim any counts, and their product must not overflow. */
    guint64 slices =
        (guint64)MIN(shape.faces, 6) * (guint64)shape.layers * (guint64)MIN(shape.depth, G_MAXINT / 6);
    if (!ms_check_size((guint64)shape.width, (guint64)shape.height, slices, error))
        return NULL;
    g_autoptr(MsImage) image = new_empty(shape);
    const MsFormat *format = shape.format;
    for (int level = 0; level < shape.levels; level++) {
        for (int slice = 0; slice < ms_shape_slices(&shape, level); slice++) {
            MsPlane *plane = ms_plane_new(ms_shape_columns(&shape, level), ms_shape_rows(&shape, level),
                                          format->block_size);
            g_ptr_array_add(image->planes, plane);
            if (!plane->data) {
                ms_fail(error, MS_ERROR_TOO_LARGE, _("there is not enough memory for %dx%d texels"),
                        shape.width, shape.height);
                return NULL;
            }
        }
    }
    return g_steal_pointer(&image);
}

MsImage *ms_image_new_for_planes(MsShape shape, MsPlane *const *planes)
{
    MsImage *image = new_empty(shape);
    for (int level = 0; level < image->shape.levels; level++)
        for (int slice = 0; slice < ms_shape_slices(&shape, level); slice++)
            g_ptr_array_add(image->planes, ms_plane_ref(*planes++));
    return image;
}

MsImage *ms_image_share(const MsImage *image, MsShape shape, MsPlane *const *planes)
{
    MsImage *view = ms_image_new_for_planes(shape, planes);
    ms_image_copy_origin(view, image);
    return view;
}

MsImage *ms_image_new_for_sketch(MsShape shape, MsImage *sketch)
{
    MsImage *image = new_empty(shape);
    for (int level = 0; level < image->shape.levels; level++)
        for (int slice = 0; slice < ms_shape_slices(&shape, level); slice++)
            g_ptr_array_add(image->planes, ms_plane_new_for_data(
                                               ms_shape_columns(&shape, level), ms_shape_rows(&shape, level),
                                               shape.format->block_size, 0, NULL, NULL, NULL));
    image->sketch = sketch;
    return image;
}

MsImage *ms_image_ref(MsImage *image)
{
    return g_atomic_rc_box_acquire(image);
}

static void clear(gpointer data)
{
    MsImage *image = data;
    g_clear_pointer(&image->profile, g_bytes_unref);
    g_clear_pointer(&image->profiles, g_ptr_array_unref);
    g_clear_pointer(&image->sketch, ms_image_unref);
    g_ptr_array_unref(image->facts);
    g_array_unref(image->findings);
    g_ptr_array_unref(image->planes);
}

void ms_image_unref(MsImage *image)
{
    g_atomic_rc_box_release_full(image, clear);
}

void ms_image_copy_meaning(MsImage *to, const MsImage *from)
{
    g_clear_pointer(&to->profile, g_bytes_unref);
    to->profile = from->profile ? g_bytes_ref(from->profile) : NULL;
    g_clear_pointer(&to->profiles, g_ptr_array_unref);
    if (from->profiles && from->profiles->len == (guint)ms_shape_slices(&to->shape, 0))
        to->profiles = g_ptr_array_ref(from->profiles);
    to->space = from->space;
    to->channels = from->channels;
    to->bottom_up = from->bottom_up;
    to->premultiplied = from->premultiplied;
    to->associated = from->associated;
    to->lossy = from->lossy;
    to->packed = from->packed;
    to->alpha_unread = from->alpha_unread;
    /* Blocks have the sign of their own format. */
    if (to->shape.format == ms_format_plain(to->shape.format->sample))
        to->is_signed = from->is_signed;
}

void ms_image_copy_origin(MsImage *to, const MsImage *from)
{
    ms_image_copy_meaning(to, from);
    g_strlcpy(to->swizzle, from->swizzle, sizeof to->swizzle);
    to->xy_normal = from->xy_normal;
    to->stored = from->stored;
    to->type = from->type;
    to->part = from->part;
    g_clear_pointer(&to->sketch, ms_image_unref);
    to->sketch = from->sketch ? ms_image_ref(from->sketch) : NULL;
}

GBytes *ms_image_profile(const MsImage *image, int slice)
{
    return image->profiles ? image->profiles->pdata[slice] : image->profile;
}

MsShape ms_image_stored_shape(const MsImage *image)
{
    MsShape shape = image->shape;
    if (image->stored)
        shape.format = image->stored;
    return shape;
}

void ms_image_add_fact(MsImage *image, const char *key, const char *label, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    MsFact fact = {g_strdup(key), g_strdup(label), g_strdup_vprintf(format, arguments)};
    va_end(arguments);
    g_ptr_array_add(image->facts, g_memdup2(&fact, sizeof fact));
}

GArray *ms_image_notices(const MsImage *image)
{
    GArray *notices = ms_notices_new();
    for (guint i = 0; i < image->findings->len; i++)
        if (g_array_index(image->findings, MsNotice, i).kind == MS_NOTICE_LOSS)
            ms_tell(notices, MS_NOTICE_LOSS, "%s", g_array_index(image->findings, MsNotice, i).text);
    ms_tell_all(notices, image->findings);
    return notices;
}

MsPlane **ms_image_planes(const MsImage *image, int level)
{
    int index = 0;
    for (int above = 0; above < level; above++)
        index += ms_shape_slices(&image->shape, above);
    return (MsPlane **)image->planes->pdata + index;
}

MsPlane *ms_image_plane(const MsImage *image, int level, int slice)
{
    return ms_image_planes(image, level)[slice];
}

MsImage *ms_image_view(const MsImage *image, int level, int slice)
{
    const MsShape *whole = &image->shape;
    MsShape shape = {whole->format, ms_level_side(whole->width, level), ms_level_side(whole->height, level)};
    return ms_image_share(image, shape, ms_image_planes(image, level) + slice);
}

MsImage *ms_image_level(const MsImage *image, int level)
{
    MsShape shape = image->shape;
    shape.width = ms_level_side(shape.width, level);
    shape.height = ms_level_side(shape.height, level);
    shape.depth = ms_level_side(shape.depth, level);
    shape.levels = 1;
    return ms_image_share(image, shape, ms_image_planes(image, level));
}

gboolean ms_image_wait(const MsImage *image, GCancellable *cancellable, GError **error)
{
    for (guint i = 0; i < image->planes->len; i++)
        if (!ms_plane_wait(image->planes->pdata[i], G_MAXINT, cancellable, error))
            return FALSE;
    return TRUE;
}
