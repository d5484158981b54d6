/* A pass has few planes, so a step is a chain of passes that each wait for some inputs and hand on a token,
 * then the one that does the work, and then one for each output that only publishes it. */
#include "core/device/step.h"

typedef struct {
    MsStep step;
    MsRun *run;
} Queued;

static gboolean do_nothing(const MsPass *pass, const Launch *tile, GError **error)
{
    return TRUE;
}

static void report(double fraction, gpointer data)
{
    const Queued *queued = data;
    ms_run_report(queued->run, fraction * queued->step.cost);
}

/* A pass of one item is one task, which the pool leaves to its caller. */
static gboolean do_step(const MsPass *pass, const Launch *tile, GError **error)
{
    Queued *queued = pass->host_data;
    const MsContext *outer = ms_run_context(queued->run);
    double start = ms_now();
    g_autoptr(MsTimeline) timeline = ms_timeline_new();
    MsContext context = {outer->devices, outer->cancellable, timeline, report, queued};
    gboolean done = queued->step.func(queued->step.data, &context, error);
    /* What its own runs did on the CPU is part of this pass's time. */
    g_autoptr(GArray) spans = ms_timeline_spans(timeline);
    for (guint i = 0; i < spans->len; i++) {
        MsSpan span = g_array_index(spans, MsSpan, i);
        span.start += start;
        if (!g_str_equal(span.device, "cpu"))
            ms_timeline_add(outer->timeline, span);
    }
    return done;
}

static void free_queued(gpointer data)
{
    Queued *queued = data;
    queued->step.free_data(queued->step.data);
    g_free(queued);
}

/* Queues the pass behind the token, and gives the one that follows it, which the run holds. */
static MsPlane *add_link(MsRun *run, MsPass pass, MsPlane *token)
{
    g_autoptr(MsPlane) next = ms_plane_new(1, 1, sizeof(guint32));
    pass.out[0].plane = next;
    pass.in[KERNEL_INPUTS - 1].plane = token;
    ms_run_add(run, &pass);
    return pass.out[0].plane;
}

void ms_run_add_step(MsRun *run, const MsStep *step)
{
    MsPlane *token = NULL;
    for (guint i = 0; i < step->inputs->len;) {
        MsPass wait = {step->label, .host = do_nothing};
        for (int n = 0; n < KERNEL_INPUTS - 1 && i < step->inputs->len; n++, i++) {
            wait.in[n] = (MsInput){step->inputs->pdata[i], .whole = TRUE};
            ms_run_keep(run, wait.in[n].plane);
        }
        token = add_link(run, wait, token);
    }
    Queued *queued = g_memdup2(&(Queued){*step, run}, sizeof *queued);
    token = add_link(run,
                     (MsPass){step->label, .cost = step->cost, .host = do_step, .host_data = queued,
                              .free_host_data = free_queued},
                     token);
    for (guint i = 0; i < step->outputs->len; i++) {
        MsPlane *output = step->outputs->pdata[i];
        ms_run_add(run,
                   &(MsPass){step->label, {{token}}, {{output, output->height}}, 1, 1, .host = do_nothing});
    }
}
