/* Memory for large arrays, in the system's pages. Every call is thread-safe. */
#pragma once

#include <glib.h>

/* Uninitialised, and aligned for any vector. NULL if memory ran out. */
gpointer ms_memory_new(gsize size);
void ms_memory_free(gpointer data);

/* Gives its whole pages back to the system; their bytes become undefined. */
void ms_memory_discard_all(gpointer data, gsize size);
