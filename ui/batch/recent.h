/* The libraries opened last, and where their outputs go. That is this machine's matter, so it is in the
 * settings and not in their presets. */
#pragma once

#include <gtk/gtk.h>

void ms_recent_libraries_add(GSettings *settings, char *const *inputs, const char *output);
/* NULL for a library that is not among them. */
char *ms_recent_libraries_output(GSettings *settings, char *const *inputs);
/* Keeps a GMenu or a GtkListBox filled with the last few, each of which is "win.open-library" with its inputs
 * (aay). */
void ms_recent_libraries_show(GSettings *settings, gpointer holder);
void ms_recent_libraries_clear(GSettings *settings);
