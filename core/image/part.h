/* One level, face or layer of a texture, or one part of an EXR. */
#pragma once

#include "core/image/image.h"

/* Which part of a texture to take. -1 means all. */
typedef struct {
    int level, face, layer;
    const char *name; /* interned: of an EXR's part or layer, which is chosen in reading; or NULL */
} MsPart;

#define MS_PART_ALL ((MsPart){-1, -1, -1})

/* `key` is "level", "face", "layer" or "part", and the value is as the command line spells it. */
gboolean ms_part_set(MsPart *part, const char *key, const char *value, GError **error);

/* Fails if the part has a name that reading the image did not find. */
gboolean ms_part_check_name(MsPart part, const MsImage *image, GError **error);

/* The image must have been read with the part's name. Shares its planes. A volume's slices count as layers. A
 * level comes with those below it. */
MsImage *ms_image_part(MsImage *image, MsPart part, GError **error);
