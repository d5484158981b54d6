/* Sorts what is dropped on the Material page into maps and skies. */
#pragma once

#include "ui/material/studio.h"

/* `documents` came together. Several maps with a new name, or `replacing`, take the old material's place;
 * others join it. Returns whether one of them is now the only map.
 */
gboolean ms_studio_take(MsStudio *studio, const GPtrArray *documents, gboolean replacing,
                        GSettings *settings);
/* The pack takes the place of the maps that it was made of. */
void ms_studio_take_pack(MsStudio *studio, MsDocument *pack, const MsSlot holds[4]);
/* The sun is for skies that have none of their own. NULL is daylight. */
void ms_studio_take_sky(MsStudio *studio, MsOpened *sky, GSettings *settings);
