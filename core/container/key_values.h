/* The key/value data that KTX and KTX2 share. */
#pragma once

#include "core/container/codes.h"
#include "core/container/container.h"

/* Turns the pairs into facts, and heeds those that change the picture. Call it once the format is set.
 * The caller has checked that the bytes are in the file. */
void ms_keys_read(MsReader *reader, MsCodeKind kind, gsize offset, gsize size, gboolean big_endian);

/* Whether the pairs at `offset`, as far as they lie in a file's first `size` bytes, name us as its writer. */
gboolean ms_keys_are_ours(const guint8 *start, gsize size, guint64 offset, guint32 length);

/* The pairs for an image, sorted and padded. MS_CODE_GL stands for KTX, and MS_CODE_VULKAN for KTX2. */
GBytes *ms_keys_for(const MsImage *image, MsCodeKind kind);
