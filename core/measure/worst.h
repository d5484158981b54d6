/* The highest cells of a map. */
#pragma once

#include "core/measure/map.h"

typedef struct {
    int x, y; /* the cell's first texel */
    float value;
} MsMapCell;

/* At most `count` MsMapCell above 0, highest first and otherwise in reading order. It finishes the run, and
 * reads the map as that makes it, so the map need not be kept. */
GArray *ms_map_worst(MsRun *run, const MsMap *map, int count, GError **error);
