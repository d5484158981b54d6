/* One plan, and one run of it, on a thread of their own. */
#pragma once

#include "core/batch/batch.h"

typedef struct {
    GStrv inputs;
    char *output;
    MsPreset *preset;
    MsBatch *earlier; /* or NULL */
    MsBatchRun run;
    char *only_input; /* with `only_target`: the one output to work on; or NULL */
    const MsTarget *only_target;
    MsDevices *devices;
    GCancellable *cancellable;

    /* Set atomically once there is a plan. Each item then has a flag, which its changes raise. */
    MsBatch *batch;
    int *changed;
    int outcomes; /* atomic: how many statuses were settled */
} MsErrand;

/* Takes the errand, which is the callback's user data and lives until the callback returns. The result is a
 * GTask with a boolean. */
void ms_errand_start(MsErrand *errand, gpointer owner, GAsyncReadyCallback callback);
