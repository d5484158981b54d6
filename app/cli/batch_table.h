/* A batch's outcome as text. */
#pragma once

#include "core/report/report.h"

/* One line on standard error, if the row has a problem. */
void cli_print_problem(const MsReportRow *row);
/* One line on standard output, for a file that was converted while watching. */
void cli_print_row(const MsReportRow *row);
/* The rows without a problem, worst first, and the totals. */
void cli_print_batch(MsBatch *batch, gboolean with_unchanged);
