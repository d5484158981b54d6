#include "core/target/suit.h"

#include "core/base/error.h"

static MsUse use_of(const MsAnalysis *analysis)
{
    gboolean alpha = analysis->needed & MS_ALPHA;
    if (analysis->is_signed && (alpha || analysis->hdr || analysis->needed == MS_RGB))
        return alpha ? MS_USE_SIGNED_ALPHA : MS_USE_SIGNED_RGB;
    if (analysis->is_signed)
        return analysis->fine_height        ? MS_USE_SIGNED_HEIGHTS
               : analysis->needed == MS_RED ? MS_USE_SIGNED_RED
                                            : MS_USE_SIGNED_RG;
    if (analysis->hdr)
        return alpha ? MS_USE_LIGHT_AND_ALPHA : MS_USE_LIGHT;
    if (analysis->needed == MS_RED)
        return analysis->fine_height ? MS_USE_HEIGHTS : MS_USE_RED;
    if (analysis->needed == MS_RG)
        return MS_USE_RG;
    return alpha ? MS_USE_ALPHA : ms_role_is_colour(analysis->role) ? MS_USE_COLOUR : MS_USE_PACKED;
}

const MsFormat *ms_auto_format(const MsAnalysis *analysis, const MsContainer *container, GError **error)
{
    if (!container)
        container = ms_containers[0];
    g_autoptr(GPtrArray) formats = ms_use_formats(use_of(analysis), container->audience);
    for (guint i = 0; i < formats->len; i++)
        if (ms_container_holds(container, formats->pdata[i]))
            return formats->pdata[i];
    ms_fail(error, MS_ERROR_REFUSED,
            analysis->is_signed
                ? _("%s has no format for negative values; choose dds, ktx or ktx2, or name a format")
                : _("%s has no format for an HDR picture; choose dds, ktx, ktx2 or astc, or name a format"),
            container->label);
    return NULL;
}

const MsContainer *ms_usual_container(const MsShape *shape)
{
    const MsContainer *const *container = ms_containers;
    while (container[1] && !ms_container_check(*container, shape, NULL))
        container++;
    return *container;
}

const MsFormat *ms_format_for(const MsFormat *named, const MsAnalysis *analysis)
{
    const MsFormat *twin = analysis->hdr ? ms_format_hdr_twin(named) : NULL;
    if (!twin && analysis->needed & MS_ALPHA)
        twin = ms_format_alpha_twin(named);
    return twin ? twin : named;
}

/* A signed format of integers would turn 0 to 1 into -1 to 1. */
static gboolean keeps_range(const MsFormat *format, const MsAnalysis *analysis)
{
    gboolean has_sign = ms_format_range(format).lowest < 0;
    if (format->sample == MS_SAMPLE_F32)
        return has_sign || !analysis->is_signed;
    return !analysis->hdr && !has_sign == !analysis->is_signed;
}

/* Every channel that the picture needs, its range and its sign. */
static gboolean keeps_all(const MsFormat *format, const MsAnalysis *analysis)
{
    /* One bit of alpha also blackens the colour under clear texels. */
    gboolean one_bit_serves = analysis->alpha == MS_ALPHA_OPAQUE ||
                              (analysis->alpha_is_opacity &&
                               (analysis->alpha == MS_ALPHA_BINARY || analysis->role == MS_ROLE_CUTOUT));
    return (analysis->needed & ~format->channels) == 0 && keeps_range(format, analysis) &&
           (!(format->flags & MS_FORMAT_ONE_BIT_ALPHA) || one_bit_serves);
}

