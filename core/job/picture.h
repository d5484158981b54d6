/* A file's content as a picture to look at or paint on, with no compression. */
#pragma once

#include "core/job/job.h"
#include "core/picture/write.h"

/* The source's top level, decoded, with the recipe's edits. Unless the recipe names a role, no texel
 * changes that the edits and the colour profile do not change. */
MsImage *ms_job_picture(const MsJob *job, const MsContext *context, GError **error);

/* Strings that say what is wrong with the source, and what a file of this type loses of the picture. */
GPtrArray *ms_picture_notices(const MsImage *source, const MsImage *picture, const MsPictureType *type,
                              const MsContext *context);

/* Which part of a texture to take. -1 means all. */
typedef struct {
    int level, face, layer;
} MsPart;

#define MS_PART_ALL ((MsPart){-1, -1, -1})

/* `key` is "level", "face" or "layer", and the value is as the command line spells it. */
gboolean ms_part_set(MsPart *part, const char *key, const char *value, GError **error);

/* Shares the image's planes. A volume's slices count as layers. A level comes with those below it. */
MsImage *ms_image_part(MsImage *image, MsPart part, GError **error);
