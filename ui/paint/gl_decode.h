/* Decodes blocks the way this machine's graphics driver does, which is what a game here would show. */
#pragma once

#include "core/image/image.h"

/* Works in short turns on the main loop. Fails if the driver does not know the format. */
void ms_gl_decode_async(MsImage *encoded, gboolean rebuild_z, GCancellable *cancellable,
                        GAsyncReadyCallback callback, gpointer user_data);
MsImage *ms_gl_decode_finish(GAsyncResult *result, GError **error);
