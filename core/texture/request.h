/* What is asked of one source. */
#pragma once

#include "core/target/target.h"

typedef struct {
    MsRecipe recipe;        /* with the container that is named, or else the target's likeliest */
    const MsTarget *target; /* or NULL */
    double min_psnr;        /* the score to reach, in place of the kind's bar; 0 for none */
    gboolean flip_is_set, invert_is_set, container_is_set; /* so the target has no say in them */
} MsRequest;

/* As a preset with the recipe's settings would ask it of the target, which may be NULL. */
MsRequest ms_request_for(const MsRecipe *recipe, const MsTarget *target);
/* The same with the format left to the ranking. */
MsRequest ms_request_to_pick(const MsRecipe *recipe, const MsTarget *target);

/* Those that get an answer: the chosen ones or, with none, desktop and mobile. */
MsTargets ms_targets_to_rank(MsTargets chosen);
