/* The machine's memory, and the limits on this process. */
#pragma once

#include <glib.h>

guint64 ms_physical_memory(void);
/* Hands freed memory back to the system; each thread's heap would otherwise keep its peak. */
void ms_trim_heap(void);
/* From now on, a write past the limit on file sizes fails, and does not end the process. */
void ms_survive_file_size_limit(void);
gboolean ms_stderr_is_terminal(void);
