/* Queues colour bleeding and the holding of alpha-test coverage over a mip chain. */
#pragma once

#include "core/device/run.h"
#include "core/recipe/recipe.h"

typedef struct {
    /* Each step starts at this level and goes on to the last; G_MAXINT leaves it out. */
    int bleed_from, cover_from;
    MsImage *original; /* whose top level has the coverage to hold */
} MsAlphaPlan;

/* Shares the levels that need no change. */
MsImage *ms_finish_alpha(MsRun *run, MsImage *mips, const MsAlphaPlan *plan, const MsPreparing *preparing);
