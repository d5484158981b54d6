#include "core/texture/json.h"

static void add_text(JsonBuilder *json, const char *text)
{
    g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;
    if (valid)
        json_builder_add_string_value(json, valid);
    else
        json_builder_add_null_value(json);
}

void ms_json_text(JsonBuilder *json, const char *key, const char *text)
{
    add_text(json_builder_set_member_name(json, key), text);
}

void ms_json_number(JsonBuilder *json, const char *key, double number)
{
    json_builder_set_member_name(json, key);
    if (isfinite(number))
        json_builder_add_double_value(json, number);
    else
        json_builder_add_null_value(json);
}

void ms_json_integer(JsonBuilder *json, const char *key, gint64 number)
{
    json_builder_add_int_value(json_builder_set_member_name(json, key), number);
}

void ms_json_boolean(JsonBuilder *json, const char *key, gboolean value)
{
    json_builder_add_boolean_value(json_builder_set_member_name(json, key), value);
}

void ms_json_texts(JsonBuilder *json, const char *key, const GPtrArray *texts)
{
    json_builder_begin_array(json_builder_set_member_name(json, key));
    for (guint i = 0; i < texts->len; i++)
        add_text(json, texts->pdata[i]);
    json_builder_end_array(json);
}

void ms_json_origin(JsonBuilder *json, const MsOrigin *origin)
{
    if (origin->gathering == MS_GATHER_NONE)
        return;
    json_builder_begin_array(json_builder_set_member_name(json, "parts"));
    for (char **path = origin->paths; *path; path++)
        add_text(json, *path);
    json_builder_end_array(json);
}

void ms_json_shape(JsonBuilder *json, const MsShape *shape)
{
    ms_json_text(json, "format", shape->format->name);
    ms_json_integer(json, "width", shape->width);
    ms_json_integer(json, "height", shape->height);
    ms_json_integer(json, "levels", shape->levels);
    ms_json_integer(json, "faces", shape->faces);
    ms_json_integer(json, "layers", shape->layers);
    ms_json_integer(json, "depth", shape->depth);
    ms_json_integer(json, "memory_bytes", (gint64)ms_shape_size(shape));
}

void ms_json_metrics(JsonBuilder *json, const MsMetrics *metrics)
{
    static const char *const channels[] = {"psnr_red_db", "psnr_green_db", "psnr_blue_db", "psnr_alpha_db"};
    ms_json_number(json, "score_db", metrics->score);
    ms_json_number(json, "psnr_db", metrics->psnr);
    ms_json_number(json, "ssim", metrics->ssim);
    ms_json_number(json, "max_error", metrics->max_error);
    ms_json_boolean(json, "identical", ms_metrics_are_exact(metrics));
    for (int c = 0; c < 4; c++)
        if (!isnan(metrics->channel_psnr[c]))
            ms_json_number(json, channels[c], metrics->channel_psnr[c]);
    if (!isnan(metrics->angle_mean)) {
        ms_json_number(json, "angle_mean_deg", metrics->angle_mean);
        ms_json_number(json, "angle_p99_deg", metrics->angle_p99);
        ms_json_number(json, "angle_max_deg", metrics->angle_max);
    }
    if (!isnan(metrics->log_rmse))
        ms_json_number(json, "log_rmse", metrics->log_rmse);
}

void ms_json_timeline(JsonBuilder *json, MsTimeline *timeline)
{
    g_autoptr(GArray) steps = ms_timeline_steps(timeline);
    json_builder_begin_array(json_builder_set_member_name(json, "timeline"));
    for (guint i = 0; i < steps->len; i++) {
        const MsSpan *step = &g_array_index(steps, MsSpan, i);
        json_builder_begin_object(json);
        ms_json_text(json, "step", step->step);
        ms_json_text(json, "device", step->device);
        ms_json_number(json, "start_ms", step->start * 1e3);
        ms_json_number(json, "duration_ms", step->duration * 1e3);
        ms_json_integer(json, "bytes", (gint64)step->bytes);
        ms_json_number(json, "mb_per_s", ms_span_mb_per_s(step));
        json_builder_end_object(json);
    }
    json_builder_end_array(json);
}
