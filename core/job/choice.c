#include "core/job/choice.h"

#include "core/base/error.h"

static const char *auto_name(const MsAnalysis *analysis, const char *container)
{
    gboolean etc = g_str_equal(container, "ktx") || g_str_equal(container, "pkm");
    if (g_str_equal(container, "astc"))
        return analysis->hdr ? "astc4x4-hdr" : "astc4x4";
    if (analysis->hdr)
        return etc ? NULL : analysis->needed & MS_ALPHA ? "astc4x4-hdr" : "bc6h";
    if (analysis->needed == MS_RED)
        return etc ? "eac-r" : "bc4";
    if (analysis->needed == MS_RG)
        return etc ? "eac-rg" : "bc5";
    if (!etc)
        return "bc7";
    return analysis->needed & MS_ALPHA ? "etc2a" : g_str_equal(container, "pkm") ? "etc1" : "etc2";
}

const MsFormat *ms_auto_format(const MsAnalysis *analysis, const MsContainer *container, GError **error)
{
    if (!container)
        container = ms_containers[0];
    const char *name = auto_name(analysis, container->name);
    const MsFormat *format = name ? ms_format_find(name) : NULL;
    if (format && ms_container_holds(container, format))
        return format;
    if (format)
        ms_fail(error, MS_ERROR_REFUSED,
                _("%s has no format for HDR with alpha; choose ktx2 or astc, or drop alpha with -f bc6h"),
                container->label);
    else
        ms_fail(error, MS_ERROR_REFUSED,
                _("%s has no usual format for an HDR picture; choose dds, ktx2 or astc, or name a format"),
                container->label);
    return NULL;
}

gboolean ms_format_keeps(const MsFormat *format, const MsAnalysis *analysis)
{
    /* One bit of alpha also blackens the colour under clear texels. */
    gboolean one_bit_serves = analysis->alpha == MS_ALPHA_OPAQUE ||
                              (analysis->alpha_is_opacity &&
                               (analysis->alpha == MS_ALPHA_BINARY || analysis->role == MS_ROLE_CUTOUT));
    return (analysis->needed & ~format->channels) == 0 &&
           (!analysis->hdr || format->sample == MS_SAMPLE_F32) &&
           (!(format->flags & MS_FORMAT_ONE_BIT_ALPHA) || one_bit_serves);
}

static const char *candidate_names(const MsAnalysis *analysis)
{
    if (analysis->hdr)
        return "bc6h astc4x4-hdr astc6x6-hdr astc8x8-hdr";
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
