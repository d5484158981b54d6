/* Guards the file that a command is about to write. */
#pragma once

#include <glib.h>

/* Refuses one of the inputs and, without `overwrite`, an existing picture, which may be somebody's
 * master. A texture is replaced, as a compiler's output would be. */
gboolean cli_may_write(const char *path, char *const *inputs, gboolean overwrite, GError **error);
