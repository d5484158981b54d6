#include "core/base/error.h"
#include "core/base/text.h"
#include "core/measure/heatmap.h"
#include "core/report/markup.h"

static const MsCellKind columns[] = {MS_CELL_ROLE,     MS_CELL_FORMAT, MS_CELL_SIZE,  MS_CELL_MEMORY,
                                     MS_CELL_DOWNLOAD, MS_CELL_DISK,   MS_CELL_SCORE, MS_CELL_STATE};

static void append_picture(GString *page, const char *base64, const char *words)
{
    if (base64)
        ms_markup(page, "<img alt=\"%s\" src=\"data:image/png;base64,%s\">", words, base64);
}

static void append_legend(GString *page)
{
    ms_markup(page, "<p class=\"dim\">%s <span class=\"scale\" style=\"background: linear-gradient(90deg",
              _("These are furthest below the bar for their kind, and each is enlarged at its worst place. A "
                "heatmap shows the largest error under each point."));
    for (int step = 0; step < MS_HEAT_STEPS; step += (MS_HEAT_STEPS - 1) / 15) {
        const guint8 *color = ms_heat_colors() + 4 * step;
        ms_markup(page, ", #%02x%02x%02x", color[0], color[1], color[2]);
    }
    g_autofree char *top = g_strdup_printf(
        _("The scale ends at %g of 255, at %g° for normal maps, and at %g stops for HDR."),
        ms_map_scale(MS_MAP_ERROR)->full, ms_map_scale(MS_MAP_ANGLE)->full, ms_map_scale(MS_MAP_LOG)->full);
    ms_markup(page, ")\"></span> %s</p>\n", top);
}

static void append_close_up(GString *page, const char *base64, const char *caption)
{
    g_string_append(page, "<figure class=\"close\">");
    append_picture(page, base64, caption);
    ms_markup(page, "<figcaption>%s</figcaption></figure>", caption);
}

static void append_card(GString *page, const MsReportRow *row, const MsPreview *preview)
{
    g_autofree char *file = ms_report_cell(row, MS_CELL_FILE), *verdict = ms_report_verdict(row->status);
    g_autofree char *size = ms_report_cell(row, MS_CELL_SIZE), *memory = ms_report_cell(row, MS_CELL_MEMORY);
    g_autofree char *shrunk = ms_report_aside(row, MS_CELL_SIZE);
    g_autofree char *shipped =
        g_strdup_printf("%s, %s%s%s", row->status->shape.format->label, size, *shrunk ? ", " : "", shrunk);
    ms_markup(page,
              "<article>\n<h3><bdi>%s</bdi></h3>\n<p><i class=\"%s\"></i>%s <span class=\"dim\">· "
              "%s%s%s</span></p>\n<div class=\"pictures\">",
              file, ms_markup_grade(row), verdict, memory, row->item->target ? " · " : "",
              row->item->target ? _(row->item->target->label) : "");
    append_close_up(page, preview->original, _("Original"));
    append_close_up(page, preview->compressed, shipped);
    g_string_append(page, "<div class=\"overview\"><div class=\"whole\">");
    append_picture(page, preview->whole, _("Source"));
    const MsBox *place = &preview->place;
    ms_markup(page, "<div style=\"--x:%ld;--y:%ld;--w:%ld;--h:%ld\"></div></div>",
              lround(1e5 * place->x / preview->width), lround(1e5 * place->y / preview->height),
              lround(1e5 * place->width / preview->width), lround(1e5 * place->height / preview->height));
    append_picture(page, preview->heatmap, _("Heatmap"));
    g_string_append(page, "</div></div>\n</article>\n");
}

void ms_markup_worst(GString *page, const GArray *rows, const MsPreview *previews)
{
    g_autoptr(GString) cards = g_string_new(NULL);
    for (guint i = 0; i < rows->len; i++)
        if (previews[i].compressed)
            append_card(cards, &g_array_index(rows, MsReportRow, i), &previews[i]);
    if (cards->len == 0)
        return;
    ms_markup(page, "<h2>%s</h2>\n", _("What suffers most"));
    append_legend(page);
    g_string_append_printf(page, "<div class=\"cards\">\n%s</div>\n", cards->str);
}

