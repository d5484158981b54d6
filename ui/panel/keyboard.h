#pragma once

#include <gtk/gtk.h>

/* Has the field keep the keyboard only while a number is being typed. A click on its − or +, Enter, and any
 * key that is no part of a number give it back to the picture, where single keys are shortcuts. */
void ms_lend_keyboard(GtkSpinButton *field);
