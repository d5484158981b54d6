/* The keys of a page. ui/window/shortcuts.ui tells the user of them. */
#pragma once

#include "ui/model/view.h"

#include <gtk/gtk.h>

/* While the page is on screen, the key runs the action, after the focused widget has had its turn. */
void ms_add_key(GtkWidget *page, const char *trigger, const char *detailed_action);

/* The keys of every page that compares versions of a picture, Space among them. The page is in its window. */
void ms_add_comparing_keys(GtkWidget *page, MsView *view);
