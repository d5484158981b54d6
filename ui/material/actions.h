#pragma once

#include "ui/material/page.h"

/* The window's action group "material", and the page's keys. */
void ms_material_add_actions(MsMaterialPage *page);
