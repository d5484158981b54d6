#include "core/report/shares.h"
#include "core/texture/json.h"

static void add_json_figures(JsonBuilder *json, const MsItemStatus *status)
{
    if (status->kind != MS_KIND_AUTO) {
        ms_json_text(json, "kind", ms_kind_name(status->kind));
        ms_json_number(json, "bar_db", status->bar);
    }
    if (!isnan(status->score)) {
        ms_json_number(json, "score_db", status->score);
        ms_json_boolean(json, "estimated", status->estimated);
    }
    if (status->download > 0)
        ms_json_integer(json, "download_bytes", (gint64)status->download);
    if (status->budgeted) {
        ms_json_integer(json, "halvings", status->option.halvings);
        ms_json_integer(json, "rdo", status->option.rdo);
    }
}

static void add_json_row(JsonBuilder *json, const MsReportRow *row, MsWaysOut ways)
{
    const MsItem *item = row->item;
    const MsItemStatus *status = row->status;
    json_builder_begin_object(json);
    ms_json_text(json, "input", item->input->path);
    ms_json_origin(json, item->input->origin);
    ms_json_text(json, "output", ms_report_output(row)->path);
    ms_json_text(json, "target", item->target ? item->target->name : NULL);
    ms_json_text(json, "state", ms_item_state_name(status->state));
    g_autofree char *problem = status->problem ? ms_with_way_out(status->problem, status->cause, ways) : NULL;
    if (problem)
        ms_json_text(json, "error", problem);
    ms_json_integer(json, "input_bytes", (gint64)item->input->size);
    if (status->role != MS_ROLE_AUTO) {
        ms_json_text(json, "role", ms_role_name(status->role));
        ms_json_text(json, "role_reason", status->reason);
    }
    if (status->shape.format) {
        g_autofree char *command = ms_report_command(row);
        ms_json_shape(json, &status->shape);
        add_json_figures(json, status);
        ms_json_text(json, "command", command);
    }
    if (status->state == MS_ITEM_PLANNED)
        ms_json_boolean(json, "at_most", status->at_most);
    if (status->state == MS_ITEM_WRITTEN || status->state == MS_ITEM_UNCHANGED) {
        ms_json_integer(json, "output_bytes", (gint64)status->file_size);
        ms_json_number(json, "psnr_db", status->psnr);
        ms_json_number(json, "psnr_needed_db", status->score);
        ms_json_boolean(json, "below_min_psnr", status->falls_short);
        ms_json_number(json, "seconds", status->seconds);
    }
    g_autoptr(GPtrArray) notices = ms_notices_texts(status->notices, MS_FOR_INFORMATION, ways);
    ms_json_texts(json, "notices", notices);
    json_builder_end_object(json);
}

static void add_json_omissions(JsonBuilder *json, const GArray *omissions)
{
    json_builder_begin_array(json_builder_set_member_name(json, "passed_over"));
    for (guint i = 0; i < omissions->len; i++) {
        const MsOmission *omission = &g_array_index(omissions, MsOmission, i);
        json_builder_begin_object(json);
        ms_json_text(json, "input", omission->path);
        ms_json_text(json, "reason", ms_omission_name(omission->reason));
        json_builder_end_object(json);
    }
    json_builder_end_array(json);
}

static void add_json_sums(JsonBuilder *json, const MsTotals *totals)
{
    ms_json_integer(json, "memory_bytes", (gint64)totals->memory);
    if (!totals->download_is_partial)
        ms_json_integer(json, "download_bytes", (gint64)totals->download);
    ms_json_integer(json, "output_bytes", (gint64)totals->disk);
    ms_json_integer(json, "shrunk", totals->shrunk);
    ms_json_integer(json, "below_bar", totals->below_bar);
}

static void add_json_budget(JsonBuilder *json, const char *memory, const char *download, MsBudget budget)
{
    if (budget.memory > 0)
        ms_json_integer(json, memory, (gint64)budget.memory);
    if (budget.download > 0)
        ms_json_integer(json, download, (gint64)budget.download);
}

static void add_json_targets(JsonBuilder *json, MsBatch *batch, const GArray *rows)
{
    g_autoptr(GPtrArray) shares = ms_shares_new(rows);
    g_autoptr(GArray) shortfalls = ms_batch_shortfalls(batch);
    json_builder_begin_array(json_builder_set_member_name(json, "targets"));
    for (guint i = 0; i < shares->len; i++) {
        const MsShare *share = shares->pdata[i];
        if (share->depth > 0)
            continue;
        json_builder_begin_object(json);
        ms_json_text(json, "target", share->target ? share->target->name : NULL);
        add_json_sums(json, &share->totals);
        add_json_budget(json, "budget_bytes", "download_budget_bytes", share->budget);
        for (guint s = 0; s < shortfalls->len; s++)
            if (g_array_index(shortfalls, MsShortfall, s).target == share->target)
                add_json_budget(json, "least_budget_bytes", "least_download_budget_bytes",
                                g_array_index(shortfalls, MsShortfall, s).least);
        json_builder_end_object(json);
    }
    json_builder_end_array(json);
}

void ms_report_json(JsonBuilder *json, MsBatch *batch, MsWaysOut ways)
{
    MsTotals totals = {0};
    g_autoptr(GArray) rows = ms_report_rows(batch, &totals);
    json_builder_begin_array(json_builder_set_member_name(json, "files"));
    for (guint i = 0; i < rows->len; i++)
        add_json_row(json, &g_array_index(rows, MsReportRow, i), ways);
    json_builder_end_array(json);
    add_json_omissions(json, ms_batch_omissions(batch));
    json_builder_begin_object(json_builder_set_member_name(json, "totals"));
    for (MsItemState state = 0; state < MS_ITEM_STATES; state++)
        if (state != MS_ITEM_SKIPPED)
            ms_json_integer(json, ms_item_state_name(state), totals.states[state]);
    ms_json_integer(json, "passed_over", totals.omitted);
    ms_json_integer(json, "below_min_psnr", totals.falling_short);
    add_json_sums(json, &totals);
    json_builder_end_object(json);
    add_json_targets(json, batch, rows);
    ms_json_text(json, "notice", ms_batch_notice(batch));
    ms_json_texts(json, "preset_notices", ms_batch_preset_notices(batch));
}
