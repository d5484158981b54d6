/* A batch's outcome, for people and for programs. */
#pragma once

#include "core/batch/batch.h"

#include <json-glib/json-glib.h>

typedef struct {
    const MsItem *item;
    MsItemStatus *status;
} MsReportRow;

/* Start from zero. */
typedef struct {
    guint states[MS_ITEM_STATES];
    guint falling_short, overwritable;
    guint omitted;                /* files with no item, which ms_totals_add() does not count */
    guint64 memory, uncompressed; /* of the outputs that there are or will be */
    gboolean at_most;
} MsTotals;

void ms_totals_add(MsTotals *totals, const MsItemStatus *status);
guint ms_totals_problems(const MsTotals *totals);
/* "12 written, 1 failed; 4.0 MiB of GPU memory in place of 16.0 MiB". */
char *ms_totals_text(const MsTotals *totals);
/* "36.42 dB", or "lossless"; empty if it was not measured. */
char *ms_psnr_text(double psnr);
/* "about 3 min left"; empty if that is not known. */
char *ms_time_left_text(double seconds);

/* Orders problems first, and then by rising PSNR. */
int ms_item_status_compare(const MsItemStatus *a, const MsItemStatus *b);
/* Every item as an array of MsReportRow, worst first. */
GArray *ms_report_rows(MsBatch *batch, MsTotals *totals);

typedef enum {
    MS_CELL_ROLE,
    MS_CELL_FORMAT,
    MS_CELL_SIZE,
    MS_CELL_MEMORY,
    MS_CELL_PSNR,
    MS_CELL_TIME,
    MS_CELL_STATE,
    MS_CELL_FILE,
    MS_CELL_OUTPUT,
    MS_CELL_COUNT,
} MsCellKind;

const char *ms_report_heading(MsCellKind kind);
/* Printable text; empty for what is not known. */
char *ms_report_cell(const MsReportRow *row, MsCellKind kind);
/* Its problem, or else its notices; printable too. */
char *ms_report_notes(const MsItemStatus *status, MsWaysOut ways);

const MsDestination *ms_report_output(const MsReportRow *row);
/* The command line that makes the same file alone. */
char *ms_report_command(const MsReportRow *row);
/* The recipe that gives the same blocks in a job of its own, as far as it is known. */
MsRecipe ms_report_recipe(const MsReportRow *row);

/* Adds "files", "passed_over", "totals" and the notices to the open object. */
void ms_report_json(JsonBuilder *json, MsBatch *batch, MsWaysOut ways);

/* Whether a report may take the name unasked: it is free, or has a report of ours that is not read-only. */
gboolean ms_report_may_replace(const char *path, GError **error);
/* Writes one self-contained page. Its pictures are made from the files as they are now. The error does
 * not name the page. */
gboolean ms_report_html(MsBatch *batch, const char *path, MsWaysOut ways, const MsContext *context,
                        GError **error);
