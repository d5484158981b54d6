/* One order of a document, being carried out in the background. */
#pragma once

#include "ui/common/background.h"
#include "ui/model/outcome.h"

typedef enum {
    MS_ORDER_PREPARE,
    MS_ORDER_ENCODE,
    MS_ORDER_DECODE, /* blocks from the cache, or the file that is compared */
} MsOrderKind;

/* The lower go first. */
typedef enum {
    MS_PRIORITY_ORIGINAL,
    MS_PRIORITY_FIRST_PICTURE,
    MS_PRIORITY_ON_VIEW,
    MS_PRIORITY_STAR, /* a score that a platform's verdict waits for */
    MS_PRIORITY_LISTED,
} MsPriority;

typedef struct {
    MsOrderKind kind;
    MsRecipe recipe;
    MsPriority priority;
} MsOrder;

typedef struct {
    MsOrder order;
    guint version;    /* of the document's files and devices */
    MsPrepared *base; /* the original; NULL for preparing */
    /* What to start from; for preparing, also the result. A compared picture is shown as it is prepared, so
     * that it has mips, and a compared texture has none of this. */
    MsPrepared *prepared;
    MsCandidate *candidate; /* to decode; or NULL */
    gboolean alone;         /* the compared file is the source itself */
    gboolean weighed;       /* its download is measured, which a stand-in has no time for */
    gboolean shown;         /* an encoding is decoded too */
    GCancellable *cancellable;
    GPtrArray *waiters; /* GTask; an attempt that someone waits for is never stale */

    int per_mille;      /* atomic */
    MsImage *live;      /* atomic: the decoded picture whose rows are being published, or NULL */
    MsOutcome *outcome; /* to be read once it is done */
} MsAttempt;

/* The attempt is the callback's data. */
void ms_attempt_start(MsAttempt *attempt, MsDevices *devices, gpointer owner, MsDoneFunc done);
void ms_attempt_free(MsAttempt *attempt);
