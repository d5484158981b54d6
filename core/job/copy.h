/* Moves blocks from one container to another untouched. */
#pragma once

#include "core/job/job.h"

/* Whether the recipe asks for nothing that the source's blocks do not already give. */
gboolean ms_job_is_copy(const MsJob *job);
/* Gives the result the source's blocks as the recipe's container will hold them; refused if that
 * would lose something. */
gboolean ms_copy_blocks(const MsJob *job, MsResult *result, const MsContext *context, GError **error);
