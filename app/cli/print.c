#include "app/cli/print.h"

#include "core/base/error.h"
#include "core/base/lock.h"
#include "core/base/system.h"
#include "core/base/text.h"

#define BAR_WIDTH 30
#define REDRAW_SECONDS 0.1
#define LABEL_WIDTH 22

MsWaysOut cli_ways_out = {
    [MS_NOTICE_MIPS_KEPT] = N_("--new-mips makes them afresh"),
    [MS_NOTICE_FIRST_SLICE] = N_("choose another with --face and --layer"),
    [MS_NOTICE_STRAIGHTENED] = N_("--premultiply keeps it as it was"),
    [MS_NOTICE_LEGACY_HEADER] = N_("--dx10 keeps it"),
    [MS_NOTICE_LACKS_Z] = N_("--role normal rebuilds it"),
    [MS_NOTICE_WOULD_REPLACE] = N_("add --overwrite to replace it"),
    [MS_NOTICE_MIPS_DO_NOT_FIT] = N_("add --no-mips to drop them, or choose ktx2"),
    [MS_NOTICE_UPSIDE_DOWN] =
        N_("choose ktx or ktx2, add --flip-y to accept that, or convert it to PNG first"),
    [MS_NOTICE_CANNOT_COPY] =
        N_("or encode it again with --new-mips; if its alpha is never read, add --bc1-black"),
    [MS_NOTICE_SEVERAL_SLICES] = N_("choose one with --face and --layer"),
    [MS_NOTICE_NO_FRAME_HEADER] = N_("for raw frames, give --raw and --size"),
    [MS_NOTICE_SHORT_RAW_FRAME] = N_("check --raw and --size"),
    [MS_NOTICE_UNKNOWN_FORMAT] = N_("“mipsmith-cli formats” lists them"),
    [MS_NOTICE_UNKNOWN_DEVICE] = N_("“mipsmith-cli devices” lists them"),
    [MS_NOTICE_GLOSS_KEPT] = N_("for roughness, write :invert after its name, or use --pack-as"),
    [MS_NOTICE_NO_CUBEMAP] = N_("--cubemap makes one of a panorama, a cross or six faces"),
};

static GMutex bar_lock;
static double last_drawn;
static gboolean bar_is_up;

void cli_show_status(double fraction, const char *words)
{
    MS_HOLD(&bar_lock);
    /* Work that is over at once gets no bar. */
    if (last_drawn == 0)
        last_drawn = ms_now();
    if (ms_now() - last_drawn < REDRAW_SECONDS || !ms_is_terminal(stderr))
        return;
    g_autofree char *bar = g_strnfill((gsize)(fraction * BAR_WIDTH), '#');
    fprintf(stderr, "\r[%-*s] %3.0f%% %s\033[K", BAR_WIDTH, bar, 100 * fraction, words);
    last_drawn = ms_now();
    bar_is_up = TRUE;
}

void cli_clear_progress(void)
{
    MS_HOLD(&bar_lock);
    if (bar_is_up)
        fputs("\r\033[K", stderr);
    bar_is_up = FALSE;
}

char *cli_shape_text(const MsShape *shape)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%dx%d", shape->width, shape->height);
    if (shape->depth > 1)
        g_string_append_printf(text, "x%d", shape->depth);
    g_autofree char *layers =
        g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%d layer", "%d layers", shape->layers), shape->layers);
    g_autofree char *levels =
        g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%d level", "%d levels", shape->levels), shape->levels);
    if (shape->faces > 1)
        g_string_append_printf(text, ", %s", _("cubemap"));
    if (shape->layers > 1)
        g_string_append_printf(text, ", %s", layers);
    if (shape->levels > 1)
        g_string_append_printf(text, ", %s", levels);
    return g_string_free(text, FALSE);
}

void cli_print_notice(const char *file, const char *notice)
{
    cli_clear_progress();
    g_autofree char *name = ms_printable(file), *text = ms_printable(notice);
    fprintf(stderr, _("%s: note: %s\n"), name, text);
}

void cli_print_notices(const char *file, const GPtrArray *notices)
{
    for (guint i = 0; i < notices->len; i++)
        cli_print_notice(file, notices->pdata[i]);
}

void cli_print_timeline(FILE *stream, MsTimeline *timeline)
{
    g_autoptr(GArray) steps = ms_timeline_steps(timeline);
    fprintf(stream, "  %-22s %-9s %10s %10s %10s\n", _("step"), _("device"), _("start ms"), "ms", "MB/s");
    for (guint i = 0; i < steps->len; i++) {
        const MsSpan *step = &g_array_index(steps, MsSpan, i);
        fprintf(stream, "  %-22s %-9s %10.2f %10.2f", step->step, step->device, step->start * 1e3,
                step->duration * 1e3);
        fprintf(stream, step->bytes ? " %10.0f\n" : "\n", ms_span_mb_per_s(step));
    }
}

void cli_print_field(const char *label, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *value = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *shown_label = ms_printable(label);
    g_autofree char *shown_value = ms_printable(value);
    printf("  %s%*s %s\n", shown_label, (int)MAX(LABEL_WIDTH - g_utf8_strlen(shown_label, -1), 0), "",
           shown_value);
}
