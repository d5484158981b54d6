#pragma once

#include "core/image/image.h"

#include <gtk/gtk.h>

/* A small picture of any file's image, or NULL. Blocks. */
GdkTexture *ms_thumbnail_new(const MsImage *image);
