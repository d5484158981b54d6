#pragma once

#include <gtk/gtk.h>

/* Has the list show each MsDocument as a thumbnail over its name, and keep the selected one in view. */
void ms_filmstrip_set_up(GtkListView *list, GtkSingleSelection *documents);
