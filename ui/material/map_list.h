/* The side panel of the Material page: the platform, the maps, and their memory. */
#pragma once

#include "ui/material/studio.h"

#include <adwaita.h>

#define MS_TYPE_MAP_LIST (ms_map_list_get_type())
G_DECLARE_FINAL_TYPE(MsMapList, ms_map_list, MS, MAP_LIST, AdwBin)

void ms_map_list_set_up(MsMapList *self, MsStudio *studio, GSettings *settings);
