/* A file that is read piece by piece, by one thread at a time. Standard C lacks 64-bit offsets and reading
 * without a lock; for the rest, it serves. Errors do not name the file. */
#pragma once

#include <glib.h>
#include <stdio.h>

G_BEGIN_DECLS

/* Close it with fclose(). Never mapped: a paint program that rewrites the file meanwhile would end us with
 * SIGBUS. */
FILE *ms_input_open(const char *path, guint64 *size, GError **error);
/* The same over bytes that outlive it; NULL if there are none. */
FILE *ms_input_open_bytes(GBytes *bytes, guint64 *size);
/* How many bytes it got: fewer than `size` at the end of the file, or -1 after an error. */
gssize ms_input_read(FILE *file, gpointer data, gsize size, GError **error);
/* EOF at the end. */
int ms_input_byte(FILE *file);
gboolean ms_input_seek(FILE *file, guint64 offset);
guint64 ms_input_tell(FILE *file);

G_END_DECLS
