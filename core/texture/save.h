/* The file that a conversion writes. Errors do not name it. */
#pragma once

#include "core/device/run.h"
#include "core/recipe/recipe.h"

/* Gives the writing the container that the path's extension names, or none for a picture. */
gboolean ms_writing_aim(MsWriting *writing, const char *path, GError **error);

/* Refuses one of the inputs and, without `overwrite`, an existing picture, which may be somebody's
 * master, a read-only file and another program's texture. Our own is replaced, as a compiler's would be. */
gboolean ms_may_write(const char *path, char *const *inputs, gboolean overwrite, GError **error);

/* The path's extension picks the container or, for a plain image, the picture type. The file is
 * replaced in one step. Whether it may be replaced is the caller's matter. `options` may be NULL. */
gboolean ms_image_save(MsImage *image, const char *path, const MsContainerOptions *options,
                       const MsContext *context, GError **error);
