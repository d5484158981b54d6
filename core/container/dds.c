#include "core/container/dds.h"

#include "core/container/blocks.h"
#include "core/container/writer.h"

/* ASTC's DXGI numbers were withdrawn, and no engine loads them. */
static gboolean holds(const MsFormat *format)
{
    return format->dxgi.linear && format->family != MS_FAMILY_ASTC;
}

static gboolean has_fourcc(const MsImage *image, const char *fourcc)
{
    return g_strcmp0(image->shape.format->fourcc, fourcc) == 0;
}

static gboolean is_dxt5nm(const MsImage *image)
{
    return image->shape.format->flags & MS_FORMAT_HOLDS_DXT5NM &&
           g_str_equal(image->swizzle, DDS_DXT5NM_SWIZZLE);
}

/* The FourCC that tells the image's format, alpha and swizzle; or NULL. */
static const char *fourcc_of(const MsImage *image)
{
    const char *swizzle = is_dxt5nm(image) ? "" : image->swizzle;
    if (!image->premultiplied && !swizzle[0])
        return image->shape.format->fourcc;
    const DdsVariant *variant = ms_dds_variants;
    while (variant->fourcc &&
           !(has_fourcc(image, variant->usual) && image->shape.format->channels & MS_ALPHA &&
             !variant->premultiplied == !image->premultiplied && g_str_equal(variant->swizzle, swizzle)))
        variant++;
    return variant->fourcc;
}

gboolean ms_dds_has_legacy_header(const MsImage *image, const MsContainerOptions *options)
{
    /* Without the sRGB tag, nobody could tell that alpha was multiplied in linear light. */
    if (options->dx10 || image->shape.layers > 1 || (image->premultiplied && image->space == MS_SPACE_SRGB))
        return FALSE;
    /* The legacy header would call one channel luminance, which a shader reads as grey. */
    const MsFormat *format = image->shape.format;
    return fourcc_of(image) || ((format->family == MS_FAMILY_PLAIN || format->d3d) && !image->premultiplied);
}

static MsContainerMarks marks(const MsImage *image, const MsContainerOptions *options)
{
    gboolean legacy = ms_dds_has_legacy_header(image, options);
    return MS_MARK_PREMULTIPLIED | (!legacy && image->shape.format->dxgi.srgb ? MS_MARK_SRGB : 0) |
           (is_dxt5nm(image) || (legacy && fourcc_of(image)) ? MS_MARK_SWIZZLE : 0);
}

static void describe_legacy(const MsImage *image, DdsPixelFormat *pixel)
{
    const MsFormat *format = image->shape.format;
    const char *fourcc = fourcc_of(image);
    if (format == ms_format_plain(MS_SAMPLE_U8)) {
        /* Blue comes first, since many loaders never look at the masks. */
        *pixel = (DdsPixelFormat){DDS_PIXEL_FORMAT_SIZE, DDS_PIXEL_RGB | DDS_PIXEL_ALPHA, .bits = 32,
                                  .masks = {0xFF0000, 0xFF00, 0xFF, 0xFF000000}};
        return;
    }
    guint32 code = fourcc ? ms_le32(fourcc) : format->d3d;
    memcpy(pixel->fourcc, &code, sizeof code);
    if (format->flags & MS_FORMAT_ONE_BIT_ALPHA)
        pixel->flags |= DDS_PIXEL_ALPHA;
    /* Without this, AMD's tools take ATI2 to hold Y before X. */
    if (has_fourcc(image, "ATI2"))
        pixel->bits = ms_le32("A2XY");
}

static DdsHeader header_of(const MsImage *image)
{
    const MsShape *shape = &image->shape;
    gboolean rows = !ms_format_is_compressed(shape->format);
    DdsHeader header = {
        .size = DDS_HEADER_SIZE,
        .flags = DDS_REQUIRED | (rows ? DDS_HAS_PITCH : DDS_HAS_LINEAR_SIZE),
        .height = shape->height,
        .width = shape->width,
        .pitch_or_size = (guint32)(ms_shape_plane_size(shape, 0) / (rows ? shape->height : 1)),
        .levels = shape->levels,
        .pixel = {DDS_PIXEL_FORMAT_SIZE, DDS_PIXEL_FOURCC, {'D', 'X', '1', '0'}},
        .caps = DDS_CAPS_TEXTURE | (image->planes->len > 1 ? DDS_CAPS_COMPLEX : 0),
        .caps2 = shape->faces > 1 ? DDS_CAPS2_CUBE | DDS_CAPS2_FACES : 0,
    };
    if (shape->levels > 1) {
        header.flags |= DDS_HAS_LEVELS;
        header.caps |= DDS_CAPS_MIPS;
    }
    if (shape->depth > 1) {
        header.flags |= DDS_HAS_DEPTH;
        header.depth = shape->depth;
        header.caps2 = DDS_CAPS2_VOLUME;
    }
    memcpy(header.signature, DDS_SIGNATURE, sizeof header.signature);
    memcpy(header.marks.writer, DDS_OUR_MARK, sizeof header.marks.writer);
    if (shape->format->flags & MS_FORMAT_YCOCG) {
        memcpy(header.marks.gimp, DDS_GIMP_MARK, sizeof header.marks.gimp);
        memcpy(header.marks.gimp_encoding, DDS_SCALED_YCOCG, sizeof header.marks.gimp_encoding);
    }
    if (is_dxt5nm(image))
        header.pixel.bits = ms_le32("xGxR");
    return header;
}

