/* The fields for each target's budgets, with what is used of them. */
#pragma once

#include "ui/batch/library.h"

#include <gtk/gtk.h>

#define MS_TYPE_BATCH_BUDGETS (ms_batch_budgets_get_type())
G_DECLARE_FINAL_TYPE(MsBatchBudgets, ms_batch_budgets, MS, BATCH_BUDGETS, GtkBox)

void ms_batch_budgets_set_up(MsBatchBudgets *self, MsLibrary *library);
