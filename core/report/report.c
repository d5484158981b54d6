#include "core/report/report.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/recipe/command.h"
#include "core/texture/json.h"

void ms_totals_add(MsTotals *totals, const MsItemStatus *status)
{
    totals->states[status->state]++;
    totals->overwritable += status->overwritable;
    if (status->problem || !status->shape.format)
        return;
    MsShape plain = status->shape;
    plain.format = ms_format_plain(MS_SAMPLE_U8);
    totals->memory += ms_shape_size(&status->shape);
    /* A GPU would hold HDR as half floats. */
    totals->uncompressed += ms_shape_size(&plain) * (status->shape.format->sample == MS_SAMPLE_F32 ? 2 : 1);
    totals->falling_short += status->falls_short;
    totals->at_most |= status->at_most;
}

guint ms_totals_problems(const MsTotals *totals)
{
    return totals->states[MS_ITEM_KEPT] + totals->states[MS_ITEM_CLASH] + totals->states[MS_ITEM_FAILED];
}

static char *size_text(guint64 bytes, gboolean at_most)
{
    g_autofree char *size = g_format_size_full(bytes, G_FORMAT_SIZE_IEC_UNITS);
    return g_strconcat(at_most ? "≤ " : "", size, NULL);
}

char *ms_totals_text(const MsTotals *totals)
{
    static const char *const phrases[] = {
        N_("waiting"),      N_("to convert"),      N_("written"), N_("unchanged"),
        N_("not replaced"), N_("in name clashes"), N_("failed"),  N_("below the PSNR asked for"),
    };
    GString *text = g_string_new(NULL);
    for (int state = 0; state <= MS_ITEM_STATES; state++) {
        guint count = state < MS_ITEM_STATES ? totals->states[state] : totals->falling_short;
        if (count > 0)
            g_string_append_printf(text, "%s%u %s", text->len ? ", " : "", count, _(phrases[state]));
    }
    if (totals->omitted > 0)
        g_string_append_printf(text, "%s%u %s", text->len ? ", " : "", totals->omitted, _("passed over"));
    g_autofree char *memory = size_text(totals->memory, totals->at_most);
    g_autofree char *uncompressed = size_text(totals->uncompressed, FALSE);
    if (totals->memory > 0)
        g_string_append_printf(text, _("; %s of GPU memory in place of %s"), memory, uncompressed);
    return g_string_free(text, FALSE);
}

char *ms_time_left_text(double seconds)
{
    if (seconds < 0)
        return g_strdup("");
    if (seconds < 90)
        return g_strdup_printf(_("about %.0f s left"), ceil(seconds));
    return seconds < 90 * 60 ? g_strdup_printf(_("about %.0f min left"), seconds / 60)
                             : g_strdup_printf(_("about %.1f h left"), seconds / 3600);
}

static int rank_of(const MsItemStatus *status)
{
    if (status->problem)
        return MS_ITEM_FAILED - (int)status->state;
    return MS_ITEM_STATES + (isnan(status->psnr_needed) ? 1 : 0);
}

int ms_item_status_compare(const MsItemStatus *a, const MsItemStatus *b)
{
    int order = rank_of(a) - rank_of(b);
    return order || a->problem ? order
                               : (a->psnr_needed > b->psnr_needed) - (a->psnr_needed < b->psnr_needed);
}

static int worst_first(gconstpointer a, gconstpointer b)
{
    return ms_item_status_compare(((const MsReportRow *)a)->status, ((const MsReportRow *)b)->status);
}

static void clear_row(gpointer row)
{
    ms_item_status_unref(((MsReportRow *)row)->status);
}

GArray *ms_report_rows(MsBatch *batch, MsTotals *totals)
{
    const GPtrArray *items = ms_batch_items(batch);
    GArray *rows = g_array_sized_new(FALSE, FALSE, sizeof(MsReportRow), items->len);
    g_array_set_clear_func(rows, clear_row);
    for (guint i = 0; i < items->len; i++) {
        MsReportRow row = {items->pdata[i], ms_batch_status(batch, items->pdata[i])};
        ms_totals_add(totals, row.status);
        g_array_append_val(rows, row);
    }
    totals->omitted += ms_batch_omissions(batch)->len;
    g_array_sort(rows, worst_first);
    return rows;
}

const char *ms_report_heading(MsCellKind kind)
{
    static const char *const headings[MS_CELL_COUNT] = {
        N_("Role"), N_("Format"), N_("Size"),   N_("Memory"), N_("PSNR"),
        N_("Time"), N_("State"),  N_("Source"), N_("Output"),
    };
    return _(headings[kind]);
}

