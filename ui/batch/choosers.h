/* The Batch page's file choosers, and what follows from each. */
#pragma once

#include "ui/batch/page.h"

void ms_batch_choose_inputs(MsBatchPage *page);
void ms_batch_choose_output(MsBatchPage *page);
void ms_batch_open_preset(MsBatchPage *page);
void ms_batch_save_preset(MsBatchPage *page);
void ms_batch_save_report(MsBatchPage *page);
