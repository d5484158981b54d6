/* The parts of the report's page. Private to this folder. */
#pragma once

#include "core/report/preview.h"

/* Escapes the arguments. */
void ms_markup(GString *page, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* A class for the row's grade. */
const char *ms_markup_grade(const MsReportRow *row);

/* Each target's totals against its budgets, a picture of its memory, and its folders. */
void ms_markup_totals(GString *page, const GArray *rows);
/* `previews` has one for each row. */
void ms_markup_worst(GString *page, const GArray *rows, const MsPreview *previews);
void ms_markup_table(GString *page, const GArray *rows, const MsPreview *previews, MsWaysOut ways);
