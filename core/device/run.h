/* A queue of passes, computed in bands on whichever device is ready. A band runs as soon as its
 * input rows exist, so all passes advance together, behind a reader if the source is still loading.
 * A run belongs to one thread; any number of them may share devices and input planes. */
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
/* The same for a small step, which reports no progress. */
MsRun *ms_quiet_run_new(const MsContext *context);
/* Drops passes that have not run. */
void ms_run_free(MsRun *run);
const MsContext *ms_run_context(const MsRun *run);

/* Queues a pass, and holds a reference to its planes. An output is transient unless it is kept or held:
 * its contents are the run's, whoever else has a reference. They serve the passes that are queued before
 * the next ms_run_finish() or ms_run_follow(), and may stay on a GPU or make way for later
 * rows. Naming a transient plane to the run after that is a programming error, and fails the run. */
void ms_run_add(MsRun *run, const MsPass *pass);
/* The plane's rows are published in host memory as they are made, for any code and any other run. Keeping
 * and holding do nothing to a plane that the run does not write. */
void ms_run_keep(MsRun *run, MsPlane *plane);
void ms_run_keep_image(MsRun *run, const MsImage *image);
/* The planes stay whole on whichever device made them, for passes that this run is given later. Unlike
 * keeping, it costs no download. */
void ms_run_hold_image(MsRun *run, const MsImage *image);

/* Computes everything queued; more may be queued afterwards. After an error, only free the run. */
gboolean ms_run_finish(MsRun *run, GError **error);
/* Keeps the image, finishes the run and gives the image back. It takes the image, which may be NULL after an
 * error. */
MsImage *ms_run_result(MsRun *run, MsImage *image, GError **error);
/* Computes what it can while `plane` is still being filled, and returns once that is whole. */
gboolean ms_run_follow(MsRun *run, MsPlane *plane, GError **error);
/* Reports progress, with `cost` nanoseconds done of a band that is under way. On the run's thread only. */
void ms_run_report(MsRun *run, double cost);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsRun, ms_run_free)
