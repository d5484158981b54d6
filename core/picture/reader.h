/* What the reader of each picture type implements, and what it is given to work with. */
#pragma once

#include "core/base/error.h"
#include "core/image/image.h"

#include <stdio.h>

/* How much of a file's start is shown to recognise(); a shorter file is padded with zeros. */
#define MS_SIGNATURE_SIZE 32

/* Where the first stored row and column belong, numbered as in EXIF and TIFF. */
typedef enum {
    MS_TOP_LEFT = 1,
    MS_TOP_RIGHT,
    MS_BOTTOM_RIGHT,
    MS_BOTTOM_LEFT,
    MS_LEFT_TOP,
    MS_RIGHT_TOP,
    MS_RIGHT_BOTTOM,
    MS_LEFT_BOTTOM,
} MsOrientation;

/* The picture as the file stores it. */
typedef struct {
    guint64 width, height;
    MsSample sample;
    MsChannels channels;
    int orientation; /* an MsOrientation; anything else counts as top left */
} MsStored;

typedef struct MsReader MsReader;

typedef struct {
    const char *name;
    gboolean (*recognise)(const guint8 *start);
    gsize state_size;
    /* Reads the header, calls ms_reader_start() and describes the image. */
    gboolean (*open)(MsReader *reader, GError **error);
    /* Fills every row. If `streams` is set, this may run on a thread of its own, without the image. */
    gboolean (*decode)(MsReader *reader, GError **error);
    void (*close)(gpointer state); /* optional; called even if open() failed */
} MsReaderType;

struct MsReader {
    const MsReaderType *type;
    gpointer state; /* the type's own, zeroed at first */
    FILE *file;
    guint64 size;
    gboolean streams;
    MsImage *image;
    int width, height; /* as stored */
    MsSample sample;

    /*< private >*/
    GCancellable *cancellable;
    int abandoned;
    int orientation;
    MsPlane *stored, *upright; /* one plane, unless the picture must be mirrored or turned */
    MsPlane *shared;           /* where rows are published, if anywhere; not owned */
    int published;
};

extern const MsReaderType ms_png_reader, ms_jpeg_reader, ms_tga_reader, ms_bmp_reader, ms_tiff_reader,
    ms_webp_reader, ms_psd_reader, ms_pnm_reader, ms_radiance_reader, ms_exr_reader;

/* Checks the limits, then makes the image. */
gboolean ms_reader_start(MsReader *reader, MsStored stored, GError **error);
/* The RGBA texels of a stored row. */
gpointer ms_reader_row(const MsReader *reader, int y);
/* Declares the first `rows` stored rows final. Fails if the work is no longer wanted. */
gboolean ms_reader_progress(MsReader *reader, int rows, GError **error);
/* Runs decode(), and sets the picture upright. */
gboolean ms_reader_decode(MsReader *reader, GError **error);
void ms_reader_clear(MsReader *reader);

/* These fail at the end of the file. */
gboolean ms_reader_read(MsReader *reader, gpointer data, gsize size, GError **error);
gboolean ms_reader_seek(MsReader *reader, guint64 offset, GError **error);
gboolean ms_reader_skip(MsReader *reader, guint64 size, GError **error);
/* Whether that many bytes are left, so that a header cannot make us allocate for absent data. */
gboolean ms_reader_expect(MsReader *reader, guint64 size, GError **error);
GBytes *ms_reader_bytes(MsReader *reader, guint64 size, GError **error);
guint64 ms_reader_tell(MsReader *reader);

/* These set the error and return FALSE. `detail` may come from a library; `kind` names a plural. */
gboolean ms_reader_truncated(const MsReader *reader, GError **error);
gboolean ms_reader_damaged(const MsReader *reader, const char *detail, GError **error);
gboolean ms_reader_unsupported(const MsReader *reader, const char *kind, GError **error);

/* The facts that every picture has. `model` is translated: "RGB", "palette". */
void ms_reader_describe(MsReader *reader, const char *model, int bits);
void ms_reader_note_compression(MsReader *reader, const char *name);
/* Notes that only the first of several frames or pages is read. */
void ms_reader_note_frames(MsReader *reader, guint frames);
/* Keeps an ICC profile if it describes RGB or grey. */
void ms_reader_set_profile(MsReader *reader, const guint8 *profile, gsize size);

static inline guint ms_be16(const guint8 *bytes)
{
    return (guint)bytes[0] << 8 | bytes[1];
}

static inline guint32 ms_be32(const guint8 *bytes)
{
    return ms_be16(bytes) << 16 | ms_be16(bytes + 2);
}

static inline guint ms_le16(const guint8 *bytes)
{
    return (guint)bytes[1] << 8 | bytes[0];
}

static inline guint32 ms_le32(const guint8 *bytes)
{
    return ms_le16(bytes + 2) << 16 | ms_le16(bytes);
}

static inline MsChannels ms_channels_of(gboolean colour, gboolean alpha)
{
    return (colour ? MS_RGB : MS_RED) | (alpha ? MS_ALPHA : 0);
}
