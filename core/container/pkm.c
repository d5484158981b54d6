/* PKM: one level of ETC blocks behind a big-endian header. Version 1.0 holds only ETC1. */
#include "core/container/reader.h"
#include "core/container/writer.h"

#define SIGNATURE "PKM "

typedef struct {
    char signature[4], version[2];
    guint16 type, padded_width, padded_height, width, height;
} Header;

static gboolean holds(const MsFormat *format)
{
    return format->pkm.linear != 0;
}

static gboolean read_pkm(MsReader *reader, GError **error)
{
    Header header;
    if (!ms_reader_copy(reader, 0, &header, sizeof header, error))
        return FALSE;
    if ((header.version[0] != '1' && header.version[0] != '2') || header.version[1] != '0')
        return ms_reader_damaged(reader, error, _("its version is neither 1.0 nor 2.0"));
    ms_image_add_fact(reader->notes, "header", _("Header"), "PKM %c.0", header.version[0]);

    guint32 type = GUINT16_FROM_BE(header.type);
    MsStored stored = ms_stored_for_code(MS_CODE_PKM, type + 1);
    /* Only ETCPACK has the sRGB types, so the others say nothing. */
    if (stored.space == MS_SPACE_LINEAR)
        stored.space = MS_SPACE_UNKNOWN;
    MsClaims claims = {GUINT16_FROM_BE(header.width), GUINT16_FROM_BE(header.height)};
    if (!ms_reader_set_code(reader, stored, MS_CODE_PKM, type + 1, error) ||
        !ms_reader_set_shape(reader, claims, error))
        return FALSE;

    guint32 width = GUINT16_FROM_BE(header.padded_width), height = GUINT16_FROM_BE(header.padded_height);
    if (width < claims.width || height < claims.height)
        return ms_reader_damaged(reader, error, _("its padded size %ux%u is less than its true size %ux%u"),
                                 width, height, claims.width, claims.height);
    if (header.version[0] == '1' && type != 0)
        ms_image_add_problem(reader->notes, _("the header says version 1.0, which holds only ETC1"));
    if (width != ms_round_up(claims.width, 4) || height != ms_round_up(claims.height, 4))
        ms_image_add_problem(reader->notes,
                             _("the padded size %ux%u is not the next multiple of 4; Android refuses that"),
                             width, height);

    /* ETCPACK can pad to a power of two. */
    reader->row_alignment = (int)ms_round_up(width, 4) / 4 * stored.format->block_size;
    return ms_reader_need_at(reader, sizeof header, ms_round_up(height, 4) / 4 * reader->row_alignment,
                             error) &&
           ms_reader_add_level(reader, 0, sizeof header, error);
}

static gboolean write_pkm(const MsImage *image, const MsContainerOptions *options, GPtrArray *chunks,
                          GCancellable *cancellable, GError **error)
{
    const MsShape *shape = &image->shape;
    guint16 type = shape->format->pkm.linear - 1;
    guint16 padded_width = ms_round_up(shape->width, 4), padded_height = ms_round_up(shape->height, 4);
    Header header = {
        .version = {type == 0 ? '1' : '2', '0'},
        .type = GUINT16_TO_BE(type),
        .padded_width = GUINT16_TO_BE(padded_width),
        .padded_height = GUINT16_TO_BE(padded_height),
        .width = GUINT16_TO_BE(shape->width),
        .height = GUINT16_TO_BE(shape->height),
    };
    memcpy(header.signature, SIGNATURE, sizeof header.signature);
    ms_chunks_add_copy(chunks, &header, sizeof header);
    ms_chunks_add_level(chunks, image, 0);
    return TRUE;
}

const MsContainer ms_pkm_container = {
    .name = "pkm",
    .label = "PKM",
    .audience = MS_FOR_OLD_PHONES,
    .signature = SIGNATURE,
    .holds = holds,
    .read = read_pkm,
    .write = write_pkm,
};
