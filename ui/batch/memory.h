/* Where the memory goes: a picture of every texture at its size, above the totals by folder. */
#pragma once

#include "ui/batch/library.h"

#include <adwaita.h>

#define MS_TYPE_BATCH_MEMORY (ms_batch_memory_get_type())
G_DECLARE_FINAL_TYPE(MsBatchMemory, ms_batch_memory, MS, BATCH_MEMORY, AdwBin)

/* Emits "row-chosen" with an MsBatchRow, and "folder-chosen" with a path within the library. */
void ms_batch_memory_set_up(MsBatchMemory *self, MsLibrary *library);
/* Outlines that row's tile. NULL is for none. */
void ms_batch_memory_mark(MsBatchMemory *self, MsBatchRow *row);