static void append_cell(GString *page, const MsReportRow *row, MsCellKind kind)
{
    g_autofree char *text = ms_report_label(row, kind), *aside = ms_report_aside(row, kind);
    char key[G_ASCII_DTOSTR_BUF_SIZE];
    ms_markup(page, "<td class=\"%s\" data-key=\"%s\">", ms_cell_is_figure(kind) ? "figure" : "",
              g_ascii_formatd(key, sizeof key, "%.12g", ms_report_sort_key(row, kind)));
    if (kind == MS_CELL_SCORE && ms_item_status_grade(row->status) > MS_GRADE_GOOD)
        ms_markup(page, "<i class=\"%s\"></i>", ms_markup_grade(row));
    ms_markup(page, "%s<small>%s</small></td>", text, aside);
}

static void append_row(GString *page, const MsReportRow *row, const MsPreview *preview, MsWaysOut ways)
{
    const MsItemStatus *status = row->status;
    g_autofree char *file = ms_report_cell(row, MS_CELL_FILE), *output = ms_report_cell(row, MS_CELL_OUTPUT);
    g_autofree char *notes = ms_report_notes(status, MS_FOR_INFORMATION, ways);
    g_string_append(page, "<tr class=\"");
    for (MsRowFilter filter = 0; filter < MS_ROW_FILTERS; filter++)
        if (ms_report_passes(row, filter))
            ms_markup(page, "filter-%d ", filter);
    ms_markup(page, "\" data-target=\"%s\"><td class=\"icon\">",
              row->item->target ? row->item->target->name : "");
    append_picture(page, preview->icon, "");
    ms_markup(page,
              "</td><td class=\"name\" data-key=\"%u\"><bdi>%s</bdi><small>→ <bdi>%s</bdi></small><small "
              "class=\"%s\">%s</small></td>",
              row->item->index, file, output,
              status->problem                               ? "problem"
              : ms_report_passes(row, MS_NEEDING_ATTENTION) ? "note"
                                                            : "",
              notes);
    for (gsize c = 0; c < G_N_ELEMENTS(columns); c++)
        append_cell(page, row, columns[c]);
    g_string_append(page, "</tr>\n");
}

static void append_filters(GString *page, const GArray *rows)
{
    ms_markup(
        page,
        "<form id=\"filters\">\n<input type=\"search\" id=\"sought\" placeholder=\"%s\" aria-label=\"%s\">\n",
        _("Filter by name"), _("Filter by name"));
    MsTargets targets = 0;
    for (guint i = 0; i < rows->len; i++)
        targets |= ms_target_bit(g_array_index(rows, MsReportRow, i).item->target);
    ms_markup(page, "<select id=\"target\" aria-label=\"%s\"%s><option value=\"\">%s</option>", _("Target"),
              ms_targets_are_several(targets) ? "" : " hidden", _("Every target"));
    for (const MsTarget *target = NULL; (target = ms_targets_next(targets, target));)
        ms_markup(page, "<option value=\"%s\">%s</option>", target->name, _(target->label));
    g_string_append(page, "</select>\n");
    for (MsRowFilter filter = 0; filter < MS_ROW_FILTERS; filter++)
        ms_markup(page, "<label><input type=\"checkbox\" value=\"filter-%d\"> %s</label>\n", filter,
                  ms_row_filter_label(filter));
    g_string_append(page, "<output id=\"count\" class=\"dim\"></output>\n</form>\n");
}

void ms_markup_table(GString *page, const GArray *rows, const MsPreview *previews, MsWaysOut ways)
{
    ms_markup(page, "<h2 id=\"files\">%s</h2>\n", _("Every texture"));
    append_filters(page, rows);
    ms_markup(page, "<table id=\"table\">\n<thead><tr><th></th><th><button>%s</button></th>",
              ms_report_heading(MS_CELL_FILE));
    for (gsize c = 0; c < G_N_ELEMENTS(columns); c++)
        ms_markup(page, "<th class=\"%s\"><button>%s</button></th>",
                  ms_cell_is_figure(columns[c]) ? "figure" : "", ms_report_heading(columns[c]));
    g_string_append(page, "</tr></thead>\n<tbody>\n");
    for (guint i = 0; i < rows->len; i++)
        append_row(page, &g_array_index(rows, MsReportRow, i), &previews[i], ways);
    g_string_append(page, "</tbody>\n</table>\n");
}
