/* What the artist sets for one output, as rules that name its file. */
#pragma once

#include "core/preset/preset.h"

/* In these, `name` is the file's path within the library, and `target` is the output's, or NULL. */

/* NULL if the key is not overridden. */
const char *ms_override_get(const MsPreset *preset, const char *name, const MsTarget *target,
                            const char *key);
/* A NULL value takes the override away. What describes the picture holds for every target, and a format for
 * this one alone. The rest is for this target if the preset has several. */
void ms_override_set(MsPreset *preset, const char *name, const MsTarget *target, const char *key,
                     const char *value);
/* The longest side, which a budget then leaves as it is: "0" for the source's own. */
void ms_override_size(MsPreset *preset, const char *name, const MsTarget *target, const char *side);
/* Pins the format and the size that are wanted, and overrides each other setting in which that recipe differs
 * from the one that the output has. */
void ms_override_recipe(MsPreset *preset, const char *name, const MsTarget *target, const MsRecipe *has,
                        const MsRecipe *wanted);
void ms_override_clear(MsPreset *preset, const char *name, const MsTarget *target);

/* One target's budget for its memory or its download, in MiB; NULL for none. */
gboolean ms_override_budget(MsPreset *preset, const MsTarget *target, gboolean download, const char *mib,
                            GError **error);
