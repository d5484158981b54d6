/* What a job tells the user about its outcome. Private to this folder. */
#pragma once

#include "core/job/job.h"

void ms_notice(MsResult *result, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Says what the source's texels lost on the way into the result's format. */
void ms_notice_losses(MsResult *result, const MsImage *source);
