/* Writes a job's outcome to a file. */
#pragma once

#include "core/device/run.h"
#include "core/job/recipe.h"

/* The path's extension picks the container or, for a plain image, the picture type. The file is
 * replaced in one step. Whether it may be replaced is the caller's matter. */
gboolean ms_image_save(MsImage *image, const char *path, const MsContainerOptions *options,
                       const MsContext *context, GError **error);

/* The command line that does the same, quoted for a shell. */
char *ms_command_for(const char *input, const char *output, const MsRecipe *recipe);
