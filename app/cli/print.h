/* Figures and progress as text. */
#pragma once

#include "core/report/report.h"

#include <stdio.h>

/* The flags that mend what notices and errors tell of. */
extern MsWaysOut cli_ways_out;

/* Draws a bar on standard error if that is a terminal, with some words after it. Safe from any thread. */
void cli_show_status(double fraction, const char *words);
void cli_clear_progress(void);

/* "512x512, cubemap, 10 levels". */
char *cli_shape_text(const MsShape *shape);
/* On standard error. */
void cli_print_notice(const char *file, const char *notice);
/* The same for an array of strings. */
void cli_print_notices(const char *file, const GPtrArray *notices);
void cli_print_timeline(FILE *stream, MsTimeline *timeline);
/* An indented line of a table with two columns. */
void cli_print_field(const char *label, const char *format, ...) G_GNUC_PRINTF(2, 3);
