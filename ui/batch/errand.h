/* One plan, and one run of it. */
#pragma once

#include "core/batch/batch.h"

typedef struct {
    GStrv inputs;
    char *output;
    MsPreset *preset;
    MsBatch *earlier; /* or NULL */
    MsBatchRun run;
    GHashTable *only; /* the keys of the rows to work on; NULL for all */
    GCancellable *cancellable;

    /* Set atomically once there is a plan. Each item then has a flag, which its changes raise. */
    MsBatch *batch;
    int *changed;
    int outcomes; /* atomic: how many statuses were settled */
} MsErrand;

/* Blocks; an MsBackgroundFunc. */
void ms_errand_run(gpointer data, const MsContext *context, GError **error);
void ms_errand_free(MsErrand *errand);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsErrand, ms_errand_free)
