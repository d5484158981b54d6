#pragma once

#include "core/base/pool.h"
#include "core/image/image.h"

/* Adds the file to `parts`; fails only for lack of memory. It holds half floats where they lose nothing. */
gboolean ms_exr_serialize(const MsImage *image, MsPool *pool, GPtrArray *parts);
