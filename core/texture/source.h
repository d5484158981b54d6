/* Where a texture comes from. */
#pragma once

#include "core/device/run.h"
#include "core/image/part.h"
#include "core/recipe/recipe.h"

/* That part of a file, whose rows may still be on their way. Errors do not name the file. */
MsImage *ms_source_open(const char *path, MsPart part, const MsContext *context, GError **error);
