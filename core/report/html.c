/* The report as one page, with no script and nothing fetched. */
#include "core/base/error.h"
#include "core/base/output.h"
#include "core/base/text.h"
#include "core/measure/heatmap.h"
#include "core/report/preview.h"

/* More would make a page too heavy to mail. */
#define MOST_PREVIEWS 300

/* A report of ours is known by this, in every release. */
#define OPENING                                                                                  \
    "<!DOCTYPE html>\n<html>\n<head>\n<meta charset=\"utf-8\">\n"                                \
    "<meta name=\"viewport\" content=\"width=device-width\">\n"                                  \
    "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:; " \
    "style-src 'unsafe-inline'\">\n<style>\n"                                                    \
    ":root { color-scheme: light dark; font: 15px/1.4 system-ui, sans-serif }\n"

static const char head[] = OPENING
    "body { margin: 2em auto; max-width: 90em; padding: 0 1em }\n"
    "table { border-collapse: collapse; width: 100% }\n"
    "th { position: sticky; top: 0; background: Canvas; text-align: left }\n"
    "th, td { padding: .5em .7em; border-bottom: 1px solid #8884 }\n"
    "td { white-space: nowrap; font-variant-numeric: tabular-nums }\n"
    "td.name { white-space: normal; overflow-wrap: anywhere; width: 40% }\n"
    ".name span { display: block } .dim { opacity: .7 } .note { color: #b06c00 } .problem { color: #e01b24 "
    "}\n"
    "img { vertical-align: middle; background: repeating-conic-gradient(#777 0 25%, #999 0 50%) 0 0/16px "
    "16px }\n"
    ".scale { display: inline-block; width: 10em; height: .8em }\n</style>\n";