char *ms_report_notes(const MsItemStatus *status, MsWaysOut ways)
{
    g_autoptr(GPtrArray) notices = ms_notices_texts(status->notices, MS_FOR_INFORMATION, ways);
    g_ptr_array_add(notices, NULL);
    g_autofree char *notes = status->problem ? ms_with_way_out(status->problem, status->cause, ways)
                                             : g_strjoinv(". ", (char **)notices->pdata);
    return ms_printable(notes);
}

char *ms_psnr_text(double psnr)
{
    if (isnan(psnr))
        return g_strdup("");
    return isinf(psnr) ? g_strdup(_("lossless")) : g_strdup_printf("%.2f dB", psnr);
}

static char *time_text(double seconds)
{
    if (isnan(seconds))
        return g_strdup("");
    return seconds < 1 ? g_strdup_printf("%.0f ms", ceil(seconds * 1e3)) : g_strdup_printf("%.1f s", seconds);
}

char *ms_report_cell(const MsReportRow *row, MsCellKind kind)
{
    const MsItemStatus *status = row->status;
    const MsShape *shape = &status->shape;
    switch (kind) {
    case MS_CELL_ROLE:
        return g_strdup(status->role == MS_ROLE_AUTO ? "" : ms_role_name(status->role));
    case MS_CELL_FORMAT:
        return g_strconcat(status->at_most ? "≤ " : "", shape->format ? shape->format->name : "", NULL);
    case MS_CELL_SIZE:
        return shape->format ? g_strdup_printf("%dx%d", shape->width, shape->height) : g_strdup("");
    case MS_CELL_MEMORY:
        return shape->format ? size_text(ms_shape_size(shape), status->at_most) : g_strdup("");
    case MS_CELL_PSNR:
        return ms_psnr_text(status->psnr_needed);
    case MS_CELL_TIME:
        return time_text(status->seconds);
    case MS_CELL_STATE:
        return g_strdup(ms_item_state_label(status->state));
    case MS_CELL_FILE:
        return ms_printable(row->item->input->name);
    default:
        return ms_printable(ms_report_output(row)->name);
    }
}

const MsDestination *ms_report_output(const MsReportRow *row)
{
    return ms_item_output(row->item, row->status);
}

char *ms_report_command(const MsReportRow *row)
{
    MsRecipe recipe = ms_report_recipe(row);
    const char *input = row->item->input->path, *output = ms_report_output(row)->path;
    if (!row->status->refitted || !row->item->target)
        return ms_command_for(input, output, &recipe, NULL);
    g_autofree char *parent = g_path_get_dirname(output), *folder = g_strconcat(parent, "/", NULL);
    return ms_command_for(input, folder, &recipe, row->item->target->name);
}

MsRecipe ms_report_recipe(const MsReportRow *row)
{
    MsRecipe recipe = row->item->settings.request.recipe;
    const MsFormat *format = row->status->shape.format;
    recipe.write.container = ms_report_output(row)->container;
    recipe.prepare.invert |= row->status->green_inverted ? MS_GREEN : 0;
    if (format && !(format->flags & MS_FORMAT_READ_ONLY)) {
        recipe.encode.format = format;
        recipe.prepare.flip_y = row->status->flipped;
    }
    return recipe;
}

static void add_json_row(JsonBuilder *json, const MsReportRow *row, MsWaysOut ways)
{
    const MsItem *item = row->item;
    const MsItemStatus *status = row->status;
    json_builder_begin_object(json);
    ms_json_text(json, "input", item->input->path);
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
        ms_json_text(json, "command", command);
    }
    if (status->state == MS_ITEM_PLANNED)
        ms_json_boolean(json, "at_most", status->at_most);
    if (status->state == MS_ITEM_WRITTEN || status->state == MS_ITEM_UNCHANGED) {
        ms_json_integer(json, "output_bytes", (gint64)status->file_size);
        ms_json_number(json, "psnr_db", status->psnr);
        ms_json_number(json, "psnr_needed_db", status->psnr_needed);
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
        ms_json_integer(json, ms_item_state_name(state), totals.states[state]);
    ms_json_integer(json, "passed_over", totals.omitted);
    ms_json_integer(json, "below_min_psnr", totals.falling_short);
    ms_json_integer(json, "memory_bytes", (gint64)totals.memory);
    json_builder_end_object(json);
    ms_json_text(json, "notice", ms_batch_notice(batch));
    ms_json_texts(json, "preset_notices", ms_batch_preset_notices(batch));
}
