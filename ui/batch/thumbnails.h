/* The list's small pictures. Only those near the view are made, one at a time, and the nearest first. */
#pragma once

#include "ui/batch/row.h"

#include <gtk/gtk.h>

#define MS_THUMBNAIL_SIDE 36

/* The view owns them. */
void ms_thumbnails_set_up(GtkColumnView *view);
/* Gives the image, which is in a cell of the view, that row's picture now or later. NULL is for no row. */
void ms_thumbnails_show(GtkColumnView *view, GtkImage *image, MsBatchRow *row);
