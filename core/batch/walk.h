/* Finds a batch's sources. Private to this folder. */
#pragma once

#include "core/batch/batch.h"
#include "core/batch/record.h"

/* Adds MsBatchInput to `inputs` and, to `folders`, the path of each folder where one could appear. */
gboolean ms_walk(const MsBatchParams *params, MsRecord *record, GPtrArray *inputs, GPtrArray *folders,
                 GCancellable *cancellable, GError **error);
void ms_batch_input_free(MsBatchInput *input);
