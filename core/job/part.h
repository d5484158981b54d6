/* One level, face or layer of a texture. */
#pragma once

#include "core/image/image.h"

/* Which part of a texture to take. -1 means all. */
typedef struct {
    int level, face, layer;
} MsPart;

#define MS_PART_ALL ((MsPart){-1, -1, -1})

/* `key` is "level", "face" or "layer", and the value is as the command line spells it. */
gboolean ms_part_set(MsPart *part, const char *key, const char *value, GError **error);

/* Shares the image's planes. A volume's slices count as layers. A level comes with those below it. */
MsImage *ms_image_part(MsImage *image, MsPart part, GError **error);
