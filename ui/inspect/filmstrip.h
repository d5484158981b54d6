#pragma once

#include <gtk/gtk.h>

/* Has the list show each MsDocument as a thumbnail over its name. */
void ms_filmstrip_set_up(GtkListView *list, GtkSelectionModel *documents);
