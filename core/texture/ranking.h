/* The ways in which one source could ship to one target, and the verdict on them. The window's star, `rank`
 * and a Choice all take theirs from here. Errors do not name the file. */
#pragma once

#include "core/texture/bar.h"
#include "core/texture/candidate.h"
#include "core/texture/request.h"

typedef enum {
    MS_CONTENDS,
    MS_LAST_RESORT, /* uncompressed, for a crisp picture that all blocks would spoil */
    MS_LISTED_ONLY, /* for comparison: an expert would ship another */
} MsStanding;

/* One format at one size. It owns no memory. */
typedef struct {
    MsRecipe recipe; /* with the target's container and edits, and the size as max_size */
    int halvings;    /* 0 at the request's own size, which is the only one that gets the verdict */
    MsShape shape;   /* its memory is ms_shape_size() */
    MsStanding standing;
    const char *objection; /* why it does not contend, as ms_objection_to() has it; or NULL */
    gboolean copied;       /* the source's own blocks, which lose nothing */
    gboolean terraces;     /* it has fewer bits than the heights, so only lossless is good enough */
    double score;          /* NAN until whoever encodes it fills it in */
    guint64 download;      /* 0 until then */
} MsContender;

/* Plain figures, with no picture behind them. */
typedef struct {
    MsRequest request;
    MsBar bar;
    GArray *contenders; /* MsContender: by size from the largest, and within one from the least memory */
    GArray *notices;    /* MsNotice: why blocks gave way to plain texels, if they did */
    gboolean keeps_z;   /* a normal map that cannot have the usual formats of two channels */
} MsRanking;

/* Analyses the source unless that is done, and encodes nothing. It lists every format that suits for a
 * request that picks or has a score to reach, and otherwise one. Each comes at the request's own size and
 * halved up to so many times, where the target loads that. `prepared` is prepared as the request says. */
MsRanking *ms_ranking_new(MsPrepared *prepared, const MsRequest *request, int halvings,
                          const MsContext *context, GError **error);
void ms_ranking_free(MsRanking *ranking);

static inline MsContender *ms_ranking_at(const MsRanking *ranking, guint index)
{
    return &g_array_index(ranking->contenders, MsContender, index);
}

/* Fills in every score that is missing, and drops the blocks. Without `downloads`, only top levels are made.
 */
gboolean ms_ranking_measure(MsRanking *ranking, MsPrepared *prepared, gboolean downloads,
                            const MsContext *context, GError **error);

typedef enum {
    MS_VERDICT_PENDING, /* the contender is the one whose score is needed next */
    MS_VERDICT_COPY,
    MS_VERDICT_REACHES,
    MS_VERDICT_UNCOMPRESSED,
    MS_VERDICT_FALLS_SHORT,
} MsVerdictKind;

typedef struct {
    MsVerdictKind kind;
    MsContender *contender; /* never NULL */
} MsVerdict;

/* From the scores so far, of which it asks for as few as it can. More scores never change a verdict. */
MsVerdict ms_ranking_verdict(const MsRanking *ranking);
/* Why, in a sentence or two; NULL while it is pending. */
char *ms_ranking_reason(const MsRanking *ranking);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsRanking, ms_ranking_free)
