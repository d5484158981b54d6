/* A file, or bytes, read piece by piece by one thread at a time. Errors do not name the file. */
#pragma once

#include <glib.h>
#include <stdio.h>

G_BEGIN_DECLS

typedef struct MsInput MsInput;

/* Never mapped: a paint program that rewrites the file meanwhile would end us with SIGBUS. */
MsInput *ms_input_open(const char *path, guint64 *size, GError **error);
/* The bytes have to outlive it. NULL if there are none. */
MsInput *ms_input_open_bytes(GBytes *bytes, guint64 *size);
void ms_input_close(MsInput *input);

/* How many bytes it got: fewer than `size` at the end of the file, or -1 after an error. */
gssize ms_input_read(MsInput *input, gpointer data, gsize size, GError **error);
/* EOF at the end. */
int ms_input_byte(MsInput *input);
void ms_input_seek(MsInput *input, guint64 offset);
guint64 ms_input_tell(const MsInput *input);

G_END_DECLS
