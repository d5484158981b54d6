/* The recipes that could meet a request, worked out before anything is encoded. Private to this folder. */
#pragma once

#include "core/texture/prepared.h"
#include "core/texture/request.h"

/* Gives the recipe by which the target could load the source's own blocks, if there is one. */
gboolean ms_plan_copy(const MsRequest *request, const MsSource *source, MsRecipe *recipe);
/* Whether it would load them as the recipe writes them, and see the same picture. */
gboolean ms_plan_loads_copy(const MsTarget *target, const MsImage *source, const MsRecipe *recipe);
/* An MsRecipe for each format to try, smallest first, with the usual one leading those of its size. Adds to
 * `notices` why blocks gave way to plain texels, if they did. */
GArray *ms_plan_encodings(const MsRequest *request, const MsPrepared *prepared, GArray *notices,
                          GError **error);

/* The recipe's preparing, with no mips where its container holds none. */
MsPreparing ms_plan_preparing(const MsRecipe *recipe);
/* The file that encoding by the recipe will give. */
MsTextureFile ms_plan_file(const MsRecipe *recipe, const MsPrepared *prepared);

/* Maps the progress of each recipe that is tried onto a portion of the whole. */
typedef struct {
    const MsContext *outer;
    guint index, count;
} MsPortion;

MsContext ms_portion_context(MsPortion *portion);
