/* What the artist has said of a file's job, remembered from one day to the next. */
#pragma once

#include "ui/material/studio.h"

void ms_corrections_save(GSettings *settings, const MsStudioMap *map);
/* Does nothing for a file that was never corrected. */
void ms_corrections_apply(GSettings *settings, MsStudio *studio, MsStudioMap *map);
