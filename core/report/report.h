/* A batch's outcome, for people and for programs. */
#pragma once

#include "core/report/cells.h"

#include <json-glib/json-glib.h>

/* Start from zero. */
typedef struct {
    guint states[MS_ITEM_STATES];
    guint falling_short, overwritable;
    guint omitted; /* files with no item, which ms_totals_add() does not count */

    /* Of the outputs that there are or will be. */
    guint textures, shrunk, below_bar;
    guint64 memory, download, disk;
    guint64 uncompressed; /* and at the size that they would have with no budget */
    gboolean at_most, download_is_partial;
} MsTotals;

void ms_totals_add(MsTotals *totals, const MsItemStatus *status);
guint ms_totals_problems(const MsTotals *totals);
/* "12 written, 1 failed; 4.0 MiB of GPU memory in place of 16.0 MiB". */
char *ms_totals_text(const MsTotals *totals);
/* "about 3 min left"; empty if that is not known. */
char *ms_time_left_text(double seconds);

/* Every item that is not skipped, as an array of MsReportRow: problems first, and then from the furthest
 * below its bar. */
GArray *ms_report_rows(MsBatch *batch, MsTotals *totals);

const MsDestination *ms_report_output(const MsReportRow *row);
/* The command line that makes the same file alone. */
char *ms_report_command(const MsReportRow *row);
/* The recipe that gives the same blocks in a job of its own, as far as it is known. */
MsRecipe ms_report_recipe(const MsReportRow *row);
/* Whether its target would load it in that format. */
gboolean ms_report_could_take(const MsReportRow *row, const MsFormat *format);

/* Adds "files", "passed_over", "totals", "targets" and the notices to the open object. */
void ms_report_json(JsonBuilder *json, MsBatch *batch, MsWaysOut ways);

/* Whether a report may take the name unasked: it is free, or has a report of ours that is not read-only. */
gboolean ms_report_may_replace(const char *path, GError **error);
/* Writes one self-contained page. Its pictures are made from the files as they are now. The error does
 * not name the page. */
gboolean ms_report_html(MsBatch *batch, const char *path, MsWaysOut ways, const MsContext *context,
                        GError **error);
