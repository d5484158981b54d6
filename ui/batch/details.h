/* The selected row: why it is as it is, and its own settings. */
#pragma once

#include "ui/batch/library.h"

#include <adwaita.h>

#define MS_TYPE_BATCH_DETAILS (ms_batch_details_get_type())
G_DECLARE_FINAL_TYPE(MsBatchDetails, ms_batch_details, MS, BATCH_DETAILS, AdwBin)

void ms_batch_details_set_up(MsBatchDetails *self, MsLibrary *library);
/* NULL for none. */
void ms_batch_details_set_row(MsBatchDetails *self, MsBatchRow *row);
