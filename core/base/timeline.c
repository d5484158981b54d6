#include "core/base/timeline.h"

#include "core/base/lock.h"

struct MsTimeline {
    double origin;
    GMutex lock;
    GArray *spans;
};

double ms_now(void)
{
    return (double)g_get_monotonic_time() / G_USEC_PER_SEC;
}

MsTimeline *ms_timeline_new(void)
{
    MsTimeline *timeline = g_atomic_rc_box_new0(MsTimeline);
    timeline->origin = ms_now();
    timeline->spans = g_array_new(FALSE, FALSE, sizeof(MsSpan));
    return timeline;
}

MsTimeline *ms_timeline_ref(MsTimeline *timeline)
{
    return g_atomic_rc_box_acquire(timeline);
}

static void clear(gpointer data)
{
    MsTimeline *timeline = data;
    g_array_unref(timeline->spans);
    g_mutex_clear(&timeline->lock);
}

void ms_timeline_unref(MsTimeline *timeline)
{
    g_atomic_rc_box_release_full(timeline, clear);
}

void ms_timeline_add(MsTimeline *timeline, MsSpan span)
{
    if (!timeline || span.start + span.duration < timeline->origin)
        return;
    span.step = g_intern_string(span.step);
    span.device = g_intern_string(span.device);
    span.duration -= MAX(timeline->origin - span.start, 0);
    span.start = MAX(span.start - timeline->origin, 0);
    MS_HOLD(&timeline->lock);
    g_array_append_val(timeline->spans, span);
}

void ms_timeline_add_since(MsTimeline *timeline, const char *step, double start, guint64 bytes)
{
    ms_timeline_add(timeline, (MsSpan){step, "cpu", start, ms_now() - start, bytes});
}

static int by_start(gconstpointer a, gconstpointer b)
{
    double first = ((const MsSpan *)a)->start, second = ((const MsSpan *)b)->start;
    return (first > second) - (first < second);
}

GArray *ms_timeline_spans(MsTimeline *timeline)
{
    g_mutex_lock(&timeline->lock);
    GArray *spans = g_array_copy(timeline->spans);
    g_mutex_unlock(&timeline->lock);
    g_array_sort(spans, by_start);
    return spans;
}

GArray *ms_timeline_steps(MsTimeline *timeline)
{
    g_autoptr(GArray) spans = ms_timeline_spans(timeline);
    GArray *steps = g_array_new(FALSE, FALSE, sizeof(MsSpan));
    for (guint i = 0; i < spans->len; i++) {
        const MsSpan *span = &g_array_index(spans, MsSpan, i);
        MsSpan *same = NULL;
        for (guint j = 0; j < steps->len && !same; j++) {
            MsSpan *step = &g_array_index(steps, MsSpan, j);
            if (step->step == span->step && step->device == span->device)
                same = step;
        }
        if (same) {
            same->duration += span->duration;
            same->bytes += span->bytes;
        } else {
            g_array_append_vals(steps, span, 1);
        }
    }
    return steps;
}

double ms_timeline_seconds(MsTimeline *timeline, const char *step)
{
    MS_HOLD(&timeline->lock);
    double seconds = 0;
    for (guint i = 0; i < timeline->spans->len; i++)
        if (step && g_str_has_prefix(g_array_index(timeline->spans, MsSpan, i).step, step))
            seconds += g_array_index(timeline->spans, MsSpan, i).duration;
    return seconds;
}

double ms_span_mb_per_s(const MsSpan *span)
{
    return span->duration > 0 ? (double)span->bytes / span->duration / 1e6 : 0;
}
