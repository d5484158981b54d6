/* The Batch page's side panel: folders, budgets and settings. */
#pragma once

#include "ui/batch/library.h"

#include <adwaita.h>

#define MS_TYPE_BATCH_OPTIONS (ms_batch_options_get_type())
G_DECLARE_FINAL_TYPE(MsBatchOptions, ms_batch_options, MS, BATCH_OPTIONS, AdwBin)

void ms_batch_options_set_up(MsBatchOptions *self, MsLibrary *library);
