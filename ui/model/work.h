/* One call into the core, on a thread of its own. */
#pragma once

#include "ui/model/outcome.h"

typedef enum {
    MS_TASK_PREPARE,
    MS_TASK_ENCODE,
    MS_TASK_DECODE, /* blocks from the cache */
    MS_TASK_UNPACK, /* the file that is compared */
} MsTask;

/* Lower ranks go first. */
typedef enum { MS_RANK_ORIGINAL, MS_RANK_FIRST_PICTURE, MS_RANK_ON_VIEW, MS_RANK_LISTED } MsRank;

typedef struct {
    MsTask task;
    MsRecipe recipe;
    gboolean preview;
    MsRank rank;
} MsOrder;

typedef struct {
    MsOrder order;
    guint version; /* of the document's files and devices */
    MsImage *input;
    char *name;
    MsResult *base; /* holds the prepared picture; may be NULL for preparing and encoding */
    gboolean keep_decoded, rebuild_z;
    MsDevices *devices;
    GCancellable *cancellable;
    GPtrArray *waiters; /* GTask; work that someone waits for is never stale */

    int per_mille; /* atomic */
    GMutex lock;
    MsImage *live;

    /* Once it is done. */
    MsResult *prepared;
    MsOutcome *outcome;
} MsWork;

/* The callback's user data is the work, which lives until the callback returns. */
void ms_work_start(MsWork *work, gpointer owner, GAsyncReadyCallback callback);
/* A reference to the decoded picture whose rows are being published, or NULL. */
MsImage *ms_work_ref_live(MsWork *work);

/* Whether a normal map that is stored in these channels is shown with Z rebuilt. */
gboolean ms_lacks_z(const MsAnalysis *analysis, MsChannels stored);
/* Blocks. A file is also turned upright and unswizzled; a job's blocks are shown as they are. */
MsImage *ms_decode_as_shown(MsImage *encoded, gboolean is_file, gboolean rebuild_z, const MsContext *context,
                            GError **error);
