#pragma once

#include "core/measure/map.h"

#include <gtk/gtk.h>

#define MS_HEAT_SCALE_HEIGHT 27

/* The colours of a heatmap and what they stand for, across the widget's foot. The gain is in doublings. */
void ms_draw_heat_scale(GtkWidget *widget, cairo_t *cr, MsMapKind kind, double gain);
