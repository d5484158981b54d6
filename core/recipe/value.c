#include "core/recipe/value.h"

#include <math.h>

gboolean ms_refuse_value_as(MsNoticeKind kind, const char *key, const char *value, const char *takes,
                            GError **error)
{
    return ms_fail_as(error, MS_ERROR_USAGE, kind, _("%s cannot be “%s”; it takes: %s"), key, value, takes);
}

gboolean ms_parse_switch(const char *key, const char *value, gboolean *on, GError **error)
{
    gboolean is_true = g_ascii_strcasecmp(value, "true") == 0;
    if (!is_true && g_ascii_strcasecmp(value, "false") != 0)
        return ms_refuse_value(key, value, "true, false", error);
    *on = is_true;
    return TRUE;
}

double ms_parse_figure(const char *value, const char *unit)
{
    g_autofree char *text = g_strdelimit(g_strdup(value), ",", '.');
    char *end = NULL;
    double figure = g_ascii_strtod(text, &end);
    return end != text && (!*end || g_ascii_strcasecmp(g_strchug(end), unit) == 0) ? figure : NAN;
}
