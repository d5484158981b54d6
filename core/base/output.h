/* Writes a file so that its name holds the old content or the new, never a part. */
#pragma once

#include "core/base/file.h"

/* Writes the GBytes in `chunks` one after another. Even a killed process
 * leaves nothing behind. A symbolic link is written through, and a replaced file's
 * permissions are kept. The error's message does not name the file. */
gboolean ms_write_file(const char *path, const GPtrArray *chunks, GCancellable *cancellable, GError **error);

/* An empty array of GBytes that owns its elements. */
GPtrArray *ms_chunks_new(void);
guint64 ms_chunks_size(const GPtrArray *chunks);
