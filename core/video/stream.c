#include "core/video/stream.h"

#include "core/base/lock.h"

#define FRAMES_IN_FLIGHT 3

typedef struct {
    const MsStream *stream;
    MsContext context; /* its cancellable also ends a read once an earlier frame has failed */

    GMutex reading; /* guards the next two */
    guint64 begun;
    gboolean ended;

    GMutex lock; /* guards the rest */
    GCond turned;
    guint64 finished;
    GError *error;
} Flow;

/* Whether this thread now has a turn to take: with a frame, or with an error. */
static gboolean take_frame(Flow *flow, MsFrame *frame, GError **error)
{
    MS_HOLD(&flow->reading);
    if (flow->ended)
        return FALSE;
    frame->number = flow->begun++;
    flow->ended = g_cancellable_set_error_if_cancelled(flow->context.cancellable, error) ||
                  !ms_frame_begin(frame, flow->context.devices, error) ||
                  !flow->stream->read(flow->stream->data, frame, flow->context.cancellable, error);
    return !flow->ended || *error;
}

static void take_turn(Flow *flow, guint64 number, MsImage *image, const GError *failure)
{
    MS_HOLD(&flow->lock);
    while (flow->finished != number)
        g_cond_wait(&flow->turned, &flow->lock);
    if (!flow->error && failure)
        flow->error = g_error_copy(failure);
    if (flow->error || !flow->stream->deliver(flow->stream->data, image, number, &flow->error))
        g_cancellable_cancel(flow->context.cancellable);
    flow->finished++;
    g_cond_broadcast(&flow->turned);
}

static gpointer carry_frames(gpointer data)
{
    Flow *flow = data;
    g_auto(MsFrame) frame = {flow->stream->spec};
    for (;;) {
        g_autoptr(GError) error = NULL;
        if (!take_frame(flow, &frame, &error))
            return NULL;
        g_autoptr(MsImage) image =
            error ? NULL : flow->stream->work(flow->stream->data, &frame, &flow->context, &error);
        take_turn(flow, frame.number, image, error);
    }
}

static void pass_on_cancel(GCancellable *outer, gpointer inner)
{
    g_cancellable_cancel(inner);
}

gboolean ms_stream_run(const MsStream *stream, const MsContext *context, GError **error)
{
    g_autoptr(GCancellable) stop = g_cancellable_new();
    gulong handler = context->cancellable
                         ? g_cancellable_connect(context->cancellable, G_CALLBACK(pass_on_cancel), stop, NULL)
                         : 0;
    Flow flow = {stream, {context->devices, stop, context->timeline}};
    g_mutex_init(&flow.reading);
    g_mutex_init(&flow.lock);
    g_cond_init(&flow.turned);

    GThread *threads[FRAMES_IN_FLIGHT];
    for (int i = 0; i < FRAMES_IN_FLIGHT; i++)
        threads[i] = g_thread_new("frames", carry_frames, &flow);
    for (int i = 0; i < FRAMES_IN_FLIGHT; i++)
        g_thread_join(threads[i]);

    g_cancellable_disconnect(context->cancellable, handler);
    g_mutex_clear(&flow.reading);
    g_mutex_clear(&flow.lock);
    g_cond_clear(&flow.turned);
    if (flow.error)
        g_propagate_error(error, flow.error);
    return !flow.error;
}
