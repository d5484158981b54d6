/* Converts a library: plans every output, then runs the job on each. The window and the command line
 * both use this. */
#pragma once

#include "core/batch/batch_input.h"
#include "core/batch/omission.h"
#include "core/batch/status.h"
#include "core/budget/ledger.h"
#include "core/preset/preset.h"

typedef struct MsBatch MsBatch;

typedef struct {
    char *const *inputs; /* files and folders, up to a NULL; or NULL */
    char *const *listed; /* likewise, but they keep their paths, and what is no picture is passed over */
    const char *base;    /* the folder whose tree is mirrored; NULL for the usual choice */
    const char *output;  /* a folder, which need not exist */
    const MsPreset *preset;
    /* A plan that no run is using, whose findings stand for as long as their files and settings do. */
    MsBatch *earlier;
    MsOrigin *origin; /* in place of any inputs, one source made of several files; or NULL */
} MsBatchParams;

typedef struct {
    char *path;
    const char *name; /* the end of that, within the output folder */
    const MsContainer *container;
} MsDestination;

/* One output. What is public never changes, and lives as long as the batch. */
typedef struct {
    const MsBatchInput *input;
    const MsTarget *target; /* or NULL */
    MsFileSettings settings;
    /* Where it is planned to go; then where it goes if the target loads it only from another container. Ends
     * with one that has no path. */
    MsDestination *outputs;
    guint index;
    gboolean hopeless; /* the plan itself rules it out, and its status says why */

    /*< private >*/
    guint64 asked;      /* a digest of its settings */
    guint64 ranking;    /* of those that decide its figures, and its name */
    MsFigures *figures; /* under a budget; or NULL */
    MsOption *option;   /* the one of those that the budget gave it; or NULL */
    guint64 recipe;     /* a digest of all but the source that decides the output */
    MsItemStatus *status;
    guint64 basis; /* the recipe and the files' stamps when the status was made */
    double progress;
} MsItem;

/* Walks the folders and finds clashes. It writes nothing, and decodes nothing. */
MsBatch *ms_batch_new(const MsBatchParams *params, GCancellable *cancellable, GError **error);
MsBatch *ms_batch_ref(MsBatch *batch);
void ms_batch_unref(MsBatch *batch);

/* MsItem, in order of name. */
const GPtrArray *ms_batch_items(const MsBatch *batch);
/* MsOmission, sorted: the files that have no item. */
const GArray *ms_batch_omissions(const MsBatch *batch);
/* What the user should know about the preset, as strings. */
const GPtrArray *ms_batch_preset_notices(const MsBatch *batch);
/* The bytes that pictures in flight may take. */
guint64 ms_batch_memory(const MsBatch *batch);
/* What the user should know about the output folder, or NULL. */
const char *ms_batch_notice(MsBatch *batch);

/* Where an item of this status goes, as far as that is known. */
const MsDestination *ms_item_output(const MsItem *item, const MsItemStatus *status);

/* These three may be called from any thread, during a run too. The status is a new reference. */
MsItemStatus *ms_batch_status(MsBatch *batch, const MsItem *item);
/* 0 to 1 while the item is being worked on, and else negative. */
double ms_batch_item_progress(MsBatch *batch, const MsItem *item);

/* A run under a budget ranks first, and under one for the download it also weighs, in several rounds. Then it
 * converts, or only reads if it is dry. */
typedef enum { MS_PHASE_RANKING, MS_PHASE_WEIGHING, MS_PHASE_READING, MS_PHASE_CONVERTING } MsBatchPhase;

typedef struct {
    MsBatchPhase phase;
    guint done, count; /* of the outputs that this phase has to work on */
    double fraction;
    double seconds_left; /* negative until it can be told */
} MsBatchProgress;

MsBatchProgress ms_batch_progress(MsBatch *batch);

typedef struct {
    gboolean dry;       /* only find roles, formats and sizes */
    gboolean overwrite; /* replace files that are read-only, not ours, or another source's; never a source */
    gboolean news_only; /* do not try again what failed, unless its files have changed */
    guint64 memory;     /* bytes for pictures in flight; 0 for a share of the machine's */
    GHashTable *only;   /* the set of MsItem to work on; NULL for all */

    /* Called with the context's user_data, from any thread and from several at once. May be NULL. */
    void (*progressed)(const MsItem *item, gpointer user_data);
    void (*settled)(const MsItem *item, gpointer user_data);
} MsBatchRun;

/* Blocks until done; one run at a time. A file's failure goes into its status. This fails only when
 * cancelled, if the output folder cannot be written, or if a budget is too small. The run is then a dry one.
 */
gboolean ms_batch_run(MsBatch *batch, const MsBatchRun *run, const MsContext *context, GError **error);

/* A budget that is too small. */
typedef struct {
    const MsTarget *target; /* or NULL */
    MsBudget budget;
    MsBudget least; /* that would do; 0 where the budget is not at fault */
} MsShortfall;

/* The last run's, as a new reference to an array of MsShortfall. */
GArray *ms_batch_shortfalls(MsBatch *batch);
char *ms_shortfall_text(const MsShortfall *shortfall);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsBatch, ms_batch_unref)
