/* Results as JSON, in the one form that every command and report uses. Each function adds members
 * to the object that the builder has open. */
#pragma once

#include "core/measure/measure.h"
#include "core/texture/origin.h"

#include <json-glib/json-glib.h>

/* Text that is not UTF-8 is mended; NULL gives null. */
void ms_json_text(JsonBuilder *json, const char *key, const char *text);
/* JSON has no infinity or NaN, so they give null. */
void ms_json_number(JsonBuilder *json, const char *key, double number);
void ms_json_integer(JsonBuilder *json, const char *key, gint64 number);
void ms_json_boolean(JsonBuilder *json, const char *key, gboolean value);
void ms_json_texts(JsonBuilder *json, const char *key, const GPtrArray *texts);

/* Lists the files of a source that is gathered. */
void ms_json_origin(JsonBuilder *json, const MsOrigin *origin);
void ms_json_shape(JsonBuilder *json, const MsShape *shape);
void ms_json_metrics(JsonBuilder *json, const MsMetrics *metrics);
void ms_json_timeline(JsonBuilder *json, MsTimeline *timeline);
