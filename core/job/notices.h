/* What a job tells the user about its outcome. Private to this folder. */
#pragma once

#include "core/job/job.h"

void ms_notice(MsResult *result, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Says what the source's texels lost on the way into the result's format. */
void ms_notice_losses(MsResult *result, const MsImage *source);
/* Says what the result's container cannot mark, or do, of what the recipe and the texture have. */
void ms_notice_lost_marks(MsResult *result);
