/* What ran when, where, and on how many bytes. Safe to use from any thread. */
#pragma once

#include <glib.h>

typedef struct MsTimeline MsTimeline;

typedef struct {
    const char *step;   /* "read", "upload", a kernel's name; interned */
    const char *device; /* "cpu", "opencl:0"; interned */
    double start;       /* seconds since the timeline was made */
    double duration;    /* seconds */
    guint64 bytes;      /* moved, or read and written */
} MsSpan;

/* Seconds on the monotonic clock. */
double ms_now(void);

MsTimeline *ms_timeline_new(void);
MsTimeline *ms_timeline_ref(MsTimeline *timeline);
void ms_timeline_unref(MsTimeline *timeline);

/* span.start is a reading of ms_now(). A NULL timeline is allowed, and whatever part of a span
 * lies before the timeline was made is left out. */
void ms_timeline_add(MsTimeline *timeline, MsSpan span);
/* Adds a step that ran on the CPU from `start` until now. */
void ms_timeline_add_since(MsTimeline *timeline, const char *step, double start, guint64 bytes);

/* Every span so far, in order of start: an array of MsSpan, for the caller to free. */
GArray *ms_timeline_spans(MsTimeline *timeline);
/* The same with one entry for each step and device: its first start, and its totals. */
GArray *ms_timeline_steps(MsTimeline *timeline);

/* The time on all devices in one step and in its parts, whose names begin with its own. */
double ms_timeline_seconds(MsTimeline *timeline, const char *step);

double ms_span_mb_per_s(const MsSpan *span);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsTimeline, ms_timeline_unref)
