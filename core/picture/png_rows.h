/* The rows of the commonest PNG files, which take most of a fast job's time if libpng decodes them. */
#pragma once

#include "core/picture/unpack.h"

/* For whole-byte samples without interlace. Reads from just after the name of the first IDAT chunk
 * to the end of the file. */
gboolean ms_png_read_rows(MsLoader *loader, const MsRaster *raster, GError **error);
