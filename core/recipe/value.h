/* A setting's value as a person writes it, in an option, a preset or a call of the library. */
#pragma once

#include "core/base/error.h"

/* Fails with MS_ERROR_USAGE, saying what the key takes. */
gboolean ms_refuse_value_as(MsNoticeKind kind, const char *key, const char *value, const char *takes,
                            GError **error);
#define ms_refuse_value(...) ms_refuse_value_as(MS_NOTICE_LOSS, __VA_ARGS__)

/* "true" or "false", in any letter case. */
gboolean ms_parse_switch(const char *key, const char *value, gboolean *on, GError **error);
/* With a point or a comma, and perhaps its unit; NAN if it is no such thing. */
double ms_parse_figure(const char *value, const char *unit);
