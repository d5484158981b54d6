#include "core/base/error.h"

GQuark ms_error_quark(void)
{
    return g_quark_from_static_string("mipsmith-error");
}

gboolean ms_fail(GError **error, MsError code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(MS_ERROR, code, format, arguments));
    va_end(arguments);
    return FALSE;
}
