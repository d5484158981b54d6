#pragma once

#include "ui/stage/pane.h"

/* Has the pane follow the pointer, the touchpad and the arrow keys. */
void ms_pane_add_input(MsPane *pane);
