#pragma once

#include <gtk/gtk.h>

/* Has the button name the chosen platforms, and offer all of them to tick. */
void ms_platform_button_set_up(GtkMenuButton *button, GSettings *settings);
