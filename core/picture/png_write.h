#pragma once

#include "core/base/pool.h"
#include "core/image/image.h"

/* Adds the file to `parts`; fails only for lack of memory. */
gboolean ms_png_serialize(const MsImage *image, MsPool *pool, GPtrArray *parts);
