/* Draws what ran when and where. */
#pragma once

#include "ui/model/scene.h"

/* Reading, preparing and the active column's job, end to end: an array of MsSpan. */
GArray *ms_scene_spans(const MsScene *scene);

/* A lane for each device, and the time that each kind of step took. */
void ms_draw_timeline_strip(GtkWidget *widget, cairo_t *cr, const GArray *spans, int width, int height);
/* A row for each step and device, with its time and speed. */
void ms_draw_timeline_rows(GtkWidget *widget, cairo_t *cr, const GArray *spans, int width);
int ms_timeline_rows_height(const GArray *spans);
