/* Text that is fit to show. */
#pragma once

#include <glib.h>

/* Valid UTF-8 with control characters written as \xNN, so that a file's name stays one line of
 * text and cannot steer a terminal. */
char *ms_printable(const char *text);
/* "4.0 MiB". */
char *ms_size_text(guint64 bytes);
