/* What to ship of one source for one target. Errors do not name the file. */
#pragma once

#include "core/texture/ranking.h"

typedef struct {
    MsRequest request;
    MsPrepared *prepared; /* as the candidate last tried, or else the first to try, needs it */

    /* Of the candidate to ship. Until that is decided, of the largest that might be. */
    MsRecipe recipe;
    MsTextureFile file;
    gboolean refitted; /* its header is the target's choice, which no recipe gives */
    GArray *notices;   /* MsNotice */

    gboolean at_most;       /* a smaller one may yet turn out to do */
    MsCandidate *candidate; /* NULL until decided */
    MsImage *texture;       /* its blocks under the file's marks */
    gboolean falls_short;   /* of the request's min_psnr */
    MsRanking *ranking;     /* with the bar, and the scores so far; NULL for blocks that are copied unseen */
} MsChoice;

/* Finds what the target would load, and encodes nothing. Blocks that can be copied are decided at once. The
 * source is prepared as the request's recipe says. */
MsChoice *ms_choice_new(MsPrepared *prepared, const MsRequest *request, const MsContext *context,
                        GError **error);
/* An empty array for the candidates that are encoded of one source. */
GArray *ms_trials_new(void);
/* Encodes candidates, from the smallest, until the ranking has its verdict. Unless `trials` is NULL, it takes
 * those that are there, and adds the others. */
gboolean ms_choice_decide(MsChoice *choice, GArray *trials, const MsContext *context, GError **error);
/* ms_choice_new() and that, with the encoding begun while the source is still loading. */
MsChoice *ms_choose(MsPrepared *prepared, const MsRequest *request, const MsContext *context, GError **error);
/* Decided for a candidate that the request's recipe gave, less any mips that the container cannot hold. */
MsChoice *ms_choice_of(MsPrepared *prepared, const MsCandidate *candidate, const MsRequest *request,
                       GError **error);
void ms_choice_free(MsChoice *choice);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsChoice, ms_choice_free)
