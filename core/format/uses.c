#include "core/format/uses.h"

#define AND_ASTC(names) (names " astc4x4 astc5x5 astc6x6 astc8x8")
#define BASIS "uastc etc1s"
#define LIGHT "bc6h astc4x4-hdr astc6x6-hdr astc8x8-hdr rgb9e5 rgba16f"

/* EAC's signed forms are not encoded, and half floats are the only other signed format that phones have. */
// clang-format off
static const char *const uses[][MS_FOR_COMPARING + 1] = {
    [MS_USE_COLOUR]          = {"bc7",     "etc2",    "etc1",   "astc4x4", BASIS, AND_ASTC("bc1 etc1 etc2 bc7 ycocg")},
    [MS_USE_PACKED]          = {"bc7",     "etc2",    "etc1",   "astc4x4", BASIS, AND_ASTC("bc1 etc1 etc2 bc7")},
    [MS_USE_ALPHA]           = {"bc7",     "etc2a",   "etc2a",  "astc4x4", "uastc etc1s-alpha", AND_ASTC("bc3 etc2a bc7 bc1a etc2a1 bc2")},
    [MS_USE_RED]             = {"bc4",     "eac-r",   "eac-r",  "astc4x4", BASIS, "bc4 eac-r bc1 etc1 bc7 astc4x4 astc6x6 astc8x8"},
    [MS_USE_RG]              = {"bc5",     "eac-rg",  "eac-rg", "astc4x4", BASIS, "bc5 eac-rg bc1 etc2 bc7 astc4x4 astc5x5 astc6x6"},
    [MS_USE_HEIGHTS]         = {"r16",     "r16",     "eac-r",  "astc4x4", "uastc", "r16 bc4 eac-r astc4x4 astc6x6"},
    [MS_USE_LIGHT]           = {"bc6h",    "rgb9e5",  "",   "astc4x4-hdr", "", LIGHT},
    [MS_USE_LIGHT_AND_ALPHA] = {"astc4x4-hdr rgba16f", "rgba16f", "", "astc4x4-hdr", "", LIGHT},
    [MS_USE_SIGNED_RED]      = {"bc4s",    "rgba16f", "", "", "", "bc4s bc6hs rgba16f"},
    [MS_USE_SIGNED_RG]       = {"bc5s",    "rgba16f", "", "", "", "bc5s bc6hs rgba16f"},
    [MS_USE_SIGNED_RGB]      = {"bc6hs",   "rgba16f", "", "", "", "bc6hs rgba16f"},
    [MS_USE_SIGNED_ALPHA]    = {"rgba16f", "rgba16f", "", "", "", "rgba16f"},
    [MS_USE_SIGNED_HEIGHTS]  = {"rgba16f", "rgba16f", "", "", "", "bc4s bc6hs rgba16f"},
};

/* A score cannot tell that one mask has leaked into another, or what a highlight makes of blocks in a normal
 * map, so the formats that are known for those faults are not here. */
static const char *const shipping[] = {
    [MS_USE_COLOUR]          = AND_ASTC("bc1 bc7 etc1 etc2 etc1s uastc"),
    [MS_USE_PACKED]          = "bc7 etc2 etc2a astc4x4 astc5x5 astc6x6 uastc",
    [MS_USE_ALPHA]           = AND_ASTC("bc1a bc3 bc7 etc2a1 etc2a etc1s-alpha uastc"),
    [MS_USE_RED]             = "bc4 eac-r astc6x6 astc8x8 uastc",
    [MS_USE_RG]              = "bc5 eac-rg astc4x4 uastc",
    [MS_USE_HEIGHTS]         = "r16 eac-r uastc",
    [MS_USE_LIGHT]           = "bc6h astc4x4-hdr astc6x6-hdr astc8x8-hdr",
    [MS_USE_LIGHT_AND_ALPHA] = "astc4x4-hdr astc6x6-hdr astc8x8-hdr",
    [MS_USE_SIGNED_RED]      = "bc4s",
    [MS_USE_SIGNED_RG]       = "bc5s",
    [MS_USE_SIGNED_RGB]      = "bc6hs",
    [MS_USE_SIGNED_ALPHA]    = "rgba16f",
    [MS_USE_SIGNED_HEIGHTS]  = "rgba16f",
};
// clang-format on

static GPtrArray *formats_named(const char *list)
{
    GPtrArray *formats = g_ptr_array_new();
    g_auto(GStrv) names = g_strsplit(list, " ", -1);
    for (char **name = names; *name; name++)
        g_ptr_array_add(formats, (gpointer)ms_format_find(*name));
    return formats;
}

GPtrArray *ms_use_formats(MsUse use, MsAudience audience)
{
    return formats_named(uses[use][audience]);
}

GPtrArray *ms_use_shipping_formats(MsUse use)
{
    return formats_named(shipping[use]);
}

const MsFormat *ms_use_format(MsUse use, MsAudience audience)
{
    g_autoptr(GPtrArray) formats = ms_use_formats(use, audience);
    return formats->pdata[0];
}

const MsFormat *ms_format_without_alpha(const MsFormat *format)
{
    static const char *const pairs[][2] = {
        {"bc2", "bc1"}, {"bc3", "bc1"}, {"etc2a", "etc2"}, {"etc1s-alpha", "etc1s"}};
    for (gsize i = 0; i < G_N_ELEMENTS(pairs); i++)
        if (g_str_equal(format->name, pairs[i][0]))
            return ms_format_find(pairs[i][1]);
    return NULL;
}
