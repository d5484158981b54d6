#include "core/batch/status.h"

#include "core/base/error.h"

#include <math.h>

enum { ROLE, FORMAT, COUNTS, FIGURES = COUNTS + 9, REASON = FIGURES + 3, NOTICES };

/* Fields after the notices. No escaped text starts so. */
#define MARK "\\:"
#define GREEN_INVERTED MARK "green-inverted"
#define RESIZED MARK "resized"
#define REFITTED MARK "refitted"
/* Followed by a letter for the kind of each notice. */
#define KINDS MARK "kinds="
#define KIND MARK "kind="
#define BAR MARK "bar="
#define DOWNLOAD MARK "download="

/* Twice the error that the bar allows. */
#define POOR_MARGIN (-6)

static const struct {
    const char *name, *label;
} states[MS_ITEM_STATES] = {
    {"waiting", N_("Waiting")},     {"planned", N_("To convert")}, {"written", N_("Written")},
    {"unchanged", N_("Unchanged")}, {"skipped", N_("Skipped")},    {"kept", N_("Not replaced")},
    {"clash", N_("Name clash")},    {"failed", N_("Failed")},
};

const char *ms_item_state_name(MsItemState state)
{
    return states[state].name;
}

const char *ms_item_state_label(MsItemState state)
{
    return _(states[state].label);
}

MsItemStatus *ms_item_status_new(MsItemState state)
{
    MsItemStatus *status = g_atomic_rc_box_new0(MsItemStatus);
    status->state = state;
    status->psnr = status->score = status->bar = status->seconds = NAN;
    status->notices = ms_notices_new();
    return status;
}

MsItemStatus *ms_item_status_of(MsItemState state, const MsPrepared *prepared, const MsChoice *choice)
{
    MsItemStatus *status = ms_item_status_new(state);
    const MsCandidate *candidate = choice ? choice->candidate : NULL;
    const MsAnalysis *analysis = candidate ? &candidate->analysis : &prepared->analysis;
    status->role = analysis->role;
    status->reason = g_strdup(analysis->reason);
    if (!choice)
        return status;
    status->container = choice->file.writing.container;
    status->shape = choice->file.shape;
    status->at_most = choice->at_most;
    status->flipped = choice->recipe.prepare.flip_y;
    status->green_inverted = choice->recipe.prepare.invert != choice->request.recipe.prepare.invert;
    status->resized = choice->recipe.prepare.resize != choice->request.recipe.prepare.resize;
    status->refitted = choice->refitted;
    status->falls_short = choice->falls_short;
    if (choice->ranking) {
        status->kind = choice->ranking->bar.kind;
        status->bar = choice->ranking->bar.score;
    }
    if (candidate) {
        status->psnr = candidate->metrics.psnr;
        status->score = candidate->copied ? INFINITY : candidate->metrics.score;
    }
    ms_tell_all(status->notices, choice->notices);
    return status;
}

MsItemStatus *ms_item_status_ref(MsItemStatus *status)
{
    return g_atomic_rc_box_acquire(status);
}

static void clear(gpointer data)
{
    MsItemStatus *status = data;
    g_free(status->problem);
    g_free(status->reason);
    g_array_unref(status->notices);
}

void ms_item_status_unref(MsItemStatus *status)
{
    g_atomic_rc_box_release_full(status, clear);
}

void ms_item_status_fail(MsItemStatus *status, MsItemState state, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_free(status->problem);
    status->problem = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    status->state = state;
}

guint64 ms_item_status_memory(const MsItemStatus *status)
{
    return status->problem || !status->shape.format ? 0 : ms_shape_size(&status->shape);
}

double ms_item_status_margin(const MsItemStatus *status)
{
    return isinf(status->score) ? status->score : status->score - status->bar;
}

MsGrade ms_item_status_grade(const MsItemStatus *status)
{
    double margin = ms_item_status_margin(status);
    if (isnan(margin) || status->problem)
        return MS_GRADE_UNKNOWN;
    return margin >= 0 ? MS_GRADE_GOOD : margin > POOR_MARGIN ? MS_GRADE_SHORT : MS_GRADE_POOR;
}

static void append_text(GString *line, const char *text)
{
    g_autofree char *escaped = g_strescape(text ? text : "", NULL);
    g_string_append_printf(line, "\t%s", escaped);
}

