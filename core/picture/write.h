/* Turns plain texels into the bytes of a picture file. */
#pragma once

#include "core/base/pool.h"
#include "core/image/image.h"

typedef struct {
    const char *extension;
    MsSample least, most;
    gboolean alpha;
    /* Adds to `parts`; fails only for lack of memory. */
    gboolean (*serialize)(const MsImage *image, MsPool *pool, GPtrArray *parts);
} MsPictureType;

/* By the path's extension, in any letter case: PNG, TGA, PPM or EXR. NULL for others. */
const MsPictureType *ms_picture_type_for_path(const char *path);
/* The sample type that it stores a picture of this sample type in. */
MsSample ms_picture_type_sample(const MsPictureType *type, MsSample sample);

/* Parts for ms_write_file(), from the first plane of a plain image of that sample type. Stores no
 * more channels than image->channels needs. `pool` may be NULL. */
GPtrArray *ms_picture_serialize(const MsPictureType *type, const MsImage *image, MsPool *pool,
                                GError **error);