static void append(GString *page, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Escapes the arguments. */
static void append(GString *page, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *markup = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(page, markup);
}

static void append_legend(GString *page)
{
    append(page, "<p class=\"dim\">%s 0 <span class=\"scale\" style=\"background: linear-gradient(90deg",
           _("Worst first. Each point of a heatmap shows the largest error under it:"));
    for (int step = 0; step < MS_HEAT_STEPS; step += (MS_HEAT_STEPS - 1) / 15) {
        const guint8 *color = ms_heat_colors() + 4 * step;
        append(page, ", #%02x%02x%02x", color[0], color[1], color[2]);
    }
    g_autofree char *top =
        g_strdup_printf(_("%g of 255 (normal maps: %g°; HDR: %g stops)."), ms_map_scale(MS_MAP_ERROR)->full,
                        ms_map_scale(MS_MAP_ANGLE)->full, ms_map_scale(MS_MAP_LOG)->full);
    append(page, ")\"></span> %s</p>\n", top);
}

static void append_picture(GString *page, const char *base64, const char *words)
{
    if (base64)
        append(page, "<td><img alt=\"%s\" src=\"data:image/png;base64,%s\"></td>", words, base64);
    else
        g_string_append(page, "<td></td>");
}

static void append_row(GString *page, const MsReportRow *row, const MsPreview *preview, MsWaysOut ways)
{
    g_autofree char *file = ms_report_cell(row, MS_CELL_FILE);
    g_autofree char *output = ms_report_cell(row, MS_CELL_OUTPUT);
    g_autofree char *notes = ms_report_notes(row->status, ways);
    g_autofree char *reason = ms_printable(row->status->reason ? row->status->reason : "");
    g_string_append(page, "<tr>");
    append_picture(page, preview->thumbnail, _("Source"));
    append_picture(page, preview->heatmap, _("Heatmap"));
    append(page,
           "<td class=\"name\"><b>%s</b><span class=\"dim\">→ %s</span><span class=\"%s\">%s</span></td>",
           file, output, row->status->problem ? "problem" : "note", notes);
    for (MsCellKind kind = 0; kind <= MS_CELL_STATE; kind++) {
        g_autofree char *text = ms_report_cell(row, kind);
        if (kind == MS_CELL_ROLE)
            append(page, "<td title=\"%s\">%s</td>", reason, text);
        else
            append(page, "<td>%s</td>", text);
    }
    g_string_append(page, "</tr>\n");
}

static void append_top(GString *page, const MsTotals *totals, const GPtrArray *notices)
{
    g_autofree char *summary = ms_totals_text(totals);
    g_string_append(page, head);
    append(page, "<title>%s</title>\n</head>\n<body>\n<h1>%s</h1>\n<p>%s</p>\n", _("Texture report"),
           _("Texture report"), summary);
    for (guint i = 0; i < notices->len; i++) {
        g_autofree char *notice = ms_printable(notices->pdata[i]);
        append(page, "<p class=\"note\">%s</p>\n", notice);
    }
    append_legend(page);
    g_autofree char *limit = g_strdup_printf(_("The worst %d have pictures."), MOST_PREVIEWS);
    if (totals->states[MS_ITEM_WRITTEN] + totals->states[MS_ITEM_UNCHANGED] > MOST_PREVIEWS)
        append(page, "<p class=\"dim\">%s</p>\n", limit);
    append(page, "<table>\n<tr><th>%s</th><th>%s</th><th>%s</th>", _("Source"), _("Heatmap"), _("File"));
    for (MsCellKind kind = 0; kind <= MS_CELL_STATE; kind++)
        append(page, "<th>%s</th>", ms_report_heading(kind));
    g_string_append(page, "</tr>\n");
}

static void append_omissions(GString *page, const GArray *omissions)
{
    g_auto(GStrv) lines = ms_omissions_lines(omissions, G_MAXUINT);
    if (lines[0])
        append(page, "<h2>%s</h2>\n", _("Passed over"));
    for (char **line = lines; *line; line++)
        append(page, "<p>%s</p>\n", *line);
}

gboolean ms_report_may_replace(const char *path, GError **error)
{
    if (ms_file_is_read_only(path))
        return ms_fail_as(error, MS_ERROR_REFUSED, MS_NOTICE_WOULD_REPLACE, _("is read-only"));
    g_autoptr(GBytes) start = ms_load_start(path, strlen(OPENING)),
                      ours = g_bytes_new_static(OPENING, strlen(OPENING));
    return ms_file_status(path, NULL).size == 0 || (start && g_bytes_equal(start, ours)) ||
           ms_fail_as(error, MS_ERROR_REFUSED, MS_NOTICE_WOULD_REPLACE,
                      _("exists, and is not a report of Mipsmith’s"));
}

gboolean ms_report_html(MsBatch *batch, const char *path, MsWaysOut ways, const MsContext *context,
                        GError **error)
{
    MsTotals totals = {0};
    g_autoptr(GArray) rows = ms_report_rows(batch, &totals);
    g_autoptr(GString) page = g_string_new(NULL);
    append_top(page, &totals, ms_batch_preset_notices(batch));
    MsContext quiet = {context->devices, context->cancellable};
    guint previews = MIN(totals.states[MS_ITEM_WRITTEN] + totals.states[MS_ITEM_UNCHANGED], MOST_PREVIEWS);
    for (guint i = 0, made = 0; i < rows->len; i++) {
        const MsReportRow *row = &g_array_index(rows, MsReportRow, i);
        MsPreview preview = {0};
        if (g_cancellable_set_error_if_cancelled(context->cancellable, error))
            return FALSE;
        if (made < previews &&
            (row->status->state == MS_ITEM_WRITTEN || row->status->state == MS_ITEM_UNCHANGED)) {
            preview = ms_preview_new(row, &quiet);
            made++;
            if (context->progress)
                context->progress((double)made / previews, context->user_data);
        }
        append_row(page, row, &preview, ways);
        ms_preview_clear(&preview);
    }
    g_string_append(page, "</table>\n");
    append_omissions(page, ms_batch_omissions(batch));
    g_string_append(page, "</body>\n</html>\n");
    g_autoptr(GPtrArray) parts = ms_parts_new();
    g_ptr_array_add(parts, g_string_free_to_bytes(g_steal_pointer(&page)));
    return ms_write_file(path, parts, context->cancellable, error);
}
