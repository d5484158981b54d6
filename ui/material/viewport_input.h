#pragma once

#include "ui/material/viewport.h"

/* Lets the pointer, fingers and arrow keys move the camera, the light and the wipe. */
void ms_viewport_add_input(MsViewport *viewport);
