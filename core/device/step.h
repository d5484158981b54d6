/* Work that needs many planes whole before it can write any, such as a codebook that all mips share. */
#pragma once

#include "core/device/run.h"

/* Called once, on the run's thread. It may use the context's pool and start runs of its own; the progress
 * that it reports is its own share of the run's. */
typedef gboolean (*MsStepFunc)(gpointer data, const MsContext *context, GError **error);

typedef struct {
    const char *label;                 /* for the timeline; static */
    const GPtrArray *inputs, *outputs; /* MsPlane: those that it reads and writes, in host memory */
    double cost;                       /* rough nanoseconds in all, on one core */
    MsStepFunc func;
    gpointer data;
    GDestroyNotify free_data;
} MsStep;

/* Queues it as passes, and keeps its inputs. */
void ms_run_add_step(MsRun *run, const MsStep *step);
