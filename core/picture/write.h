/* Turns plain texels into the bytes of a picture file. */
#pragma once

#include "core/base/pool.h"
#include "core/image/image.h"

typedef struct MsPictureType MsPictureType;

/* By the path's extension, in any letter case: PNG, TGA, PPM or EXR. NULL for others. */
const MsPictureType *ms_picture_type_for_path(const char *path);
/* The sample type that it stores a picture of this sample type in. */
MsSample ms_picture_type_sample(const MsPictureType *type, MsSample sample);
gboolean ms_picture_type_has_alpha(const MsPictureType *type);

/* Parts for ms_write_file(), from the first plane of a plain image of that sample type. Stores no
 * more channels than image->channels needs. `pool` may be NULL. */
GPtrArray *ms_picture_serialize(const MsPictureType *type, const MsImage *image, MsPool *pool,
                                GError **error);
