/* What to ship of one source for one target. Errors do not name the file. */
#pragma once

#include "core/target/target.h"
#include "core/texture/candidate.h"

typedef struct {
    MsRecipe recipe;        /* with the container that is named, or else the target's likeliest */
    const MsTarget *target; /* or NULL */
    double min_psnr;        /* 0 for none */
    gboolean flip_is_set, invert_is_set, container_is_set; /* so the target has no say in them */
} MsRequest;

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
    gboolean falls_short;   /* of the PSNR that was asked for */

    /*< private >*/
    GArray *recipes; /* MsRecipe: to try in turn */
    GArray *plan_notices;
} MsChoice;

/* Finds what the target would load, and encodes nothing. Blocks that can be copied are decided at once. The
 * source is prepared as the request's recipe says. */
MsChoice *ms_choice_new(MsPrepared *prepared, const MsRequest *request, const MsContext *context,
                        GError **error);
/* Encodes candidates, from the smallest, until one reaches the PSNR. */
gboolean ms_choice_decide(MsChoice *choice, const MsContext *context, GError **error);
/* Both, with the encoding begun while the source is still loading. */
MsChoice *ms_choose(MsPrepared *prepared, const MsRequest *request, const MsContext *context, GError **error);
/* Decided for a candidate that the request's recipe gave, less any mips that the container cannot hold. */
MsChoice *ms_choice_of(MsPrepared *prepared, const MsCandidate *candidate, const MsRequest *request,
                       GError **error);
void ms_choice_free(MsChoice *choice);

/* The one to ship of candidates in order of preference: the smallest that keeps all that the picture needs
 * and reaches the PSNR, or else the best. NULL if none was measured. */
const MsCandidate *ms_recommend(const GPtrArray *candidates, double min_psnr);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsChoice, ms_choice_free)
