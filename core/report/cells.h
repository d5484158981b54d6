/* One output's figures as text, for every table that lists them. */
#pragma once

#include "core/base/text.h"
#include "core/batch/batch.h"

typedef struct {
    const MsItem *item;
    MsItemStatus *status;
} MsReportRow;

typedef enum {
    MS_CELL_ROLE,
    MS_CELL_FORMAT,
    MS_CELL_SIZE,
    MS_CELL_MEMORY,
    MS_CELL_DOWNLOAD,
    MS_CELL_DISK,
    MS_CELL_SCORE,
    MS_CELL_TIME,
    MS_CELL_STATE,
    MS_CELL_FILE,
    MS_CELL_OUTPUT,
    MS_CELL_COUNT,
} MsCellKind;

static inline gboolean ms_cell_is_figure(MsCellKind kind)
{
    return kind >= MS_CELL_SIZE && kind <= MS_CELL_TIME;
}

/* All text is printable, and empty for what is not known. */

const char *ms_report_heading(MsCellKind kind);
/* With names as the command line takes them. */
char *ms_report_cell(const MsReportRow *row, MsCellKind kind);
/* With names as the window shows them. */
char *ms_report_label(const MsReportRow *row, MsCellKind kind);
/* A second line, such as how much a budget shrank it. */
char *ms_report_aside(const MsReportRow *row, MsCellKind kind);
/* A score counts from its bar, a state with the problems first, and what is not known comes last. */
double ms_report_sort_key(const MsReportRow *row, MsCellKind kind);

/* Its problem, or else its notices from that weight on. */
char *ms_report_notes(const MsItemStatus *status, MsNoticeWeight least, MsWaysOut ways);
/* "31.20 dB, where its bar is 36 dB". */
char *ms_report_verdict(const MsItemStatus *status);
/* "36.42 dB", or "lossless". */
char *ms_psnr_text(double psnr);

typedef enum { MS_NEEDING_ATTENTION, MS_BELOW_THE_BAR, MS_SHRUNK, MS_OVERRIDDEN, MS_ROW_FILTERS } MsRowFilter;

const char *ms_row_filter_label(MsRowFilter filter);
gboolean ms_report_passes(const MsReportRow *row, MsRowFilter filter);

const char *ms_grade_label(MsGrade grade);
/* As 0xRRGGBB. */
guint32 ms_grade_colour(MsGrade grade);
