#include "ui/panel/heat_scale.h"

#include "core/base/error.h"
#include "core/measure/heatmap.h"
#include "ui/common/text.h"
#include "ui/common/widgets.h"

#define BAR_HEIGHT 10

void ms_draw_heat_scale(GtkWidget *widget, cairo_t *cr, MsMapKind kind, double gain)
{
    int width = gtk_widget_get_width(widget), height = gtk_widget_get_height(widget);
    double top = height - MS_HEAT_SCALE_HEIGHT, middle = (top + BAR_HEIGHT + height) / 2 + 1;
    for (int x = 0; x < width; x++) {
        const guint8 *rgb = ms_heat_colors() + 4 * (x * (MS_HEAT_STEPS - 1) / width);
        ms_chart_fill(cr, rgb[0] << 16 | rgb[1] << 8 | rgb[2], x, top, 1, BAR_HEIGHT);
    }
    const MsMapScale *scale = ms_map_scale(kind);
    ms_chart_ink(cr, widget, 0.8);
    ms_chart_text(cr, widget, 0, middle, 0, "0");
    ms_chart_text(cr, widget, width / 2.0, middle, 0.5, *scale->unit ? _(scale->unit) : "");
    ms_chart_text(cr, widget, width, middle, 1, ms_text("≥ %.3g", scale->full / exp2(gain)).text);
}
