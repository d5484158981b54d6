/* Marks that show on any picture, for drawing over one. */
#pragma once

#include <gtk/gtk.h>

/* Lengths are the widget's, not device pixels. */
typedef struct {
    GtkWidget *widget;
    GtkSnapshot *snapshot;
    float width, height;
} MsPen;

MsPen ms_pen_for(GtkWidget *widget, GtkSnapshot *snapshot);

void ms_pen_fill(const MsPen *pen, const GdkRGBA *color, float x, float y, float width, float height);
void ms_pen_disc(const MsPen *pen, const GdkRGBA *color, float x, float y, float radius);
/* Outside the rectangle, so that it hides none of the texels meant. */
void ms_pen_outline(const MsPen *pen, const GdkRGBA *color, graphene_rect_t bounds);
/* Kept inside the widget. The alignments, 0 to 1, say which point of it lies at x, y. */
void ms_pen_caption(const MsPen *pen, const char *text, float x, float y, float align_x, float align_y);
/* The line between two versions, with its grip. */
void ms_pen_wipe(const MsPen *pen, float x);

/* How far from that line a drag still takes hold of it. */
#define MS_WIPE_GRIP 12
