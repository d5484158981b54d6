/* One call into the core, on a thread of its own. */
#pragma once

#include "ui/model/outcome.h"

typedef enum {
    MS_TASK_PREPARE,
    MS_TASK_ENCODE,
    MS_TASK_DECODE, /* blocks from the cache, or the file that is compared */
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
    guint version;          /* of the document's files and devices */
    MsPrepared *prepared;   /* what to work on; for preparing, also the result */
    MsCandidate *candidate; /* to decode; or NULL */
    gboolean painted;       /* the compared file is shown as it is prepared, so that it has mips */
    gboolean shown;         /* an encoding is decoded too */
    MsDevices *devices;
    GCancellable *cancellable;
    GPtrArray *waiters; /* GTask; work that someone waits for is never stale */

    int per_mille; /* atomic */
    GMutex lock;
    MsImage *live;

    MsOutcome *outcome; /* once it is done */
} MsWork;

/* The callback's user data is the work, which lives until the callback returns. */
void ms_work_start(MsWork *work, gpointer owner, GAsyncReadyCallback callback);
/* A reference to the decoded picture whose rows are being published, or NULL. */
MsImage *ms_work_ref_live(MsWork *work);
