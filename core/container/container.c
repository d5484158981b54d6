#include "core/container/container.h"

#include "core/base/output.h"
#include "core/container/reader.h"

extern const MsContainer ms_dds_container, ms_ktx_container, ms_ktx2_container, ms_pkm_container,
    ms_astc_container;

const MsContainer *const ms_containers[] = {&ms_dds_container, &ms_ktx_container,  &ms_ktx2_container,
                                            &ms_pkm_container, &ms_astc_container, NULL};

const MsContainer *ms_container_find(const char *name)
{
    const MsContainer *const *container = ms_containers;
    while (*container && g_ascii_strcasecmp(name, (*container)->name) != 0)
        container++;
    return *container;
}

const MsContainer *ms_container_of(const MsImage *image)
{
    return image->type ? ms_container_find(image->type) : NULL;
}

const MsContainer *ms_container_for_path(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot ? ms_container_find(dot + 1) : NULL;
}

static gboolean starts_like(const MsContainer *container, const guint8 *start, gsize size)
{
    gsize length = strlen(container->signature);
    return size >= length && memcmp(start, container->signature, length) == 0;
}

const MsContainer *ms_container_recognise(const guint8 *start, gsize size)
{
    const MsContainer *const *container = ms_containers;
    while (*container && !starts_like(*container, start, size))
        container++;
    return *container;
}

gboolean ms_container_holds(const MsContainer *container, const MsFormat *format)
{
    return container->holds(format);
}

MsContainerMarks ms_container_marks(const MsContainer *container, const MsImage *image,
                                    const MsContainerOptions *options)
{
    return container->marks ? container->marks(image, options) : 0;
}

/* What keeps such a texture out of the container, but for its format; or NULL. The message takes the
 * container's label, and those of the others. */
static const char *shape_refusal(const MsContainer *container, const MsShape *shape)
{
    if (!container->slices && ms_shape_slices(shape, 0) > 1)
        return shape->faces > 1   ? _("%s files cannot hold a cubemap; use %s")
               : shape->depth > 1 ? _("%s files cannot hold a volume; use %s")
                                  : _("%s files cannot hold an array; use %s");
    if (!container->volume_arrays && shape->depth > 1 && shape->layers > 1)
        return _("%s files cannot hold an array of volumes; use %s");
    return !container->mips && shape->levels > 1 ? _("%s files cannot hold mip levels; use %s") : NULL;
}

static gboolean fits(const MsContainer *container, const MsShape *shape)
{
    return container->holds(shape->format) && !shape_refusal(container, shape);
}

/* "DDS, KTX or KTX2"; never empty, since KTX2 holds everything. */
static char *containers_for(const MsShape *shape)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    const char *last = NULL;
    for (const MsContainer *const *container = ms_containers; *container; container++) {
        if (!fits(*container, shape))
            continue;
        if (last)
            g_strv_builder_add(builder, last);
        last = (*container)->label;
    }
    g_auto(GStrv) others = g_strv_builder_end(builder);
    g_autofree char *list = g_strjoinv(", ", others);
    return others[0] ? g_strdup_printf(_("%s or %s"), list, last) : g_strdup(last);
}

gboolean ms_container_check(const MsContainer *container, const MsShape *shape, GError **error)
{
    if (!fits(container, shape)) {
        g_autofree char *others = containers_for(shape);
        return container->holds(shape->format)
                   ? ms_fail(error, MS_ERROR_REFUSED, shape_refusal(container, shape), container->label,
                             others)
                   : ms_fail(error, MS_ERROR_REFUSED, _("%s files cannot hold %s; use %s"), container->label,
                             shape->format->label, others);
    }
    if (shape->faces > 1 && shape->width != shape->height)
        return ms_fail(error, MS_ERROR_REFUSED, _("cubemap faces must be square, not %dx%d; resize them"),
                       shape->width, shape->height);
    return TRUE;
}

MsImage *ms_container_read(const MsContainer *container, GBytes *bytes, gboolean may_sketch, GError **error)
{
    g_auto(MsReader) reader = ms_reader_start(container, bytes);
    reader.may_sketch = may_sketch;
    if (!ms_reader_need_at(&reader, 0, strlen(container->signature), error))
        return NULL;
    if (!starts_like(container, reader.data, reader.size)) {
        ms_fail(error, MS_ERROR_UNSUPPORTED, _("it does not start as %s files do; export it again"),
                container->label);
        return NULL;
    }
    return container->read(&reader, error) ? ms_reader_finish(&reader) : NULL;
}

GPtrArray *ms_container_serialize(const MsContainer *container, const MsImage *image,
                                  const MsContainerOptions *options, GCancellable *cancellable,
                                  GError **error)
{
    if (!ms_container_check(container, &image->shape, error) || !ms_image_wait(image, cancellable, error))
        return NULL;
    if (image->bottom_up && !container->orientation) {
        ms_fail(error, MS_ERROR_REFUSED,
                _("the rows are stored bottom-up, which %s files cannot say, so the picture would turn over; "
                  "use KTX or KTX2, or encode it again"),
                container->label);
        return NULL;
    }
    const MsContainerOptions chosen = options ? *options : (MsContainerOptions){0};
    if (image->swizzle[0] && !(ms_container_marks(container, image, &chosen) & MS_MARK_SWIZZLE)) {
        ms_fail(error, MS_ERROR_REFUSED,
                _("the channels are stored in the order %s, which this container cannot say; use KTX or "
                  "KTX2, or encode it again"),
                image->swizzle);
        return NULL;
    }
    g_autoptr(GPtrArray) chunks = ms_chunks_new();
    if (!container->write(image, &chosen, chunks, cancellable, error))
        return NULL;
    return g_steal_pointer(&chunks);
}
