/* The report as one page. Its policy lets it fetch nothing, and run no script but its own. */
#include "core/base/error.h"
#include "core/base/output.h"
#include "core/base/text.h"
#include "core/report/markup.h"
#include "core/report/report_resources.h"

#define PREAMBLE                                                                          \
    "<!DOCTYPE html>\n<html>\n<head>\n<meta charset=\"utf-8\">\n<meta name=\"viewport\" " \
    "content=\"width=device-width\">\n"
#define OPENING PREAMBLE "<meta name=\"generator\" content=\"Mipsmith\">\n"

/* A report of ours is known by one of these, whatever release wrote it. */
static const char *const openings[] = {
    OPENING,
    PREAMBLE "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:; "
             "style-src 'unsafe-inline'\">\n<style>\n:root { color-scheme: light dark; font: 15px/1.4 "
             "system-ui, sans-serif }\n",
};

static const char *const grade_classes[MS_GRADES] = {"unknown", "good", "short", "poor"};

void ms_markup(GString *page, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *markup = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(page, markup);
}

const char *ms_markup_grade(const MsReportRow *row)
{
    return grade_classes[ms_item_status_grade(row->status)];
}

/* It lives as long as the program. */
static const char *resource(const char *name)
{
    static gsize registered;
    if (g_once_init_enter(&registered)) {
        ms_report_register_resource();
        g_once_init_leave(&registered, 1);
    }
    g_autofree char *path = g_strconcat("/io/github/mipsmith/report/", name, NULL);
    g_autoptr(GBytes) bytes = g_resources_lookup_data(path, 0, NULL);
    return g_bytes_get_data(bytes, NULL);
}

static char *hash_of(const char *script)
{
    guint8 digest[32];
    gsize size = sizeof digest;
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(checksum, (const guchar *)script, -1);
    g_checksum_get_digest(checksum, digest, &size);
    return g_base64_encode(digest, size);
}

static void append_top(GString *page, const MsTotals *totals, MsBatch *batch)
{
    g_autofree char *summary = ms_totals_text(totals), *hash = hash_of(resource("page.js"));
    g_string_append_printf(
        page,
        OPENING "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:; "
                "style-src 'unsafe-inline'; script-src 'sha256-%s'\">\n<style>\n%s",
        hash, resource("page.css"));
    for (MsGrade grade = 0; grade < MS_GRADES; grade++)
        ms_markup(page, ".%s { background: #%06x }\n", grade_classes[grade], ms_grade_colour(grade));
    g_string_append(page, "</style>\n");
    ms_markup(page, "<title>%s</title>\n</head>\n<body>\n<h1>%s</h1>\n<p class=\"dim\">%s</p>\n",
              _("Texture report"), _("Texture report"), summary);
    g_autoptr(GArray) shortfalls = ms_batch_shortfalls(batch);
    for (guint i = 0; i < shortfalls->len; i++) {
        g_autofree char *text = ms_shortfall_text(&g_array_index(shortfalls, MsShortfall, i));
        ms_markup(page, "<p class=\"problem\">%s</p>\n", text);
    }
    const GPtrArray *notices = ms_batch_preset_notices(batch);
    for (guint i = 0; i < notices->len; i++) {
        g_autofree char *notice = ms_printable(notices->pdata[i]);
        ms_markup(page, "<p class=\"note\">%s</p>\n", notice);
    }
}

static void append_omissions(GString *page, const GArray *omissions)
{
    g_auto(GStrv) lines = ms_omissions_lines(omissions, G_MAXUINT);
    if (lines[0])
        ms_markup(page, "<details>\n<summary>%s</summary>\n", _("Passed over"));
    for (char **line = lines; *line; line++)
        ms_markup(page, "<p>%s</p>\n", *line);
    g_string_append(page, lines[0] ? "</details>\n" : "");
}

gboolean ms_report_may_replace(const char *path, GError **error)
{
    if (ms_file_is_read_only(path))
        return ms_fail_as(error, MS_ERROR_REFUSED, MS_NOTICE_WOULD_REPLACE, _("is read-only"));
    for (gsize i = 0; i < G_N_ELEMENTS(openings); i++) {
        g_autoptr(GBytes) start = ms_load_start(path, strlen(openings[i])),
                          ours = g_bytes_new_static(openings[i], strlen(openings[i]));
        if (start && g_bytes_equal(start, ours))
            return TRUE;
    }
    return ms_file_status(path, NULL).size == 0 ||
           ms_fail_as(error, MS_ERROR_REFUSED, MS_NOTICE_WOULD_REPLACE,
                      _("exists, and is not a report of Mipsmith’s"));
}

gboolean ms_report_html(MsBatch *batch, const char *path, MsWaysOut ways, const MsContext *context,
                        GError **error)
{
    MsTotals totals = {0};
    g_autoptr(GArray) rows = ms_report_rows(batch, &totals);
    g_autoptr(GArray) previews = ms_previews_new(rows, ms_batch_memory(batch), context);
    if (g_cancellable_set_error_if_cancelled(context->cancellable, error))
        return FALSE;
    GString *page = g_string_new(NULL);
    append_top(page, &totals, batch);
    ms_markup_totals(page, rows);
    ms_markup_worst(page, rows, (const MsPreview *)(gpointer)previews->data);
    ms_markup_table(page, rows, (const MsPreview *)(gpointer)previews->data, ways);
    append_omissions(page, ms_batch_omissions(batch));
    g_string_append_printf(page, "<script>%s</script>\n</body>\n</html>\n", resource("page.js"));
    g_autoptr(GPtrArray) chunks = ms_chunks_new();
    g_ptr_array_add(chunks, g_string_free_to_bytes(page));
    return ms_write_file(path, chunks, context->cancellable, error);
}
