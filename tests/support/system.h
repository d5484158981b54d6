/* What tests need of the system. unix.c implements it, and wine.c for a Windows build. */
#pragma once

#include <gio/gio.h>

/* Runs a line of POSIX shell in the folder, where "$cli" is the tool, and gives its exit status. `output`
 * gets what it printed on both streams, and may be NULL. */
int test_shell(const char *folder, const char *line, char **output);
/* The path as one word of such a line. */
char *test_shell_path(const char *path);
/* As Ctrl-C would. */
void test_interrupt(GSubprocess *process);
/* Makes a context of OpenGL 3.3 or later current, with Mesa's softpipe behind it. */
void test_open_gl(void);
/* A GL function of that context. */
gpointer test_mesa_function(const char *name);

/* Whether it skipped the test. */
gboolean test_skip_on_windows(const char *reason);
