/* The selected rows: why they are as they are, and their own settings. */
#pragma once

#include "ui/batch/library.h"

#include <adwaita.h>

#define MS_TYPE_BATCH_DETAILS (ms_batch_details_get_type())
G_DECLARE_FINAL_TYPE(MsBatchDetails, ms_batch_details, MS, BATCH_DETAILS, AdwBin)

void ms_batch_details_set_up(MsBatchDetails *self, MsLibrary *library);
/* An array of MsBatchRow, which may be empty. */
void ms_batch_details_set_rows(MsBatchDetails *self, GPtrArray *rows);