GPtrArray *ms_suitable_formats(const MsAnalysis *analysis)
{
    GPtrArray *formats = ms_use_formats(use_of(analysis), MS_FOR_COMPARING);
    for (guint i = formats->len; i-- > 0;)
        if (!keeps_all(formats->pdata[i], analysis))
            g_ptr_array_remove_index(formats, i);
    return formats;
}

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
            keeps_all(format, analysis) &&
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
    if (target && ms_target_family(target, container) == MS_FAMILY_BASIS)
        return ms_use_formats(use_of(analysis), MS_FOR_WEB);
    const MsFormat *usual =
        target ? ms_auto_format(analysis, model_of(ms_target_family(target, container), container), NULL)
               : ms_auto_format(analysis, container, error);
    if (!usual && !target)
        return NULL;
    GPtrArray *formats = g_ptr_array_new();
    /* Whatever draws ASTC draws EAC, which has three bits more. */
    const MsFormat *eac = ms_use_format(MS_USE_HEIGHTS, MS_FOR_OLD_PHONES);
    if (target && usual && usual->family == MS_FAMILY_ASTC && analysis->fine_height &&
        keeps_all(eac, analysis) && ms_target_loads(target, container, eac))
        offer(formats, eac);
    offer(formats, usual);

    /* A device that has one family may lack another, and YCoCg needs a shader of its own. */
    MsFamily family = target ? ms_target_family(target, container) : usual->family;
    g_autoptr(GPtrArray) suitable = ms_suitable_formats(analysis);
    for (guint i = 0; i < suitable->len; i++) {
        const MsFormat *format = suitable->pdata[i];
        if (format->family == family && !(format->flags & MS_FORMAT_YCOCG))
            offer(formats, format);
    }
    const MsFormat *oldest = ms_use_format(MS_USE_COLOUR, MS_FOR_OLD_PHONES);
    if (target && family == oldest->family &&
        !ms_target_loads(target, container, ms_format_superset(oldest)) && keeps_all(oldest, analysis))
        offer(formats, oldest);
    if (target)
        offer_uncompressed(formats, analysis);
    return formats;
}

GPtrArray *ms_rank_formats(const MsTarget *target, const MsContainer *container, const MsAnalysis *analysis,
                           GError **error)
{
    GPtrArray *formats = ms_offer_formats(target, container, analysis, error);
    if (!formats)
        return NULL;
    MsUse use = use_of(analysis);
    if ((use == MS_USE_RED || use == MS_USE_RG) && formats->len > 0 &&
        ((const MsFormat *)formats->pdata[0])->family == MS_FAMILY_ASTC)
        g_ptr_array_insert(formats, 0, (gpointer)ms_use_format(use, MS_FOR_PHONES));
    offer_uncompressed(formats, analysis);
    return formats;
}

static MsUse shipping_use(const MsAnalysis *analysis)
{
    MsUse use = use_of(analysis);
    return use == MS_USE_ALPHA && !ms_role_is_colour(analysis->role) ? MS_USE_PACKED : use;
}

/* Soft alpha smooths a cutout's edge as it is magnified, and the role may be a wrong guess. */
static gboolean hardens_alpha(const MsFormat *format, const MsAnalysis *analysis)
{
    return analysis->alpha == MS_ALPHA_SOFT && format->flags & MS_FORMAT_ONE_BIT_ALPHA;
}

GPtrArray *ms_shipping_formats(const MsAnalysis *analysis)
{
    GPtrArray *formats = ms_use_shipping_formats(shipping_use(analysis));
    for (guint i = formats->len; i-- > 0;)
        if (hardens_alpha(formats->pdata[i], analysis))
            g_ptr_array_remove_index(formats, i);
    return formats;
}

const char *ms_objection_to(const MsFormat *format, const MsAnalysis *analysis)
{
    MsUse use = shipping_use(analysis);
    if (!ms_format_is_compressed(format))
        return NULL;
    if (hardens_alpha(format, analysis))
        return _("One bit of alpha would lose its soft edges.");
    if (analysis->role == MS_ROLE_NORMAL)
        return _("Coarser blocks would show in its highlights.");
    if (use == MS_USE_PACKED || use == MS_USE_RG)
        return _("Coarser blocks would let one mask leak into another.");
    return analysis->fine_height ? _("Fewer bits would turn its slopes into terraces.") : NULL;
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
