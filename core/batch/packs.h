/* Inputs that are made of other inputs: packed materials and cubemaps. Private to this folder. */
#pragma once

#include "core/batch/batch.h"

/* Adds those that the preset or the origin asks for to the files that the walk found, and says whether it may
 * have. */
gboolean ms_gather_inputs(GPtrArray *inputs, const MsBatchParams *params);
