/* What one recipe made of a texture, and a cache of those. */
#pragma once

#include "core/texture/candidate.h"

typedef struct {
    MsRecipe recipe;      /* with no format, it stands for a file that is compared as it is */
    MsPreparing original; /* of the picture that it is laid beside */
    MsTimeline *timeline;
    char *error;            /* if set, nothing below is */
    MsCandidate *candidate; /* NULL for preparing; its blocks are NULL once evicted, and the figures stay */
    MsImage *decoded;       /* likewise; it has the original's size and way up */
    double seconds;         /* of encoding alone */
    gboolean redrawn;       /* the blocks have another */
    guint64 download;       /* bytes; 0 for a compared picture, and for a fast encoding that only stood in */
} MsOutcome;

void ms_outcome_free(MsOutcome *outcome);

/* These take NULL too. The figures are NAN where there are none. */
const MsMetrics *ms_outcome_metrics(const MsOutcome *outcome);
/* Blocks that were copied lose nothing. */
double ms_outcome_score(const MsOutcome *outcome);
static inline MsImage *ms_outcome_blocks(const MsOutcome *outcome)
{
    return outcome && outcome->candidate ? outcome->candidate->blocks : NULL;
}

gboolean ms_outcome_is_of(const MsOutcome *outcome, const MsRecipe *recipe, const MsPreparing *original);

/* The cache is a GQueue of outcomes, the latest used first. */

MsOutcome *ms_outcomes_find(GQueue *cache, const MsRecipe *recipe, const MsPreparing *original);
/* The latest used that succeeded at any strength, and at the recipe's quality or the fast one. */
MsOutcome *ms_outcomes_find_like(GQueue *cache, const MsRecipe *recipe, const MsPreparing *original);
/* Takes the outcome, in place of any for its recipe. */
void ms_outcomes_add(GQueue *cache, MsOutcome *outcome);
void ms_outcomes_remove(GQueue *cache, MsOutcome *outcome);
void ms_outcomes_touch(GQueue *cache, MsOutcome *outcome);
/* Drops decoded pictures, which are quick to make again, then blocks, until the rest fits the budget.
 * The first `spared` outcomes lose nothing. */
void ms_outcomes_trim(GQueue *cache, guint spared, guint64 budget);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsOutcome, ms_outcome_free)
