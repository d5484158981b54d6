/* The files, packs and cubemaps opened last, kept in the settings. */
#pragma once

#include "core/texture/origin.h"

void ms_recent_add(GSettings *settings, const char *path);
void ms_recent_add_gathered(GSettings *settings, const MsOrigin *origin);
void ms_recent_clear(GSettings *settings);
/* Keeps the menu filled with them. */
void ms_recent_fill_menu(GSettings *settings, GMenu *menu);
