/* A texture's blocks in one format, with their figures. Errors do not name the file. */
#pragma once

#include "core/measure/measure.h"
#include "core/texture/prepared.h"

typedef struct {
    MsEncoding encoding; /* with the format that the blocks have */
    MsAnalysis analysis; /* of the picture that they stand for */
    MsShape shape;
    MsImage *blocks;   /* whoever owns the candidate may drop them, and keep the figures */
    gboolean copied;   /* they are a file's own, so nothing was measured */
    MsSample sample;   /* of that picture */
    MsMetrics metrics; /* of the top level, over all slices */
    GArray *notices;   /* MsNotice */
} MsCandidate;

/* A file's image as it is stored, standing for a picture of that analysis. */
MsCandidate *ms_candidate_of_file(MsImage *image, const MsAnalysis *analysis);
/* Shares the blocks. */
MsCandidate *ms_candidate_dup(const MsCandidate *candidate);
void ms_candidate_free(MsCandidate *candidate);

/* Whether it is a normal map whose Z is left to the shader. */
gboolean ms_candidate_lacks_z(const MsCandidate *candidate);
/* Queues every level as it is shown: with that Z, and a file's own blocks upright and unswizzled. */
MsImage *ms_candidate_decode(MsRun *run, const MsCandidate *candidate, GError **error);

/* A candidate in the making, on a run of its own. It belongs to one thread, and the context outlives it. */
typedef struct MsDraft MsDraft;

/* Queues the preparing, unless the picture is made already, and the encoding. The format is not auto. */
MsDraft *ms_draft_new(MsPrepared *prepared, const MsEncoding *encoding, const MsContext *context,
                      GError **error);
/* Queues the decoded picture too, whose rows any thread may read as they appear. */
MsImage *ms_draft_decode(MsDraft *draft, GError **error);
/* Queues the score, after any decoding. That of a picture that was shrunk is against the full-size source. */
gboolean ms_draft_score(MsDraft *draft, GError **error);
/* In place of that, queues all the figures. Those but the score are against the prepared picture. */
gboolean ms_draft_measure(MsDraft *draft, gboolean ssim, GError **error);
/* Works behind the reading of the source, until that is whole. */
gboolean ms_draft_follow(MsDraft *draft, GError **error);
/* For a draft of a guess: makes it one of `prepared`, if that and the encoding lead to the same blocks. */
gboolean ms_draft_adopt(MsDraft *draft, MsPrepared *prepared, const MsEncoding *encoding);
MsCandidate *ms_draft_finish(MsDraft *draft, GError **error);
void ms_draft_free(MsDraft *draft);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsCandidate, ms_candidate_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsDraft, ms_draft_free)
