#pragma once

#include <gtk/gtk.h>

/* Has a slider or a number field give the keyboard back to the picture, where single keys are shortcuts:
 * after a click on anything but its text, after Enter, and at a key that is no part of a number. */
void ms_lend_keyboard(GtkWidget *control);
