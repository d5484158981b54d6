/* A recipe as the command line that follows it. */
#pragma once

#include "core/recipe/recipe.h"

/* Quoted for a shell. `target` is a target's name, or NULL. */
char *ms_command_for(const char *input, const char *output, const MsRecipe *recipe, const char *target);
/* The same for inputs up to a NULL, which the option of that name gathers into one texture unless it is NULL.
 */
char *ms_command_for_inputs(const char *option, char *const *inputs, const char *output,
                            const MsRecipe *recipe, const char *target);
