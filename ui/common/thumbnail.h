#pragma once

#include "core/texture/source.h"

#include <gtk/gtk.h>

/* Blocks, on one thread, since other work comes first. NULL if none can be made. */
GdkTexture *ms_thumbnail_texture(const MsSource *source, const MsPreparing *preparing, int side,
                                 GCancellable *cancellable);
