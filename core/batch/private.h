/* What planning and running share. Private to this folder. */
#pragma once

#include "core/batch/batch.h"
#include "core/batch/budget.h"
#include "core/batch/record.h"

struct MsBatch {
    char *output;
    MsRecord *record;
    GPtrArray *inputs, *items, *folders;

    GMutex lock; /* for the items' private parts, and what follows */
    guint done, count;
    double weight_done, weight, started;
};

/* One call of ms_batch_run(). */
typedef struct {
    MsBatch *batch;
    const MsBatchRun *options;
    const MsContext *context;
    MsBudget files, pictures;
} MsRunning;

gboolean ms_batch_is_source(const MsBatch *batch, const char *path);

/* Sets the item's status if stamps alone show its output to be up to date. */
gboolean ms_work_skip(MsRunning *running, MsItem *item, guint64 source_stamp);
/* Reads one source, and makes each of these items from it. */
void ms_work_source(MsRunning *running, GPtrArray *items);

void ms_running_progress(MsRunning *running, MsItem *item, double fraction);
/* Takes the status. `source_stamp` is 0 if the source may have changed since it was read. */
void ms_running_settle(MsRunning *running, MsItem *item, MsItemStatus *status, guint64 source_stamp);
