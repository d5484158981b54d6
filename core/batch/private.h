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
    MsLedger *ledger; /* NULL while there has been no budget */
    GPtrArray *inputs, *items, *preset_notices;
    GPtrArray *folders; /* the real paths of those where sources could appear or change */
    GHashTable *files;  /* the numbers in the inputs' identities */
    GArray *omissions;
    guint64 memory; /* for pictures in flight */

    GMutex lock;        /* for the items' private parts, and what follows */
    GHashTable *claims; /* MsItem, by the folded names of their outputs */
    GArray *shortfalls; /* MsShortfall */
    MsBatchPhase phase;
    guint done, count;
    double weight_done, weight, started;
};

/* One call of ms_batch_run(). */
typedef struct {
    MsBatch *batch;
    MsBatchRun options;
    const MsContext *context;
    MsAllowance files, pictures;
} MsRunning;

/* One item's turn. */
typedef struct {
    MsRunning *running;
    MsItem *item;
    MsFingerprint source;
    double start;
    gboolean last;  /* no other item will want this picture */
    GArray *trials; /* for ms_choice_decide() */
} MsTask;

/* What a phase does with each item whose source it has to read. */
typedef struct {
    MsBatchPhase phase;
    /* Whether the source's digest is all that the item needs. May be NULL. */
    gboolean (*spare)(const MsTask *task);
    /* Gives the choice that it came to, so that the next item may start from its picture; or NULL. */
    MsChoice *(*work)(const MsTask *task, MsPrepared *prepared, const MsContext *context);
} MsWork;

/* Fills in the batch's inputs, folders and omissions. */
gboolean ms_walk(const MsBatchParams *params, MsBatch *batch, GCancellable *cancellable, GError **error);

/* Reads the items' sources, which are in order, and does the work. A source that cannot be read fails its
 * items. */
void ms_dispatch(MsRunning *running, const MsWork *work, const GPtrArray *items);

/* Takes the status. The task's stamp is 0 if the source may have changed since it was read. A cancelled item
 * keeps the status that it had. */
void ms_task_settle(const MsTask *task, MsItemStatus *status, const GError *error);
/* Whether no file has changed since the item's status was made. */
gboolean ms_task_still_stands(const MsTask *task);

/* Gives each item under a budget its figures, but for those that fail. */
void ms_rank_items(MsRunning *running);
/* Gives each item under a budget its option, but for those that fail. If a budget is too small, they get the
 * cheapest, and this fails. */
gboolean ms_fit_budgets(MsRunning *running, GError **error);
gboolean ms_item_has_budget(const MsItem *item);
/* Of an item that has figures. */
double ms_item_bar(const MsItem *item);
/* One of its figures' options, or NULL. */
void ms_item_take_option(MsItem *item, MsOption *option);
/* The status that the item's figures and its option foretell. */
MsItemStatus *ms_item_foretell(const MsItem *item);
/* The request with the budget's option, if there is one. */
MsRequest ms_item_request(const MsItem *item);

/* Settles the item if its output is up to date: by stamps alone, or by the task's digest. */
gboolean ms_skip_by_stamps(const MsTask *task);
gboolean ms_skip_by_content(const MsTask *task);
/* Says in the status what would keep its output from being written. */
void ms_check_output(const MsTask *task, MsItemStatus *status);
/* Writes the file's chunks and records them, unless something is in the way, which the status then says. */
gboolean ms_store_output(const MsTask *task, const GPtrArray *chunks, MsItemStatus *status, GError **error);
