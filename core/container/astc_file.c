/* Arm's .astc file: one level of blocks behind their size and the picture's. */
#include "core/container/reader.h"
#include "core/container/writer.h"

#define SIGNATURE "\x13\xAB\xA1\x5C"

typedef struct {
    char signature[4];
    guint8 block[3];
    guint8 sides[3][3]; /* 24 bits each */
} Header;

static gboolean holds(const MsFormat *format)
{
    return format->family == MS_FAMILY_ASTC;
}

static guint32 side_of(const guint8 bytes[3])
{
    return bytes[0] | bytes[1] << 8 | bytes[2] << 16;
}

static gboolean read_astc(MsReader *reader, GError **error)
{
    Header header;
    if (!ms_reader_copy(reader, 0, &header, sizeof header, error))
        return FALSE;
    if (header.block[2] > 1)
        return ms_refuse_format(_("ASTC with 3D blocks"), error);
    g_autofree char *name = g_strdup_printf("astc%dx%d", header.block[0], header.block[1]);
    MsStored stored = {ms_format_find(name)};
    if (!stored.format)
        return ms_reader_damaged(reader, error, _("ASTC has no %dx%d blocks"), header.block[0],
                                 header.block[1]);

    ms_image_add_fact(reader->notes, "header", _("Header"), "ASTC");
    ms_reader_set_format(reader, stored, NULL);
    MsClaims claims = {side_of(header.sides[0]), side_of(header.sides[1]),
                       .layers = side_of(header.sides[2])};
    return ms_reader_set_shape(reader, claims, error) && ms_reader_add_level(reader, 0, sizeof header, error);
}

static gboolean write_astc(const MsImage *image, const MsContainerOptions *options, GPtrArray *chunks,
                           GCancellable *cancellable, GError **error)
{
    const MsShape *shape = &image->shape;
    Header header = {
        .block = {shape->format->block_width, shape->format->block_height, 1},
        .sides = {{shape->width & 0xFF, shape->width >> 8}, {shape->height & 0xFF, shape->height >> 8}, {1}},
    };
    memcpy(header.signature, SIGNATURE, sizeof header.signature);
    ms_chunks_add_copy(chunks, &header, sizeof header);
    ms_chunks_add_level(chunks, image, 0);
    return TRUE;
}

const MsContainer ms_astc_container = {
    .name = "astc",
    .label = "ASTC",
    .untagged = TRUE,
    .audience = MS_FOR_ASTC,
    .signature = SIGNATURE,
    .holds = holds,
    .read = read_astc,
    .write = write_astc,
};
