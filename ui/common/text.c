#include "ui/common/text.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/report/cells.h"

#include <math.h>

G_GNUC_PRINTF(2, 0) static void append(MsText *text, const char *format, va_list arguments)
{
    gsize used = strlen(text->text);
    g_vsnprintf(text->text + used, sizeof text->text - used, format, arguments);
    /* Running out of room may have split a character. */
    const char *end;
    g_utf8_validate(text->text, -1, &end);
    text->text[end - text->text] = 0;
}

MsWaysOut ms_window_ways_out = {
    [MS_NOTICE_MIPS_KEPT] = N_("“New Mips” makes them afresh"),
    [MS_NOTICE_STRAIGHTENED] = N_("“Premultiply Alpha” keeps it as it was"),
    [MS_NOTICE_LEGACY_HEADER] = N_("“DX10 Header” keeps it"),
    [MS_NOTICE_MIPS_DO_NOT_FIT] = N_("turn mips off, or choose KTX2"),
    [MS_NOTICE_UPSIDE_DOWN] = N_("choose KTX or KTX2"),
    [MS_NOTICE_SEVERAL_SLICES] = N_("choose DDS, KTX or KTX2"),
    [MS_NOTICE_UNKNOWN_DEVICE] = N_("choose another in the status bar"),
};

MsText ms_text(const char *format, ...)
{
    MsText text = {""};
    va_list arguments;
    va_start(arguments, format);
    append(&text, format, arguments);
    va_end(arguments);
    return text;
}

void ms_text_add(MsText *text, const char *format, ...)
{
    g_strlcat(text->text, *text->text ? " · " : "", sizeof text->text);
    va_list arguments;
    va_start(arguments, format);
    append(text, format, arguments);
    va_end(arguments);
}

MsText ms_text_number(double value, int decimals)
{
    return isnan(value) ? ms_text("–") : isinf(value) ? ms_text("∞") : ms_text("%.*f", decimals, value);
}

MsText ms_text_percent(double share)
{
    return isnan(share) ? ms_text("–") : ms_text(_("%.1f%%"), 100 * share);
}

MsText ms_text_score(double score)
{
    return isinf(score) ? ms_text_psnr(score) : ms_text_number(score, 2);
}

MsText ms_text_psnr(double psnr)
{
    g_autofree char *text = ms_psnr_text(psnr);
    return ms_text("%s", text);
}

MsText ms_text_bytes(guint64 size)
{
    if (size >= 1 << 20 && size < 10 << 20)
        return ms_text(_("%.2f MiB"), (double)size / (1 << 20));
    g_autofree char *text = ms_size_text(size);
    return ms_text("%s", text);
}

MsText ms_text_seconds(double seconds)
{
    if (seconds >= 1)
        return ms_text(_("%.*f s"), seconds < 10 ? 2 : 1, seconds);
    return ms_text(_("%.*f ms"), (seconds < 0.01) + (seconds < 0.001), seconds * 1000);
}

MsText ms_text_sample(float value, MsSample sample, gboolean with_sign)
{
    const char *sign = value < 0 ? "−" : with_sign && value > 0 ? "+" : "";
    if (sample == MS_SAMPLE_F32)
        return ms_text("%s%.*g", sign, with_sign ? 2 : fabsf(value) < 1 ? 3 : 4, fabsf(value));
    return ms_text("%s%.*f", sign, sample == MS_SAMPLE_U16, fabsf(value) * 255);
}

MsText ms_targets_label(MsTargets targets)
{
    MsText text = {""};
    for (const MsTarget *target = NULL; (target = ms_targets_next(targets, target));)
        text = ms_text("%s%s%s", text.text, *text.text ? ", " : "", _(target->label));
    return text;
}

const char *ms_quality_label(MsQuality quality)
{
    static const char *const labels[MS_QUALITY_COUNT] = {N_("Fast"), N_("Normal"), N_("Best")};
    return _(labels[quality]);
}

const char *ms_face_label(int face)
{
    static const char *const labels[6] = {"+X", "−X", "+Y", "−Y", "+Z", "−Z"};
    return labels[face];
}

char *ms_sentence(const char *message)
{
    g_autofree char *valid = g_utf8_make_valid(message, -1);
    gboolean names_file = strcspn(valid, "./_") + 1 < strcspn(valid, " ");
    const char *rest = *valid && !names_file ? g_utf8_next_char(valid) : valid;
    g_autofree char *first = g_utf8_strup(valid, rest - valid);
    return g_strconcat(first, rest, NULL);
}

static char *paragraphs(const GArray *notices, MsNoticeWeight least, MsWaysOut ways)
{
    g_autoptr(GPtrArray) texts = ms_notices_texts(notices, least, ways);
    GString *all = g_string_new(NULL);
    for (guint i = 0; i < texts->len; i++) {
        g_autofree char *sentence = ms_sentence(texts->pdata[i]);
        g_string_append_printf(all, "%s%s", i ? "\n\n" : "", sentence);
    }
    return g_string_free(all, FALSE);
}

char *ms_paragraphs(const GArray *notices, MsNoticeWeight least)
{
    return paragraphs(notices, least, ms_window_ways_out);
}

char *ms_plain_paragraphs(const GArray *notices, MsNoticeWeight least)
{
    return paragraphs(notices, least, (MsWaysOut){0});
}

char *ms_escape_mnemonics(const char *text)
{
    GString *escaped = g_string_new(text);
    g_string_replace(escaped, "_", "__", 0);
    return g_string_free(escaped, FALSE);
}
