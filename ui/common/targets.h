/* The platforms that the artist ships to: one setting, which Inspect and Batch share. */
#pragma once

#include "core/target/target.h"

/* The settings emit "changed::targets". Names that this release does not know are passed over. */
MsTargets ms_chosen_targets(GSettings *settings);
void ms_choose_targets(GSettings *settings, MsTargets targets);
