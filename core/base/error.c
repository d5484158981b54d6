#include "core/base/error.h"

#include "core/base/os.h"

#include <errno.h>

typedef struct {
    MsNoticeKind kind;
} MsErrorPrivate;

static void ms_error_private_init(MsErrorPrivate *extra)
{
    extra->kind = MS_NOTICE_LOSS;
}

static void ms_error_private_copy(const MsErrorPrivate *from, MsErrorPrivate *to)
{
    *to = *from;
}

static void ms_error_private_clear(MsErrorPrivate *extra)
{
}

G_DEFINE_EXTENDED_ERROR(MsError, ms_error)

gboolean ms_fail_as(GError **error, MsError code, MsNoticeKind kind, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    GError *failure = g_error_new_valist(MS_ERROR, code, format, arguments);
    va_end(arguments);
    ms_error_get_private(failure)->kind = kind;
    g_propagate_error(error, failure);
    return FALSE;
}

gboolean ms_fail_with_errno(GError **error, const char *format)
{
    int cause = errno;
    g_set_error(error, G_IO_ERROR, g_io_error_from_errno(cause), format, ms_os_error_text(cause));
    return FALSE;
}

gboolean ms_fail_for_memory(GError **error)
{
    return ms_fail(error, MS_ERROR_TOO_LARGE, _("there is not enough memory for a picture of this size"));
}

MsNoticeKind ms_error_kind(const GError *error)
{
    return error->domain == MS_ERROR ? ms_error_get_private(error)->kind : MS_NOTICE_LOSS;
}
