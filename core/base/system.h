/* This process: its memory, time, signals and standard streams. */
#pragma once

#include <gio/gio.h>
#include <stdio.h>

guint64 ms_physical_memory(void);
/* Hands freed memory back to the system; each thread's heap would otherwise keep its peak. */
void ms_trim_heap(void);
/* From now on, a write past the limit on file sizes fails, and does not end the process. */
void ms_survive_file_size_limit(void);
/* The CPU time that the calling thread has used. */
double ms_thread_seconds(void);
/* The path of the running program, or NULL. */
char *ms_program_path(void);

/* From now on Ctrl-C and its like cancel. A second one, or five seconds more, ends the process with `status`,
 * for work that is stuck in a read. Call it before any thread starts. */
void ms_cancel_on_interrupt(GCancellable *cancellable, int status);

/* Neither closes what it stands for. */
GInputStream *ms_stdin_new(void);
GOutputStream *ms_stdout_new(void);
gboolean ms_is_terminal(FILE *stream);