static DdsExtension extension_of(const MsImage *image, gboolean has_black)
{
    const MsShape *shape = &image->shape;
    /* D3DX refuses any alpha mode, so it is given only where something depends on it. */
    guint32 alpha_mode = shape->format->flags & MS_FORMAT_ONE_BIT_ALPHA ? DDS_ALPHA_STRAIGHT
                         : has_black                                    ? DDS_ALPHA_OPAQUE
                                                                        : 0;
    return (DdsExtension){
        ms_format_code(shape->format, MS_CODE_DXGI, image->space),
        shape->depth > 1 ? DDS_DIMENSION_3D : DDS_DIMENSION_2D,
        shape->faces > 1 ? DDS_EXTENSION_CUBE : 0,
        shape->layers,
        image->premultiplied && !has_black ? DDS_ALPHA_PREMULTIPLIED : alpha_mode,
    };
}

static gboolean add_blue_first(GPtrArray *chunks, const MsPlane *plane, GError **error)
{
    g_autoptr(MsImage) swapped =
        ms_image_new((MsShape){ms_format_plain(MS_SAMPLE_U8), plane->width, plane->height}, error);
    if (!swapped)
        return FALSE;
    /* Reading BGRA exchanges the same two bytes. */
    MsTexelLayout exchange = ms_texel_layout_parse("B8G8R8A8", MS_NUMBER_UNORM);
    MsPlane *target = ms_image_plane(swapped, 0, 0);
    for (int y = 0; y < plane->height; y++)
        ms_texel_layout_expand(&exchange, ms_plane_row(plane, y), (gsize)plane->width,
                               ms_plane_row(target, y));
    ms_chunks_add_rows(chunks, target, 1);
    return TRUE;
}

static gboolean write_dds(const MsImage *image, const MsContainerOptions *options, GPtrArray *chunks,
                          GCancellable *cancellable, GError **error)
{
    gboolean has_black = ms_format_takes_black(image->shape.format) && ms_bc1_has_clear_texels(image);
    if (has_black && !image->alpha_unread)
        return ms_fail_as(
            error, MS_ERROR_REFUSED, MS_NOTICE_CANNOT_COPY,
            _("these BC1 blocks have black texels that a DDS file would show as holes; use KTX or KTX2"));
    DdsHeader header = header_of(image);
    gboolean legacy = ms_dds_has_legacy_header(image, options);
    if (legacy)
        describe_legacy(image, &header.pixel);
    ms_chunks_add_copy(chunks, &header, sizeof header);
    if (!legacy) {
        DdsExtension extension = extension_of(image, has_black);
        ms_chunks_add_copy(chunks, &extension, sizeof extension);
    }

    const MsShape *shape = &image->shape;
    for (int chain = 0; chain < shape->layers * shape->faces; chain++) {
        for (int level = 0; level < shape->levels; level++) {
            int depth = ms_level_side(shape->depth, level);
            for (int z = 0; z < depth; z++) {
                MsPlane *plane = ms_image_plane(image, level, chain * depth + z);
                if (!(header.pixel.flags & DDS_PIXEL_RGB))
                    ms_chunks_add_rows(chunks, plane, 1);
                else if (!add_blue_first(chunks, plane, error))
                    return FALSE;
            }
        }
    }
    return TRUE;
}

static gboolean is_ours(const guint8 *start, gsize size)
{
    return size >= sizeof(DdsHeader) &&
           memcmp(start + offsetof(DdsHeader, marks.writer), DDS_OUR_MARK, strlen(DDS_OUR_MARK)) == 0;
}

const MsContainer ms_dds_container = {
    .name = "dds",
    .label = "DDS",
    .audience = MS_FOR_DESKTOPS,
    .mips = TRUE,
    .slices = TRUE,
    .signature = DDS_SIGNATURE,
    .holds = holds,
    .marks = marks,
    .is_ours = is_ours,
    .read = ms_dds_read,
    .write = write_dds,
};
