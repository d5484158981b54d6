/* A file's content as a picture to look at or paint on, with no compression. */
#pragma once

#include "core/job/job.h"
#include "core/picture/write.h"

/* The source's top level, decoded, with the recipe's edits. Unless the recipe names a role, no texel
 * changes that the edits and the colour profile do not change. */
MsImage *ms_job_picture(const MsJob *job, const MsContext *context, GError **error);

/* A picture that came of the job, in samples that the type of file holds. Adds what that loses to `notices`.
 */
MsImage *ms_fit_picture(const MsJob *job, MsImage *picture, const MsPictureType *type, GPtrArray *notices,
                        const MsContext *context, GError **error);
