#include "core/base/notice.h"

#include "core/base/error.h"

static void clear_notice(gpointer notice)
{
    g_free(((MsNotice *)notice)->text);
}

GArray *ms_notices_new(void)
{
    GArray *notices = g_array_new(FALSE, FALSE, sizeof(MsNotice));
    g_array_set_clear_func(notices, clear_notice);
    return notices;
}

void ms_tell(GArray *notices, MsNoticeKind kind, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    for (guint i = 0; i < notices->len; i++)
        if (g_str_equal(g_array_index(notices, MsNotice, i).text, text))
            return;
    g_array_append_vals(notices, &(MsNotice){kind, g_steal_pointer(&text)}, 1);
}

void ms_tell_all(GArray *notices, const GArray *others)
{
    for (guint i = 0; i < others->len; i++)
        ms_tell(notices, g_array_index(others, MsNotice, i).kind, "%s",
                g_array_index(others, MsNotice, i).text);
}

char *ms_with_way_out(const char *text, MsNoticeKind kind, MsWaysOut ways)
{
    return ways[kind] ? g_strconcat(text, "; ", _(ways[kind]), NULL) : g_strdup(text);
}

static MsNoticeWeight weight_of(MsNoticeKind kind)
{
    gboolean informs = kind == MS_NOTICE_REMARK || kind == MS_NOTICE_MIPS_KEPT ||
                       kind == MS_NOTICE_FIRST_SLICE || kind == MS_NOTICE_GLOSS_KEPT;
    return informs ? MS_FOR_INFORMATION : MS_NEEDS_ATTENTION;
}

GPtrArray *ms_notices_texts(const GArray *notices, MsNoticeWeight least, MsWaysOut ways)
{
    GPtrArray *texts = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < notices->len; i++) {
        const MsNotice *notice = &g_array_index(notices, MsNotice, i);
        if (weight_of(notice->kind) >= least)
            g_ptr_array_add(texts, ms_with_way_out(notice->text, notice->kind, ways));
    }
    return texts;
}
