#include "ui/timing/chart.h"

#include "core/base/error.h"
#include "ui/common/text.h"
#include "ui/common/widgets.h"

#define ROW_HEIGHT 18
#define KEY_SIDE 8
#define KEY_GAP 10

typedef enum { READ, PREPARE, MIPS, TRANSFER, ENCODE, DECODE, MEASURE, START, KINDS } Kind;

static const struct {
    const char *label;
    const char *signs[8]; /* parts of step names */
    guint32 color;
} kinds[KINDS] = {
    [READ] = {N_("Read"), {"read"}, 0x9a9996},
    [PREPARE] = {N_("Prepare"), {NULL}, 0xb5835a},
    [MIPS] = {N_("Mips"), {"mip", "resample"}, 0xe5a50a},
    [TRANSFER] = {N_("Transfer"), {"upload", "download", "staging"}, 0xff7800},
    [ENCODE] = {N_("Encode"),
                {"_fast", "_normal", "_best", "_encode", "rdo", "etc1s_fit", "etc1s_match"},
                0x3584e4},
    [DECODE] = {N_("Decode"), {"_decode", "rebuild"}, 0x2ec27e},
    [MEASURE] = {N_("Measure"), {"_error", "ssim", "map_", "angle", "score", "enlarge", "zstd"}, 0xc061cb},
    [START] = {N_("Start GPU"), {"start", "compile"}, 0xed333b},
};

static Kind kind_of(const char *step)
{
    for (Kind kind = 0; kind < KINDS; kind++)
        for (const char *const *sign = kinds[kind].signs; *sign; sign++)
            if (strstr(step, *sign))
                return kind;
    return PREPARE;
}

static gboolean is_on_cpu(const MsSpan *span)
{
    return g_str_equal(span->device, "cpu");
}

static const MsSpan *span_at(const GArray *spans, guint i)
{
    return &g_array_index(spans, MsSpan, i);
}

static double end_of(const GArray *spans)
{
    double end = 0;
    for (guint i = 0; i < spans->len; i++)
        end = MAX(end, span_at(spans, i)->start + span_at(spans, i)->duration);
    return end;
}

GArray *ms_scene_spans(const MsScene *scene)
{
    const MsOutcome *outcome = ms_scene_outcome(scene, scene->active);
    const MsOutcome *preparing = scene->alone ? NULL : scene->document->preparing;
    MsTimeline *phases[] = {scene->document->source->timeline, preparing ? preparing->timeline : NULL,
                            outcome ? outcome->timeline : NULL};
    GArray *all = g_array_new(FALSE, FALSE, sizeof(MsSpan));
    for (gsize phase = 0; phase < G_N_ELEMENTS(phases); phase++) {
        g_autoptr(GArray) spans = phases[phase] ? ms_timeline_spans(phases[phase]) : NULL;
        double shift = spans && spans->len ? end_of(all) - span_at(spans, 0)->start : 0;
        for (guint i = 0; spans && i < spans->len; i++) {
            MsSpan span = *span_at(spans, i);
            span.start += shift;
            g_array_append_val(all, span);
        }
    }
    return all;
}

static void fill(cairo_t *cr, Kind kind, double x, double y, double width, double height)
{
    ms_chart_fill(cr, kinds[kind].color, floor(x), y, MAX(ceil(width), 1), height);
}

static void draw_track(GtkWidget *widget, cairo_t *cr, double x, double y, double width, double height)
{
    ms_chart_ink(cr, widget, 0.08);
    cairo_rectangle(cr, x, y, width, height);
    cairo_fill(cr);
}

static MsText key_text(Kind kind, const double seconds[KINDS])
{
    return ms_text("%s %s", _(kinds[kind].label), ms_text_seconds(seconds[kind]).text);
}

/* Where there is no room for all, it keeps the kinds that took longest. */
static void draw_key(GtkWidget *widget, cairo_t *cr, const double seconds[KINDS], int width, double middle)
{
    double widths[KINDS], x = 0;
    for (Kind kind = 0; kind < KINDS; kind++)
        widths[kind] = KEY_SIDE + 4 + ms_chart_text(NULL, widget, 0, 0, 0, key_text(kind, seconds).text);
    for (Kind kind = 0; kind < KINDS; kind++) {
        double needed = -KEY_GAP;
        for (Kind other = 0; other < KINDS; other++)
            needed += seconds[other] >= seconds[kind] ? widths[other] + KEY_GAP : 0;
        if (seconds[kind] == 0 || needed > width)
            continue;
        fill(cr, kind, x, middle - KEY_SIDE / 2.0, KEY_SIDE, KEY_SIDE);
        ms_chart_ink(cr, widget, 0.8);
        ms_chart_text(cr, widget, x + KEY_SIDE + 4, middle, 0, key_text(kind, seconds).text);
        x += widths[kind] + KEY_GAP;
    }
}

