/* Draws patches through OpenGL, or through Cairo where there is none. */
#pragma once

#include <gtk/gtk.h>

GtkWidget *ms_canvas_new(void);
/* Takes an array of MsPatch, and redraws only if it differs from the last. */
void ms_canvas_set_patches(GtkWidget *canvas, GArray *patches);
