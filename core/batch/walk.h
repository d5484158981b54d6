/* Finds a batch's sources. Private to this folder. */
#pragma once

#include "core/batch/private.h"

/* Fills in the batch's inputs, folders and omissions. */
gboolean ms_walk(const MsBatchParams *params, MsBatch *batch, GCancellable *cancellable, GError **error);
void ms_batch_input_free(MsBatchInput *input);
