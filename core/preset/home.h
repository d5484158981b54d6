/* Where a library's own preset lives, which the window keeps up to date. */
#pragma once

#include <glib.h>

#define MS_LIBRARY_PRESET "library.mipsmith"

/* In these, `inputs` are the library's files and folders, up to a NULL. */

/* The path within the library, if that is one folder; else NULL. There may be no such file. */
char *ms_preset_within(char *const *inputs);
/* That, unless the folder lacks it and cannot be written; else a path among the user's data. */
char *ms_preset_home(char *const *inputs);
