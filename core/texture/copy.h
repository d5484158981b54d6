/* Moves blocks from one container to another untouched. */
#pragma once

#include "core/texture/candidate.h"

/* Whether the recipe asks for nothing that the image's blocks do not already give. Its format is not auto. */
gboolean ms_can_copy(const MsImage *source, const MsRecipe *recipe);
/* The source's blocks as the recipe's container will hold them; refused if that would lose something. */
MsCandidate *ms_copy_blocks(MsPrepared *prepared, const MsRecipe *recipe, const MsContext *context,
                            GError **error);
