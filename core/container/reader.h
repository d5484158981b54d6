/* What every container's reader shares: checks of the header's claims, and planes from the bytes. */
#pragma once

#include "core/base/error.h"
#include "core/container/bytes.h"
#include "core/container/codes.h"
#include "core/container/container.h"

struct MsReader {
    const MsContainer *container;
    GBytes *bytes;
    const guint8 *data;
    gsize size;

    MsImage *notes; /* gathers the meaning, facts and problems until there are planes for them */
    MsShape shape;
    int claimed_levels; /* which may be more than the shape has */
    gboolean lost_levels;
    const MsFormat *named_format; /* by the header's number, before marks and blocks have a say */
    MsChannels channels;          /* if the file says that its blocks hold fewer than they can; or 0 */
    MsTexelLayout layout;         /* of texels that are not stored as shape.format */
    int row_alignment;            /* bytes */
    gboolean right_to_left;       /* set before any plane is added */
    gboolean may_hide_alpha;      /* the file does not tell BC1 from BC1 with alpha */
    gboolean shape_only;          /* give up, with no error, once the shape is known */
    gboolean may_sketch;          /* see MsImage */
    MsShape sketched;             /* the file's, if it has a format; `shape` is then the sketch's */
    guint64 end;                  /* of the last byte that the header accounts for */
    GPtrArray *planes;            /* level by level */
};

/* Sizes and counts as a header gives them; all but the width and height take 0 as 1. */
typedef struct {
    guint32 width, height, depth, layers, faces, levels;
} MsClaims;

MsReader ms_reader_start(const MsContainer *container, GBytes *bytes);
void ms_reader_clear(MsReader *reader);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MsReader, ms_reader_clear)

/* Fails unless the file has `length` bytes at `offset`. */
gboolean ms_reader_need_at(MsReader *reader, guint64 offset, guint64 length, GError **error);
/* The same, and copies them. */
gboolean ms_reader_copy(MsReader *reader, guint64 offset, gpointer to, gsize size, GError **error);
/* Fails with a message that the header contradicts itself in this way. */
gboolean ms_reader_damaged(const MsReader *reader, GError **error, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* `origin` is the file's own name for the format, or NULL. */
void ms_reader_set_format(MsReader *reader, MsStored stored, const char *origin);
/* The same for a number, which is refused if `stored` has no format. */
gboolean ms_reader_set_code(MsReader *reader, MsStored stored, MsCodeKind kind, guint32 code, GError **error);
/* Call it after the format is set. Refuses what is past the limits. */
gboolean ms_reader_set_shape(MsReader *reader, MsClaims claims, GError **error);

/* The file holds only so many levels whole. Lists that as a problem, if the shape had more. */
void ms_reader_keep_levels(MsReader *reader, int levels);

/* Stored bytes of one row of the level, of one slice, and of all its slices. */
guint64 ms_reader_row_size(const MsReader *reader, int level);
guint64 ms_reader_plane_size(const MsReader *reader, int level);
guint64 ms_reader_level_size(const MsReader *reader, int level);

/* Adds the next `count` planes, which lie `stride` bytes apart in `source`. The caller has checked
 * that they are there. */
gboolean ms_reader_add_planes(MsReader *reader, int level, int count, GBytes *source, guint64 offset,
                              guint64 stride, GError **error);
/* Adds a whole level whose slices follow each other in the file, if the file is long enough. */
gboolean ms_reader_add_level(MsReader *reader, int level, guint64 offset, GError **error);

MsImage *ms_reader_finish(MsReader *reader);

/* Text from a file as one short line of valid UTF-8. It ends at a NUL, if there is one. */
char *ms_file_text(const void *bytes, gsize size);
