/* What a texture file tells of itself without being read. */
#pragma once

#include "core/container/container.h"

/* The bytes that its texels will take, as stored and decoded, by its header; 0 if that is unsound. */
guint64 ms_texture_foresee_size(const MsContainer *container, GBytes *bytes);

/* Whether the file has the name of a container that marks its writer, and content that lacks our mark. */
gboolean ms_texture_is_foreign(const char *path);
