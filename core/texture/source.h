/* Where a texture comes from. */
#pragma once

#include "core/device/run.h"
#include "core/image/part.h"
#include "core/recipe/recipe.h"

typedef enum { MS_GATHER_CUBEMAP, MS_GATHER_ARRAY } MsGathering;

/* That part of a file, whose rows may still be on their way. Errors do not name the file. */
MsImage *ms_source_open(const char *path, MsPart part, const MsContext *context, GError **error);
/* One image from that part of several files, up to a NULL. Errors name the file at fault, and its facts say
 * how the files were taken. */
MsImage *ms_source_gather(char *const *paths, MsGathering gathering, MsPart part,
                          const MsPreparing *preparing, const MsContext *context, GError **error);