void ms_draw_timeline_strip(GtkWidget *widget, cairo_t *cr, const GArray *spans, int width, int height)
{
    double total = end_of(spans), seconds[KINDS] = {0};
    if (total <= 0)
        return;
    gboolean has_gpu = FALSE;
    for (guint i = 0; i < spans->len; i++) {
        seconds[kind_of(span_at(spans, i)->step)] += span_at(spans, i)->duration;
        has_gpu |= !is_on_cpu(span_at(spans, i));
    }
    ms_chart_ink(cr, widget, 1);
    double room = width - 10 - ms_chart_text(cr, widget, width, 7, 1, ms_text_seconds(total).text),
           lane = has_gpu ? 5 : 10;
    draw_track(widget, cr, 0, 2, room, 10);
    for (guint i = 0; i < spans->len; i++) {
        const MsSpan *span = span_at(spans, i);
        fill(cr, kind_of(span->step), (room - 1) * span->start / total, is_on_cpu(span) ? 2 : 2 + lane,
             (room - 1) * span->duration / total, lane);
    }
    draw_key(widget, cr, seconds, width, height - ROW_HEIGHT / 2.0);
}

/* The core's totals for each step and device, in order of first start. */
static GArray *steps_of(const GArray *spans)
{
    g_autoptr(MsTimeline) timeline = ms_timeline_new();
    double origin = ms_now();
    for (guint i = 0; i < spans->len; i++) {
        MsSpan span = *span_at(spans, i);
        span.start += origin;
        ms_timeline_add(timeline, span);
    }
    return ms_timeline_steps(timeline);
}

int ms_timeline_rows_height(const GArray *spans)
{
    g_autoptr(GArray) steps = steps_of(spans);
    return ROW_HEIGHT * (int)(steps->len + 1);
}

void ms_draw_timeline_rows(GtkWidget *widget, cairo_t *cr, const GArray *spans, int width)
{
    g_autoptr(GArray) steps = steps_of(spans);
    double total = end_of(spans), em = ms_chart_text(NULL, widget, 0, 0, 0, "0");
    double left = 62 * em, room = MAX(width - left - 1, 1), middle = ROW_HEIGHT / 2.0;
    ms_chart_ink(cr, widget, 0.55);
    ms_chart_text(cr, widget, 0, middle, 0, _("Step"));
    ms_chart_text(cr, widget, 28 * em, middle, 0, _("Device"));
    ms_chart_text(cr, widget, 46 * em, middle, 1, _("Time"));
    ms_chart_text(cr, widget, 59 * em, middle, 1, _("Speed"));
    for (int quarter = 0; quarter <= 4; quarter++)
        ms_chart_text(cr, widget, left + room * quarter / 4, middle, quarter / 4.0,
                      quarter ? ms_text_seconds(total * quarter / 4).text : "0");
    for (guint row = 0; row < steps->len; row++) {
        const MsSpan *step = span_at(steps, row);
        Kind kind = kind_of(step->step);
        middle += ROW_HEIGHT;
        ms_chart_ink(cr, widget, 0.55);
        ms_chart_text(cr, widget, 10 * em, middle, 0, step->step);
        ms_chart_ink(cr, widget, 1);
        ms_chart_text(cr, widget, 0, middle, 0, _(kinds[kind].label));
        ms_chart_text(cr, widget, 28 * em, middle, 0, is_on_cpu(step) ? _("CPU") : "OpenCL");
        ms_chart_text(cr, widget, 46 * em, middle, 1, ms_text_seconds(step->duration).text);
        if (step->bytes > 0)
            ms_chart_text(cr, widget, 59 * em, middle, 1,
                          ms_text(_("%.0f MB/s"), ms_span_mb_per_s(step)).text);
        draw_track(widget, cr, left, middle - 5, room, 10);
        for (guint i = 0; i < spans->len; i++) {
            const MsSpan *span = span_at(spans, i);
            if (span->step == step->step && span->device == step->device)
                fill(cr, kind, left + room * span->start / total, middle - 5, room * span->duration / total,
                     10);
        }
    }
}
