/* The file that a conversion is about to write: whether it may be written, and what goes into it.
 * Errors do not name the file. */
#pragma once

#include "core/job/job.h"

/* Refuses one of the inputs and, without `overwrite`, an existing picture, which may be somebody's
 * master, a read-only file and another program's texture. Our own is replaced, as a compiler's would be. */
gboolean ms_may_write(const char *path, char *const *inputs, gboolean overwrite, GError **error);

/* Gives the recipe the container that the path's extension names, or none for a picture. */
gboolean ms_recipe_aim(MsRecipe *recipe, const char *path, GError **error);

typedef struct {
    MsImage *image;   /* for ms_image_save() */
    MsResult *result; /* NULL if nothing was encoded or copied */
    GPtrArray *notices;
} MsContent;

/* Runs a job whose recipe is aimed at `path`. Errors are about the source. */
MsContent *ms_content_new(const MsJob *job, const char *path, const MsContext *context, GError **error);
void ms_content_free(MsContent *content);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsContent, ms_content_free)
