/* The buttons for side by side, wipe and flip. */
#pragma once

#include <gtk/gtk.h>

#define MS_TYPE_LAYOUTS (ms_layouts_get_type())
G_DECLARE_FINAL_TYPE(MsLayouts, ms_layouts, MS, LAYOUTS, GtkBox)
