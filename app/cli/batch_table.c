#include "app/cli/batch_table.h"

#include "app/cli/print.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/report/shares.h"

#define PATHS_A_REASON 3

static const MsCellKind figures[] = {MS_CELL_STATE,  MS_CELL_ROLE,     MS_CELL_FORMAT, MS_CELL_SIZE,
                                     MS_CELL_MEMORY, MS_CELL_DOWNLOAD, MS_CELL_SCORE,  MS_CELL_TIME};

void cli_print_problem(const MsReportRow *row)
{
    if (!row->status->problem)
        return;
    g_autofree char *file = ms_printable(row->item->input->path);
    g_autofree char *text = ms_with_way_out(row->status->problem, row->status->cause, cli_ways_out);
    g_autofree char *problem = ms_printable(text);
    cli_clear_progress();
    fprintf(stderr, "mipsmith-cli: %s: %s\n", file, problem);
}

static void append_cell(GString *line, const char *text, int room, gboolean at_end)
{
    g_string_append(line, at_end ? "" : text);
    while (room-- > 0)
        g_string_append_c(line, ' ');
    g_string_append_printf(line, "%s  ", at_end ? text : "");
}

/* A NULL row gives the headings. A column of no width is left out. */
static void print_line(const MsReportRow *row, const int *widths)
{
    g_autoptr(GString) line = g_string_new(NULL);
    for (gsize c = 0; c < G_N_ELEMENTS(figures); c++) {
        g_autofree char *text =
            row ? ms_report_cell(row, figures[c]) : g_strdup(ms_report_heading(figures[c]));
        int room = widths ? widths[c] - (int)g_utf8_strlen(text, -1) : 0;
        gboolean is_number = ms_cell_is_figure(figures[c]);
        if (!widths || widths[c] > 0)
            append_cell(line, text, room, is_number);
    }
    g_autofree char *from =
        row ? ms_report_cell(row, MS_CELL_FILE) : g_strdup(ms_report_heading(MS_CELL_FILE));
    g_autofree char *to = ms_printable(row ? ms_report_output(row)->path : ms_report_heading(MS_CELL_OUTPUT));
    g_string_append_printf(line, "%s → %s", from, to);
    for (MsCellKind kind = MS_CELL_SIZE; row && row->status->budgeted && kind <= MS_CELL_DOWNLOAD; kind++) {
        g_autofree char *aside = ms_report_aside(row, kind);
        if (*aside)
            g_string_append_printf(line, " (%s)", aside);
    }
    g_string_append_c(line, '\n');
    g_autoptr(GPtrArray) notices =
        row ? ms_notices_texts(row->status->notices, MS_FOR_INFORMATION, cli_ways_out) : NULL;
    for (guint i = 0; notices && i < notices->len; i++) {
        g_autofree char *notice = ms_printable(notices->pdata[i]);
        g_string_append_printf(line, _("    note: %s\n"), notice);
    }
    cli_clear_progress();
    fputs(line->str, stdout);
}

void cli_print_row(const MsReportRow *row)
{
    print_line(row, NULL);
    fflush(stdout);
}

static gboolean is_shown(const MsReportRow *row, gboolean with_unchanged)
{
    MsItemState state = row->status->state;
    return state == MS_ITEM_PLANNED || state == MS_ITEM_WRITTEN ||
           (state == MS_ITEM_UNCHANGED && (with_unchanged || row->status->falls_short));
}

static void print_budgets(const GArray *rows)
{
    g_autoptr(GPtrArray) shares = ms_shares_new(rows);
    for (guint i = 0; i < shares->len; i++) {
        const MsShare *share = shares->pdata[i];
        g_autofree char *text = share->depth == 0 ? ms_share_budget_text(share) : NULL;
        if (text)
            puts(text);
    }
}

void cli_print_batch(MsBatch *batch, gboolean with_unchanged)
{
    MsTotals totals = {0};
    g_autoptr(GArray) rows = ms_report_rows(batch, &totals);
    int widths[G_N_ELEMENTS(figures)] = {0};
    for (guint i = 0; i < rows->len; i++) {
        const MsReportRow *row = &g_array_index(rows, MsReportRow, i);
        for (gsize c = 0; c < G_N_ELEMENTS(figures) && is_shown(row, with_unchanged); c++) {
            g_autofree char *text = ms_report_cell(row, figures[c]);
            widths[c] = MAX(widths[c], (int)g_utf8_strlen(text, -1));
        }
    }
    for (gsize c = 0; c < G_N_ELEMENTS(figures); c++)
        if (widths[c] > 0)
            widths[c] = MAX(widths[c], (int)g_utf8_strlen(ms_report_heading(figures[c]), -1));
    if (widths[0] > 0)
        print_line(NULL, widths);
    for (guint i = 0; i < rows->len; i++)
        if (is_shown(&g_array_index(rows, MsReportRow, i), with_unchanged))
            print_line(&g_array_index(rows, MsReportRow, i), widths);
    g_auto(GStrv) omitted =
        ms_omissions_lines(ms_batch_omissions(batch), with_unchanged ? G_MAXUINT : PATHS_A_REASON);
    g_autofree char *summary = ms_totals_text(&totals);
    cli_clear_progress();
    if (*summary)
        puts(summary);
    print_budgets(rows);
    for (char **line = omitted; *line; line++)
        printf("  %s\n", *line);
    fflush(stdout);
}
