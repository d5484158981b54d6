/* A queue of passes, computed in bands on whichever device is ready. A band runs as soon as its
 * input rows exist, so all passes advance together, behind a reader if the source is still loading.
 * A run belongs to one thread. */
#pragma once

#include "core/device/devices.h"
#include "core/device/pass.h"
#include "core/image/image.h"

/* Called on the working thread after each band, with 0 to 1. */
typedef void (*MsProgressFunc)(double fraction, gpointer user_data);

/* Where work runs and who hears of it. All but `devices` may be NULL. */
typedef struct {
    MsDevices *devices;
    GCancellable *cancellable;
    MsTimeline *timeline;
    MsProgressFunc progress;
    gpointer user_data;
} MsContext;

typedef struct MsRun MsRun;

/* What the context points to must outlive the run. */
MsRun *ms_run_new(const MsContext *context);
/* Drops passes that have not run. */
void ms_run_free(MsRun *run);
const MsContext *ms_run_context(const MsRun *run);

/* Queues a pass, and holds its planes. Its outputs serve later passes of this run; they reach host
 * memory, and so other code and other runs, only if they are kept. */
void ms_run_add(MsRun *run, const MsPass *pass);
/* Has the plane's rows published in host memory as they are made. Any plane may be named. */
void ms_run_keep(MsRun *run, MsPlane *plane);
void ms_run_keep_image(MsRun *run, const MsImage *image);

/* Announces the cost, in the units of MsPass, of all that will be queued, so that progress does
 * not run backwards when the run is finished in several steps. */
void ms_run_expect(MsRun *run, double cost);

/* Computes everything queued; more may be queued afterwards. After an error, only free the run. */
gboolean ms_run_finish(MsRun *run, GError **error);
/* Computes what it can while `plane` is still being filled, and returns once that is whole. */
gboolean ms_run_follow(MsRun *run, MsPlane *plane, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsRun, ms_run_free)
