/* Memory for large arrays, in the system's pages. Every call is thread-safe. */
#pragma once

#include <glib.h>

/* Uninitialised, and aligned for any vector. NULL if memory ran out. */
gpointer ms_memory_new(gsize size);
void ms_memory_free(gpointer data);

/* Gives whole pages between `start` and `end` back to the system; their bytes become undefined. `start` is
 * 0 or what the last call returned, which is how far that reached. */
gsize ms_memory_discard(gpointer data, gsize start, gsize end);
/* The same for the whole of it, down to small pages. */
void ms_memory_discard_all(gpointer data, gsize size);
