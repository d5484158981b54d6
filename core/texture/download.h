/* What a texture adds to a download. What it takes on a GPU is ms_shape_size(). */
#pragma once

#include "core/device/run.h"
#include "core/recipe/recipe.h"

/* Whether such a file compresses itself. */
gboolean ms_compresses_itself(const MsFormat *format, const MsWriting *writing);
/* Bytes of all levels after Zstandard; for a file that compresses itself, its size. The blocks are in host
 * memory. It takes some milliseconds a megabyte, so call it off the main loop. 0 after an error. */
guint64 ms_download_size(const MsImage *blocks, const MsWriting *writing, const MsContext *context,
                         GError **error);
