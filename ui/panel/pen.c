#include "ui/panel/pen.h"

#include <math.h>

static const GdkRGBA white = {1, 1, 1, 1}, shadow = {0, 0, 0, 0.7f};

MsPen ms_pen_for(GtkWidget *widget, GtkSnapshot *snapshot)
{
    return (MsPen){widget, snapshot, (float)gtk_widget_get_width(widget),
                   (float)gtk_widget_get_height(widget)};
}

void ms_pen_fill(const MsPen *pen, const GdkRGBA *color, float x, float y, float width, float height)
{
    gtk_snapshot_append_color(pen->snapshot, color, &GRAPHENE_RECT_INIT(x, y, width, height));
}

static void fill_rounded(const MsPen *pen, const GdkRGBA *color, graphene_rect_t bounds, float radius)
{
    GskRoundedRect shape;
    gtk_snapshot_push_rounded_clip(pen->snapshot, gsk_rounded_rect_init_from_rect(&shape, &bounds, radius));
    gtk_snapshot_append_color(pen->snapshot, color, &bounds);
    gtk_snapshot_pop(pen->snapshot);
}

void ms_pen_disc(const MsPen *pen, const GdkRGBA *color, float x, float y, float radius)
{
    fill_rounded(pen, &shadow,
                 GRAPHENE_RECT_INIT(x - radius - 1, y - radius - 1, 2 * radius + 2, 2 * radius + 2),
                 radius + 1);
    fill_rounded(pen, color, GRAPHENE_RECT_INIT(x - radius, y - radius, 2 * radius, 2 * radius), radius);
}

void ms_pen_outline(const MsPen *pen, const GdkRGBA *color, graphene_rect_t bounds)
{
    for (int ring = 0; ring < 2; ring++) {
        const GdkRGBA ink = ring ? shadow : *color;
        GskRoundedRect shape;
        graphene_rect_inset(&bounds, -1, -1);
        gtk_snapshot_append_border(pen->snapshot, gsk_rounded_rect_init_from_rect(&shape, &bounds, 0),
                                   (float[]){1, 1, 1, 1}, (GdkRGBA[]){ink, ink, ink, ink});
    }
}

void ms_pen_caption(const MsPen *pen, const char *text, float x, float y, float align_x, float align_y)
{
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(pen->widget, text);
    pango_layout_set_width(layout, (int)MAX(pen->width - 40, 40) * PANGO_SCALE);
    pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
    int width, height;
    pango_layout_get_pixel_size(layout, &width, &height);
    graphene_rect_t bounds = GRAPHENE_RECT_INIT(0, 0, width + 16, height + 8);
    bounds.origin.x =
        roundf(MAX(MIN(x - align_x * bounds.size.width, pen->width - bounds.size.width - 8), 8));
    bounds.origin.y =
        roundf(MAX(MIN(y - align_y * bounds.size.height, pen->height - bounds.size.height - 8), 8));
    fill_rounded(pen, &shadow, bounds, 6);
    gtk_snapshot_save(pen->snapshot);
    gtk_snapshot_translate(pen->snapshot, &GRAPHENE_POINT_INIT(bounds.origin.x + 8, bounds.origin.y + 4));
    gtk_snapshot_append_layout(pen->snapshot, layout, &white);
    gtk_snapshot_restore(pen->snapshot);
}

void ms_pen_wipe(const MsPen *pen, float x)
{
    ms_pen_fill(pen, &shadow, x - 1, 0, 2, pen->height);
    ms_pen_fill(pen, &white, x, 0, 1, pen->height);
    float y = roundf(pen->height / 2);
    fill_rounded(pen, &shadow, GRAPHENE_RECT_INIT(x - 7, y - 21, 15, 42), 7);
    fill_rounded(pen, &white, GRAPHENE_RECT_INIT(x - 6, y - 20, 13, 40), 6);
    ms_pen_fill(pen, &shadow, x - 2, y - 8, 1, 16);
    ms_pen_fill(pen, &shadow, x + 2, y - 8, 1, 16);
}
