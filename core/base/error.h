/* The error domain of the core. Messages are one line, for an artist: the cause, then the way out.
 * Whoever knows the file's name puts it in front. */
#pragma once

#include "config.h"
#include "core/base/notice.h"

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

/* Sets the error and returns FALSE. The message leaves the way out of that kind to the front end. */
gboolean ms_fail_as(GError **error, MsError code, MsNoticeKind kind, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
#define ms_fail(error, code, ...) ms_fail_as(error, code, MS_NOTICE_LOSS, __VA_ARGS__)
/* The same for a call to the system that has just failed. The format's one %s takes the system's words. */
gboolean ms_fail_with_errno(GError **error, const char *format) G_GNUC_PRINTF(2, 0);
/* The same where a job could not get its memory. */
gboolean ms_fail_for_memory(GError **error);

/* Of an error in any domain. */
MsNoticeKind ms_error_kind(const GError *error);
