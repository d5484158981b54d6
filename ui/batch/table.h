/* The columns of the Batch page's list, and its order. */
#pragma once

#include "ui/batch/row.h"

#include <gtk/gtk.h>

void ms_batch_table_add_columns(GtkColumnView *view);
/* Sorts again, worst first unless the user has picked a column, and shows the top. */
void ms_batch_table_sort(GtkColumnView *view);
