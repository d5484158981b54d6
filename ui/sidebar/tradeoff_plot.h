/* Each listed format as a point of memory or download against score, with the smaller sizes and the
 * strengths of those on view. */
#pragma once

#include "ui/panel/panel.h"

#define MS_TYPE_TRADEOFF_PLOT (ms_tradeoff_plot_get_type())
G_DECLARE_FINAL_TYPE(MsTradeoffPlot, ms_tradeoff_plot, MS, TRADEOFF_PLOT, MsPanel)
