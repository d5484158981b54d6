/* Files and pictures that come from other programs. */
#pragma once

#include "ui/window/window.h"

void ms_window_accept_drops(MsWindow *window);
void ms_window_paste(MsWindow *window);