char *ms_item_status_text(const MsItemStatus *status)
{
    const MsShape *shape = &status->shape;
    GString *line = g_string_new(NULL);
    g_string_printf(line, "%s\t%s\t%d\t%d\t%d\t%d\t%d\t%d\t%d\t%d\t%" G_GUINT64_FORMAT,
                    ms_role_name(status->role), shape->format->name, shape->width, shape->height,
                    shape->levels, shape->faces, shape->layers, shape->depth, status->flipped,
                    status->falls_short, status->file_size);
    const double figures[] = {status->psnr, status->score, status->seconds};
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    for (gsize i = 0; i < G_N_ELEMENTS(figures); i++)
        append_text(line, g_ascii_dtostr(number, sizeof number, figures[i]));
    append_text(line, status->reason);
    for (guint i = 0; i < status->notices->len; i++)
        append_text(line, g_array_index(status->notices, MsNotice, i).text);
    g_string_append(line, status->notices->len ? "\t" KINDS : "");
    for (guint i = 0; i < status->notices->len; i++)
        g_string_append_c(line, (char)('a' + g_array_index(status->notices, MsNotice, i).kind));
    g_string_append(line, status->green_inverted ? "\t" GREEN_INVERTED : "");
    g_string_append(line, status->resized ? "\t" RESIZED : "");
    g_string_append(line, status->refitted ? "\t" REFITTED : "");
    g_string_append_printf(line, "\t" KIND "%s\t" BAR "%s\t" DOWNLOAD "%" G_GUINT64_FORMAT,
                           ms_kind_name(status->kind), g_ascii_dtostr(number, sizeof number, status->bar),
                           status->download);
    return g_string_free(line, FALSE);
}

static char *parse_text(const char *field)
{
    if (g_str_has_suffix(field, "\\"))
        return g_utf8_make_valid(field, -1);
    g_autofree char *text = g_strcompress(field);
    return g_utf8_make_valid(text, -1);
}

/* What follows the mark; or `otherwise`. */
static const char *marked(char **fields, const char *mark, const char *otherwise)
{
    for (; *fields; fields++)
        if (g_str_has_prefix(*fields, mark))
            return *fields + strlen(mark);
    return otherwise;
}

static void parse_notices(char **fields, GArray *notices)
{
    const char *kinds = marked(fields, KINDS, "");
    for (; *fields && !g_str_has_prefix(*fields, MARK); fields++, kinds += *kinds != 0) {
        g_autofree char *text = parse_text(*fields);
        ms_tell(notices, *kinds >= 'a' && *kinds < 'a' + MS_NOTICE_KINDS ? *kinds - 'a' : MS_NOTICE_LOSS,
                "%s", text);
    }
}

MsItemStatus *ms_item_status_parse(const char *text)
{
    static const guint64 most[] = {MS_MAX_SIDE,   MS_MAX_SIDE, 16, 6,         MS_MAX_SLICES,
                                   MS_MAX_SLICES, 1,           1,  G_MAXINT64};
    g_auto(GStrv) fields = g_strsplit(text, "\t", -1);
    MsRecipe recipe = MS_RECIPE_DEFAULT;
    if (g_strv_length(fields) < NOTICES || !ms_recipe_set(&recipe, "role", fields[ROLE], NULL))
        return NULL;
    guint64 n[G_N_ELEMENTS(most)] = {0};
    for (gsize i = 0; i < G_N_ELEMENTS(most); i++)
        if (!g_ascii_string_to_unsigned(fields[COUNTS + i], 10, i < 6, most[i], &n[i], NULL))
            return NULL;
    const MsFormat *format = ms_format_find(fields[FORMAT]);
    if (!format || !ms_check_size(n[0], n[1], n[3] * n[4] * n[5], NULL))
        return NULL;

    MsItemStatus *status = ms_item_status_new(MS_ITEM_UNCHANGED);
    status->role = recipe.prepare.role;
    status->shape = (MsShape){format, (int)n[0], (int)n[1], (int)n[2], (int)n[3], (int)n[4], (int)n[5]};
    status->flipped = (gboolean)n[6];
    status->falls_short = (gboolean)n[7];
    status->file_size = n[8];
    status->psnr = g_ascii_strtod(fields[FIGURES], NULL);
    status->score = g_ascii_strtod(fields[FIGURES + 1], NULL);
    status->seconds = g_ascii_strtod(fields[FIGURES + 2], NULL);
    status->reason = parse_text(fields[REASON]);
    status->green_inverted = g_strv_contains((const char *const *)fields, GREEN_INVERTED);
    status->resized = g_strv_contains((const char *const *)fields, RESIZED);
    status->refitted = g_strv_contains((const char *const *)fields, REFITTED);
    ms_recipe_set(&recipe, "kind", marked(fields + NOTICES, KIND, "auto"), NULL);
    status->kind = recipe.choose.kind;
    status->bar = g_ascii_strtod(marked(fields + NOTICES, BAR, "nan"), NULL);
    status->download = g_ascii_strtoull(marked(fields + NOTICES, DOWNLOAD, "0"), NULL, 10);
    parse_notices(fields + NOTICES, status->notices);
    return status;
}
