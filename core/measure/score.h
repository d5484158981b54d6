/* The score: PSNR of what a player could see, which is the one figure that ranks candidates. It is in dB,
 * rounded to hundredths, and the same on every device. Only equal pictures get INFINITY. */
#pragma once

#include "core/measure/measure.h"
#include "core/measure/sight.h"

typedef struct {
    MsChannels channels; /* that the texture needs */
    Sight sight;
    MsScale scale;   /* if the other picture is of floats */
    MsRegion region; /* of the reference */
    MsSampler sampler;
    const MsMeasurement *measured; /* optional: one in the same run, whose sums may serve the score too */
} MsScoreParams;

typedef struct MsScoring MsScoring;

/* Whether `other` may be encoded, which spares the time and the memory of a decoded copy. */
gboolean ms_scores_blocks(const MsImage *reference, const MsImage *other, const MsScoreParams *params);

/* Queues the score of the top level of `other`, over all its slices. Both have any sample types but
 * on one scale. If `other` is smaller, it is enlarged. They are plain, unless ms_scores_blocks(). */
MsScoring *ms_scoring_new(MsRun *run, MsImage *reference, MsImage *other, const MsScoreParams *params,
                          GError **error);
/* Call once the run has finished. */
double ms_scoring_result(const MsScoring *scoring);
void ms_scoring_free(MsScoring *scoring);

/* The same in a run of its own; NAN after an error. */
double ms_score(const MsContext *context, MsImage *reference, MsImage *other, const MsScoreParams *params,
                GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsScoring, ms_scoring_free)
