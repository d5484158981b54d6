/* Work as the command line that does it, quoted for a shell. `inputs` go up to a NULL. */
#pragma once

#include "core/recipe/recipe.h"

/* `gathering` is the option that makes one texture of the inputs, and `target` a name. Either may be NULL. */
char *ms_command_for(const char *gathering, char *const *inputs, const char *output, const MsRecipe *recipe,
                     const char *target);
/* Converts a library into the folder, by the preset at that path. */
char *ms_library_command(char *const *inputs, const char *output, const char *preset);
