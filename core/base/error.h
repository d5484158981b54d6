/* The error domain of the core. Messages are one line, for an artist: the cause, then the way out.
 * Whoever knows the file's name puts it in front. */
#pragma once

#include "config.h"

#include <gio/gio.h>
#include <glib/gi18n-lib.h>

#define MS_ERROR (ms_error_quark())

typedef enum {
    MS_ERROR_DAMAGED,     /* the file is truncated or contradicts itself */
    MS_ERROR_UNSUPPORTED, /* the file is valid, but of a kind that is not handled */
    MS_ERROR_TOO_LARGE,   /* past a stated limit, or past the memory */
    MS_ERROR_USAGE,       /* an option or its value is wrong */
    MS_ERROR_REFUSED,     /* doing as asked would lose something */
    MS_ERROR_DEVICE,
} MsError;

GQuark ms_error_quark(void);

/* Sets the error and returns FALSE. */
gboolean ms_fail(GError **error, MsError code, const char *format, ...) G_GNUC_PRINTF(3, 4);
