/* Picks one output's format, and encodes it. Private to this folder. */
#pragma once

#include "core/batch/batch.h"
#include "core/job/job.h"

typedef struct {
    MsImage *source;
    MsResult *earlier; /* the last result from it; kept, and replaced, for the next output's sake */
    gboolean more;     /* another output will be made from it */
} MsPicking;

/* With the status's container, all that the writer needs. */
typedef struct {
    MsImage *texture;
    MsContainerOptions options;
} MsPicked;

/* Fills in the status. Unless `dry`, also gives the texture. */
gboolean ms_pick(MsPicking *picking, const MsItem *item, gboolean dry, const MsContext *context,
                 MsItemStatus *status, MsPicked *picked, GError **error);
