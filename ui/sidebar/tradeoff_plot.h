/* Each listed format as a point of memory against score, with the smaller sizes of those on view. While the
 * download is being shrunk, it is plotted in place of memory, and strengths in place of sizes. */
#pragma once

#include "ui/panel/panel.h"

#define MS_TYPE_TRADEOFF_PLOT (ms_tradeoff_plot_get_type())
G_DECLARE_FINAL_TYPE(MsTradeoffPlot, ms_tradeoff_plot, MS, TRADEOFF_PLOT, MsPanel)
