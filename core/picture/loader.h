/* What the loader of each picture type implements, and what it is given to work with. */
#pragma once

#include "core/base/error.h"
#include "core/base/input.h"
#include "core/container/bytes.h"
#include "core/image/image.h"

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
} MsOutline;

typedef struct MsLoader MsLoader;

typedef struct {
    const char *name;
    const char *signature; /* the bytes that its files start with, if that is enough; else NULL, and: */
    gboolean (*recognise)(const guint8 *start);
    gsize state_size;
    /* Reads the header, calls ms_loader_start() and describes the image. */
    gboolean (*open)(MsLoader *loader, GError **error);
    /* Fills every row. If `streams` is set, this may run on a thread of its own, without the image. */
    gboolean (*decode)(MsLoader *loader, GError **error);
    void (*close)(gpointer state); /* optional; called even if open() failed */
} MsLoaderType;

struct MsLoader {
    const MsLoaderType *type;
    gpointer state; /* the type's own, zeroed at first */
    MsInput *file;
    guint64 size;
    const char *part; /* the part or layer that is asked for, or NULL */
    gboolean streams;
    MsImage *image;
    int width, height; /* as stored */
    MsSample sample;

    /*< private >*/
    GCancellable *cancellable;
    int abandoned;
    gboolean may_sketch;
    int stride;      /* of a sketch, which keeps one run of rows in so many; otherwise 0 */
    guint8 *dropped; /* where a sketch's other rows go */
    int orientation;
    MsPlane *stored, *upright; /* one plane, unless the picture must be mirrored or turned */
    MsPlane *shared;           /* where rows are published, if anywhere; not owned */
    int published;
};

extern const MsLoaderType ms_png_loader, ms_jpeg_loader, ms_tga_loader, ms_bmp_loader, ms_tiff_loader,
    ms_webp_loader, ms_psd_loader, ms_pnm_loader, ms_radiance_loader, ms_exr_loader;

/* Checks the limits, then makes the image. */
gboolean ms_loader_start(MsLoader *loader, MsOutline stored, GError **error);
/* The RGBA texels of a stored row. */
gpointer ms_loader_row(const MsLoader *loader, int y);
/* Whether only a sketch is kept. Rows then do not follow each other in memory, and many share one place. */
gboolean ms_loader_drops_rows(const MsLoader *loader);
/* For a decoder that would hold the whole picture itself: makes a sketch keep the first rows, and gives how
 * many to decode. Call it before ms_loader_row(). */
int ms_loader_keep_first_rows(MsLoader *loader);
/* Declares the first `rows` stored rows final. Fails if the work is no longer wanted. */
gboolean ms_loader_progress(MsLoader *loader, int rows, GError **error);
/* Runs decode(), and sets the picture upright. */
gboolean ms_loader_decode(MsLoader *loader, GError **error);
void ms_loader_clear(MsLoader *loader);

/* These fail at the end of the file. */
gboolean ms_loader_read(MsLoader *loader, gpointer data, gsize size, GError **error);
gboolean ms_loader_seek(MsLoader *loader, guint64 offset, GError **error);
gboolean ms_loader_skip(MsLoader *loader, guint64 size, GError **error);
/* Whether that many bytes are left, so that a header cannot make us allocate for absent data. */
gboolean ms_loader_expect(MsLoader *loader, guint64 size, GError **error);
GBytes *ms_loader_bytes(MsLoader *loader, guint64 size, GError **error);
guint64 ms_loader_tell(MsLoader *loader);

/* These set the error and return FALSE. `detail` may come from a library; `kind` names what is unusual. */
gboolean ms_loader_truncated(const MsLoader *loader, GError **error);
gboolean ms_loader_damaged(const MsLoader *loader, const char *detail, GError **error);
gboolean ms_loader_unsupported(const MsLoader *loader, const char *kind, GError **error);

/* The facts that every picture has. `model` is translated, and leaves out alpha: "RGB", "palette". */
void ms_loader_describe(MsLoader *loader, const char *model, int bits);
void ms_loader_note_compression(MsLoader *loader, const char *name);
/* For a type whose orientation is a tag that many programs ignore, not its usual order of rows. */
void ms_loader_note_turn(MsLoader *loader);
void ms_loader_note_unused(MsLoader *loader, int channels);
/* Notes that only the first of several frames or pages is read. */
void ms_loader_note_frames(MsLoader *loader, guint frames);
/* Keeps an ICC profile if it describes RGB or grey, and reports any other. */
void ms_loader_set_profile(MsLoader *loader, const guint8 *profile, gsize size);
void ms_loader_note_bad_profile(MsLoader *loader);

static inline guint ms_be16(const guint8 *bytes)
{
    return (guint)bytes[0] << 8 | bytes[1];
}

static inline guint32 ms_be32(const guint8 *bytes)
{
    return ms_be16(bytes) << 16 | ms_be16(bytes + 2);
}

static inline guint64 ms_be64(const guint8 *bytes)
{
    return (guint64)ms_be32(bytes) << 32 | ms_be32(bytes + 4);
}

static inline guint ms_le16(const guint8 *bytes)
{
    return (guint)bytes[1] << 8 | bytes[0];
}

static inline MsChannels ms_channels_of(gboolean colour, gboolean alpha)
{
    return (colour ? MS_RGB : MS_RED) | (alpha ? MS_ALPHA : 0);
}
