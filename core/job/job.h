/* Takes an image and a recipe through prepare, mips, encode, decode and measure. The window, the
 * batch and the command line all run this. */
#pragma once

#include "core/measure/measure.h"
#include "core/prepare/prepare.h"
#include "kernels/encode_params.h"

typedef struct MsResult MsResult;

typedef struct {
    MsImage *source;  /* any file's image; it may still be loading */
    const char *name; /* the file's name, which hints at the role; or NULL */
    MsRecipe recipe;

    /* A result from the same source with its prepared picture kept. That picture is used again, where
     * it lies, if the recipes differ only in how they encode. Or NULL. */
    const MsResult *earlier;

    gboolean keep_prepared;
    gboolean keep_decoded;
    gboolean prepare_only; /* stop before encoding; implies keep_prepared */
    gboolean ssim;         /* measure SSIM too */

    /* Called on the working thread with the context's user_data, once the result's images exist.
     * Their rows are then published band by band. May be NULL, and is called again if the job has to
     * start over. Take references to the images; read the rest only after the job. */
    void (*started)(const MsResult *result, gpointer user_data);
} MsJob;

struct MsResult {
    MsRecipe recipe; /* the job's, with the format settled; see analysis for the role */
    MsAnalysis analysis;
    MsImage *prepared; /* if kept */
    MsImage *encoded;
    MsImage *decoded;   /* if kept; Z is rebuilt where the format dropped it */
    gboolean copied;    /* the source's blocks were taken over as they are, so nothing was measured */
    MsMetrics metrics;  /* of the top level, over all slices; with angles for a normal map */
    GPtrArray *notices; /* strings that the user should see */
};

/* Blocks until done. Errors do not name the file. */
MsResult *ms_job_run(const MsJob *job, const MsContext *context, GError **error);

/* A run for a small step, which reports no progress. */
MsRun *ms_side_run_new(const MsContext *context);
/* Finishes the run and gives back the image, which it takes; NULL if that is NULL or the run fails. */
MsImage *ms_finish_image(MsRun *run, MsImage *image, GError **error);
/* ms_unpack() in a run of its own. A plain picture that needs nothing may still be loading afterwards. */
MsImage *ms_unpack_now(const MsContext *context, MsImage *image, GError **error);
/* The same, decoding as finely as `source` needs: the image itself, or the one that it is measured against.
 */
MsImage *ms_unpack_for(const MsContext *context, MsImage *image, const MsImage *source, GError **error);
/* The shape that encoding a source by the recipe, in that format, gives. */
MsShape ms_outcome_shape(const MsRecipe *recipe, const MsShape *source, const MsFormat *format);
/* How a picture with that analysis is measured in a format. */
MsMeasureParams ms_measure_params(const MsAnalysis *analysis, const MsFormat *format);
/* What the encoder of recipe->format is told. */
EncodeParams ms_encode_params(const MsRecipe *recipe, const MsAnalysis *analysis);

MsResult *ms_result_ref(MsResult *result);
void ms_result_unref(MsResult *result);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsResult, ms_result_unref)
