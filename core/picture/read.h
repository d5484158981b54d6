/* Reads any picture or texture file, going by its content. */
#pragma once

#include "core/base/timeline.h"
#include "core/image/image.h"

/* How video starts, which is not read here. */
#define MS_Y4M_MAGIC "YUV4MPEG2 "

/* Pictures come as plain RGBA with straight alpha, upright, and with their values as stored;
 * textures come with their blocks. Errors do not name the file. An unknown kind of file gives
 * MS_ERROR_UNSUPPORTED. The timeline and the cancellable may be NULL. */
MsImage *ms_image_read(const char *path, MsTimeline *timeline, GCancellable *cancellable, GError **error);
MsImage *ms_image_read_bytes(GBytes *bytes, GCancellable *cancellable, GError **error);

typedef struct {
    /* The part or layer of an EXR to take, or NULL for its finished picture. A file that holds only one
     * picture is read whatever the name, and the image's `part` tells whether it matched. */
    const char *part;
    /* A large picture is returned as soon as its header is known, while another thread publishes its rows.
     * Its last row is published only if the whole file was sound; otherwise its plane fails with the error.
     * Only the texels change after the return. */
    gboolean streams;
    gboolean sketches; /* a large picture is read through, but only a sketch is kept: see MsImage */
    MsTimeline *timeline;
    GCancellable *cancellable;
} MsReading;

MsImage *ms_image_load(const char *path, const MsReading *reading, GError **error);
/* Never streams. */
MsImage *ms_image_load_bytes(GBytes *bytes, const MsReading *reading, GError **error);

/* The bytes that such a file's texels will take, from its header. 0 if it is unsound. */
guint64 ms_image_foresee_size(GBytes *bytes);

/* Whether the file starts like a picture or a texture. Reads only its first bytes. */
gboolean ms_file_is_image(const char *path);

/* Of pictures, in lower case and without the dot; a texture's is its container's name. Ends with NULL. */
extern const char *const ms_picture_suffixes[];
/* Whether it is named like a picture or a texture. */
gboolean ms_has_image_suffix(const char *path);
