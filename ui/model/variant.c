#include "ui/model/variant.h"

#include "core/base/error.h"

const char *ms_variant_name(MsVariant variant)
{
    g_autofree char *name = g_strdup_printf(variant.halvings == 0   ? "%s"
                                            : variant.halvings == 1 ? _("%s at ½")
                                                                    : _("%s at ¼"),
                                            variant.format->label);
    return g_intern_string(name);
}

GVariant *ms_variant_pack(MsVariant variant)
{
    return g_variant_new(MS_VARIANT_TYPE, variant.target ? variant.target->name : "",
                         variant.format ? variant.format->name : "", variant.halvings);
}

MsVariant ms_variant_unpack(GVariant *packed)
{
    const char *target, *format;
    int halvings;
    g_variant_get(packed, "(&s&si)", &target, &format, &halvings);
    MsVariant variant = {NULL, ms_format_find(format), CLAMP(halvings, 0, MS_MOST_HALVINGS)};
    for (const MsTarget *known = ms_targets; known->name; known++)
        if (g_str_equal(known->name, target))
            variant.target = known;
    return variant;
}
