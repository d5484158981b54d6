#include "core/job/choice.h"

#include "core/base/error.h"

/* What a container is taken to be for: KTX and PKM mean phones, and the others desktops. */
static gboolean is_for_phones(const MsContainer *container)
{
    return g_str_equal(container->name, "ktx") || g_str_equal(container->name, "pkm");
}

/* EAC's signed forms are not encoded, and half floats are the only other signed format that phones have. */
static const char *signed_name(const MsAnalysis *analysis, gboolean phones)
{
    if (phones || analysis->needed & MS_ALPHA || (analysis->fine_height && !analysis->hdr))
        return "rgba16f";
    if (analysis->hdr || analysis->needed == MS_RGB)
        return "bc6hs";
    return analysis->needed == MS_RED ? "bc4s" : "bc5s";
}

static const char *hdr_name(const MsAnalysis *analysis, const MsContainer *container)
{
    gboolean alpha = analysis->needed & MS_ALPHA;
    if (is_for_phones(container))
        return alpha ? "rgba16f" : "rgb9e5";
    if (!alpha && ms_container_holds(container, ms_format_find("bc6h")))
        return "bc6h";
    return ms_container_holds(container, ms_format_find("astc4x4-hdr")) ? "astc4x4-hdr" : "rgba16f";
}

static const char *auto_name(const MsAnalysis *analysis, const MsContainer *container)
{
    gboolean phones = is_for_phones(container);
    if (analysis->is_signed)
        return signed_name(analysis, phones);
    if (analysis->hdr)
        return hdr_name(analysis, container);
    if (analysis->fine_height && ms_container_holds(container, ms_format_find("r16")))
        return "r16";
    if (g_str_equal(container->name, "astc"))
        return "astc4x4";
    if (analysis->needed == MS_RED)
        return phones ? "eac-r" : "bc4";
    if (analysis->needed == MS_RG)
        return phones ? "eac-rg" : "bc5";
    if (!phones)
        return "bc7";
    return analysis->needed & MS_ALPHA ? "etc2a" : g_str_equal(container->name, "pkm") ? "etc1" : "etc2";
}

const MsFormat *ms_auto_format(const MsAnalysis *analysis, const MsContainer *container, GError **error)
{
    if (!container)
        container = ms_containers[0];
    const MsFormat *format = ms_format_find(auto_name(analysis, container));
    if (ms_container_holds(container, format))
        return format;
    ms_fail(error, MS_ERROR_REFUSED,
            analysis->is_signed
                ? _("%s has no format for negative values; choose dds, ktx or ktx2, or name a format")
                : _("%s has no format for an HDR picture; choose dds, ktx, ktx2 or astc, or name a format"),
            container->label);
    return NULL;
}

/* A signed format of integers would turn 0 to 1 into -1 to 1. */
static gboolean keeps_range(const MsFormat *format, const MsAnalysis *analysis)
{
    gboolean has_sign = ms_format_range(format).lowest < 0;
    if (format->sample == MS_SAMPLE_F32)
        return has_sign || !analysis->is_signed;
    return !analysis->hdr && !has_sign == !analysis->is_signed;
}

gboolean ms_format_keeps(const MsFormat *format, const MsAnalysis *analysis)
{
    /* One bit of alpha also blackens the colour under clear texels. */
    gboolean one_bit_serves = analysis->alpha == MS_ALPHA_OPAQUE ||
                              (analysis->alpha_is_opacity &&
                               (analysis->alpha == MS_ALPHA_BINARY || analysis->role == MS_ROLE_CUTOUT));
    return (analysis->needed & ~format->channels) == 0 && keeps_range(format, analysis) &&
           (!(format->flags & MS_FORMAT_ONE_BIT_ALPHA) || one_bit_serves);
}

static const char *candidate_names(const MsAnalysis *analysis)
{
    if (analysis->is_signed)
        return analysis->needed == MS_RED ? "bc4s bc6hs rgba16f" : "bc5s bc6hs rgba16f";
    if (analysis->hdr)
        return "bc6h astc4x4-hdr astc6x6-hdr astc8x8-hdr rgb9e5 rgba16f";
    if (analysis->fine_height)
        return "r16 bc4 eac-r astc4x4 astc6x6";
    if (analysis->needed == MS_RED)
        return "bc4 eac-r bc1 etc1 bc7 astc4x4 astc6x6 astc8x8";
    if (analysis->needed == MS_RG)
        return "bc5 eac-rg bc1 etc2 bc7 astc4x4 astc5x5 astc6x6";
    if (analysis->needed & MS_ALPHA)
        return "bc3 etc2a bc7 bc1a etc2a1 bc2 astc4x4 astc5x5 astc6x6 astc8x8";
    if (ms_role_is_colour(analysis->role))
        return "bc1 etc1 etc2 bc7 ycocg astc4x4 astc5x5 astc6x6 astc8x8";
    return "bc1 etc1 etc2 bc7 astc4x4 astc5x5 astc6x6 astc8x8";
}

GPtrArray *ms_suitable_formats(const MsAnalysis *analysis)
{
    GPtrArray *formats = g_ptr_array_new();
    g_auto(GStrv) names = g_strsplit(candidate_names(analysis), " ", -1);
    for (char **name = names; *name; name++)
        if (ms_format_keeps(ms_format_find(*name), analysis))
            g_ptr_array_add(formats, (gpointer)ms_format_find(*name));
    return formats;
}
