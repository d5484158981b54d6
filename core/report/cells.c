#include "core/report/cells.h"

#include "core/base/error.h"

#define LAST 1e15
/* Below any margin that a score can have. */
#define FIRST (-1e6)

const char *ms_report_heading(MsCellKind kind)
{
    static const char *const headings[MS_CELL_COUNT] = {
        N_("Role"),  N_("Format"), N_("Size"),  N_("Memory"), N_("Download"), N_("On Disk"),
        N_("Score"), N_("Time"),   N_("State"), N_("Source"), N_("Output"),
    };
    return _(headings[kind]);
}

static char *known_size_text(guint64 bytes, gboolean at_most)
{
    g_autofree char *size = bytes ? ms_size_text(bytes) : NULL;
    return g_strconcat(size && at_most ? "≤ " : "", size, NULL);
}

char *ms_psnr_text(double psnr)
{
    if (isnan(psnr))
        return g_strdup("");
    return isinf(psnr) ? g_strdup(_("lossless")) : g_strdup_printf("%.2f dB", psnr);
}

static char *score_text(const MsItemStatus *status)
{
    return status->estimated && isfinite(status->score) ? g_strdup_printf("≈ %.1f dB", status->score)
                                                        : ms_psnr_text(status->score);
}

static char *time_text(double seconds)
{
    if (isnan(seconds))
        return g_strdup("");
    return seconds < 1 ? g_strdup_printf("%.0f ms", ceil(seconds * 1e3)) : g_strdup_printf("%.1f s", seconds);
}

char *ms_report_cell(const MsReportRow *row, MsCellKind kind)
{
    const MsItemStatus *status = row->status;
    const MsShape *shape = &status->shape;
    switch (kind) {
    case MS_CELL_ROLE:
        return g_strdup(status->role == MS_ROLE_AUTO ? "" : ms_role_name(status->role));
    case MS_CELL_FORMAT:
        return g_strconcat(status->at_most ? "≤ " : "", shape->format ? shape->format->name : "", NULL);
    case MS_CELL_SIZE:
        return shape->format ? g_strdup_printf("%dx%d", shape->width, shape->height) : g_strdup("");
    case MS_CELL_MEMORY:
        return known_size_text(shape->format ? ms_shape_size(shape) : 0, status->at_most);
    case MS_CELL_DOWNLOAD:
        return known_size_text(status->download, FALSE);
    case MS_CELL_DISK:
        return known_size_text(status->file_size, FALSE);
    case MS_CELL_SCORE:
        return score_text(status);
    case MS_CELL_TIME:
        return time_text(status->seconds);
    case MS_CELL_STATE:
        return g_strdup(ms_item_state_label(status->state));
    case MS_CELL_FILE:
        return ms_printable(row->item->input->name);
    default:
        return ms_printable(ms_item_output(row->item, status)->name);
    }
}

char *ms_report_label(const MsReportRow *row, MsCellKind kind)
{
    const MsItemStatus *status = row->status;
    if (kind == MS_CELL_ROLE && status->role != MS_ROLE_AUTO)
        return g_strdup(ms_role_label(status->role));
    if (kind != MS_CELL_FORMAT || !status->shape.format)
        return ms_report_cell(row, kind);
    if (status->at_most)
        return g_strdup(_("To be picked"));
    return g_strndup(status->shape.format->label, ms_format_short_label_length(status->shape.format));
}

char *ms_report_aside(const MsReportRow *row, MsCellKind kind)
{
    const MsItemStatus *status = row->status;
    int rdo = status->budgeted ? status->option.rdo : row->item->settings.request.recipe.encode.rdo;
    if (kind == MS_CELL_ROLE && status->kind > MS_KIND_SURFACE)
        return g_strdup(ms_kind_label(status->kind));
    if (kind == MS_CELL_SIZE && status->option.halvings > 0)
        return g_strdup_printf(_("1/%d size"), 1 << status->option.halvings);
    if (kind == MS_CELL_SCORE && isfinite(status->score) && !isnan(status->bar))
        return g_strdup_printf(_("bar %g"), status->bar);
    if (kind == MS_CELL_DOWNLOAD && rdo > 0 && status->shape.format &&
        ms_format_takes_rdo(status->shape.format))
        return g_strdup_printf(_("RDO %d"), rdo);
    return g_strdup("");
}

double ms_report_sort_key(const MsReportRow *row, MsCellKind kind)
{
    const MsItemStatus *status = row->status;
    if (kind >= MS_CELL_FILE)
        return row->item->index;
    if (kind == MS_CELL_STATE && status->problem)
        return FIRST * status->state;
    if (!status->shape.format)
        return LAST;
    const double keys[] = {
        [MS_CELL_ROLE] = status->role,
        [MS_CELL_FORMAT] = (double)(status->shape.format - ms_formats),
        [MS_CELL_SIZE] = (double)status->shape.width * status->shape.height,
        [MS_CELL_MEMORY] = kind == MS_CELL_MEMORY ? (double)ms_shape_size(&status->shape) : 0,
        [MS_CELL_DOWNLOAD] = (double)status->download,
        [MS_CELL_DISK] = (double)status->file_size,
        [MS_CELL_SCORE] = ms_item_status_margin(status),
        [MS_CELL_TIME] = status->seconds,
        [MS_CELL_STATE] = ms_item_status_margin(status),
    };
    return isnan(keys[kind]) ? LAST : MIN(keys[kind], LAST / 2);
}

char *ms_report_notes(const MsItemStatus *status, MsNoticeWeight least, MsWaysOut ways)
{
    g_autoptr(GPtrArray) notices = ms_notices_texts(status->notices, least, ways);
    g_ptr_array_add(notices, NULL);
    g_autofree char *notes = status->problem ? ms_with_way_out(status->problem, status->cause, ways)
                                             : g_strjoinv(". ", (char **)notices->pdata);
    return ms_printable(notes);
}

char *ms_report_verdict(const MsItemStatus *status)
{
    g_autofree char *score = score_text(status);
    return isfinite(status->score) && !isnan(status->bar)
               ? g_strdup_printf(_("%s, where its bar is %g dB"), score, status->bar)
               : g_steal_pointer(&score);
}

const char *ms_row_filter_label(MsRowFilter filter)
{
    static const char *const labels[MS_ROW_FILTERS] = {N_("Needs Attention"), N_("Below the Bar"),
                                                       N_("Shrunk"), N_("Overridden")};
    return _(labels[filter]);
}

gboolean ms_report_passes(const MsReportRow *row, MsRowFilter filter)
{
    const MsItemStatus *status = row->status;
    if (filter == MS_NEEDING_ATTENTION) {
        g_autoptr(GPtrArray) weighty =
            status->notices->len ? ms_notices_texts(status->notices, MS_NEEDS_ATTENTION, (MsWaysOut){0})
                                 : NULL;
        return status->problem || (weighty && weighty->len > 0);
    }
    return filter == MS_BELOW_THE_BAR ? ms_item_status_grade(status) > MS_GRADE_GOOD
           : filter == MS_SHRUNK      ? status->option.halvings > 0
                                      : row->item->settings.overridden;
}

const char *ms_grade_label(MsGrade grade)
{
    static const char *const labels[MS_GRADES] = {N_("Not measured"), N_("Good enough"), N_("Below its bar"),
                                                  N_("Far below")};
    return _(labels[grade]);
}

guint32 ms_grade_colour(MsGrade grade)
{
    /* They differ in lightness too, and serve on light and dark. */
    static const guint32 colours[MS_GRADES] = {0x9a9996, 0x62a0ea, 0xf5c211, 0xe04b3a};
    return colours[grade];
}
