/* What planning and running share. Private to this folder. */
#pragma once

#include "core/batch/allowance.h"
#include "core/batch/batch.h"
#include "core/batch/record.h"

/* Changes with any code that can change an output's bytes. The build generates it. */
extern const char ms_encoder_version[];

struct MsBatch {
    char *output;
    char *real_output; /* NULL until it exists */
    MsRecord *record;
    GPtrArray *inputs, *items, *preset_notices;
    GPtrArray *folders; /* the real paths of those where sources could appear or change */
    GArray *omissions;

    GMutex lock;        /* for the items' private parts, and what follows */
    GHashTable *claims; /* MsItem, by the folded names of their outputs */
    guint done, count;
    double weight_done, weight, started;
};

/* One call of ms_batch_run(). */
typedef struct {
    MsBatch *batch;
    const MsBatchRun *options;
    const MsContext *context;
    MsAllowance files, pictures;
} MsRunning;

/* Fills in the batch's inputs, folders and omissions. */
gboolean ms_walk(const MsBatchParams *params, MsBatch *batch, GCancellable *cancellable, GError **error);

/* Sets the item's status if stamps alone show its output to be up to date. */
gboolean ms_work_skip(MsRunning *running, MsItem *item, guint64 source_stamp);
/* Reads one source, and makes each of these items from it. */
void ms_work_source(MsRunning *running, GPtrArray *items);

void ms_running_progress(MsRunning *running, MsItem *item, double fraction);
/* Takes the status. `source_stamp` is 0 if the source may have changed since it was read. */
void ms_running_settle(MsRunning *running, MsItem *item, MsItemStatus *status, guint64 source_stamp);
