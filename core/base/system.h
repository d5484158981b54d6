/* This process: its start and end, memory, time, signals and streams. */
#pragma once

#include <gio/gio.h>
#include <stdio.h>

/* What a program does first: sets the locale, its translations and its streams up. Gives the arguments to use
 * in place of main()'s, which last until exit. */
char **ms_program_start(char **argv);
/* Ends it without the exit handlers of libraries, which a driver that is still at work would not survive. */
G_NORETURN void ms_program_end(int status);
/* Where the running program lies, and the shared library that calls; or NULL. */
char *ms_program_path(void);
char *ms_library_path(void);
/* Takes the translations from ../share/locale beside that file if there is such a folder, so that a build may
 * be moved; else from where they were to be installed. */
void ms_bind_translations(const char *binary);

/* Of those that this process may use. */
int ms_processor_count(void);
guint64 ms_physical_memory(void);
/* Hands freed memory back to the system; each thread's heap would otherwise keep its peak. */
void ms_trim_heap(void);
/* From now on, a write past the limit on file sizes fails, and does not end the process. */
void ms_survive_file_size_limit(void);
/* The CPU time that the calling thread has used; on Windows, the time that has passed. */
double ms_thread_seconds(void);

/* From now on Ctrl-C and its like cancel. A second one, or five seconds more, ends the process with `status`,
 * for work that is stuck in a read. Call it before any thread starts. */
void ms_cancel_on_interrupt(GCancellable *cancellable, int status);

/* Of a file or a named pipe; or of standard input, which it does not close, for "-". */
GInputStream *ms_stream_open(const char *path, GError **error);
/* Does not close what it stands for. */
GOutputStream *ms_stdout_new(void);
gboolean ms_is_terminal(FILE *stream);
