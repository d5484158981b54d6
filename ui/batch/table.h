/* The columns of the Batch page's list. */
#pragma once

#include "ui/batch/row.h"

#include <gtk/gtk.h>

/* They sort worst first, until the user picks a column. */
void ms_batch_table_add_columns(GtkColumnView *view);
/* For a column of figures. */
void ms_batch_table_align_last_heading(GtkColumnView *view);
/* Until there are any, the names have their room. */
void ms_batch_table_show_downloads(GtkColumnView *view, gboolean shown);
/* Gives the keyboard to a selected row that is in view, or else selects the top one. FALSE if none is. */
gboolean ms_batch_table_focus(GtkColumnView *view);
void ms_batch_table_scroll_to(GtkColumnView *view, guint position);
