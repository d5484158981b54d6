/* The ways to read a file's name as a material's stem and a map's job. Private to this folder. */
#pragma once

#include "core/prepare/words.h"

typedef struct {
    char *stem;  /* the name without its folder, its extension and the telling words; it may be empty */
    char *told;  /* those words as they are written; NULL if the whole name is the stem */
    MsSlot slot; /* none for a map that no slot takes */
    MsSlot holds[4];
    MsHintWeight weight;
} MsMapName;

/* MsMapName, the likeliest first, and at least one. `rusty_metal_rough` is the roughness of rusty metal, the
 * metal and roughness of something rusty, or a picture; only the files beside it can tell. */
GArray *ms_map_names(const char *path);
