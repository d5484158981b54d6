#include "core/batch/offer.h"

#include "core/base/error.h"
#include "core/job/choice.h"

/* The container whose usual formats are of the family. */
static const MsContainer *model_of(MsFamily family, const MsContainer *container)
{
    if (family == MS_FAMILY_ETC)
        return container->mips ? ms_container_find("ktx") : container;
    return ms_container_find(family == MS_FAMILY_ASTC ? "astc" : "dds");
}

static void offer(GPtrArray *formats, const MsFormat *format)
{
    if (format && !g_ptr_array_find(formats, format, NULL))
        g_ptr_array_add(formats, (gpointer)format);
}

/* The smallest first, but bytes last for heights that are finer than they are. */
static int by_merit(gconstpointer a, gconstpointer b, gpointer data)
{
    const MsFormat *first = *(const MsFormat *const *)a, *second = *(const MsFormat *const *)b;
    int coarser = (first->sample == MS_SAMPLE_U8) - (second->sample == MS_SAMPLE_U8);
    return ((const MsAnalysis *)data)->fine_height && coarser ? coarser
                                                              : first->block_size - second->block_size;
}

static void offer_uncompressed(GPtrArray *formats, const MsAnalysis *analysis)
{
    g_autoptr(GPtrArray) plain = g_ptr_array_new();
    for (const MsFormat *format = ms_formats; format->name; format++)
        if (!ms_format_is_compressed(format) && !(format->flags & MS_FORMAT_READ_ONLY) &&
            ms_format_keeps(format, analysis) &&
            (format->sample != MS_SAMPLE_F32 || analysis->hdr || analysis->is_signed ||
             analysis->fine_height))
            g_ptr_array_add(plain, (gpointer)format);
    g_ptr_array_sort_with_data(plain, by_merit, (gpointer)analysis);
    for (guint i = 0; i < plain->len; i++)
        offer(formats, plain->pdata[i]);
}

GPtrArray *ms_offer_formats(const MsTarget *target, const MsContainer *container, const MsAnalysis *analysis,
                            GError **error)
{
    if (!ms_target_check_container(target, container, error))
        return NULL;
    const MsFormat *usual =
        target ? ms_auto_format(analysis, model_of(ms_target_family(target, container), container), NULL)
               : ms_auto_format(analysis, container, error);
    if (!usual && !target)
        return NULL;
    GPtrArray *formats = g_ptr_array_new();
    /* Whatever draws ASTC draws EAC, which has three bits more. */
    const MsFormat *eac = ms_format_find("eac-r");
    if (target && usual && usual->family == MS_FAMILY_ASTC && analysis->fine_height &&
        ms_format_keeps(eac, analysis) && ms_target_loads(target, container, eac))
        offer(formats, eac);
    offer(formats, usual);

    /* A device that has one family may lack another, and YCoCg needs a shader of its own. */
    MsFamily family = target ? ms_target_family(target, container) : usual->family;
    g_autoptr(GPtrArray) suitable = ms_suitable_formats(analysis);
    for (guint i = 0; i < suitable->len; i++) {
        const MsFormat *format = suitable->pdata[i];
        if (format->family == family && !g_str_equal(format->name, "ycocg"))
            offer(formats, format);
    }
    const MsFormat *oldest = ms_format_find("etc1");
    if (target && family == oldest->family && !ms_target_loads(target, container, ms_format_find("etc2")) &&
        ms_format_keeps(oldest, analysis))
        offer(formats, oldest);
    if (target)
        offer_uncompressed(formats, analysis);
    return formats;
}

gboolean ms_refuse_offers(const MsTarget *target, const MsContainer *container, const MsAnalysis *analysis,
                          GError **error)
{
    if (analysis->hdr || analysis->is_signed)
        return ms_fail(error, MS_ERROR_REFUSED,
                       _("%s loads no format from %s files that keeps its range; choose another target or "
                         "container, or name a format to clip it"),
                       _(target->label), container->label);
    return ms_fail(
        error, MS_ERROR_REFUSED,
        _("it has alpha, which %s cannot keep; choose another target, or name the format to drop it"),
        _(target->label));
}
