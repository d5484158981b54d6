/* The heatmap's kind and gain, its colour scale, and each column's histogram along that scale. */
#pragma once

#include "ui/panel/panel.h"

#define MS_TYPE_LEGEND (ms_legend_get_type())
G_DECLARE_FINAL_TYPE(MsLegend, ms_legend, MS, LEGEND, MsPanel)
